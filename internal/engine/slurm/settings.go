// Package slurm runs a plan's uncached tasks as Slurm jobs, over a cache on a
// shared file system.
//
// The submitter works in rounds. Each round looks the plan up in the cache,
// writes what is pending to a submission's folder, submits that as job arrays,
// and waits. A worker plans again from that folder, runs its batch of tasks, and
// leaves a report there. Jobs are found by their scripts' names, so a submitter
// that was lost at any point leaves nothing that the next one needs to be told.
package slurm

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Settings say what jobs ask for. Where Time, Cores or Memory is zero, each job
// gets what its tasks' estimates suggest, within the partition's limits.
type Settings struct {
	Partition, Account string
	Time               time.Duration
	Cores              int
	// Memory is in bytes.
	Memory int64
	// Batch is the estimated work that is gathered into one job.
	Batch time.Duration
	// Latency is how long a file may take to appear on another host.
	Latency time.Duration
	// Options are further arguments to sbatch, as --name or --name=value. Each
	// replaces what would be asked for otherwise.
	Options []string
}

// DefaultSettings returns the settings of a site that states none.
func DefaultSettings() Settings { return Settings{Batch: 2 * time.Minute, Latency: time.Minute} }

// Estimates are rough, and a job that is killed costs more than one that asks for too much.
const (
	timeMargin   = 10
	leastTime    = 10 * time.Minute
	memoryMargin = 2
	leastMemory  = 1 << 30
	// A job estimated at over longJob on one core gets longJobCores.
	longJob      = 5 * time.Minute
	longJobCores = 4
)

// resources are what a job asks for, or the most that a partition gives. Zero
// means no request, or no limit.
type resources struct {
	Time   time.Duration
	Cores  int
	Memory int64
}

// within returns the tighter of each of two limits.
func (r resources) within(other resources) resources {
	return resources{tighter(r.Time, other.Time), tighter(r.Cores, other.Cores), tighter(r.Memory, other.Memory)}
}

// widened returns the looser of each of two limits.
func (r resources) widened(other resources) resources {
	return resources{looser(r.Time, other.Time), looser(r.Cores, other.Cores), looser(r.Memory, other.Memory)}
}

func tighter[T ~int | ~int64](a, b T) T { return cmp.Or(min(a, b), a, b) }

func looser[T ~int | ~int64](a, b T) T {
	if a == 0 || b == 0 {
		return 0
	}
	return max(a, b)
}

// request returns the resources for a job of the given estimated time and memory.
func (l limits) request(work time.Duration, memory int64) resources {
	r := resources{Time: max(leastTime, timeMargin*work), Cores: 1, Memory: max(leastMemory, memoryMargin*memory)}
	if work > longJob {
		r.Cores = longJobCores
	}
	r = r.within(l.most)
	if !l.managesMemory {
		r.Memory = 0
	}
	return r
}

// ParseTime reads a time as sbatch does: MINUTES, MINUTES:SECONDS,
// HOURS:MINUTES:SECONDS, or DAYS-HOURS[:MINUTES[:SECONDS]].
func ParseTime(text string) (total time.Duration, err error) {
	const day = 24 * time.Hour
	fields := strings.Split(text, ":")
	days, hours, hasDays := strings.Cut(fields[0], "-")
	units := []time.Duration{time.Minute, time.Second}
	switch {
	case hasDays:
		fields = append([]string{days, hours}, fields[1:]...)
		units = []time.Duration{day, time.Hour, time.Minute, time.Second}
	case len(fields) > 2:
		units = []time.Duration{time.Hour, time.Minute, time.Second}
	}
	for i, field := range fields {
		n, err := strconv.ParseUint(field, 10, 16)
		if err != nil || i >= len(units) {
			return 0, errors.New("not a Slurm time")
		}
		total += time.Duration(n) * units[i]
	}
	return total, nil
}

var memoryUnit = regexp.MustCompile(`(?i)([kmgtp])b?$`)

// ParseMemory returns the bytes of a size as Slurm means it: 32G and 32GB are both 32 × 2³⁰.
func ParseMemory(text string) (int64, error) {
	size, err := humanize.ParseBytes(memoryUnit.ReplaceAllString(strings.TrimSpace(text), "${1}iB"))
	return int64(size), err
}
