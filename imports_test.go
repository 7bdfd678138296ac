package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// folders are import paths within this module, or of others. Each stands for all below it.
type folders []string

func (f folders) hold(path string) bool {
	return slices.ContainsFunc(f, func(folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") })
}

var (
	library = folders{
		"pipeline/graph", "pipeline/parse", "pipeline/detect", "pipeline/nullmodel", "pipeline/classify", "pipeline/agreement",
		"pipeline/dynamics", "pipeline/spectrum", "pipeline/study", "pipeline/internal",
	}
	computingStages = folders{
		"pipeline/stages/parse", "pipeline/stages/detect", "pipeline/stages/nullmodel", "pipeline/stages/classify", "internal/stored",
	}
	// taskSide is all of the engine that a task may see.
	taskSide = folders{"internal/engine/task", "internal/engine/cachekey"}
	frontEnd = folders{"experiments", "gopkg.in/yaml.v3", "github.com/spf13/cobra", "github.com/schollz/progressbar"}
	drawing  = folders{"plots", "gonum.org/v1/plot"}
)

// These are the rules of docs/architecture.md. They hold for indirect imports too.
func TestImportRules(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	must(t, err)
	reaches := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), cachekey.Module+"/", "")) {
		fields := strings.Fields(line)
		reaches[fields[0]] = fields[1:]
	}
	var tasks folders
	for path, imported := range reaches {
		runsTasks := slices.Contains(imported, "internal/engine/task")
		organises := folders{cachekey.Module, "internal/engine", "experiments/cli", "experiments/internal/project", "experiments/internal/results", "experiments/internal/site"}
		if runsTasks && !organises.hold(path) {
			tasks = append(tasks, path)
		}
	}
	for _, rule := range []struct {
		says                    string
		from, forbidden, except folders
	}{
		{"the library knows nothing else", library, slices.Concat(frontEnd, drawing, folders{"pipeline/stages", "internal/engine", "internal/pack", "internal/stored"}), nil},
		{"the engine knows no science", folders{"internal/engine"}, slices.Concat(library, frontEnd, drawing, folders{"pipeline/stages"}), nil},
		{"a stage that computes does not draw", computingStages, slices.Concat(frontEnd, drawing), nil},
		{"the scheduler and the cache are in no key", tasks, folders{"internal/engine"}, taskSide},
		{"an edit to the downloader redraws nothing", tasks, folders{"pipeline/stages/download"}, nil},
		{"plots computes no science", folders{"plots"}, slices.Concat(library, frontEnd, folders{"internal/engine"}), folders{"pipeline/graph"}},
		{"editing one method reruns no other", folders{"pipeline/stages/parse", "pipeline/stages/detect", "internal/stored"}, folders{"pipeline/detect/methods", "pipeline/detect/internal"}, nil},
		{"no method but Leiden runs on a copy", computingStages, folders{"pipeline/detect/methods", "pipeline/detect/internal"}, folders{"pipeline/detect/internal/multilevel"}},
	} {
		checked := 0
		for path, imported := range reaches {
			if !rule.from.hold(path) || strings.HasSuffix(path, "test") {
				continue
			}
			checked++
			for _, other := range imported {
				if rule.forbidden.hold(other) && !rule.except.hold(other) {
					t.Errorf("%s, but %s reaches %s", rule.says, path, other)
				}
			}
		}
		if checked == 0 {
			t.Errorf("%s: the rule applies to no package", rule.says)
		}
	}
}

func TestPuregoLeavesNoAssemblyOrUnsafeCode(t *testing.T) {
	const unsafe = `{{if .SFiles}}{{.ImportPath}} {{end}}{{range .Imports}}{{if eq . "unsafe"}}{{$.ImportPath}} {{end}}{{end}}`
	packages := func(tags string) []string {
		list := exec.Command("go", "list", "-tags", tags, "-f", unsafe, "./...")
		out, err := list.Output()
		must(t, err)
		return strings.Fields(string(out))
	}
	if len(packages("")) == 0 {
		t.Error("the search finds nothing even without the tag")
	}
	if left := packages("purego"); len(left) > 0 {
		t.Errorf("under purego, assembly or unsafe code is left in %v", left)
	}
}
