package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// progressLines prints a line for each stage that had work to do, and for each
// slow task. If it is verbose, every task that does some work has a line.
type progressLines struct {
	out     io.Writer
	verbose bool
	total   int

	mu        sync.Mutex
	done      int
	stages    map[task.Stage]*stageProgress
	downloads map[*task.Task]time.Time // when each began or last had a line
}

type stageProgress struct {
	left   int
	states map[engine.State]int
	// work is the sum of its tasks' times.
	work time.Duration
}

func newProgressLines(out io.Writer, plan *engine.Plan, verbose bool) *progressLines {
	p := &progressLines{
		out: out, verbose: verbose,
		stages: map[task.Stage]*stageProgress{}, downloads: map[*task.Task]time.Time{},
	}
	for _, t := range plan.Tasks {
		if p.stages[t.Stage] == nil {
			p.stages[t.Stage] = &stageProgress{states: map[engine.State]int{}}
		}
		p.stages[t.Stage].left++
		if t.Source == nil {
			p.total++
		}
	}
	return p
}

func (p *progressLines) Started(*task.Task) {}

func (p *progressLines) Received(t *task.Task, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last, begun := p.downloads[t]
	if begun && time.Since(last) < slow {
		return
	}
	p.downloads[t] = time.Now()
	if begun || p.verbose {
		fmt.Fprintf(p.out, "downloading %s: %s\n", t.ID(), bytesOf(done, total))
	}
}

func (p *progressLines) Delayed(t *task.Task, why string) { p.note(t.ID().String() + ": " + why) }

func (p *progressLines) Finished(t *task.Task, o engine.Outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if t.Source == nil {
		p.done++
	}
	count := fmt.Sprintf("[%d/%d]", p.done, p.total)
	switch {
	case o.State == engine.Ran && p.verbose:
		fmt.Fprintf(p.out, "%s ran %s in %s: %s\n", count, t.ID(), duration(o.Elapsed), o.Reason)
	case o.State == engine.Ran && o.Elapsed >= slow:
		fmt.Fprintf(p.out, "%s ran %s in %s\n", count, t.ID(), duration(o.Elapsed))
	case o.State == engine.Failed && p.verbose:
		fmt.Fprintf(p.out, "%s failed %s: %v\n", count, t.ID(), o.Err)
	}

	if _, downloaded := p.downloads[t]; downloaded && o.State == engine.Cached {
		o.State = engine.Ran
	}
	stage := p.stages[t.Stage]
	stage.left--
	stage.states[o.State]++
	if o.State == engine.Ran {
		stage.work += o.Elapsed
	}
	if stage.left == 0 && stage.states[engine.Ran]+stage.states[engine.Failed] > 0 {
		fmt.Fprintf(p.out, "%s %s: %s; %s of work\n", count, t.Stage, spellStates(stage.states), duration(stage.work))
	}
}

func (p *progressLines) note(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintln(p.out, text)
}

func (p *progressLines) close() {}
