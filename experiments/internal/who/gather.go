package who

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
	"github.com/coterie/coterie/plots/report/browse"
)

// plottedPlaces is how many of a community's first members the page sets against its fitted spread.
const plottedPlaces = 100

// measures are the numeric columns of a community's row, but for the size that every group has.
var measures = func() (names []string) {
	for _, column := range table.From([]classify.Row{}).Columns {
		if column.Numeric && column.Name != "size" {
			names = append(names, column.Name)
		}
	}
	return names
}()

// gather reads the results on the network, and puts them as the page does.
func (p pieces) gather(job *task.Job) (browse.Network, error) {
	r, err := p.sources(p.Edges, p.Nodes).Load(job)
	if err != nil {
		return browse.Network{}, err
	}
	n := browse.Network{Graph: r.Graph, Nodes: r.Nodes, Measures: measures}
	if r.Graph.Directed() {
		n.InDegrees, n.OutDegrees = r.ArcDegrees()
	}
	var known []browse.Division
	for i, g := range p.Groupings {
		if r.Groupings[i] == nil || !job.Has(g.Table) {
			continue
		}
		d, err := g.division(job, r.Groupings[i])
		if err != nil {
			return n, err
		}
		if g.Known {
			known = append(known, d)
		} else {
			n.Divisions = append(n.Divisions, d)
		}
	}
	n.Divisions = append(n.Divisions, known...)
	if r.Placed == nil {
		return n, nil
	}
	scales, err := task.ReadRows[dynamics.ScaleRow](job, p.Scales)
	if err != nil {
		return n, err
	}
	for _, model := range dynamics.Models {
		n.Models = append(n.Models, browse.Model{Label: model.Prose(), Depths: r.Depths(model)})
		n.Divisions = append(n.Divisions, flowDivisions(r, model, scales)...)
	}
	return n, nil
}

// division returns a grouping's communities, the largest first.
func (g Grouping) division(job *task.Job, found *roster.Grouping) (browse.Division, error) {
	d := browse.Division{Name: g.Name, Label: g.Label, Seeds: found.Seeds, Led: found.Led}
	cells, err := table.Load(job.Path(g.Table))
	if err != nil {
		return d, err
	}
	rows, err := table.Rows[classify.Row](cells)
	if err != nil {
		return d, err
	}
	for i, row := range rows {
		group := ranked(&found.Communities[i])
		group.Name, group.Leaders = row.Community, row.LeaderCount
		group.Type, group.Verdict = report.TypeWord(row.Type), string(row.Verdict)
		group.Test, group.P, group.Q = decidingTest(row)
		group.AtMost = group.P == nullmodel.MinApproximate
		d.Groups = append(d.Groups, group)
		d.Degree = row.Degree
	}
	for _, name := range measures {
		values, err := cells.Floats(name)
		if err != nil {
			return d, err
		}
		for i, value := range values {
			d.Groups[i].Measures = append(d.Groups[i].Measures, browse.Number(value))
		}
	}
	slices.SortStableFunc(d.Groups, func(a, b browse.Group) int { return len(b.Members) - len(a.Members) })
	return d, nil
}

// ranked returns a community's members in the order of its table of members.
func ranked(c *nullmodel.Community) (g browse.Group) {
	for _, at := range c.Ranked() {
		g.Members = append(g.Members, c.Members[at])
		g.Degrees = append(g.Degrees, c.Degrees[at])
		if c.Strengths != nil {
			g.Strengths = append(g.Strengths, browse.Number(c.Strengths[at]))
		}
	}
	if !c.Defined() {
		return g
	}
	for _, expected := range c.Expected()[:min(c.Size, plottedPlaces)] {
		g.Expected = append(g.Expected, browse.Number(expected))
	}
	for _, candidate := range c.Leaders.Candidates {
		g.LeaderPs = append(g.LeaderPs, browse.Number(candidate.P))
	}
	return g
}

// decidingTest returns the test that a community's verdict rests on.
func decidingTest(row classify.Row) (name string, p, q float64) {
	switch {
	case row.Verdict == classify.Unsupported:
		return "support", row.SupportP, row.SupportQ
	case row.Verdict == classify.HubLed:
		return "leader", row.LeaderP, row.LeaderQ
	case row.Verdict == classify.Uniform && !nullmodel.Significant(row.QLower):
		return "clique", math.NaN(), math.NaN()
	case row.Verdict == classify.Uniform:
		return "evenness", row.PLower, row.QLower
	case row.Verdict == classify.Complete || math.IsNaN(row.PValue):
		return "", math.NaN(), math.NaN()
	}
	return "unevenness", row.PValue, row.QValue
}

// flowDivisions returns one model's core and whiskers at each scale.
func flowDivisions(r *roster.Roster, model dynamics.Model, scales []dynamics.ScaleRow) []browse.Division {
	var divisions []browse.Division
	for k, groups := range r.RankedCuts(model) {
		row := scales[k]
		own := row.Of(model)
		time := [2]float64{row.TimeConservative, row.TimeNonConservative}[model]
		d := browse.Division{
			Name: fmt.Sprintf("%s-scale-%d", model, row.Scale), Label: model.Prose(), Flow: true,
			Scale: row.Scale, Time: browse.Number(time), Stability: browse.Number(own.Stability),
			Unstable: !own.Stable(),
		}
		if core := groups[0]; len(core) > 0 {
			d.Groups = append(d.Groups, browse.Group{Name: "core", Members: core})
		}
		for i, members := range groups[1:] {
			d.Groups = append(d.Groups, browse.Group{Name: roster.WhiskerName(i), Members: members})
		}
		divisions = append(divisions, d)
	}
	return divisions
}
