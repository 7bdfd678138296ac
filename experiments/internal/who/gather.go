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
	"github.com/coterie/coterie/plots/report"
	"github.com/coterie/coterie/plots/report/browse"
)

// gather reads the results on the network, and puts them as the page does.
func (p pieces) gather(job *task.Job) (browse.Network, error) {
	r, err := p.sources(p.Edges, p.Nodes).Load(job)
	if err != nil {
		return browse.Network{}, err
	}
	n := browse.Network{Graph: r.Graph, Nodes: r.Nodes}
	if r.Graph.Directed() {
		n.InDegrees, n.OutDegrees = r.ArcDegrees()
	}
	for i, g := range p.Groupings {
		if r.Groupings[i] == nil || !job.Has(g.Table) {
			continue
		}
		rows, err := task.ReadRows[classify.Row](job, g.Table)
		if err != nil {
			return n, err
		}
		n.Divisions = append(n.Divisions, g.division(r.Groupings[i], rows))
	}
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

func (g Grouping) division(found *roster.Grouping, rows []classify.Row) browse.Division {
	d := browse.Division{Name: g.Name, Label: g.Label, Kind: browse.Detected, Seeds: found.Seeds, Led: found.Led}
	if g.Known {
		d.Kind = browse.Known
	}
	for i, row := range rows {
		group := browse.Group{Name: row.Community, Leaders: row.LeaderCount, Measures: measures(row)}
		group.Members, group.Degrees = ranked(found.Communities[i])
		d.Groups = append(d.Groups, group)
		d.Degree = row.Degree
	}
	return d
}

// ranked returns a community's members and their degrees in the order of its table
// of members: by falling degree, and then in node order.
func ranked(c nullmodel.Community) (members, degrees []int32) {
	keys := make([]int64, len(c.Members)) // plain integers sort fastest
	for i, u := range c.Members {
		keys[i] = int64(-c.Degrees[i])<<32 | int64(u)
	}
	slices.Sort(keys)
	members = make([]int32, len(keys))
	degrees = make([]int32, len(keys))
	for i, key := range keys {
		members[i] = int32(key)
		degrees[i] = -int32(key >> 32)
	}
	return members, degrees
}

// measures gives a community the p and q of the test that its verdict rests on.
func measures(row classify.Row) browse.Measures {
	m := browse.Measures{
		Edges: row.Edges, Rho: row.Rho, Centralization: row.Centralization, Support: row.Support,
		Type: report.TypeWord(row.Type), Verdict: string(row.Verdict), P: math.NaN(), Q: math.NaN(),
	}
	switch {
	case row.Verdict == classify.Complete:
	case row.Verdict == classify.Unsupported:
		m.Test = "support"
		m.P, m.Q = row.SupportP, row.SupportQ
		return m
	case row.Verdict == classify.Uniform && !nullmodel.Significant(row.QLower):
		m.Test = "clique"
	case row.Verdict == classify.Uniform:
		m.Test = "evenness"
		m.P, m.Q = row.PLower, row.QLower
	case !math.IsNaN(row.PValue):
		m.Test = "unevenness"
		m.P, m.Q = row.PValue, row.QValue
	}
	m.AtMost = m.P == nullmodel.MinApproximate
	return m
}

// flowDivisions returns one model's core and whiskers at each scale.
func flowDivisions(r *roster.Roster, model dynamics.Model, scales []dynamics.ScaleRow) []browse.Division {
	var divisions []browse.Division
	for k, groups := range r.RankedCuts(model) {
		row := scales[k]
		own := row.Of(model)
		time := [2]float64{row.TimeConservative, row.TimeNonConservative}[model]
		d := browse.Division{
			Name: fmt.Sprintf("%s-scale-%d", model, row.Scale), Label: model.Prose(), Kind: browse.Flow,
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
