package config

import (
	"cmp"
	"encoding/hex"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/coterie/coterie/data"
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/pipeline/parse"
)

// File says where a data file comes from.
type File struct {
	Source []Location `yaml:"source" short:"true" doc:"A path relative to the config, or URLs of which any one will do."`
	SHA256 string     `yaml:"sha256" doc:"The file's checksum, for each source that gives none of its own."`
}

// Location is one place that a file may come from. After loading, at most one
// of URL, Path and Bundled is set, and Name always is.
type Location struct {
	URL    string `yaml:"url" short:"true" doc:"A URL, or a path relative to the config."`
	Name   string `yaml:"name" doc:"The file's name under data/raw/. By default, the end of the URL."`
	SHA256 string `yaml:"sha256" doc:"The checksum of this copy."`

	// Path is the absolute path of a user's own file.
	Path string
	// Bundled says that Name is among the files compiled into the program.
	Bundled bool
}

// Sources returns the Source of every file that the config names, under any key.
func (c *Config) Sources() [][]Location { return sourcesIn(reflect.ValueOf(c)) }

func sourcesIn(v reflect.Value) (sources [][]Location) {
	if !v.IsValid() || !v.CanInterface() {
		return nil
	}
	if source, ok := reflect.TypeAssert[[]Location](v); ok {
		return [][]Location{source}
	}
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		return sourcesIn(v.Elem())
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			sources = append(sources, sourcesIn(field)...)
		}
	case kind == reflect.Slice && v.Type() != reflect.TypeFor[[]byte]():
		for i := range v.Len() {
			sources = append(sources, sourcesIn(v.Index(i))...)
		}
	}
	return sources
}

// Check tells a URL from a path, and finds the file that a path names.
func (l *Location) Check(at strict.Place) {
	checkSum(at, &l.SHA256)
	address := strings.TrimSpace(l.URL)
	l.URL = ""
	name, bundled := strings.CutPrefix(address, "bundled:")
	switch {
	case bundled:
		l.Name = name
		l.Bundled = true
		if _, err := fs.Stat(data.Bundle(), name); err != nil {
			at.Failf("no file called %q is bundled", name)
		}
	case strings.Contains(address, "://"):
		u, err := url.Parse(address)
		if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			at.Failf("a URL must start with http:// or https:// and name a host")
			return
		}
		l.URL = address
		l.Name = cmp.Or(l.Name, path.Base(u.Path))
		checkName(at, l.Name)
	case address != "":
		l.Path = absolutePath(at.File(), address)
		l.Name = filepath.Base(address)
		checkExists(at, l.Path)
	case l.Name != "":
		checkName(at, l.Name)
	case at.Clean:
		at.Failf("a source needs a url or a path")
	}
}

// absolutePath returns the absolute form of a path that is relative to a config.
func absolutePath(config, file string) string {
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the path is not found, which is reported
		file = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(filepath.Dir(config), file)
	}
	file, _ = filepath.Abs(file) // as above
	return file
}

func checkExists(at strict.Place, file string) {
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		at.Failf("there is no file %s; a path is taken from the config's own folder", file)
	case err != nil:
		at.Failf("%v", err)
	case !info.Mode().IsRegular():
		at.Failf("%s is not a file", file)
	}
}

func checkSum(at strict.Place, sum *string) {
	*sum = strings.ToLower(strings.TrimSpace(*sum))
	if raw, err := hex.DecodeString(*sum); *sum != "" && (err != nil || len(raw) != 32) {
		at.At("sha256").Failf("sha256 must be 64 hexadecimal digits")
	}
}

// check hands the checksum to each source. A download with none must be counted
// instead; counts says how to give those, if this kind of file has any.
func (f *File) check(at strict.Place, o parse.Options, counted bool, counts string) {
	checkOptions(at, o)
	checkSum(at, &f.SHA256)
	if len(f.Source) == 0 && at.Clean {
		at.Failf("source is missing; give a path or a URL")
	}
	f.Source = slices.Clone(f.Source) // it may be the catalog's
	for i := range f.Source {
		l := &f.Source[i]
		l.SHA256 = cmp.Or(l.SHA256, f.SHA256)
		switch here := at.At("source").Item(i); {
		case len(f.Source) > 1 && (l.Path != "" || l.Bundled):
			here.Failf("source takes one path, or several URLs of the same data")
		case l.URL != "" && l.SHA256 == "" && !counted && at.Clean:
			here.Failf("a URL needs its sha256%s", counts)
		}
	}
}

// name returns what the data is called unless the config says otherwise.
func (f *File) name() string {
	if len(f.Source) == 0 {
		return ""
	}
	return Stem(f.Source[0].Name)
}

// checkOptions reports the settings that no file could satisfy, each at its key.
func checkOptions(at strict.Place, o parse.Options) {
	err := o.Validate()
	if err == nil {
		return
	}
	for message := range strings.SplitSeq(err.Error(), "\n") {
		key, _, _ := strings.Cut(message, " ")
		at.At(strings.Trim(key, "`:")).Failf("%s", message)
	}
}
