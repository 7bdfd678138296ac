package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// The program of docs/library.md is built in a module of its own, where nothing
// internal is in reach. Its ρ is from theory: a wheel of 20 nodes has the variance
// 12.16, and G(20, 0.2) has 2.736.
func TestTheLibraryPagesProgramRuns(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```\n```text\n(.*?)```").FindStringSubmatch(contentOf(t, "docs/library.md"))
	if blocks == nil {
		t.Fatal("the page has no program with its output")
	}
	root, err := os.Getwd()
	must(t, err)
	module := strings.Replace(contentOf(t, "go.mod"), cachekey.Module, "example.org/user", 1) +
		"require " + cachekey.Module + " v0.0.0\nreplace " + cachekey.Module + " => \"" + filepath.ToSlash(root) + "\"\n"
	dir := t.TempDir()
	for name, text := range map[string]string{"main.go": blocks[1], "go.mod": module, "go.sum": contentOf(t, "go.sum")} {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	run := exec.Command("go", "run", ".")
	run.Dir = dir
	if got := succeed(t, run); got != blocks[2] {
		t.Errorf("the program printed\n%sbut the page shows\n%s", got, blocks[2])
	}
}
