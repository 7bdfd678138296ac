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

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/internal/engine/task"
)

// ErrDetached stops the submitter and leaves its jobs to go on, if it is the cause of the end of its context.
var ErrDetached = errors.New("terminated")

func isDetached(ctx context.Context) bool { return errors.Is(context.Cause(ctx), ErrDetached) }

// Executor submits tasks and waits for them.
type Executor struct {
	// Dir holds the submissions. Like the cache, every host must see it.
	Dir string
	Settings
	// Program is this program's file. Run with Args and two more arguments, it
	// must hand those to Work.
	Program string
	Args    []string
	// Brief is passed to each worker, to plan from.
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
// host. Cancelling ctx cancels the jobs, unless its cause is ErrDetached.
func (e *Executor) Run(ctx context.Context, runner *engine.Runner, plan *engine.Plan) (*engine.Outcomes, error) {
	s := &session{
		Executor: e, plan: plan, local: *runner, progress: newProgress(runner.Observer),
		ran: map[string]time.Duration{}, failed: map[string]error{},
	}
	s.forced = func(t *task.Task) bool {
		_, ran := s.ran[t.Recipe()]
		return !ran && runner.Force != nil && runner.Force(t)
	}
	s.local.Observer = s.progress
	s.local.Force = s.forced
	s.local.May = func(t *task.Task) bool { return t.Source != nil }
	s.local.FailedElsewhere = func(t *task.Task) error { return s.failed[t.Recipe()] }
	outcomes := s.survey(ctx)
	s.local.Force = func(t *task.Task) bool { return t.Source == nil && s.forced(t) } // one download is enough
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
			sub.close(true)
			return outcomes, cmp.Or(ctx.Err(), fmt.Errorf("the jobs ended, but their outputs did not appear here within %s; "+
				"check that the nodes share this folder, or raise `latency`. The logs are in %s", s.Latency, sub.dir))
		}
		sub.close(len(s.failed) > 0)
	}
	return outcomes, nil
}

// survey looks the plan up in the cache, and waits for outputs that jobs have
// reported but that have not reached this host.
func (s *session) survey(ctx context.Context) *engine.Outcomes {
	for poll := newPoller(s.Latency); ; {
		outcomes := s.local.Run(ctx, s.plan)
		late := false
		for at, t := range s.plan.Tasks {
			if elapsed, ran := s.ran[t.Recipe()]; ran {
				o := &outcomes.All[at]
				late = late || o.State == engine.Pending
				if o.State == engine.Cached {
					o.State = engine.Ran
					o.Elapsed = elapsed
				}
			}
		}
		if !late || !poll.pause(ctx) {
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
	user := s.userOptions()
	limits := askLimits(ctx, user.value("clusters"), user.value("partition"))
	if ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	sub = &submission{
		Arrays: batch(outcomes, s.Batch, limits), Cluster: cluster(user.value("clusters")),
		Brief: s.Brief, Arithmetic: code.Arithmetic(), Tasks: s.plan.IDs(), Latency: s.Latency,
	}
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
	ids, err := sub.submit(ctx, user, limits, s.Args)
	if err != nil && isDetached(ctx) {
		return nil, false, err
	}
	if err != nil {
		// Where no job can be listed, none was submitted, and the first error says why.
		if stuck := sub.cancel(ctx); stuck != nil && ids != nil {
			return nil, false, fmt.Errorf("%w\nThe arrays %s could not be cancelled: %w", err, strings.Join(ids, ", "), stuck)
		}
		sub.close(false)
		return nil, false, err
	}
	where := strings.Join(ids, ", ")
	if sub.Cluster != "" {
		where += " on the cluster " + string(sub.Cluster)
	}
	s.Note(fmt.Sprintf("Submitted %s as %s, in the %s %s", english.Plural(outcomes.Count(engine.Pending), "task", ""),
		english.Plural(len(sub.elements(len(ids))), "job", ""), english.PluralWord(len(ids), "array", ""), where))
	return sub, false, nil
}

// adopt finds a submission with a live job for a pending task. On the way it
// removes old ones.
func (s *session) adopt(ctx context.Context, outcomes *engine.Outcomes) (*submission, error) {
	isPending := func(recipe string) bool {
		at, ok := s.plan.Position(recipe)
		return ok && outcomes.All[at].State == engine.Pending
	}
	for _, sub := range submissionsIn(s.Dir) {
		isWanted := slices.ContainsFunc(sub.elements(len(sub.Arrays)), func(e element) bool { return slices.ContainsFunc(sub.batch(e), isPending) })
		isLive := false
		if sub.isUnfinished() && (isWanted || sub.isOld()) {
			jobs, err := sub.jobs(ctx)
			if err != nil && !sub.isOld() {
				return nil, fmt.Errorf("cannot tell whether the jobs of %s are still at work; delete that folder if they are not:\n%w", sub.dir, err)
			}
			isLive = slices.ContainsFunc(jobs, func(j job) bool { return !j.ended() })
		}
		switch {
		case isLive && isWanted:
			s.Note("Picking up the jobs that an earlier run submitted as " + filepath.Base(sub.dir))
			return sub, nil
		case !isLive && sub.isOld():
			sub.close(false)
		}
	}
	return nil, nil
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
