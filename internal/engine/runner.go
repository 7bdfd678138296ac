package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/internal/engine/task"
)

// Runner brings the tasks of a plan up to date on this machine.
type Runner struct {
	Cache cache.Cache
	Code  *code.Tree
	// Cores is how many tasks run at once, at least 1.
	Cores int
	// Memory bounds the total estimated bytes of the tasks that run at once; 0
	// means no bound. A task above the bound runs alone.
	Memory int64
	// May says which tasks may run if they are not cached, and which Sources may
	// download. The others stay Pending. If it is nil none may: a dry run.
	May func(*task.Task) bool
	// Force, if set, says which tasks are not looked up in the cache.
	Force func(*task.Task) bool
	// FailedElsewhere, if set, returns the error of a task that another process
	// tried. Such a task fails here too, unless it is cached.
	FailedElsewhere func(*task.Task) error
	// Strict fails a Source whose file is missing even if that is optional.
	Strict bool
	// Observer, if set, follows the run.
	Observer Observer
}

// Observer is told of a run's progress. Received and Delayed, which are of
// downloads, may be called from any goroutine; the other methods are called from one.
type Observer interface {
	Started(t *task.Task)
	Received(t *task.Task, done, total int64)
	Delayed(t *task.Task, why string)
	Finished(t *task.Task, o Outcome)
}

type unobserved struct{}

func (unobserved) Started(*task.Task)                {}
func (unobserved) Received(*task.Task, int64, int64) {}
func (unobserved) Delayed(*task.Task, string)        {}
func (unobserved) Finished(*task.Task, Outcome)      {}

func (r *Runner) observer() Observer {
	if r.Observer == nil {
		return unobserved{}
	}
	return r.Observer
}

func (r *Runner) may(t *task.Task) bool    { return r.May != nil && r.May(t) }
func (r *Runner) forced(t *task.Task) bool { return r.Force != nil && r.Force(t) }

// locate finds a Source's file.
func (r *Runner) locate(ctx context.Context, t *task.Task) Outcome {
	start := time.Now()
	found, err := t.Source.Locate(ctx, task.Search{
		Fetch:    r.may(t),
		Again:    r.forced(t),
		Received: func(done, total int64) { r.observer().Received(t, done, total) },
		Delayed:  func(why string) { r.observer().Delayed(t, why) },
	})
	missing, isMissing := errors.AsType[*task.MissingError](err)
	switch {
	case errors.Is(err, task.ErrWouldFetch):
		return Outcome{Reason: err.Error()}
	case isMissing && missing.Optional && !r.Strict && ctx.Err() == nil:
		return Outcome{State: Skipped, Err: err}
	case err != nil:
		return failure(ctx, err)
	}
	entry := &cache.Entry{Dir: filepath.Dir(found.Path), Key: cachekey.Key{ID: t.ID()}, Outputs: []cachekey.File{found.File}}
	return Outcome{State: Cached, Entry: entry, Elapsed: time.Since(start), modified: found.Modified}
}

func failure(ctx context.Context, err error) Outcome {
	if ctx.Err() != nil {
		return Outcome{Reason: "interrupted"}
	}
	return Outcome{State: Failed, Err: err}
}

// examine settles a task from its inputs' outcomes and the cache. If that leaves
// it Pending and not Waiting, key is the one to run it under.
func (r *Runner) examine(t *task.Task, outcomes *Outcomes) (o Outcome, key cachekey.Key, inputBytes int64) {
	if o, settled := afterInputs(t, outcomes); settled {
		return o, key, 0
	}
	key = cachekey.Key{ID: t.ID(), Parts: slices.Clone(t.Parameters())}
	for i, in := range t.Inputs() {
		if _, file, ok := outcomes.File(in); ok {
			key.Parts = append(key.Parts, cachekey.Part{Kind: cachekey.Input, Name: t.InputLabel(i), Value: file.SHA256})
			inputBytes += file.Size
		}
	}
	codeParts, err := r.Code.Parts(t.Packages()...)
	if err != nil {
		return Outcome{State: Failed, Err: err}, key, 0
	}
	key.Parts = append(key.Parts, codeParts...)
	if r.forced(t) {
		return Outcome{Reason: "forced"}, key, inputBytes
	}
	switch entry, err := r.Cache.Lookup(key); {
	case errors.Is(err, cache.ErrAbsent):
		o.Reason = r.Cache.Explain(key)
	case err != nil:
		o.Reason = err.Error()
	case t.Outdated != nil && t.Outdated(entry.Dir) != "":
		o.Reason = t.Outdated(entry.Dir)
	default:
		o = Outcome{State: Cached, Entry: entry}
	}
	return o, key, inputBytes
}

// afterInputs returns the outcome of a task whose inputs do not let it run.
func afterInputs(t *task.Task, outcomes *Outcomes) (o Outcome, settled bool) {
	var waitsFor *task.Task
	var lacking *Outcome
	present := 0
	for _, in := range t.Inputs() {
		from := outcomes.Of(in.Task)
		_, _, exists := outcomes.File(in)
		switch {
		case exists:
			present++
		case from.State == Pending:
			waitsFor = in.Task
		case from.Err == nil && in.SkipReason != "":
			return Outcome{State: Skipped, Err: errors.New(in.SkipReason)}, true
		case from.Err == nil && !in.Optional:
			return Outcome{State: Failed, Err: fmt.Errorf("%s did not write %s", in.Task.ID(), in.File)}, true
		case from.Err != nil && !in.Optional:
			return without(from), true
		case from.Err != nil:
			lacking = from
		}
	}
	switch {
	case waitsFor != nil:
		return Outcome{Reason: "follows " + waitsFor.ID().String(), Waiting: true}, true
	case present == 0 && lacking != nil && !t.Always:
		return without(lacking), true
	}
	return o, false
}

func without(input *Outcome) Outcome {
	if input.State == Skipped {
		return Outcome{State: Skipped, Err: input.Err}
	}
	return Outcome{State: Blocked, Err: input.Err}
}

// execute runs a task and stores its outputs.
func (r *Runner) execute(ctx context.Context, t *task.Task, key cachekey.Key, job *task.Job, outcomes *Outcomes) Outcome {
	start := time.Now()
	entry, err := r.Cache.Store(key, r.forced(t) || t.Outdated != nil, func(dir string) (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("a fault in Coterie, please report it: %v\n%s", fault, debug.Stack())
			}
		}()
		job.Dir = dir
		if err := t.Work.Run(ctx, job); err != nil {
			return err
		}
		return cmp.Or(ctx.Err(), checkUnedited(t, job, outcomes))
	})
	if err != nil {
		return failure(ctx, err)
	}
	return Outcome{State: Ran, Entry: entry, Elapsed: time.Since(start)}
}

// checkUnedited fails if a user's file was edited after it was hashed, since
// the result would then be cached under the checksum of the old content.
func checkUnedited(t *task.Task, job *task.Job, outcomes *Outcomes) error {
	for _, in := range t.Inputs() {
		hashed := outcomes.Of(in.Task).modified
		if hashed.IsZero() {
			continue
		}
		if info, err := os.Stat(job.Path(in)); err != nil || !info.ModTime().Equal(hashed) {
			return fmt.Errorf("%s changed while it was being read; run again", job.Path(in))
		}
	}
	return nil
}
