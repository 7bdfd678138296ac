// Package follow is the part of the classify stage that follows one set of
// communities through the windows of a series.
package follow

import (
	"context"
	"errors"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// The files of a history.History.
const (
	CommunitiesTable = "history.csv"
	LinksTable       = "links.csv"
	RolesTable       = "roles.csv"
	// SummaryFile holds a Summary, for task.Load.
	SummaryFile = "summary.bin"
)

// Summary is the part of a history that does not grow with the network.
type Summary struct {
	Turnover    []history.Turnover
	Persistence history.Persistence
	// Degree is the one that chose the leaders, as in classify.Row, and is empty
	// if there are no communities.
	Degree string
	// Tested is false if the communities were taken as given.
	Tested bool
}

// Window is one window's edges, its nodes with their attributes, its measured communities,
// and their table of classify.Row.
type Window struct{ Edges, Nodes, Degrees, Table task.Input }

// Follow matches communities from each window to the next, and tests whether leaders last.
type Follow struct{ Windows []Window }

// Run writes the three tables and SummaryFile.
func (f Follow) Run(_ context.Context, job *task.Job) error {
	var summary Summary
	var windows []history.Window
	for _, in := range f.Windows {
		w, err := in.load(job)
		if err != nil {
			return err
		}
		windows = append(windows, w)
		for _, c := range w.Communities {
			summary.Degree = c.Degree.String()
			summary.Tested = summary.Tested || c.Support.Tested
		}
	}
	h, err := history.Follow(windows)
	if err != nil {
		return err
	}
	summary.Turnover = h.Turnover
	summary.Persistence = h.Persistence
	return errors.Join(
		task.WriteRows(job, CommunitiesTable, h.Communities),
		task.WriteRows(job, LinksTable, h.Links),
		task.WriteRows(job, RolesTable, h.Roles),
		task.Save(job, SummaryFile, &summary),
	)
}

func (w Window) load(job *task.Job) (history.Window, error) {
	var measured nullstage.Measured
	if err := task.Load(job, w.Degrees, &measured); err != nil {
		return history.Window{}, err
	}
	nodes, err := stored.Nodes(job, w.Nodes)
	if err != nil {
		return history.Window{}, err
	}
	window := history.Window{Nodes: nodes, Communities: measured.Communities}
	if len(window.Communities) > 0 && window.Communities[0].Degree == nullmodel.Strength {
		if window.Graph, err = stored.Graph(job, w.Edges); err != nil {
			return window, err
		}
	}
	window.Rows, err = task.ReadRows[classify.Row](job, w.Table)
	return window, err
}
