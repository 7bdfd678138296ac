package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
)

// A command is repeated until this much time has passed, at most so many times.
const (
	patience = 3 * time.Second
	repeats  = 9
)

// sample is one run of a process.
type sample struct {
	seconds        float64
	peak           int64
	stdout, stderr string
}

func once(name string, args ...string) sample {
	forgetOwnPeak()
	cmd := exec.Command(name, args...)
	var stdout, stderr bytes.Buffer
	if cmd.Stderr = &stderr; name == *python {
		cmd.Stdout = &stdout
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		check(fmt.Errorf("%s: %w\n%s", cmd, err, &stderr))
	}
	return sample{time.Since(start).Seconds(), peakMemory(cmd.ProcessState), stdout.String(), stderr.String()}
}

// forgetOwnPeak keeps this program's memory out of a child's, which on Linux starts from it.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // other systems need none
}

// repeated returns several samples. Each gets a number, from 1.
func repeated(run func(number string) sample) (samples []sample) {
	for start := time.Now(); len(samples) < repeats && time.Since(start) < patience; {
		samples = append(samples, run(strconv.Itoa(len(samples)+1)))
	}
	return samples
}

func median(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
	return samples[len(samples)/2]
}

// coterie returns the median run of a command line.
func coterie(args ...string) sample {
	return median(repeated(func(string) sample { return once(*program, args...) }))
}

// call is the time of a library call alone, with the objective that it reached.
type call struct{ seconds, objective float64 }

var foundLine = regexp.MustCompile(`in ([\d.]+) s(?:, \w+ ([^,\s]+))?`)

// detection returns the median time that `coterie detect` reports for the method
// itself, the mean objective over the seeds, and the median whole process.
func detection(file, method string, args ...string) (c call, whole sample) {
	samples := repeated(func(seed string) sample {
		return once(*program, append([]string{"detect", file, "--method", method, "--seed", seed}, args...)...)
	})
	calls := make([]sample, len(samples))
	for i, s := range samples {
		match := foundLine.FindStringSubmatch(s.stderr)
		calls[i].seconds, _ = strconv.ParseFloat(match[1], 64) // digits
		objective, _ := strconv.ParseFloat(match[2], 64)       // 0 for a method that has none
		c.objective += objective / float64(len(samples))
	}
	c.seconds = median(calls).seconds
	return c, median(samples)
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
