package graphtest

import (
	"os"
	"path/filepath"
	"testing"
)

// InRepository returns the path of a file given relative to the module's root.
func InRepository(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil && dir != filepath.Dir(dir) {
		if _, missing := os.Stat(filepath.Join(dir, "go.mod")); missing == nil {
			return filepath.Join(dir, name)
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal("the test is not running inside the module")
	return ""
}

// Dataset returns the path of a file in the folder of data sets that may not be
// redistributed, which COTERIE_DATASETS names. Without it the test is skipped, or
// fails if CI is "true".
func Dataset(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("COTERIE_DATASETS")
	if dir == "" && os.Getenv("CI") == "true" {
		t.Fatalf("needs %s, and in CI, COTERIE_DATASETS must name the folder of the data sets", name)
	}
	if dir == "" {
		t.Skipf("needs %s: set COTERIE_DATASETS to the absolute path of the data sets", name)
	}
	return filepath.Join(dir, name)
}
