package cli

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
)

// machine is the share of this computer that a command may use.
type machine struct {
	jobs int
	// memory is in bytes, and 0 if unknown.
	memory     int64
	memoryFlag string
}

func (m *machine) addFlags(root *cobra.Command) {
	root.PersistentFlags().IntVarP(&m.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "the number of cores to use; it never changes a result")
	root.PersistentFlags().StringVar(&m.memoryFlag, "memory", "", "the `size` of memory to use, such as 8GB (default 80% of the machine's)")
}

// claim settles the limits and hands them to the Go runtime.
func (m *machine) claim() error {
	if m.jobs < 1 {
		return fmt.Errorf("--jobs must be at least 1, not %d", m.jobs)
	}
	m.jobs = min(m.jobs, 4*runtime.NumCPU()) // each job has scratch memory of its own
	runtime.GOMAXPROCS(min(m.jobs, runtime.GOMAXPROCS(0)))
	if err := m.readMemory(); err != nil {
		return err
	}
	if m.memory > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(m.memory)
	}
	if os.Getenv("GOGC") == "" {
		// A command on a small network is then done before the first collection, at 48 MB.
		setCollection(1200)
	}
	return nil
}

func (m *machine) readMemory() error {
	if m.memoryFlag == "" {
		available, _ := memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)() // 0 if unknown
		m.memory = int64(available / 5 * 4)
		return nil
	}
	size, err := humanize.ParseBytes(m.memoryFlag)
	if err != nil || size < 1e6 || size > 1<<60 {
		return fmt.Errorf("--memory must be a size such as 8GB, not %q", m.memoryFlag)
	}
	m.memory = int64(size)
	return nil
}

// setCollection sets the percentage by which the heap may grow before the next collection.
// After it the heap may grow by 48 MB, but by no less than a fifth, and no more than threefold.
// By default it may double, which doubles the memory of a large network. Large heaps here are
// arrays without pointers, which cost little to collect.
func setCollection(percent int) {
	const growth, leastPercent, mostPercent = 48 << 20, 20, 200
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([64]byte), func(live []metrics.Sample) {
		metrics.Read(live)
		next := 100 * growth / max(live[0].Value.Uint64(), 1)
		setCollection(int(min(max(next, leastPercent), mostPercent)))
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
