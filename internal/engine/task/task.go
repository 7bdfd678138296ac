// Package task is all that a stage sees of the engine: how to describe a piece of
// work as plain data, and the Job through which it reads and writes. This package
// is in every cache key; the scheduler and the cache are in none.
package task

import (
	"context"
	"time"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// Work is what a task does. It must be a struct, and its fields are all that
// Run may depend on, because the task's cache key is read from them:
//
//   - each Input, at any depth, adds the checksum of that file;
//   - each number, string and boolean, in any nesting of structs, slices and
//     pointers, is a parameter;
//   - the package that declares the struct, with all that it imports, is the code.
//
// So declare a Work in a package that imports little: one that imports plots is
// rerun when a colour changes. Fields must be exported. A field tagged `key:"-"`
// is left out, and must not affect the output.
type Work interface {
	// Run writes the task's outputs into the job's folder, the same bytes every time.
	Run(ctx context.Context, job *Job) error
}

// Task is one node of the task graph. It has either Work or a Source, and is
// not changed once it is in a Plan.
type Task struct {
	// Network, Stage and Name place the task's entries in the cache. Both names
	// must be fit to name a folder. A task that spans networks uses its config's
	// name for Network.
	Network string
	Stage   Stage
	Name    string
	// Title says what the task yields in a reader's terms, such as "Fig. 3A".
	Title string

	Work   Work
	Source Source

	// Uses lists packages, relative to the module, whose code Work runs without
	// importing them.
	Uses []string
	// Always runs the task even when all its inputs are optional and missing.
	Always bool
	// Outdated, if set, returns why the cached outputs in a folder can now be bettered,
	// or "". It serves what no key can hold, such as the machine's fonts.
	Outdated func(dir string) string
	// Estimate predicts the cost from the total size of the inputs. If it is nil,
	// the task is taken to stream through them.
	Estimate func(inputBytes int64) Cost

	described *description
}

// Cost is a rough forecast of what a task takes. It orders and admits tasks, and
// sizes cluster jobs; it never affects a result.
type Cost struct {
	// Memory is the peak in bytes.
	Memory int64
	// Time is on one core.
	Time time.Duration
	// Output is the bytes that a later task will read.
	Output int64
}

// Linear returns an Estimate that is in step with the input: so many bytes of
// memory, nanoseconds, and bytes of output for each byte.
func Linear(memory, nanoseconds, output float64) func(int64) Cost {
	return func(inputBytes int64) Cost {
		n := float64(inputBytes)
		return Cost{int64(memory*n) + 16<<20, time.Duration(nanoseconds * n), int64(output * n)}
	}
}

// Cost returns the task's estimate for inputs of the given total size.
func (t *Task) Cost(inputBytes int64) Cost {
	if t.Estimate == nil {
		return Linear(4, 20, 1)(inputBytes)
	}
	return t.Estimate(inputBytes)
}

// ID returns the task's place in the cache. Tasks of different configs may share one.
func (t *Task) ID() cachekey.ID {
	return cachekey.ID{Network: t.Network, Stage: t.Stage.String(), Name: t.Name}
}

// Input is one output file of another task. The zero Input stands for none.
type Input struct {
	Task *Task
	// File is the output's name. It is empty for a Source's one file.
	File string
	// Optional lets the reader run without the file when the task was skipped,
	// failed, or did not write it. Ask Job.Has before reading.
	Optional bool
	// SkipReason, if set, makes the file a condition: where its task did not write it, the
	// reader is skipped for this reason, rather than failed.
	SkipReason string
}

// File returns one of t's outputs, for use as another task's input.
func (t *Task) File(name string) Input { return Input{Task: t, File: name} }

// IfPresent returns the input marked as optional.
func (in Input) IfPresent() Input {
	in.Optional = true
	return in
}
