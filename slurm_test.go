//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// onCluster makes one of the clusters of .ci/slurm this host's own.
func onCluster(t *testing.T, conf string) {
	t.Helper()
	if os.Getenv("COTERIE_TEST_SLURM") == "" {
		t.Skip("needs a Slurm of its own: .ci/slurm starts one, and says how to set COTERIE_TEST_SLURM")
	}
	t.Setenv("SLURM_CONF", filepath.Join(filepath.Dir(os.Getenv("COTERIE_TEST_SLURM")), conf))
}

func withSlurm(t *testing.T, dir, settings string) string {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, "slurm.yaml"), []byte(settings), 0o666))
	return dir
}

// submittedJob returns what Slurm says of the first job that a run names.
func submittedJob(t *testing.T, printed string) string {
	t.Helper()
	id := regexp.MustCompile(`in the arrays? (\d+)`).FindStringSubmatch(printed)
	if id == nil {
		t.Fatalf("nothing was submitted:\n%s", printed)
	}
	return succeed(t, exec.Command("scontrol", "show", "job", id[1]))
}

func TestSlurmGivesTheResultsOfALocalRun(t *testing.T) {
	onCluster(t, "slurm.conf")
	const config = "experiment: [leaders, flows]\nnetworks: [polbooks, dolphins]\nmethods: [leiden, oslom]\nseeds: 1..2"
	dir := withSlurm(t, withConfig(t, t.TempDir(), config), "partition: main\ntime: 00:20:00\nbatch: 3s")
	if out := succeed(t, command(dir, "run", "--verbose", "--executor", "slurm")); !strings.Contains(out, "as job") || !strings.Contains(out, "Skipped Dolphins") {
		t.Errorf("it printed:\n%s", out)
	}
	if diff := cmp.Diff(results(t, finished(t, config)), results(t, dir)); diff != "" {
		t.Error(diff)
	}
	if out := succeed(t, command(dir, "run", "--verbose", "--executor", "slurm", "--force", "classify")); strings.Count(out, "Submitted") != 1 || !strings.Contains(out, "ran polbooks/classify/") {
		t.Errorf("a forced stage printed:\n%s", out)
	}
}

// The strict cluster hides its nodes from ordinary users. It allows 800M a job, and
// 300M and three minutes in the partition small.
func TestSlurmJobsFitAStrictSite(t *testing.T) {
	for name, c := range map[string]struct {
		settings, variable string
		want               []string
	}{
		"no settings":             {want: []string{"MinMemoryNode=800M", "TimeLimit=00:10:00"}},
		"SBATCH_PARTITION":        {variable: "SBATCH_PARTITION=small", want: []string{"Partition=small", "MinMemoryNode=300M", "TimeLimit=00:03:00"}},
		"the user's own options":  {settings: "sbatch: [--mem-per-cpu=200M, --time=7, --array=0-99%1]", want: []string{"MinMemoryCPU=200M", "TimeLimit=00:07:00", "ArrayTaskThrottle=1"}},
		"a size in Slurm's units": {settings: "memory: 0.5G", want: []string{"MinMemoryNode=512M"}},
	} {
		t.Run(name, func(t *testing.T) {
			onCluster(t, "strict.conf")
			run := asNobody(t, command(withSlurm(t, withConfig(t, t.TempDir(), newConfig), c.settings), "run", "--executor", "slurm"))
			run.Env = append(os.Environ(), c.variable)
			job := submittedJob(t, succeed(t, run))
			for _, want := range c.want {
				if !strings.Contains(job, want) {
					t.Errorf("no %s in\n%s", want, job)
				}
			}
		})
	}
}

// The strict cluster takes four jobs from a user.
func TestSlurmRefusingSoManyJobsGivesAHintThatWorks(t *testing.T) {
	onCluster(t, "strict.conf")
	dir := withSlurm(t, withConfig(t, t.TempDir(), newConfig), "batch: 0s\nsbatch: --hold")
	out, err := asNobody(t, command(dir, "run", "--executor", "slurm")).CombinedOutput()
	hint := regexp.MustCompile("`(batch: \\w+)` makes one").FindSubmatch(out)
	if err == nil || hint == nil {
		t.Fatalf("got %v:\n%s", err, out)
	}
	if left := succeed(t, exec.Command("squeue", "--noheader", "--user=nobody", "--states=pending")); left != "" {
		t.Errorf("it left the jobs\n%s", left)
	}
	if out := succeed(t, asNobody(t, command(withSlurm(t, dir, string(hint[1])), "run", "--executor", "slurm"))); !strings.Contains(out, " as 1 job,") {
		t.Errorf("it printed:\n%s", out)
	}
}

// The config is outside configs/ and has no results yet, so only its jobs speak for its entries.
func TestSlurmJobsOutliveSIGTERMAndGC(t *testing.T) {
	onCluster(t, "slurm.conf")
	dir := withSlurm(t, t.TempDir(), "sbatch: --hold")
	must(t, os.WriteFile(filepath.Join(dir, "test.yaml"), []byte("experiment: leaders\nnetworks: [{name: mine, dataset: karate}]"), 0o666))
	succeed(t, command(dir, "run", "test.yaml", "--until", "detect"))
	run := command(dir, "run", "test.yaml", "--executor", "slurm")
	pipe, err := run.StderrPipe()
	must(t, err)
	must(t, run.Start())
	printed := bufio.NewReader(pipe)
	submitted, err := printed.ReadString('\n')
	must(t, err)
	must(t, run.Process.Signal(syscall.SIGTERM))
	rest, _ := io.ReadAll(printed)
	_ = run.Wait()
	if run.ProcessState.ExitCode() != 143 || !strings.Contains(string(rest), "The jobs go on") {
		t.Errorf("it ended as %v:\n%s", run.ProcessState, rest)
	}
	if out := succeed(t, command(dir, "gc")); !strings.Contains(out, "spared") || !strings.Contains(out, "removed 0 entries") {
		t.Errorf("gc printed:\n%s", out)
	}
	succeed(t, exec.Command("scontrol", "release", regexp.MustCompile(`ArrayJobId=(\d+)`).FindStringSubmatch(submittedJob(t, submitted))[1]))
	if out := succeed(t, command(dir, "run", "test.yaml", "--executor", "slurm")); strings.Contains(out, "Submitted") {
		t.Errorf("the second run printed:\n%s", out)
	}
}
