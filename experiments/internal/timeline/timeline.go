// Package timeline shows a series as a whole: how its communities change from each
// window to the next, who leads when, and whether leaders last.
package timeline

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/leaders"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/experiments/internal/who"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/follow"
	"github.com/coterie/coterie/plots/report"
)

// Plan adds the exhibits of each series that has two or more windows.
func Plan(c *config.Config, networks []*network.Network, set *exhibit.Set) {
	if !c.Runs(config.LeadersExperiment) {
		return
	}
	for _, series := range network.SeriesIn(networks) {
		if len(series.Windows) < 2 {
			continue
		}
		p := planner{Config: c, series: series, set: set}
		p.follow()
		flow := p.flowDiagram()
		p.leaderChart()
		p.answers(flow, p.persistenceTable())
		p.windowsTable()
	}
}

type planner struct {
	*config.Config
	series *network.Series
	set    *exhibit.Set
	// histories has one for each method and partition, and then for each set of known communities.
	histories []followed
}

// followed is one way of dividing the windows, with the task that follows it through them.
type followed struct {
	who.Grouping
	task *task.Task
}

// follow plans the histories, at the first seed, and publishes their tables.
func (p *planner) follow() {
	groupings := leaders.GroupingsOf(p.Config, p.series.Windows[0])
	works := make([]follow.Follow, len(groupings))
	for _, window := range p.series.Windows {
		for i, g := range leaders.GroupingsOf(p.Config, window) {
			in := follow.Window{Edges: window.Edges(), Nodes: window.Nodes(), Degrees: required(g.Seeds[0]), Table: required(g.Table)}
			works[i].Windows = append(works[i].Windows, in)
		}
	}
	var known []followed
	for i, g := range groupings {
		t := &task.Task{Network: p.series.Name, Stage: task.Classify, Name: g.Name + "-history", Work: works[i]}
		t.Estimate = task.Linear(6, 20, 1)
		for _, table := range []string{follow.CommunitiesTable, follow.LinksTable, follow.RolesTable} {
			p.set.Tables = append(p.set.Tables, exhibit.Table{Name: p.published(g, table), From: t.File(table)})
		}
		if g.Known {
			known = append(known, followed{g, t})
		} else {
			p.histories = append(p.histories, followed{g, t})
		}
	}
	p.histories = append(p.histories, known...)
}

// required makes a history wait for every window, since a missing one would look empty.
func required(in task.Input) task.Input {
	in.Optional = false
	return in
}

// published returns the name of one of a history's tables in the results.
func (p *planner) published(g who.Grouping, table string) string {
	return "members/" + p.series.Name + "/" + g.Name + "-" + table
}

// item names an exhibit of the series.
func (p *planner) item(kind, title string) report.Item {
	return exhibit.Item(p.Config, kind, p.series.Name, title+" in "+p.series.Label, "")
}

// drawn returns the first history that the config's figures key leaves in an item.
func (p *planner) drawn(item report.Item) (followed, bool) {
	at := slices.IndexFunc(p.histories, func(h followed) bool { return h.Known || !item.Methods.Hides(h.Label) })
	return p.histories[max(at, 0)], at >= 0
}

// summarised is a history's follow.Summary, as an optional input.
type summarised struct {
	Method  string
	Summary task.Input
}

func (p *planner) summaries() (list []summarised) {
	for _, h := range p.histories {
		list = append(list, summarised{h.Label, h.task.File(follow.SummaryFile).IfPresent()})
	}
	return list
}

// outcome is a summary that has been read.
type outcome struct {
	method string
	follow.Summary
}

// load leaves out the histories whose data is missing.
func load(job *task.Job, list []summarised) (outcomes []outcome, err error) {
	for _, in := range list {
		if !job.Has(in.Summary) {
			continue
		}
		o := outcome{method: in.Method}
		if err := task.Load(job, in.Summary, &o.Summary); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, o)
	}
	return outcomes, nil
}

// opening is the section of every exhibit here, which heads the page.
var opening = report.Section{Opening: true}
