package code_test

import (
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/code"
)

func TestPartsFollowImports(t *testing.T) {
	tree := fstest.MapFS{
		"go.sum":              {},
		"stage/a.go":          {Data: []byte(`package a; import "` + cachekey.Module + `/kernel"`)},
		"stage/a_test.go":     {Data: []byte(`package a; import "` + cachekey.Module + `/plots"`)},
		"stage/inner/a.go":    {Data: []byte("package a")},
		"kernel/a.go":         {Data: []byte("package a")},
		"kernel/a_amd64.s":    {},
		"kernel/assets/a.txt": {},
		"plots/a.go":          {Data: []byte("package a")},
	}
	before, err := code.NewTree(tree).Parts("stage")
	if err != nil {
		t.Fatal(err)
	}
	counts := []string{"stage/a.go", "kernel/a.go", "kernel/a_amd64.s", "kernel/assets/a.txt"}
	for name, file := range tree {
		edited := maps.Clone(tree)
		edited[name] = &fstest.MapFile{Data: append(slices.Clone(file.Data), "\n// edit"...)}
		after, err := code.NewTree(edited).Parts("stage")
		if changed := !slices.Equal(before, after); err != nil || changed != slices.Contains(counts, name) {
			t.Errorf("editing %s: changed %v, error %v", name, changed, err)
		}
	}
}
