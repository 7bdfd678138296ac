package pack_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/internal/pack"
)

type record struct {
	Count         int
	Set           bool
	Name          string
	Names         []string
	Weights, None []float64
	Rows          [][]int32
	Pair          [2]uint8
	Next          *record
}

func TestValuesLoadUnchanged(t *testing.T) {
	saved := record{
		Count: -3, Set: true, Name: "β", Names: []string{"1", "", "two"}, Weights: []float64{0.1, 1e-300},
		Rows: [][]int32{{1, 2}, nil, {3}}, Pair: [2]uint8{4, 5}, Next: &record{Count: 1 << 40},
	}
	path := filepath.Join(t.TempDir(), "packed")
	if err := pack.Save(path, &saved); err != nil {
		t.Fatal(err)
	}
	var loaded record
	err := pack.Load(path, &loaded)
	if diff := cmp.Diff(saved, loaded); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAnUnexportedFieldIsNotDroppedSilently(t *testing.T) {
	err := pack.Save(filepath.Join(t.TempDir(), "packed"), &struct{ hidden int }{1})
	if err == nil || !strings.Contains(err.Error(), "hidden") {
		t.Errorf("got %v, want an error that names the field", err)
	}
}
