// Package code fingerprints the program's own source, so that a cached result
// is recomputed when, and only when, code that it may have run is edited.
package code

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// Tree is the source of the running program. It is safe for concurrent use.
type Tree struct {
	files fs.FS

	mu       sync.Mutex
	packages map[string]source          // by folder
	closures map[string][]cachekey.Part // by the folders asked for
}

type source struct {
	hash    string
	imports []string // folders of this module
	foreign []string // import paths of other modules, and of the standard library
}

// NewTree reads source from files, whose root holds go.sum.
func NewTree(files fs.FS) *Tree {
	return &Tree{files: files, packages: map[string]source{}, closures: map[string][]cachekey.Part{}}
}

// Parts returns a checksum for each of the given packages and for every package
// of this module that they import, directly or not, then for the other modules
// that those reach, the compiler and the kind of arithmetic. Packages are folders relative
// to the root. Tests do not count.
func (t *Tree) Parts(packages ...string) ([]cachekey.Part, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	asked := strings.Join(packages, " ")
	if parts, ok := t.closures[asked]; ok {
		return parts, nil
	}
	reached := map[string]bool{}
	for queue := slices.Clone(packages); len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		if reached[dir] {
			continue
		}
		reached[dir] = true
		if _, ok := t.packages[dir]; !ok {
			s, err := t.read(dir)
			if err != nil {
				return nil, fmt.Errorf("reading the built-in source of %s: %w", dir, err)
			}
			t.packages[dir] = s
		}
		queue = append(queue, t.packages[dir].imports...)
	}
	var parts []cachekey.Part
	var foreign []string
	for _, dir := range slices.Sorted(maps.Keys(reached)) {
		parts = append(parts, cachekey.Part{Kind: cachekey.Code, Name: dir, Value: t.packages[dir].hash})
		foreign = append(foreign, t.packages[dir].foreign...)
	}
	modules, err := moduleParts(t.files, foreign)
	if err != nil {
		return nil, err
	}
	compiler := cachekey.Part{Kind: cachekey.Code, Name: "compiler", Value: runtime.Version()}
	rounding := cachekey.Part{Kind: cachekey.Code, Name: "arithmetic", Value: Arithmetic()}
	t.closures[asked] = append(append(parts, modules...), compiler, rounding)
	return t.closures[asked], nil
}

// read hashes the files of one package: Go, assembly, and the assets that it
// embeds, which lie beside it or in a folder named assets.
func (t *Tree) read(dir string) (source, error) {
	var s source
	sum := sha256.New()
	err := fs.WalkDir(t.files, dir, func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && name != dir && d.Name() != "assets":
			return fs.SkipDir
		case d.IsDir() || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(t.files, name)
		if err != nil {
			return err
		}
		fmt.Fprintf(sum, "%s %d\n%s", name, len(text), text)
		if path.Ext(name) != ".go" {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if folder, ours := strings.CutPrefix(imported, cachekey.Module+"/"); ours {
				s.imports = append(s.imports, folder)
			} else {
				s.foreign = append(s.foreign, imported)
			}
		}
		return nil
	})
	s.hash = hex.EncodeToString(sum.Sum(nil)[:8])
	return s, err
}
