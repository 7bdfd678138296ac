package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/engine/task"
)

// Parse reads a config's text. Paths in it are relative to the given file.
func Parse(file string, text []byte) (*Config, error) {
	c, err := parseLeniently(file, text)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// parseLeniently returns what it could read even of a config with mistakes.
func parseLeniently(file string, text []byte) (c *Config, err error) {
	c = new(Config)
	if err := strict.Decode(file, "the config", text, c); err != nil {
		return c, err
	}
	c.Raw = text
	c.Text, err = withoutSecrets(text)
	return c, err
}

// withoutSecrets returns a config without its passwords, the private parts of
// its URLs, and its comments, since it goes into a report that may be passed on.
func withoutSecrets(text []byte) (string, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return "", err
	}
	blank(&root)
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := encoder.Encode(&root)
	return out.String(), err
}

func blank(n *yaml.Node) {
	n.HeadComment, n.LineComment, n.FootComment = "", "", ""
	if address := strings.TrimSpace(n.Value); strings.HasPrefix(strings.ToLower(address), "http") && strings.ContainsAny(address, "@?") {
		n.Value = task.Redacted(address)
	}
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 1 && strict.Fold(n.Content[i-1].Value) == "password" {
			cmp.Or(child.Alias, child).SetString("...")
		}
		blank(child)
	}
}

// Loader reads several configs, and gathers the mistakes of all.
type Loader struct {
	configs []*Config
	// faulty are the configs with mistakes, as far as they could be read.
	faulty []*Config
	errs   []error
	seen   []string // absolute paths
}

// Add reads a config file, or those that lie directly in a folder.
func (l *Loader) Add(name string) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		l.AddFolder(os.DirFS(name), name)
		return
	}
	l.AddFile(os.DirFS(filepath.Dir(name)), filepath.Dir(name), filepath.Base(name))
}

// AddFolder reads the configs at the top of files, which stands for the folder dir.
func (l *Loader) AddFolder(files fs.FS, dir string) {
	if len(In(files)) == 0 {
		l.errs = append(l.errs, fmt.Errorf("%s holds no .yaml file", dir))
	}
	for _, name := range In(files) {
		l.AddFile(files, dir, name)
	}
}

// AddFile reads one config from files, which stands for the folder dir.
func (l *Loader) AddFile(files fs.FS, dir, name string) {
	file := filepath.Join(dir, name)
	whole, _ := filepath.Abs(file) // on failure, opening it says why
	if slices.Contains(l.seen, whole) {
		return
	}
	l.seen = append(l.seen, whole)
	c, err := read(files, name, file)
	if err == nil {
		l.configs = append(l.configs, c)
		return
	}
	l.errs = append(l.errs, err)
	if c != nil {
		l.faulty = append(l.faulty, c)
	}
}

func read(files fs.FS, name, file string) (*Config, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, errors.Unwrap(err))
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, strict.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	return parseLeniently(file, text)
}

// Configs returns what was read, or every mistake in it.
func (l *Loader) Configs() ([]*Config, error) { return l.configs, errors.Join(l.errs...) }

// Attempted returns every config that was read, in whole or in part. Those with
// mistakes serve only to say which files they name.
func (l *Loader) Attempted() []*Config { return slices.Concat(l.configs, l.faulty) }

// CheckApart fails if two configs would write to one folder.
func CheckApart(configs []*Config) error {
	for i, c := range configs {
		for _, other := range configs[:i] {
			if strings.EqualFold(other.Name, c.Name) {
				return fmt.Errorf("%s and %s would both write to results/%s; give one another name", other.Path, c.Path, c.Name)
			}
		}
	}
	return nil
}

// In lists the configs at the top of a folder.
func In(files fs.FS) (names []string) {
	entries, _ := fs.ReadDir(files, ".") // a missing folder holds none
	for _, e := range entries {
		if ending := strings.ToLower(path.Ext(e.Name())); !e.IsDir() && e.Name()[0] != '.' && (ending == ".yaml" || ending == ".yml") {
			names = append(names, e.Name())
		}
	}
	return names
}

// Schema returns the JSON Schema of a config.
func Schema() ([]byte, error) { return strict.SchemaOf[Config]() }
