package network

import (
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/parse"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

// Series is a config's network that stands for several in order of time: the
// windows of one file, or a list of files.
type Series struct {
	Name, Label string
	Windows     []*Network
}

// SeriesIn returns the series that some networks are windows of, in order.
func SeriesIn(networks []*Network) (series []*Series) {
	for _, n := range networks {
		if n.Window == 1 {
			series = append(series, n.Series)
		}
	}
	return series
}

// windows returns a network for each window of n, or for each of its files.
func (n *Network) windows() []*Network {
	var divided *task.Task
	if n.Windows != nil {
		divided = n.Task(task.Parse, "windows", parsestage.Series{Network: n.reading(), Windows: parse.Windows(n.Windows)})
		divided.Estimate = task.Linear(10, 40, 1)
	}
	series := &Series{Name: n.Name, Label: n.Label}
	for i := range n.WindowCount() {
		window := *n
		window.Series = series
		window.Window = i + 1
		window.Name = n.WindowName(i + 1)
		window.Label = n.WindowLabel(i + 1)
		if divided == nil {
			window.Source = []config.Location{n.Files[i]}
			window.Options.ByLabel = true
			window.planReading(window.reading())
		} else {
			window.planReading(parsestage.Window{Window: divided.File(parsestage.WindowFile(i + 1)), Whole: divided.File(parsestage.WholeFile)})
		}
		series.Windows = append(series.Windows, &window)
	}
	if divided != nil {
		// What reading the file assumed is said once, beside the first window.
		first := series.Windows[0]
		first.summaries = append(first.summaries, divided.File(parsestage.SummaryFile).IfPresent())
	}
	return series.Windows
}
