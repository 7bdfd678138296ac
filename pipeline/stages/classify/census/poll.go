package census

import (
	"cmp"
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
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
	// SeedsNaming counts the Seeds at which this row's Method names it, in a community of any size.
	SeedsNaming int `csv:"seeds_naming"`
	Seeds       int `csv:"seeds"`
}

// Poll asks each grouping of a network who leads its communities of at least MinSize members.
type Poll struct {
	// Sources names each grouping as Leader.Method does.
	roster.Sources
	// Families runs beside the groupings, and is the same for all the settings of one method.
	Families []string
	MinSize  int
}

// Run writes LeadersTable.
func (p Poll) Run(_ context.Context, job *task.Job) error {
	r, err := p.Load(job)
	if err != nil {
		return err
	}
	names := r.Nodes.DisplayNames()
	leaders := map[int32]*Leader{}
	namedBy := map[string]map[int32]bool{}
	for i, g := range r.Groupings {
		if g == nil {
			continue
		}
		family := p.Families[i]
		if namedBy[family] == nil {
			namedBy[family] = map[int32]bool{}
		}
		for at, c := range g.Communities {
			if c.Size < p.MinSize {
				continue
			}
			for place, u := range g.Leaders[at] {
				if leaders[u] == nil {
					inside := c.Standing(c.Leaders.Candidates[place].At)
					leaders[u] = &Leader{
						Node: r.Nodes.Names[u], Name: names[u], Method: p.Groupings[i].Name, Community: g.Names[at], Size: c.Size,
						Inside: inside, UsualTop: c.Leaders.UsualTop, Prominence: inside / c.Leaders.UsualTop,
						SeedsNaming: int(g.Led[u]), Seeds: g.Seeds,
					}
				}
				if !namedBy[family][u] {
					namedBy[family][u] = true
					leaders[u].MethodsNaming++
				}
			}
		}
	}
	var rows []Leader
	for _, leader := range leaders {
		leader.Methods = len(namedBy)
		rows = append(rows, *leader)
	}
	slices.SortFunc(rows, surestFirst)
	return task.WriteRows(job, LeadersTable, rows)
}

func surestFirst(a, b Leader) int {
	return cmp.Or(b.MethodsNaming-a.MethodsNaming, b.SeedsNaming-a.SeedsNaming, cmp.Compare(b.Prominence, a.Prominence), cmp.Compare(a.Node, b.Node))
}
