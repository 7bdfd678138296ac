package engine

import (
	"time"

	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

// State is what became of a task.
type State int

// The states of a task after a run.
const (
	// Pending tasks have yet to run: the run was not allowed to, or was cancelled.
	Pending State = iota
	// Cached tasks were found in the cache; a Source that was located counts.
	Cached
	Ran
	// Skipped tasks lack a data set that the run may do without, or an input with a SkipReason.
	Skipped
	Failed
	// Blocked tasks need the output of one that failed.
	Blocked
)

func (s State) String() string {
	return [...]string{"to run", "cached", "ran", "skipped", "failed", "blocked"}[s]
}

// Outcome is the result of one task.
type Outcome struct {
	State State
	// Entry holds the outputs of a task that is Cached or Ran. For a Source it
	// has just the folder and the one file.
	Entry *cache.Entry
	// Reason says why the task ran or is Pending.
	Reason string
	// Waiting marks a Pending task whose key is unknown until an input exists.
	Waiting bool
	// Err is the root cause if the task is Skipped, Failed or Blocked.
	Err     error
	Elapsed time.Duration

	modified time.Time // of a Source's file, when it was hashed
}

// Outcomes holds the result of each task of a plan.
type Outcomes struct {
	Plan *Plan
	// All runs beside Plan.Tasks.
	All []Outcome
}

// Of returns the outcome of a task of the plan.
func (o *Outcomes) Of(t *task.Task) *Outcome { return &o.All[o.Plan.position[t.Recipe()]] }

// Count returns how many tasks, other than Sources that were found, are in the given state.
func (o *Outcomes) Count(s State) (n int) {
	for i, outcome := range o.All {
		if outcome.State == s && (s != Cached || o.Plan.Tasks[i].Source == nil) {
			n++
		}
	}
	return n
}

// path returns where an input lies, if it exists.
func (o *Outcomes) path(in task.Input) (string, bool) {
	path, _, ok := o.File(in)
	return path, ok
}

// File returns the path and description of an input, if it exists.
func (o *Outcomes) File(in task.Input) (path string, file cachekey.File, ok bool) {
	if in.Task == nil || o.Of(in.Task).Entry == nil {
		return "", file, false
	}
	entry := o.Of(in.Task).Entry
	if in.Task.Source != nil {
		in.File = entry.Outputs[0].Name
	}
	file, ok = entry.Output(in.File)
	return entry.Path(in.File), file, ok
}
