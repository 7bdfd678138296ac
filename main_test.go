package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/coterie/coterie/experiments/cli"
)

// TestMain puts coterie on the PATH, and a coterie-edited that believes the file
// which $EDITED names to have been changed.
func TestMain(m *testing.M) {
	testscript.Main(offline{m}, map[string]func(){"coterie": main, "coterie-edited": func() {
		edited := fstest.MapFS{}
		_ = fs.WalkDir(source, ".", func(name string, _ fs.DirEntry, _ error) error {
			if text, err := source.ReadFile(name); err == nil {
				edited[name] = &fstest.MapFile{Data: text}
			}
			return nil
		})
		file := edited[os.Getenv("EDITED")]
		file.Data = append(file.Data, "// An edit.\n"...)
		os.Exit(cli.Main(edited))
	}})
}

// offline runs the tests with no source of data but the bundle.
type offline struct{ *testing.M }

func (o offline) Run() int {
	if os.Setenv("COTERIE_OFFLINE", "1") != nil || os.Unsetenv("COTERIE_MIRROR") != nil {
		return 1
	}
	return o.M.Run()
}

// Each script uses the program as a person would.
func TestScripts(t *testing.T) {
	root, _ := os.Getwd()
	testscript.Run(t, testscript.Params{Dir: "testdata/scripts", RequireExplicitExec: true, Setup: func(env *testscript.Env) error {
		env.Setenv("COTERIE_OFFLINE", "1")
		env.Setenv("REPO", root)
		return nil
	}})
}

// command returns a run of coterie in a folder.
func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("coterie", args...)
	cmd.Dir = dir
	return cmd
}

// succeed returns all that a command printed.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

// withConfig writes the one config of a folder, and returns the folder.
func withConfig(t *testing.T, dir, text string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Join(dir, "configs"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "configs", "test.yaml"), []byte(text), 0o666))
	return dir
}

// Every sh block of the tutorial runs, and prints each line of a text block that follows it.
func TestTutorial(t *testing.T) {
	dir := t.TempDir()
	program, err := exec.LookPath("coterie")
	must(t, err)
	must(t, os.Symlink(program, filepath.Join(dir, "coterie")))
	must(t, os.CopyFS(filepath.Join(dir, "docs", "tutorial"), os.DirFS("docs/tutorial")))
	var printed string
	blocks := regexp.MustCompile("(?s)```(sh|text)\n(.*?)```").FindAllStringSubmatch(contentOf(t, "docs/tutorial.md"), -1)
	for _, block := range blocks {
		if block[1] == "sh" {
			shell := exec.Command("sh", "-ec", block[2])
			shell.Dir = dir
			printed = succeed(t, shell)
			continue
		}
		for line := range strings.Lines(block[2]) {
			line = strings.TrimSuffix(strings.TrimSpace(line), "…")
			if !strings.Contains(printed, line) {
				t.Errorf("the tutorial shows %q, but the command printed:\n%s", line, printed)
			}
		}
	}
	if len(blocks) < 10 {
		t.Errorf("only %d blocks were found", len(blocks))
	}
}

func TestTheSchemaAndItsReferenceAreCurrent(t *testing.T) {
	schema, err := command(".", "schema").Output()
	must(t, err)
	if !bytes.Equal(schema, []byte(contentOf(t, "configs/schema.json"))) {
		t.Error("run: ./coterie schema > configs/schema.json")
	}
	pages, err := filepath.Glob("docs/*.md")
	must(t, err)
	var docs string
	for _, page := range pages {
		docs += contentOf(t, page)
	}
	for _, key := range regexp.MustCompile(`"([a-z_0-9]+)": \{\n\s+"description"`).FindAllStringSubmatch(string(schema), -1) {
		if key[1] != "properties" && !strings.Contains(docs, "`"+key[1]+"`") {
			t.Errorf("the docs do not mention the key %s", key[1])
		}
	}
}
