package code_test

import (
	"flag"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/code"
)

var update = flag.Bool("update", false, "rewrite imports.txt")

func TestAKeyHoldsOnlyTheModulesThatItsCodeReaches(t *testing.T) {
	const sums = `github.com/spf13/cobra v1.0.0 h1:direct=
github.com/spf13/cobra v1.0.0/go.mod h1:listing=
github.com/spf13/pflag v1.0.0 h1:indirect=
gopkg.in/yaml.v3 v3.0.1 h1:unused=
`
	parts := func(sums string) []cachekey.Part {
		tree := fstest.MapFS{
			"go.sum":     {Data: []byte(sums)},
			"stage/a.go": {Data: []byte(`package a; import ("fmt"; "github.com/spf13/cobra/doc")`)},
		}
		parts, err := code.NewTree(tree).Parts("stage")
		if err != nil {
			t.Fatal(err)
		}
		return parts
	}
	for sum, counts := range map[string]bool{"h1:direct": true, "h1:indirect": true, "h1:listing": false, "h1:unused": false} {
		if changed := !slices.Equal(parts(sums), parts(strings.Replace(sums, sum, "h1:other", 1))); changed != counts {
			t.Errorf("replacing %s changed the key: %v", sum, changed)
		}
	}
}

// The go command says what each module's packages import, directly or not.
func TestTheListOfImportsIsCurrent(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "-f", `{{with .Module}}{{$.ImportPath}} {{.Path}} {{join $.Deps " "}}{{end}}`, cachekey.Module)
	list.Env = append(os.Environ(), "GOOS=linux", "GOARCH=amd64", "CGO_ENABLED=0")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	moduleOf := map[string]string{}
	imported := map[string][]string{}
	for line := range strings.Lines(string(out)) { // each package comes after those it imports
		fields := strings.Fields(line)
		module := fields[1]
		moduleOf[fields[0]] = module
		for _, dependency := range fields[2:] {
			if other := moduleOf[dependency]; other != "" && other != module && module != cachekey.Module {
				imported[module] = append(imported[module], other)
			}
		}
	}
	var want strings.Builder
	for _, module := range slices.Sorted(maps.Keys(imported)) {
		slices.Sort(imported[module])
		want.WriteString(module + " " + strings.Join(slices.Compact(imported[module]), " ") + "\n")
	}
	if *update {
		if err := os.WriteFile("imports.txt", []byte(want.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile("imports.txt"); err != nil || string(got) != want.String() {
		t.Errorf("imports.txt is out of date; run: go generate ./internal/engine/code (error %v)", err)
	}
}
