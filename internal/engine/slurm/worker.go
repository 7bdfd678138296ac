package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/internal/engine/task"
)

// Work runs one job's batch. Its arguments dir and array are the two that follow
// Executor.Args on the job's command line. From the submitter's brief, replan
// must return its plan and a runner over its cache.
func Work(ctx context.Context, dir, array string, replan func(brief []byte) (*engine.Runner, *engine.Plan, error)) error {
	s, err := openSubmission(dir)
	if err != nil {
		return err
	}
	a, badArray := strconv.Atoi(array)
	i, badIndex := strconv.Atoi(cmp.Or(os.Getenv("SLURM_ARRAY_TASK_ID"), "0"))
	own := element{a, i}
	if badArray != nil || badIndex != nil || !slices.Contains(s.elements(len(s.Arrays)), own) {
		return fmt.Errorf("%s has no job %s-%d", dir, array, i)
	}
	if here := code.Arithmetic(); here != s.Arithmetic {
		return fmt.Errorf("this node's processor (%s) rounds differently from the submitter's (%s), so they cannot share results; "+
			"submit from a node of this kind, or choose nodes with --constraint under `sbatch`", here, s.Arithmetic)
	}
	runner, whole, err := replan(s.Brief)
	if err != nil {
		return err
	}
	var tasks []*task.Task
	for _, recipe := range s.batch(own) {
		at, ok := whole.Position(recipe)
		if !ok {
			return errors.New("this host plans other tasks than the submitting one did")
		}
		tasks = append(tasks, whole.Tasks[at])
	}
	granted := allocation()
	runner.Cores = cmp.Or(granted.Cores, runner.Cores)
	runner.Memory = cmp.Or(granted.Memory, runner.Memory)
	runner.Observer = logger{}
	fmt.Printf("cores: %d, memory: %dM\n", runner.Cores, runner.Memory>>20)
	r := s.work(ctx, own, runner, tasks)
	if err := cmp.Or(writeJSON(s.file(own, ".json"), r), ctx.Err()); err != nil {
		return err
	}
	if slices.ContainsFunc(r.Results, func(r result) bool { return r.State == engine.Failed }) {
		return errors.New("a task failed")
	}
	return nil
}

// allocation returns what Slurm gave this job, whoever asked for it.
func allocation() resources {
	number := func(variable string) int {
		n, _ := strconv.Atoi(os.Getenv(variable)) // 0 if it is not set
		return n
	}
	cores := number("SLURM_CPUS_ON_NODE")
	megabytes := cmp.Or(number("SLURM_MEM_PER_NODE"), cores*number("SLURM_MEM_PER_CPU"))
	if megabytes <= 1 { // the site does not manage memory
		megabytes = 0
	}
	return resources{Cores: cores, Memory: int64(megabytes) << 20}
}

// work runs the tasks, and waits for inputs that have not reached this host.
func (s *submission) work(ctx context.Context, own element, runner *engine.Runner, tasks []*task.Task) (r report) {
	mine := map[string]bool{}
	for _, t := range tasks {
		mine[t.Recipe()] = true
	}
	runner.May = func(t *task.Task) bool { return mine[t.Recipe()] }
	runner.Force = func(t *task.Task) bool { return mine[t.Recipe()] && slices.Contains(s.Forced, t.Recipe()) }
	for poll := newPoller(s.Latency); len(tasks) > 0; {
		failed := s.failuresBefore(own.array)
		runner.FailedElsewhere = func(t *task.Task) error { return failed[t.Recipe()] }
		outcomes := runner.Run(ctx, engine.NewPlan(tasks...))
		tasks = slices.DeleteFunc(tasks, func(t *task.Task) bool {
			o := outcomes.Of(t)
			if o.State != engine.Pending {
				r.Results = append(r.Results, result{t.Recipe(), o.State, fmt.Sprint(o.Err), o.Elapsed})
			}
			return o.State != engine.Pending
		})
		if len(tasks) > 0 && !poll.pause(ctx) {
			break
		}
	}
	r.Stopped = len(tasks) > 0 && ctx.Err() != nil
	return r
}

// failuresBefore returns, by recipe, the tasks of earlier rounds and arrays that
// are not worth waiting for.
func (s *submission) failuresBefore(array int) map[string]error {
	failed := map[string]error{}
	results := slices.Clone(s.Failed)
	for _, e := range s.elements(array) {
		r, _ := s.readReport(e) // it may be late, or its job still at work
		results = append(results, r.Results...)
		if r.Stopped {
			for _, recipe := range s.batch(e) {
				failed[recipe] = errors.New("its job was stopped")
			}
		}
	}
	for _, r := range results {
		delete(failed, r.Recipe)
		if r.State == engine.Failed {
			failed[r.Recipe] = errors.New(r.Error)
		}
	}
	return failed
}

// logger writes a job's log.
type logger struct{}

func (logger) Started(t *task.Task)              { fmt.Println("started", t.ID()) }
func (logger) Received(*task.Task, int64, int64) {}
func (logger) Delayed(*task.Task, string)        {}
func (logger) Finished(t *task.Task, o engine.Outcome) {
	switch o.State {
	case engine.Ran:
		fmt.Println("ran", t.ID(), "in", o.Elapsed.Round(time.Millisecond))
	case engine.Failed:
		fmt.Printf("failed %s: %v\n", t.ID(), o.Err)
	}
}
