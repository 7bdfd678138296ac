package slurm

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// submit hands each array to sbatch. Unless the user interrupts, it goes on to the
// last even when ctx is done, so that the jobs can finish the plan on their own.
func (s *submission) submit(ctx context.Context, user options, l limits, args []string) (ids []string, err error) {
	for i := range s.Arrays {
		worker := slices.Concat([]string{filepath.Join(s.dir, programFile)}, args, []string{s.dir, strconv.Itoa(i)})
		line := slices.Concat(s.sbatchOptions(i, user, l, ids), []string{s.script(i)}, worker)
		// An sbatch that is killed may have submitted its job, or may be about to.
		out, err := s.Cluster.command(context.WithoutCancel(ctx), "sbatch", line...)
		if err != nil {
			return ids, s.explain(err)
		}
		if len(out) == 0 {
			return ids, errors.New("sbatch printed no job number")
		}
		id, chosen, _ := strings.Cut(out[len(out)-1], ";")
		ids = append(ids, id)
		// Of several clusters, sbatch has picked one. A job can only wait for others on its own.
		if chosen != "" && cluster(chosen) != s.Cluster {
			s.Cluster = cluster(chosen)
			if err := s.save(); err != nil {
				return ids, err
			}
		}
		if ctx.Err() != nil && !isDetached(ctx) {
			return ids, ctx.Err()
		}
	}
	return ids, nil
}

// sbatchOptions returns those of one array, given the numbers of the earlier
// ones. The user's replace ours, but for two that are combined: of --array only the
// throttle counts, and a --dependency holds back the arrays that start the plan.
func (s *submission) sbatchOptions(i int, user options, l limits, ids []string) options {
	a := s.Arrays[i]
	log := fmt.Sprintf("%d-0.log", i)
	if l.array > 0 {
		log = fmt.Sprintf("%d-%%a.log", i)
	}
	o := options{"--parsable", "--nodes=1", "--ntasks=1", "--job-name=" + s.jobName(i), "--chdir=" + s.dir,
		"--output=" + filepath.Join(strings.ReplaceAll(s.dir, "%", "%%"), log)}
	o = o.with(a.Request.options()...).with(user.without("array").without("clusters")...)
	if l.array > 0 {
		indices := fmt.Sprintf("--array=0-%d", len(a.Batches)-1)
		if _, throttle, ok := strings.Cut(user.value("array"), "%"); ok {
			indices += "%" + throttle
		}
		o = o.with(indices)
	}
	if a.After != nil {
		dependency := "--dependency=afterany" // since a task may do without an input that failed
		for _, earlier := range a.After {
			dependency += ":" + ids[earlier]
		}
		o = o.with(dependency)
	}
	return o
}

// tooManyJobs matches a refusal by an account's or a QOS's limit, and by a full queue.
var tooManyJobs = regexp.MustCompile(`(Max|Grp)Submit|[Tt]emporarily una`)

// explain adds to sbatch's refusal what to do about it.
func (s *submission) explain(err error) error {
	jobs := len(s.elements(len(s.Arrays)))
	switch {
	case !tooManyJobs.MatchString(err.Error()):
		return err
	case jobs == 1:
		return fmt.Errorf("%w\nThe site will take no more jobs of yours. Run again when some have ended", err)
	}
	var work time.Duration
	for _, a := range s.Arrays {
		work += a.Work
	}
	return fmt.Errorf("%w\nThe site will not take %d more jobs of yours at once. "+
		"A longer `batch` in the Slurm settings makes fewer, and `batch: %dm` makes one", err, jobs, work/time.Minute+1)
}

// cancel ends the submission's jobs, the last first so that none starts in the
// place of one that has just gone.
func (s *submission) cancel(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	jobs, err := s.jobs(ctx)
	var ids []string
	for a := range slices.Backward(s.Arrays) {
		if at := slices.IndexFunc(jobs, func(j job) bool { return j.name == s.jobName(a) && !j.ended() }); at >= 0 {
			ids = append(ids, jobs[at].arrayID)
		}
	}
	if ids != nil {
		_, err = s.Cluster.command(ctx, "scancel", append([]string{"--quiet"}, ids...)...)
	}
	return err
}
