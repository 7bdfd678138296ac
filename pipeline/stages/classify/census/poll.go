package census

import (
	"cmp"
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// LeadersTable has a Leader for each node that some grouping names at the first seed, the surest first.
const LeadersTable = "leaders.csv"

// Leader is a node, as the first grouping that names it finds it.
type Leader struct {
	Node string `csv:"node"`
	// Name is what figures call the node.
	Name      string `csv:"name"`
	Method    string `csv:"method"`
	Community string `csv:"community"`
	Size      int    `csv:"size"`
	// Inside is the node's degree, or strength, within the community. UsualTop is the highest that
	// the community's own spread usually gives, and Prominence their ratio.
	Inside     float64 `csv:"inside"`
	UsualTop   float64 `csv:"usual_top"`
	Prominence float64 `csv:"prominence"`
	// MethodsNaming counts the Methods that name it at the first seed, at any of their settings.
	MethodsNaming int `csv:"methods_naming"`
	Methods       int `csv:"methods"`
	// SeedsNaming counts the Seeds at which this row's Method names it.
	SeedsNaming int `csv:"seeds_naming"`
	Seeds       int `csv:"seeds"`
}

// Poll asks each grouping of a network, at each seed, who leads its communities of at least MinSize members.
type Poll struct {
	Nodes     task.Input
	Groupings []Polled
	MinSize   int
}

// Polled is one grouping.
type Polled struct {
	// Family is the same for all the settings of one method.
	Label, Family string
	// Seeds has a nullstage.DegreesFile for each seed. Those that are missing are left out.
	Seeds []task.Input
}

// Run writes LeadersTable.
func (p Poll) Run(_ context.Context, job *task.Job) error {
	nodes, err := stored.Nodes(job, p.Nodes)
	if err != nil {
		return err
	}
	names := nodes.DisplayNames()
	var leaders []Leader
	families := map[string]map[string]bool{} // the nodes that each names
	listed := map[string]bool{}
	for _, g := range p.Groupings {
		if !job.Has(g.Seeds[0]) {
			continue
		}
		own, err := g.leaders(job, p.MinSize)
		if err != nil {
			return err
		}
		if families[g.Family] == nil {
			families[g.Family] = map[string]bool{}
		}
		for u, leader := range own {
			leader.Node, leader.Name = nodes.Names[u], names[u]
			families[g.Family][leader.Node] = true
			if !listed[leader.Node] {
				listed[leader.Node] = true
				leaders = append(leaders, *leader)
			}
		}
	}
	for i := range leaders {
		leaders[i].Methods = len(families)
		for _, named := range families {
			if named[leaders[i].Node] {
				leaders[i].MethodsNaming++
			}
		}
	}
	slices.SortFunc(leaders, func(a, b Leader) int {
		return cmp.Or(b.MethodsNaming-a.MethodsNaming, b.SeedsNaming-a.SeedsNaming, cmp.Compare(b.Prominence, a.Prominence), cmp.Compare(a.Node, b.Node))
	})
	return task.WriteRows(job, LeadersTable, leaders)
}

// leaders returns the grouping's leaders at the first seed, with their counts of seeds.
func (g Polled) leaders(job *task.Job, minSize int) (first map[int32]*Leader, err error) {
	for _, in := range g.Seeds {
		if !job.Has(in) {
			continue
		}
		var measured nullstage.Measured
		if err := task.Load(job, in, &measured); err != nil {
			return nil, err
		}
		named := g.named(measured, minSize)
		if first == nil {
			first = named
		}
		for u, leader := range first {
			leader.Seeds++
			if named[u] != nil {
				leader.SeedsNaming++
			}
		}
	}
	return first, nil
}

// named returns the leaders at one seed, each in the first community that it leads.
func (g Polled) named(measured nullstage.Measured, minSize int) map[int32]*Leader {
	named := map[int32]*Leader{}
	for i, c := range measured.Communities {
		for place, u := range classify.Leaders(c) {
			if c.Size < minSize || named[u] != nil {
				continue
			}
			inside := c.Standing(c.Leaders.Candidates[place].At)
			named[u] = &Leader{
				Method: g.Label, Community: measured.Names[i], Size: c.Size,
				Inside: inside, UsualTop: c.Leaders.UsualTop, Prominence: inside / c.Leaders.UsualTop,
			}
		}
	}
	return named
}
