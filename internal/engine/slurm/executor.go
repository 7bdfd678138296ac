package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// keepLogs is how long the folder of a submission with failures is kept.
const keepLogs = 30 * 24 * time.Hour

// Executor submits tasks and waits for them.
type Executor struct {
	// Dir holds the submissions. Like the cache, every host must see it.
	Dir string
	Settings
	// Program is this program's file. Run with Args and two more arguments, it
	// must hand those to Work.
	Program string
	Args    []string
	// Brief is passed to each worker's Replan.
	Brief []byte
	// Note tells the user what the queue is doing.
	Note func(text string)
}

// session is the state of one Run.
type session struct {
	*Executor
	plan     *engine.Plan
	local    engine.Runner
	progress *progress
	// forced says which tasks the user wants run again.
	forced func(*task.Task) bool
	// ran and failed hold what jobs have reported, by recipe.
	ran    map[string]time.Duration
	failed map[string]error
}

// Run is Runner.Run with the work done by jobs. Only Sources are settled on this
// host. Cancelling ctx cancels the jobs.
func (e *Executor) Run(ctx context.Context, runner *engine.Runner, plan *engine.Plan) (*engine.Outcomes, error) {
	s := &session{
		Executor: e, plan: plan, local: *runner, progress: newProgress(runner.Observer),
		ran: map[string]time.Duration{}, failed: map[string]error{},
	}
	s.forced = func(t *task.Task) bool {
		_, ran := s.ran[t.Recipe()]
		return !ran && runner.Force != nil && runner.Force(t)
	}
	s.local.Observer, s.local.Force = s.progress, s.forced
	s.local.May = func(t *task.Task) bool { return t.Source != nil }
	s.local.FailedElsewhere = func(t *task.Task) error { return s.failed[t.Recipe()] }
	outcomes := s.survey(ctx)
	for outcomes.Count(engine.Pending) > 0 && ctx.Err() == nil {
		pending := outcomes.Count(engine.Pending)
		sub, adopted, err := s.next(ctx, outcomes)
		if err == nil {
			err = s.follow(ctx, sub)
		}
		if err != nil {
			return outcomes, err
		}
		outcomes = s.survey(ctx)
		if outcomes.Count(engine.Pending) >= pending && !adopted {
			return outcomes, cmp.Or(ctx.Err(), fmt.Errorf("the jobs ended, but their outputs did not appear here within %s; "+
				"check that the nodes share this folder, or raise `latency`. The logs are in %s", s.Latency, sub.dir))
		}
		s.tidy(sub)
	}
	return outcomes, nil
}

// survey looks the plan up in the cache, and waits for outputs that jobs have
// reported but that have not reached this host.
func (s *session) survey(ctx context.Context) *engine.Outcomes {
	for wait := newPatience(s.Latency); ; {
		outcomes, late := s.local.Run(ctx, s.plan), false
		for at, t := range s.plan.Tasks {
			if elapsed, ran := s.ran[t.Recipe()]; ran {
				o := &outcomes.All[at]
				late = late || o.State == engine.Pending
				if o.State == engine.Cached {
					o.State, o.Elapsed = engine.Ran, elapsed
				}
			}
		}
		if !late || !wait.again(ctx) {
			return outcomes
		}
	}
}

// next returns an earlier run's submission that is still at work on some of the
// pending tasks, or else submits them.
func (s *session) next(ctx context.Context, outcomes *engine.Outcomes) (sub *submission, adopted bool, err error) {
	sub, err = s.adopt(ctx, outcomes)
	if sub != nil || err != nil {
		return sub, true, err
	}
	limits, err := askSite(ctx, s.Partition)
	if err != nil {
		return nil, false, err
	}
	sub = &submission{Arrays: batch(outcomes, s.Settings, limits), Brief: s.Brief, Tasks: s.plan.IDs(), Latency: s.Latency}
	for _, t := range s.plan.Tasks {
		if s.forced(t) {
			sub.Forced = append(sub.Forced, t.Recipe())
		}
		if err := s.failed[t.Recipe()]; err != nil {
			sub.Failed = append(sub.Failed, result{Recipe: t.Recipe(), State: engine.Failed, Error: err.Error()})
		}
	}
	if err := sub.create(s.Dir, s.Program); err != nil {
		return nil, false, errors.Join(err, os.RemoveAll(sub.dir))
	}
	ids, err := sub.submit(ctx, s.Settings, limits, s.Args)
	if err != nil {
		return nil, false, errors.Join(err, sub.cancel(ctx), os.RemoveAll(sub.dir))
	}
	s.Note(fmt.Sprintf("Submitted %d tasks as %d jobs, in the arrays %s", outcomes.Count(engine.Pending), len(sub.elements(len(ids))), strings.Join(ids, ", ")))
	return sub, false, nil
}

// adopt finds a submission with a live job for a pending task. On the way it
// removes old ones.
func (s *session) adopt(ctx context.Context, outcomes *engine.Outcomes) (*submission, error) {
	jobs, err := queue(ctx)
	if err != nil {
		return nil, err
	}
	isPending := func(recipe string) bool {
		at, ok := s.plan.Position(recipe)
		return ok && outcomes.All[at].State == engine.Pending
	}
	folders, _ := os.ReadDir(s.Dir) // none before the first submission
	for _, folder := range folders {
		sub, err := openSubmission(filepath.Join(s.Dir, folder.Name()))
		if err != nil {
			continue
		}
		if !slices.ContainsFunc(jobs, func(j job) bool { return sub.owns(j) && !j.ended() }) {
			if info, err := folder.Info(); err == nil && time.Since(info.ModTime()) > keepLogs {
				_ = os.RemoveAll(sub.dir) // it does no harm if it stays
			}
			continue
		}
		if slices.ContainsFunc(sub.elements(len(sub.Arrays)), func(e element) bool { return slices.ContainsFunc(sub.batch(e), isPending) }) {
			s.Note("Picking up the jobs that an earlier run submitted as " + folder.Name())
			return sub, nil
		}
	}
	return nil, nil
}

// tidy removes a submission whose jobs have ended, but for the logs of one with failures.
func (s *session) tidy(sub *submission) {
	path := sub.dir
	if len(s.failed) > 0 {
		path = filepath.Join(sub.dir, programFile)
	}
	_ = os.RemoveAll(path) // it does no harm if it stays
}

// progress tells an observer of each task once, though the plan is looked up many times.
type progress struct {
	engine.Observer
	told map[string]bool
}

func newProgress(o engine.Observer) *progress {
	if o == nil {
		o = logger{}
	}
	return &progress{o, map[string]bool{}}
}

func (p *progress) Finished(t *task.Task, o engine.Outcome) {
	if o.State != engine.Pending && !p.told[t.Recipe()] {
		p.told[t.Recipe()] = true
		p.Observer.Finished(t, o)
	}
}
