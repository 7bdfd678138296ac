package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/coterie/coterie/internal/quantile"
)

// enough is the time after which a command is not repeated.
const enough = 3 * time.Second

// sample is one run of a process.
type sample struct {
	// seconds is the wall time, and processor that of all the cores.
	seconds, processor float64
	peak               int64
	stdout             string
}

func once(name string, args ...string) sample {
	forgetOwnPeak()
	cmd := exec.Command(name, args...)
	var stdout, stderr bytes.Buffer
	cmd.Stderr = &stderr
	if name == *python {
		cmd.Stdout = &stdout
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		check(fmt.Errorf("%s: %w\n%s", cmd, err, &stderr))
	}
	processor := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return sample{time.Since(start).Seconds(), processor.Seconds(), peakMemory(cmd.ProcessState), stdout.String()}
}

// forgetOwnPeak keeps this program's memory out of a child's, which on Linux starts from it.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // other systems need none
}

// repeated returns several samples. Each gets a number, from 1.
func repeated(run func(number uint64) sample) (samples []sample) {
	for start := time.Now(); len(samples) < *repeats && time.Since(start) < enough; {
		samples = append(samples, run(uint64(len(samples)+1)))
	}
	return samples
}

// middle returns the run whose time is nearest the median.
func middle(samples []sample) sample {
	times := make([]float64, len(samples))
	for i, s := range samples {
		times[i] = s.seconds
	}
	median := quantile.Median(times)
	return slices.MinFunc(samples, func(a, b sample) int {
		return cmp.Compare(math.Abs(a.seconds-median), math.Abs(b.seconds-median))
	})
}

// coterie returns the median run of a command line.
func coterie(args ...string) sample {
	return middle(repeated(func(uint64) sample { return once(*program, args...) }))
}

// call is the time of a library call alone, with the objective that it reached.
type call struct{ seconds, objective float64 }

// timed returns the median time of a call in this process, as the peers' are
// taken, and its mean objective. Each call gets a seed of its own.
func timed(run func(seed uint64) (objective float64)) (c call) {
	samples := repeated(func(seed uint64) sample {
		start := time.Now()
		c.objective += run(seed)
		return sample{seconds: time.Since(start).Seconds()}
	})
	return call{middle(samples).seconds, c.objective / float64(len(samples))}
}

// peer times a call in peers.py.
func peer(name, argument string) (c call) {
	_, err := fmt.Sscan(once(*python, "experiments/bench/peers.py", name, argument).stdout, &c.seconds, &c.objective)
	check(err)
	return c
}

func seconds(s float64) string {
	if s < 0.9995 {
		return fmt.Sprintf("%.3g ms", 1000*s)
	}
	return fmt.Sprintf("%.3g s", s)
}

func ratio(theirs, ours float64) string { return fmt.Sprintf("%.1f×", theirs/ours) }
func size(bytes int64) string           { return humanize.Bytes(uint64(bytes)) }
func count(n int) string                { return humanize.Comma(int64(n)) }
