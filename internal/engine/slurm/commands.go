package slurm

import (
	"context"
	"errors"
	"fmt"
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

// withheld matches the variables that Slurm's programs must not see. A user's own
// defaults would hide jobs or change the columns, and those of a job in which this
// program runs would mislead the workers.
var withheld = regexp.MustCompile(`^(SQUEUE_|SINFO_|SCANCEL_|SBATCH_WAIT=|SLURM_(MEM_PER|CPUS|ARRAY)_)`)

// isWithheld also holds for the variables that userOptions has turned into options.
func isWithheld(assignment string) bool {
	name, _, _ := strings.Cut(assignment, "=")
	return withheld.MatchString(assignment) || slices.ContainsFunc(variables, func(v variable) bool { return v.name == name })
}

// cluster is a value of Slurm's --clusters. It is empty for this host's own.
type cluster string

// command runs one of Slurm's programs and returns the lines that it printed.
func (c cluster) command(ctx context.Context, name string, args ...string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	if c != "" {
		args = append([]string{"--clusters=" + string(c)}, args...)
	}
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), isWithheld)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("Slurm's %s is not on the PATH; run this on a cluster's login node", name) //nolint:staticcheck // a proper name
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), err
}

// job is one element of an array, as the queue shows it.
type job struct {
	// name is the one that this program chose, even if the user gave another.
	name, arrayID, index string
	state, reason        string
}

// endStates include that of a job which has left the queue.
var endStates = []string{"", "BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"}

// ended reports whether the job will not run again.
func (j job) ended() bool { return slices.Contains(endStates, j.state) }

// jobNamePattern finds a job's name, which is that of its script too.
var jobNamePattern = regexp.MustCompile(namePrefix + `\d{8}T\d{6}-[0-9a-f]{8}-\d+`)

// queue lists the user's jobs from this program, including those that ended lately.
func (c cluster) queue(ctx context.Context) ([]job, error) {
	lines, err := c.command(ctx, "squeue", "--noheader", "--all", "--array", "--states=all",
		"--user="+strconv.Itoa(os.Getuid()), "--format=%F|%K|%T|%r|%j %o")
	var jobs []job
	for _, line := range lines {
		if f := strings.SplitN(line, "|", 5); len(f) == 5 && jobNamePattern.MatchString(f[4]) {
			index := strings.Replace(f[1], "N/A", "0", 1) // for a job that is no array
			jobs = append(jobs, job{name: jobNamePattern.FindString(f[4]), arrayID: f[0], index: index, state: f[2], reason: f[3]})
		}
	}
	return jobs, err
}
