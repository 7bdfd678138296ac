// Package slurm runs a plan's uncached tasks as Slurm jobs, over a cache on a
// shared file system.
//
// The submitter works in rounds. Each round looks the plan up in the cache,
// writes what is pending to a submission's folder, submits that as job arrays,
// and waits. A worker plans again from that folder, runs its batch of tasks, and
// leaves a report there. Jobs are found by their names, so a submitter that was
// lost at any point leaves nothing that the next one needs to be told.
package slurm

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"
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
	// Options are further arguments to sbatch.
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

// request returns the resources for a job of the given estimated time and memory.
func (s Settings) request(work time.Duration, memory int64, most resources) resources {
	r := resources{Time: max(leastTime, timeMargin*work), Cores: 1, Memory: min(max(leastMemory, memoryMargin*memory), most.Memory)}
	if work > longJob {
		r.Cores = min(longJobCores, max(most.Cores, 1))
	}
	if most.Time > 0 {
		r.Time = min(r.Time, most.Time)
	}
	return resources{cmp.Or(s.Time, r.Time), cmp.Or(s.Cores, r.Cores), cmp.Or(s.Memory, r.Memory)}
}

// ParseTime reads a time as sbatch does: MINUTES, MINUTES:SECONDS,
// HOURS:MINUTES:SECONDS, or DAYS-HOURS[:MINUTES[:SECONDS]].
func ParseTime(text string) (total time.Duration, err error) {
	units := []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second}
	fields := strings.Split(text, ":")
	if days, hours, ok := strings.Cut(fields[0], "-"); ok {
		fields = append([]string{days, hours}, fields[1:]...)
	} else if units = units[1:]; len(fields) < 3 {
		units = units[1:]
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
