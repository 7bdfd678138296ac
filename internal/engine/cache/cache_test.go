package cache_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/cachekey"
)

func key(seed string) cachekey.Key {
	return cachekey.Key{
		ID:    cachekey.ID{Network: "karate", Stage: "detect", Name: "bgll"},
		Parts: []cachekey.Part{{Kind: cachekey.Parameter, Name: "seed", Value: seed}},
	}
}

func writeTable(dir string) error {
	return os.WriteFile(filepath.Join(dir, "table.csv"), []byte("a,b\n1,2\n"), 0o666)
}

func stored(t *testing.T) (cache.Cache, *cache.Entry) {
	t.Helper()
	c := cache.Cache{Root: t.TempDir()}
	entry, err := c.Store(key("1"), false, writeTable)
	if err != nil {
		t.Fatal(err)
	}
	return c, entry
}

func TestDamageIsAMissAndIsMended(t *testing.T) {
	edit := func(name, old, with string) func(*cache.Entry) error {
		return func(e *cache.Entry) error {
			text, err := os.ReadFile(e.Path(name))
			return errors.Join(err, os.WriteFile(e.Path(name), []byte(strings.Replace(string(text), old, with, 1)), 0o666))
		}
	}
	for name, damage := range map[string]func(*cache.Entry) error{
		"edited output":      edit("table.csv", "1", "7"),
		"truncated output":   func(e *cache.Entry) error { return os.Truncate(e.Path("table.csv"), 3) },
		"missing output":     func(e *cache.Entry) error { return os.Remove(e.Path("table.csv")) },
		"edited manifest":    edit("manifest.json", `"size": 8`, `"size": 9`),
		"truncated manifest": func(e *cache.Entry) error { return os.Truncate(e.Path("manifest.json"), 20) },
		"missing manifest":   func(e *cache.Entry) error { return os.Remove(e.Path("manifest.json")) },
	} {
		t.Run(name, func(t *testing.T) {
			c, entry := stored(t)
			if err := damage(entry); err != nil {
				t.Fatal(err)
			}
			if _, err := c.Lookup(key("1")); err == nil {
				t.Fatal("the damaged entry was a hit")
			}
			if _, err := c.Store(key("1"), false, writeTable); err != nil {
				t.Fatal(err)
			}
			if mended, err := c.Lookup(key("1")); err != nil || mended.Verify() != nil {
				t.Errorf("not mended: %v", err)
			}
		})
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	c, cause := cache.Cache{Root: t.TempDir()}, errors.New("disk full")
	if _, err := c.Store(key("1"), false, func(dir string) error { return errors.Join(writeTable(dir), cause) }); !errors.Is(err, cause) {
		t.Fatalf("error %v", err)
	}
	drafts, _ := c.Abandoned(time.Now().Add(time.Hour))
	if _, err := c.Lookup(key("1")); !errors.Is(err, cache.ErrAbsent) || len(drafts) > 0 {
		t.Errorf("lookup: %v; drafts: %v", err, drafts)
	}
}

func TestWritersOfOneKeyAllSucceed(t *testing.T) {
	c := cache.Cache{Root: t.TempDir()}
	var writers sync.WaitGroup
	for range 16 {
		writers.Go(func() {
			if entry, err := c.Store(key("1"), false, writeTable); err != nil || entry.Verify() != nil {
				t.Errorf("store: %v", err)
			}
		})
	}
	writers.Wait()
}

func TestExplainNamesTheChange(t *testing.T) {
	c, _ := stored(t)
	if got := c.Explain(key("2")); got != "parameter seed changed from 1 to 2" {
		t.Error(got)
	}
}

func TestRemoveSparesOtherFiles(t *testing.T) {
	c, entry := stored(t)
	notes := entry.Path("notes.txt")
	if err := os.WriteFile(notes, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	// The second round meets the folder without its manifest.
	for range 2 {
		listed, err := c.List()
		for _, l := range listed {
			err = errors.Join(err, c.Remove(l))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := filepath.Glob(entry.Path("*")); len(left) != 1 || left[0] != notes {
		t.Errorf("left: %v", left)
	}
}

func TestOutputsMayLieInFolders(t *testing.T) {
	c := cache.Cache{Root: t.TempDir()}
	entry, err := c.Store(key("1"), false, func(dir string) error {
		return errors.Join(os.MkdirAll(filepath.Join(dir, "table", "deep"), 0o777), writeTable(filepath.Join(dir, "table", "deep")), writeTable(dir))
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"table.csv", "table/deep/table.csv"} {
		if _, ok := entry.Output(name); !ok || entry.Verify() != nil {
			t.Errorf("no intact %s among %v", name, entry.Outputs)
		}
	}
	err = c.Remove(cache.Listed{Entry: entry})
	if left, _ := filepath.Glob(filepath.Join(c.Root, "[^.]*")); err != nil || left != nil {
		t.Errorf("%v; left: %v", err, left)
	}
}
