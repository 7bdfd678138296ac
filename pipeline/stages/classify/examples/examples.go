// Package examples builds and measures the four communities of the Leaders paper's Fig. 1.
package examples

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Size is the number of nodes in each community.
const Size = 14

// The tables that Measure writes, with rows of Community and of Link.
const (
	CommunitiesTable = "communities.csv"
	LinksTable       = "links.csv"
)

// Community is one example, in one of the figure's two networks.
type Community struct {
	Network    string  `csv:"network"`
	Name       string  `csv:"community"`
	MeanDegree float64 `csv:"mean_degree"`
	// Variance divides by N, and SampleVariance by N − 1.
	Variance       float64 `csv:"variance"`
	SampleVariance float64 `csv:"sample_variance"`
	RhoExact       float64 `csv:"rho_exact"`
	RhoMeanDegree  float64 `csv:"rho_mean_degree"`
}

// Link is an edge within a community or, if Target is 0, a node. A community's nodes count from 1.
type Link struct {
	Community string `csv:"community"`
	Source    int    `csv:"source"`
	Target    int    `csv:"target"`
	Leader    bool   `csv:"leader"`
}

// example is a community of Fig. 1. The paper gives only their degrees, so the
// graphs are made to fit its caption.
type example struct {
	network, name string
	// linked says whether nodes u < v are neighbours.
	linked func(u, v int) bool
}

var (
	// twoHubs has the degrees 13, 12, 4, 4, 4, 3 and eight of 2.
	twoHubs = example{"Sparse", "Two hubs", func(u, v int) bool {
		return u == 0 || u == 1 && v < 13 || u == 2 && v == 13 || u >= 2 && u <= 4 && v == u+1
	}}
	regular = example{"Sparse", "4-regular", func(u, v int) bool { return v-u <= 2 || v-u >= 12 }}
	dense   = example{"Dense", "Clique and pendant", func(u, v int) bool { return v < 13 || u == 0 }}
	wheel   = example{"Dense", "Wheel", func(u, v int) bool { return u == 0 || v-u == 1 || v-u == 12 }}
)

func (e example) measure(ctx context.Context) (*graph.Graph, nullmodel.Community, error) {
	var edges []graph.Edge
	for v := range Size {
		for u := range v {
			if e.linked(u, v) {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(v), W: 1})
			}
		}
	}
	g := graph.MustFromEdges(Size, edges)
	measured, err := nullmodel.Measure(ctx, g, g.Components(), false, 1)
	if err != nil {
		return nil, nullmodel.Community{}, err
	}
	return g, measured[0], nil
}

// Measure is the task that classifies the examples.
type Measure struct{}

// Run writes CommunitiesTable and LinksTable.
func (Measure) Run(ctx context.Context, job *task.Job) error {
	var communities []Community
	var links []Link
	for _, e := range []example{twoHubs, regular, dense, wheel} {
		g, c, err := e.measure(ctx)
		if err != nil {
			return err
		}
		exact, _ := classify.Rho(c.Shape, nullmodel.Exact)
		byDegree, _ := classify.Rho(c.Shape, nullmodel.MeanDegree)
		communities = append(communities, Community{e.network, e.name, c.MeanDegree(), c.Variance(), c.Variance() * Size / (Size - 1), exact, byDegree})
		leaders := classify.Leaders(c)
		for _, u := range c.Members {
			links = append(links, Link{Community: e.name, Source: int(u) + 1, Leader: slices.Contains(leaders, u)})
		}
		for edge := range g.Edges() {
			links = append(links, Link{Community: e.name, Source: int(edge.U) + 1, Target: int(edge.V) + 1})
		}
	}
	if err := task.WriteRows(job, CommunitiesTable, communities); err != nil {
		return err
	}
	return task.WriteRows(job, LinksTable, links)
}
