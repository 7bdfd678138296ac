package timeline

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/pipeline/stages/classify/follow"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// maxLeaders is the most rows of the chart of who leads when.
const maxLeaders = 30

// leaderChart plans the chart of who leads when.
func (p *planner) leaderChart() {
	item := p.item("who-leads-when", "Who leads when")
	h, ok := p.drawn(item)
	if !ok {
		return
	}
	item.Related = []string{p.published(h.Grouping, follow.RolesTable)}
	item.Caption = fmt.Sprintf("A row for each node that leads a community (%s) in some window, from those that lead most often. "+
		"A gap is a window that lacks the node. %s has every leader, with its communities and degrees.",
		h.Label, path.Base(item.Related[0]))
	p.set.Add(p.Config, item, leaderChart{item, p.windows(), h.task.File(follow.RolesTable)})
}

type leaderChart struct {
	Item    report.Item
	Windows []window
	Roles   task.Input
}

type roleRow struct {
	history.Role
	When string `csv:"window_label"`
}

func (c leaderChart) Run(_ context.Context, job *task.Job) error {
	roles, err := task.ReadRows[history.Role](job, c.Roles)
	if err != nil {
		return err
	}
	windows, note, err := drawnWindows(job, c.Windows)
	if err != nil {
		return err
	}
	roles, labels, all := firstLeaders(roles)
	var rows []roleRow
	for _, role := range roles {
		if role.Window <= len(windows) {
			rows = append(rows, roleRow{role, windows[role.Window-1]})
		}
	}
	if len(labels) < all {
		note += fmt.Sprintf(" Drawn are the %s that lead most often.", exhibit.OutOf(len(labels), all, "leader"))
	}
	marks := func(part history.Part, label string, style plots.Style) plots.Layer {
		return plots.Points{X: "window_label", Y: "label", Where: plots.Where("role", string(part)), Label: label, Style: style}
	}
	figure := &plots.Figure{Table: table.From(rows), Note: strings.TrimSpace(note), Panels: []plots.Panel{{
		X: windowAxis(windows), Y: plots.Axis{Label: "Node", Categories: labels}, Empty: "no window has a leader",
		Layers: []plots.Layer{
			marks(history.Leader, "leads", plots.Style{Colour: "leader", Marker: plots.Circle, Size: 2.6}),
			marks(history.Member, "other member", plots.Style{Colour: "grey", Marker: plots.Circle, Size: 2, Hollow: true}),
			marks(history.Outside, "in no supported community", plots.Style{Colour: "black", Marker: plots.Plus, Size: 1.7}),
		},
	}}}
	figure.Width = plots.SingleColumn
	if len(windows) > 8 {
		figure.Width = plots.DoubleColumn
	}
	figure.Aspect = 0.01 // so that the rows alone set the height
	return plotstage.SaveFigure(job, opening, c.Item, figure)
}

// firstLeaders returns the roles and the distinct labels of the first maxLeaders nodes, and counts all.
func firstLeaders(roles []history.Role) (first []history.Role, labels []string, all int) {
	for i, role := range roles {
		isNew := i == 0 || role.Node != roles[i-1].Node
		if isNew {
			all++
		}
		if all > maxLeaders {
			continue
		}
		if isNew {
			if slices.Contains(labels, role.Label) { // nodes of different windows may share one
				role.Label += " (" + role.Node + ")"
			}
			labels = append(labels, role.Label)
		}
		role.Label = labels[all-1]
		first = append(first, role)
	}
	return first, labels, all
}
