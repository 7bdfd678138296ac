package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// line is the groupings that differ in just one setting, in its rising order.
type line struct {
	Label     string
	Groupings []int
}

// linesAlong returns the first lines of two points or more.
func linesAlong(key string, groupings []grouping) (lines []line) {
	places := map[string]int{}
	for i, g := range groupings {
		others := slices.DeleteFunc(slices.Clone(g.Settings), func(s setting) bool { return s.Key == key && !s.Switch })
		if len(others) == len(g.Settings) {
			continue
		}
		label := g.Name
		for _, s := range others {
			label += fmt.Sprintf(", %s %g", s.Key, s.Value)
		}
		id := string(g.Kind) + g.Method + " " + label
		if _, seen := places[id]; !seen {
			places[id] = len(lines)
			lines = append(lines, line{Label: label})
		}
		lines[places[id]].Groupings = append(lines[places[id]].Groupings, i)
	}
	for _, l := range lines {
		slices.SortFunc(l.Groupings, func(a, b int) int { return cmp.Compare(groupings[a].value(key), groupings[b].value(key)) })
	}
	lines = slices.DeleteFunc(lines, func(l line) bool { return len(l.Groupings) < 2 })
	return lines[:min(len(lines), maxCompared)]
}

// sweeps plans a figure for each setting that takes several values.
func (p *planner) sweeps() {
	var keys []string
	for _, g := range p.Groupings {
		for _, s := range g.Settings {
			keys = lists.AppendNew(keys, s.Key)
		}
	}
	for _, key := range keys {
		work := sweep{design: p.design, Key: key, Lines: linesAlong(key, p.Groupings)}
		if len(work.Lines) == 0 {
			continue
		}
		work.Item = exhibit.Item(p.Config, "sweep", key, "The effect of "+key, fmt.Sprintf(
			"At seed %d. (A) The communities %s, as a mean over the networks. (B) Their hub-led share. "+
				"(C) The adjusted Rand index with the communities at the next lower value. Where it stays near 1, the setting hardly matters.",
			p.Config.Seeds[0], p.counted()))
		work.Matches = p.match("along-"+key, p.neighbours(work.Lines))
		p.set.Add(p.Config, work.Item, work)
	}
}

// neighbours returns a function that finds the run before a given one on its line. Along
// min_weight, that is a run on another reading of the same file.
func (p *planner) neighbours(lines []line) func(network, grouping int) []pairs.Side {
	type place struct {
		origin           string
		window, grouping int
	}
	networks, before := map[place]int{}, map[int]int{}
	for i, n := range p.design.Networks {
		for _, g := range n.Groupings {
			networks[place{n.Origin, n.Window, g}] = i
		}
	}
	for _, l := range lines {
		for i, g := range l.Groupings[1:] {
			before[g] = l.Groupings[i]
		}
	}
	return func(i, g int) []pairs.Side {
		previous, hasPrevious := before[g]
		other, ran := networks[place{p.design.Networks[i].Origin, p.design.Networks[i].Window, previous}]
		if !hasPrevious || !ran {
			return nil
		}
		return p.sides(other, previous)[:1]
	}
}

type sweep struct {
	design
	Item    report.Item
	Key     string
	Lines   []line
	Matches []matches
}

type sweepRow struct {
	Line  string  `csv:"grouping"`
	Value float64 `csv:"value"`
	tally
	Mean      float64 `csv:"mean_communities"`
	Agreement float64 `csv:"agreement_with_previous"`
}

func (s sweep) Run(_ context.Context, job *task.Job) error {
	results, resultsErr := s.load(job)
	agreement, matchesErr := meanMatches(job, s.Matches, len(s.Groupings))
	if err := cmp.Or(resultsErr, matchesErr); err != nil {
		return err
	}
	var rows []sweepRow
	for _, l := range s.Lines {
		for _, g := range l.Groupings {
			all := pool(results[g]).tally
			rows = append(rows, sweepRow{l.Label, s.Groupings[g].value(s.Key), all, float64(all.Communities) / float64(len(results[g])), agreement[g]})
		}
	}
	values := exhibit.Over(rows, func(r sweepRow) float64 { return r.Value })
	x := plots.Axis{Label: strings.ReplaceAll(s.Key, "_", " "), Include: []float64{values.Low, values.High}}
	if values.Low > 0 && values.High >= 10*values.Low {
		x.Scale = plots.Log
	}
	panel := func(y plots.Axis, column, empty string) plots.Panel {
		return plots.Panel{X: x, Y: y, Empty: empty, Layers: []plots.Layer{plots.Lines{X: "value", Y: column, By: "grouping", Markers: true}}}
	}
	figure := &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{
		panel(plots.Axis{Label: "Communities", Include: []float64{0}}, "mean_communities", ""),
		panel(hubLedAxis, hubLedShare, "no community is large enough"),
		panel(plots.Axis{Label: "Agreement with the value before", Include: []float64{0, 1}}, "agreement_with_previous", "known communities do not change"),
	}}
	return plotstage.SaveFigure(job, report.Section{Title: "Sweeps", Opening: true}, s.Item, figure)
}
