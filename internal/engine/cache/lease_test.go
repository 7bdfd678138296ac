package cache

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/cachekey"
)

var someTasks = []cachekey.ID{{Network: "karate", Stage: "detect", Name: "bgll"}}

func tasksInUse(t *testing.T, c Cache) int {
	t.Helper()
	inUse, release, err := c.Collect()
	if err != nil {
		t.Fatal(err)
	}
	release()
	return len(inUse)
}

func TestACollectorSeesARunUntilItEnds(t *testing.T) {
	c := Cache{Root: t.TempDir()}
	release, err := c.Use(t.Context(), someTasks, nil)
	if err != nil || tasksInUse(t, c) != 1 {
		t.Fatal("the run was not seen: ", err)
	}
	release()
	if left, _ := os.ReadDir(filepath.Join(c.Root, leasesDir)); tasksInUse(t, c) != 0 || len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestARunWaitsForACollector(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := Cache{Root: t.TempDir()}
		_, done, err := c.Collect()
		if err != nil {
			t.Fatal(err)
		}
		start := time.Now()
		time.AfterFunc(30*time.Second, done)
		told := 0
		release, err := c.Use(t.Context(), someTasks, func() { told++ })
		if err != nil || time.Since(start) < 30*time.Second || told != 1 {
			t.Errorf("%v after %v, with %d notes", err, time.Since(start), told)
		}
		release()
	})
}

// No process holds the lock of these leases, as if it had died or were on another host.
func TestALeaseLapsesByItsLockOrItsAge(t *testing.T) {
	here, _ := os.Hostname()
	for name, c := range map[string]struct {
		lease
		age  time.Duration
		live bool
	}{
		"a killed run of this host":    {lease{Host: here, Locked: true}, 0, false},
		"a run on a disk with no lock": {lease{Host: here}, time.Hour, true},
		"a run on another host":        {lease{Host: "other", Locked: true}, time.Hour, true},
		"one that has long been quiet": {lease{Host: "other", Locked: true}, runLife + time.Hour, false},
		"a collector on another host":  {lease{Host: "other", Collector: true}, time.Minute, true},
		"a killed one":                 {lease{Host: "other", Collector: true}, collectorLife + time.Minute, false},
	} {
		cache := Cache{Root: t.TempDir()}
		c.Tasks = someTasks
		path := filepath.Join(cache.Root, leasesDir, "0.json")
		text, _ := json.Marshal(c.lease)
		if atomicfile.Write(path, atomicfile.Bytes(text)) != nil || os.Chtimes(path, time.Time{}, time.Now().Add(-c.age)) != nil {
			t.Fatal("cannot write a lease")
		}
		if live := tasksInUse(t, cache) > 0; live != c.live {
			t.Errorf("%s counts as live: %v", name, live)
		}
	}
}
