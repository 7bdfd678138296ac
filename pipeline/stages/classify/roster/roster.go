// Package roster joins, node by node, all that a run found in one network.
package roster

import (
	"cmp"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// Sources are the results on one network. Those that are missing are left out.
type Sources struct {
	Edges, Nodes task.Input
	Groupings    []Source
	// Placed is a cores.PlacedFile, or the zero Input.
	Placed task.Input
}

// Source is one way of dividing the network into communities.
type Source struct {
	// Name starts the names of its columns.
	Name string
	// Seeds has a nullstage.DegreesFile for each seed, or one if no seed changes them.
	Seeds []task.Input
	// Detected says that a seed could change them.
	Detected bool
}

// Roster is the content of Sources.
type Roster struct {
	Graph *graph.Graph
	Nodes graph.Nodes
	// Groupings run beside those of the Sources, with nil for a missing one.
	Groupings []*Grouping
	// Placed is nil without flows.
	Placed *cores.Placed
}

// Grouping is a Source's communities at the first seed, and its leaders at all.
type Grouping struct {
	Names       []string
	Communities []nullmodel.Community
	// Leaders has each community's leaders.
	Leaders graph.Cover
	// Seeds counts the seeds that gave a result, and Led those at which each node
	// leads a community.
	Seeds int
	Led   []int32
}

// Load reads the sources.
func (s Sources) Load(job *task.Job) (*Roster, error) {
	g, err := stored.Graph(job, s.Edges)
	if err != nil {
		return nil, err
	}
	nodes, err := stored.Nodes(job, s.Nodes)
	if err != nil {
		return nil, err
	}
	r := &Roster{Graph: g, Nodes: nodes}
	for _, source := range s.Groupings {
		grouping, err := source.load(job, g.N())
		if err != nil {
			return nil, err
		}
		r.Groupings = append(r.Groupings, grouping)
	}
	if !job.Has(s.Placed) {
		return r, nil
	}
	r.Placed = new(cores.Placed)
	return r, task.Load(job, s.Placed, r.Placed)
}

func (s Source) load(job *task.Job, n int) (*Grouping, error) {
	g := &Grouping{Led: make([]int32, n)}
	for i, in := range s.Seeds {
		if !job.Has(in) {
			if i == 0 {
				return nil, nil
			}
			continue
		}
		var measured nullstage.Measured
		if err := task.Load(job, in, &measured); err != nil {
			return nil, err
		}
		leaders := make(graph.Cover, len(measured.Communities))
		for c, community := range measured.Communities {
			leaders[c] = classify.Leaders(community)
		}
		if i == 0 {
			g.Names = measured.Names
			g.Communities = measured.Communities
			g.Leaders = leaders
		}
		g.Seeds++
		for _, u := range lists.Distinct(slices.Concat(leaders...)) {
			g.Led[u]++
		}
	}
	return g, nil
}

// ArcDegrees counts the arcs into and out of each node of a directed network.
func (r *Roster) ArcDegrees() (in, out []int32) {
	in = make([]int32, r.Graph.N())
	out = make([]int32, r.Graph.N())
	for arc := range r.Graph.Arcs() {
		out[arc.U]++
		in[arc.V]++
	}
	return in, out
}

// Depths returns each node's depth in one model's core, which is NaN outside the
// largest component.
func (r *Roster) Depths(model dynamics.Model) []float64 {
	depths := slices.Repeat([]float64{math.NaN()}, r.Graph.N())
	for i, u := range r.Placed.Kept {
		depths[u] = r.Placed.Depths[model][i]
	}
	return depths
}

// RankedCuts returns, for each scale of one model, its core and then its whiskers.
// Their members are nodes of the whole network: the deepest first, and of equally
// deep ones that of highest degree.
func (r *Roster) RankedCuts(model dynamics.Model) []graph.Cover {
	kept := r.Placed.Kept
	depths := r.Placed.Depths[model]
	order := lists.Places(int32(len(kept)))
	slices.SortFunc(order, func(a, b int32) int {
		if depths[a] != depths[b] {
			return cmp.Compare(depths[b], depths[a])
		}
		return cmp.Or(r.Graph.Degree(kept[b])-r.Graph.Degree(kept[a]), int(a-b))
	})
	var ranked []graph.Cover
	for _, cut := range r.Placed.Cuts[model] {
		groups := append(graph.Cover{cut.Core}, cut.Whiskers...)
		labels := groups.Labels(len(kept))
		for i, members := range groups {
			groups[i] = make([]int32, 0, len(members))
		}
		for _, i := range order {
			if label := labels[i]; label >= 0 {
				groups[label] = append(groups[label], kept[i])
			}
		}
		ranked = append(ranked, groups)
	}
	return ranked
}
