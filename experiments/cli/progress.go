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

// slow is the time from which a task or a download gets a line of its own.
const slow = 5 * time.Second

// progress is an observer of a run that speaks to the user.
type progress interface {
	engine.Observer
	// note prints a line without garbling the rest.
	note(text string)
	close()
}

// newProgress returns a bar for a terminal, and lines for a pipe or a verbose run.
func newProgress(plan *engine.Plan, verbose bool) progress {
	isTerminal := term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
	if verbose || !isTerminal || len(plan.Tasks) == 0 {
		return newProgressLines(os.Stderr, plan, verbose)
	}
	return &progressBar{bar: progressbar.NewOptions(len(plan.Tasks),
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false), progressbar.OptionShowDescriptionAtLineEnd(),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())}
}

// progressBar counts the tasks, and names the one that has run longest. It drops
// the bar's errors, since a terminal that is gone is no reason to stop.
type progressBar struct {
	mu      sync.Mutex
	bar     *progressbar.ProgressBar
	running []*task.Task
}

// describe shows text beside the bar, cut to fit a line of 80 columns.
func (p *progressBar) describe(text string) { p.bar.Describe(fmt.Sprintf("%-34.34s", text)) }

func (p *progressBar) Started(t *task.Task) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = append(p.running, t)
	p.describe(p.running[0].ID().String())
}

func (p *progressBar) Received(t *task.Task, done, total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.describe(t.Network + " " + bytesOf(done, total))
}

func (p *progressBar) Delayed(t *task.Task, why string) { p.note(t.ID().String() + ": " + why) }

func (p *progressBar) Finished(t *task.Task, _ engine.Outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = slices.DeleteFunc(p.running, func(r *task.Task) bool { return r == t })
	if len(p.running) > 0 {
		p.describe(p.running[0].ID().String())
	}
	_ = p.bar.Add(1)
}

func (p *progressBar) note(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	_ = p.bar.Clear()
	note("%s", text)
}

func (p *progressBar) close() { _ = p.bar.Finish() }

// bytesOf returns, for example, "2.1 MB of 14 MB".
func bytesOf(done, total int64) string {
	if total <= 0 {
		return humanize.Bytes(uint64(done))
	}
	return humanize.Bytes(uint64(done)) + " of " + humanize.Bytes(uint64(total))
}
