package results

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// tree gives the content of each file.
type tree map[string]string

var (
	before = tree{"a.csv": "old", "same.csv": "same", "gone/b.csv": "old", "members/c.csv": "old"}
	after  = tree{"a.csv": "new", "same.csv": "same", "come/d.csv": "new", "members/c.csv": "new"}
)

func (files tree) wanted() (all []wanted) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, fromBytes(name, []byte(files[name])))
	}
	return all
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderWith(t *testing.T, files tree) folder {
	d := folder{Publisher{Dir: t.TempDir(), Reader: func(string) string { return "" }, Note: func(string) {}}, "test"}
	must(t, d.sync(files.wanted()))
	return d
}

// contents includes hidden files, and lists an empty folder as a file.
func contents(d folder) tree {
	files := tree{}
	_ = fs.WalkDir(os.DirFS(d.path(".")), ".", func(name string, _ fs.DirEntry, _ error) error {
		if inside, _ := os.ReadDir(d.path(name)); len(inside) == 0 {
			text, _ := os.ReadFile(d.path(name))
			files[name] = string(text)
		}
		return nil
	})
	return files
}

func expectContents(t *testing.T, d folder, want tree) {
	t.Helper()
	if diff := cmp.Diff(want, contents(d)); diff != "" {
		t.Error(diff)
	}
}

// renamingAfter calls check before each rename, which fails if that does.
func renamingAfter(t *testing.T, check func(from string) error) {
	t.Cleanup(func() { rename = os.Rename })
	rename = func(from, to string) error {
		if err := check(from); err != nil {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
		}
		return os.Rename(from, to)
	}
}

// Windows refuses to rename a file that Excel has open.
func TestAFileThatCannotBeReplacedLeavesTheFolderAsItWas(t *testing.T) {
	for _, open := range []string{"a.csv", "gone/b.csv", "members/c.csv", ledgerName} {
		t.Run(open, func(t *testing.T) {
			d := folderWith(t, before)
			want := contents(d)
			renamingAfter(t, func(from string) error {
				if from == d.path(open) {
					return errors.New("being used by another process")
				}
				return nil
			})
			if err := d.sync(after.wanted()); err == nil || !strings.Contains(err.Error(), "close it") || !strings.Contains(err.Error(), d.path(open)) {
				t.Errorf("got %v", err)
			}
			expectContents(t, d, want)
		})
	}
}

// killedAtEachStep brings a folder up to date, and returns a copy from before each
// rename, which is what a kill would leave.
func killedAtEachStep(t *testing.T, d folder) (killed []folder) {
	renamingAfter(t, func(string) error {
		left := folder{d.Publisher, "test"}
		left.Dir = t.TempDir()
		killed = append(killed, left)
		return os.CopyFS(left.Dir, os.DirFS(d.Dir))
	})
	must(t, d.sync(after.wanted()))
	rename = os.Rename
	return killed
}

func TestAKillAtAnyStepShowsNoMixtureAndIsUndone(t *testing.T) {
	d := folderWith(t, before)
	must(t, os.WriteFile(d.path("a.csv"), []byte("the user's"), 0o666))
	want := contents(d)
	killed := killedAtEachStep(t, d)
	if got := contents(d); got["a.yours-1.csv"] != "the user's" || got["a.csv"] != "new" || len(got) != len(after)+2 || len(killed) < 8 {
		t.Errorf("after %d renames: %v", len(killed), got)
	}
	for _, left := range killed {
		visible := contents(left)
		maps.DeleteFunc(visible, func(name, _ string) bool { return strings.HasPrefix(filepath.Base(name), ".") })
		if texts := slices.Collect(maps.Values(visible)); slices.Contains(texts, "old") && slices.Contains(texts, "new") {
			t.Errorf("a mixture: %v", visible)
		}
		must(t, conclude(left.path(".")))
		expectContents(t, left, want)
	}
}

// survivors counts the visible files that have the given text.
func survivors(d folder, text string) (count int) {
	for name, content := range contents(d) {
		if content == text && !isHidden(name) {
			count++
		}
	}
	return count
}

func TestAnEditAfterAKillAtAnyStepIsKept(t *testing.T) {
	d := folderWith(t, before)
	killed := killedAtEachStep(t, d)
	for step, left := range killed {
		edited := []string{"a.csv", "come/d.csv", "gone/b.csv", "members/c.csv"}
		for _, name := range edited {
			must(t, os.WriteFile(left.path(name), []byte("edited "+name), 0o666))
		}
		must(t, conclude(left.path(".")))
		must(t, left.sync(after.wanted()))
		for _, name := range edited {
			if survivors(left, "edited "+name) != 1 {
				t.Errorf("killed before rename %d, the edit of %s is lost: %v", step, name, contents(left))
			}
		}
		if got := contents(left); got["a.csv"] != "new" || got["a.yours-1.csv"] != "edited a.csv" {
			t.Errorf("killed before rename %d: %v", step, got)
		}
	}
}

func TestAnEditWhileAFolderIsReplacedIsKept(t *testing.T) {
	for _, name := range []string{"a.csv", "gone/b.csv"} {
		d := folderWith(t, before)
		c, err := d.compare(after.wanted())
		must(t, err)
		must(t, os.WriteFile(d.path(name), []byte("edited"), 0o666))
		must(t, d.apply(c))
		if survivors(d, "edited") != 1 || contents(d)["a.csv"] != "new" {
			t.Errorf("after an edit of %s: %v", name, contents(d))
		}
	}
}

// A link makes two spellings of a folder one, as a disk that ignores case does.
func TestAnotherSpellingOfANameLosesNothing(t *testing.T) {
	for _, text := range []string{"the same", "different"} {
		d := folderWith(t, tree{"members/Lab/leiden.csv": "the same"})
		if !exists(d.path("members/lab")) && os.Symlink("Lab", d.path("members/lab")) != nil {
			t.Skip("links cannot be made here")
		}
		must(t, d.sync(tree{"members/lab/leiden.csv": text}.wanted()))
		files, _ := os.ReadDir(d.path("members/lab"))
		if got, err := os.ReadFile(d.path("members/lab/leiden.csv")); string(got) != text || len(files) != 1 {
			t.Errorf("read %q, %v, among %v", got, err, files)
		}
	}
}

func TestNamesThatDifferOnlyInCaseAreRefused(t *testing.T) {
	if err := folderWith(t, nil).sync(tree{"Lab.csv": "1", "lab.csv": "2"}.wanted()); err == nil {
		t.Error("a disk that ignores case would keep only one")
	}
}
