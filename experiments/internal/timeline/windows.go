package timeline

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	"github.com/coterie/coterie/plots"
)

// maxDrawnWindows is how many windows a figure has room for.
const maxDrawnWindows = 100

// window is one window of the series, as a task's input.
type window struct {
	// File labels a window that is a file of its own.
	File string
	// Summary is a parsestage.Summary.
	Summary task.Input
}

func (p *planner) windows() (windows []window) {
	for _, n := range p.series.Windows {
		w := window{Summary: n.Summary()}
		if n.Files != nil {
			w.File = strings.TrimPrefix(n.Label, p.series.Label+", ")
		}
		windows = append(windows, w)
	}
	return windows
}

// drawnWindows labels the windows that a figure shows, and returns a note if they are not all.
// A label is the window's number, as in the tables, with its file or the date on which it starts.
func drawnWindows(job *task.Job, windows []window) (labels []string, note string, err error) {
	for i, w := range windows[:min(len(windows), maxDrawnWindows)] {
		summary, err := task.ReadJSON[parsestage.Summary](job.Path(w.Summary))
		if err != nil {
			return nil, "", err
		}
		label := strconv.Itoa(i + 1)
		if w.File != "" {
			label += ": " + w.File
		} else if _, err := strconv.ParseFloat(summary.Span.From, 64); err != nil {
			label += ": " + summary.Span.From
		}
		labels = append(labels, label)
	}
	if len(labels) < len(windows) {
		note = fmt.Sprintf("Only the first %s are drawn.", exhibit.OutOf(len(labels), len(windows), "window"))
	}
	return labels, note, nil
}

func windowAxis(labels []string) plots.Axis {
	return plots.Axis{Label: "Window", Categories: labels}
}
