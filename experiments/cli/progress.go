package cli

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// progress shows a run as a bar on a terminal, and otherwise as a line for each
// task that does some work.
type progress struct {
	bar *progressbar.ProgressBar // nil without a terminal

	mu          sync.Mutex
	total, done int
	running     []*task.Task
	reported    map[*task.Task]time.Time // when a download's line was last printed
}

// downloadLineEvery is how often a download is reported without a terminal.
const downloadLineEvery = 5 * time.Second

func newProgress(plan *engine.Plan) *progress {
	p := &progress{total: len(plan.Tasks), reported: map[*task.Task]time.Time{}}
	if term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" && p.total > 0 {
		p.bar = progressbar.NewOptions(p.total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(false), progressbar.OptionShowDescriptionAtLineEnd(),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	return p
}

// describe shows text beside the bar, cut to fit a line of 80 columns.
func (p *progress) describe(text string) { p.bar.Describe(fmt.Sprintf("%-34.34s", text)) }

// Started notes a task that is now at work.
func (p *progress) Started(t *task.Task) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.running = append(p.running, t)
		p.describe(p.running[0].ID().String())
	}
}

// Received shows how far a download has come.
func (p *progress) Received(t *task.Task, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	text := humanize.Bytes(uint64(done))
	if total > 0 {
		text += " of " + humanize.Bytes(uint64(total))
	}
	if p.bar != nil {
		p.describe(t.Network + " " + text)
	} else if time.Since(p.reported[t]) > downloadLineEvery || done == total {
		p.reported[t] = time.Now()
		note("downloading %s: %s", t.ID(), text)
	}
}

// Finished counts a task, whatever became of it.
func (p *progress) Finished(t *task.Task, o engine.Outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	switch {
	case p.bar != nil:
		p.running = slices.DeleteFunc(p.running, func(r *task.Task) bool { return r == t })
		if len(p.running) > 0 {
			p.describe(p.running[0].ID().String())
		}
		_ = p.bar.Add(1) // a terminal that is gone is no reason to stop
	case o.State == engine.Ran:
		note("[%d/%d] ran %s in %s: %s", p.done, p.total, t.ID(), duration(o.Elapsed), o.Reason)
	case o.State == engine.Failed:
		note("[%d/%d] failed %s: %v", p.done, p.total, t.ID(), o.Err)
	}
}

func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Finish() // as above
	}
}
