package slurm

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// commandTimeout bounds one call to a controller that does not answer.
const commandTimeout = 2 * time.Minute

// command runs one of Slurm's programs and returns the lines that it printed.
func command(ctx context.Context, name string, args ...string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	// A user's own defaults for these would hide jobs or change the columns.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SQUEUE_") || strings.HasPrefix(v, "SINFO_") || strings.HasPrefix(v, "SCANCEL_")
	})
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("Slurm's %s is not on the PATH; run this on a cluster's login node", name) //nolint:staticcheck // a proper name
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), err
}

// site is what a cluster allows.
type site struct {
	// arrayLimit is the most jobs in one array; 0 if arrays are disabled.
	arrayLimit int
	most       resources
}

var arrayLimits = regexp.MustCompile(`(?:^MaxArraySize *= *|max_array_tasks=)(\d+)`)

// askSite reads the limits of a partition, or of the default one.
func askSite(ctx context.Context, partition string) (site, error) {
	s := site{arrayLimit: math.MaxInt32}
	config, err := command(ctx, "scontrol", "show", "config")
	if err != nil {
		return s, err
	}
	for _, line := range config {
		if match := arrayLimits.FindStringSubmatch(line); match != nil {
			limit, _ := strconv.Atoi(match[1]) // digits
			s.arrayLimit = min(s.arrayLimit, limit)
		}
	}
	nodes, err := command(ctx, "sinfo", "--noheader", "--all", "--exact", "--format=%P %c %m %l")
	for _, line := range nodes {
		var name, limit string
		var cores, megabytes int
		if n, _ := fmt.Sscan(line, &name, &cores, &megabytes, &limit); n < 4 {
			continue
		}
		if name, isDefault := strings.CutSuffix(name, "*"); slices.Contains(strings.Split(partition, ","), name) || partition == "" && isDefault {
			s.most.Time, _ = ParseTime(limit) // "infinite" is no limit
			s.most.Cores = max(s.most.Cores, cores)
			if megabytes > 1 { // 1 is what a site that does not manage memory reports
				s.most.Memory = max(s.most.Memory, int64(megabytes)<<20)
			}
		}
	}
	return s, err
}

// job is one element of an array, as the queue shows it.
type job struct {
	name, arrayID, index string
	state, reason        string
}

// ended reports whether the job will not run again.
func (j job) ended() bool {
	return slices.Contains([]string{"", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"}, j.state)
}

// queue lists the user's jobs from this program, including those that ended lately.
func queue(ctx context.Context) ([]job, error) {
	lines, err := command(ctx, "squeue", "--noheader", "--all", "--array", "--states=all", "--user="+strconv.Itoa(os.Getuid()), "--format=%j|%F|%K|%T|%r")
	var jobs []job
	for _, line := range lines {
		if f := strings.SplitN(line, "|", 5); len(f) == 5 && strings.HasPrefix(f[0], namePrefix) {
			jobs = append(jobs, job{f[0], f[1], strings.Replace(f[2], "N/A", "0", 1), f[3], f[4]})
		}
	}
	return jobs, err
}

// sbatchOptions spells a request.
func (s Settings) sbatchOptions(r resources) []string {
	minutes := (r.Time + time.Minute - 1) / time.Minute
	options := []string{"--nodes=1", "--ntasks=1", fmt.Sprintf("--cpus-per-task=%d", r.Cores), fmt.Sprintf("--time=%d", minutes)}
	if r.Memory > 0 {
		options = append(options, fmt.Sprintf("--mem=%dM", (r.Memory+1<<20-1)>>20))
	}
	if s.Partition != "" {
		options = append(options, "--partition="+s.Partition)
	}
	if s.Account != "" {
		options = append(options, "--account="+s.Account)
	}
	return append(options, s.Options...)
}
