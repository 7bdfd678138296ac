package cache

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/cachekey"
)

// Runs and collectors keep out of each other's way through leases, which are
// files in one folder. Each writes its own and only then reads the others', so of
// a run and a collector that start together at least one sees the other. A run
// that sees a collector waits; a collector that sees a run spares its tasks.
//
// That takes no locks, which a network file system may lack or keep to one host.
// A lock serves only to tell at once that a process of this host has died.
// Otherwise a lease lapses unless it is renewed, by the file server's clock.
const (
	leasesDir  = ".leases"
	renewEvery = 20 * time.Second
	// A dead collector holds up runs, while a dead run only leaves garbage for a while.
	collectorLife = 3 * time.Minute
	runLife       = 24 * time.Hour
)

// lease is what a process says of itself, in NAME.json beside NAME.lock.
type lease struct {
	Host string `json:"host"`
	// Locked says that the process holds the lock for as long as it lives.
	Locked    bool          `json:"locked"`
	Collector bool          `json:"collector"`
	Tasks     []cachekey.ID `json:"tasks"`
}

// heldLease is this process's own.
type heldLease struct {
	lease
	path string
	lock *flock.Flock
	stop context.CancelFunc
	// stopped is closed once it is no longer renewed.
	stopped chan struct{}
}

// Use keeps collectors from the entries of the given tasks until release is
// called. If one is at work already, Use calls waiting and waits for it.
func (c Cache) Use(ctx context.Context, tasks []cachekey.ID, waiting func()) (release func(), err error) {
	held, unwritable := c.take(lease{Tasks: tasks})
	if unwritable != nil {
		return func() {}, nil //nolint:nilerr // a cache that cannot be written may still be read
	}
	for round := 0; held.seesCollector(); round++ {
		if round == 10 {
			waiting()
		}
		select {
		case <-ctx.Done():
			held.release()
			return nil, ctx.Err()
		case <-time.After(100 * time.Millisecond):
		}
	}
	return held.release, nil
}

// Collect returns the tasks that runs are using, and holds back new runs until
// release is called. Meanwhile the entries of all other tasks may be removed.
//
// A full disk has no room for a lease, and is when a collector is needed most. It
// then goes ahead unannounced, and still spares every run that has a lease.
func (c Cache) Collect() (inUse []cachekey.ID, release func(), err error) {
	release = func() {}
	if _, err := os.Stat(c.Root); errors.Is(err, fs.ErrNotExist) {
		return nil, release, nil
	}
	var others []lease
	switch held, unwritten := c.take(lease{Collector: true}); {
	case unwritten == nil:
		release = held.release
		others, err = held.others()
	case errors.Is(unwritten, fs.ErrPermission):
		err = unwritten
	default:
		others, err = liveLeases(filepath.Join(c.Root, leasesDir), "", time.Now())
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	for _, other := range others {
		inUse = append(inUse, other.Tasks...)
	}
	return inUse, release, nil
}

func newLock(leasePath string) *flock.Flock {
	path := strings.TrimSuffix(leasePath, ".json") + ".lock"
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

// take writes a lease, and renews it until it is released.
func (c Cache) take(l lease) (*heldLease, error) {
	dir := filepath.Join(c.Root, leasesDir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	h := &heldLease{lease: l, path: filepath.Join(dir, fmt.Sprintf("%016x.json", rand.Uint64())), stopped: make(chan struct{})}
	h.lock = newLock(h.path)
	h.Host, _ = os.Hostname()      // without one, the lease goes by its age
	h.Locked, _ = h.lock.TryLock() // likewise
	text, err := json.Marshal(h.lease)
	write := func() error { return atomicfile.Write(h.path, atomicfile.Bytes(text)) }
	if err == nil {
		err = write()
	}
	if err != nil {
		removeLease(h.path, h.lock)
		return nil, err
	}
	var ctx context.Context
	ctx, h.stop = context.WithCancel(context.Background())
	go func() {
		defer close(h.stopped)
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(renewEvery):
				_ = write() // the next renewal is in time too
			}
		}
	}()
	return h, nil
}

func (h *heldLease) release() {
	h.stop()
	<-h.stopped
	removeLease(h.path, h.lock)
}

// removeLease ignores errors, since a lease that stays will lapse.
func removeLease(path string, lock *flock.Flock) {
	_ = os.Remove(path)
	_ = lock.Close()
	_ = os.Remove(lock.Path())
}

func (h *heldLease) seesCollector() bool {
	others, _ := h.others() // a lease that cannot be read is no reason to stop a run
	return slices.ContainsFunc(others, func(other lease) bool { return other.Collector })
}

// others returns the leases of the other live processes. Its own tells it the file server's time.
func (h *heldLease) others() ([]lease, error) {
	_, now, err := readLease(h.path)
	if err != nil {
		return nil, err
	}
	return liveLeases(filepath.Dir(h.path), h.path, now)
}

// liveLeases returns those in a folder but for the one at own, and removes those of dead processes.
func liveLeases(dir, own string, now time.Time) (live []lease, err error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if path == own || filepath.Ext(path) != ".json" {
			continue
		}
		other, renewed, unread := readLease(path)
		switch lock := newLock(path); {
		case errors.Is(unread, fs.ErrNotExist):
		case renewed.IsZero():
			err = errors.Join(err, unread)
		case isAlive(other, lock, now.Sub(renewed)):
			live = append(live, other)
		default:
			removeLease(path, lock)
		}
	}
	return live, err
}

// isAlive judges another process by its lock if that can be trusted, and else by its lease's age.
func isAlive(other lease, lock *flock.Flock, age time.Duration) bool {
	here, _ := os.Hostname()
	if other.Locked && other.Host != "" && other.Host == here {
		if free, err := lock.TryLock(); err == nil {
			return !free
		}
	}
	if other.Collector {
		return age < collectorLife
	}
	return age < runLife
}

// readLease opens the file for its time too, since NFS may answer a bare stat from
// memory. A lease that a power cut left empty has a time, and claims nothing.
func readLease(path string) (l lease, renewed time.Time, err error) {
	file, err := os.Open(path)
	if err != nil {
		return l, renewed, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return l, renewed, err
	}
	err = json.NewDecoder(file).Decode(&l)
	return l, info.ModTime(), err
}
