// Package classify tells leader communities from self-organizing ones by the
// ratio ρ of Fu, Zhang & Wu (2017, doi:10.1038/s41598-017-00718-3), says
// whether the difference from chance is significant, and names the leaders.
//
// Start from Found, for communities that one of Coterie's methods found, from Partition, for
// those of another tool, or from Given, for ones that are known from outside the network.
package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Options say how communities are compared with chance. Each zero value is the default.
type Options struct {
	// Null is the null model, and Samples the number of graphs if it is a simulation.
	Null    nullmodel.Model
	Samples int
	// Degree says what ρ and the leader test count.
	Degree nullmodel.Degree
	// DropIsolated leaves out members with no neighbour in their community.
	DropIsolated bool
	// Copies is the number of rewired copies that test support.
	Copies nullmodel.Copies
	// Request has the cores, and the seed of a simulation.
	Request detect.Request
}

// Result is the classified communities of one network.
type Result struct {
	// Rows is the communities table, and Communities runs beside it.
	Rows        []Row
	Communities []nullmodel.Community

	names, nodes []string
}

// Members yields the rows of the members table.
func (r *Result) Members() iter.Seq[Member] { return Members(r.Communities, r.names, r.nodes) }

// Given classifies communities that were not chosen by their edges, such as the
// classes of a school. They get a support score, but are taken as given.
func Given(ctx context.Context, network graph.Network, communities graph.Communities, o Options) (*Result, error) {
	r, err := measure(ctx, network, communities, o)
	if err != nil {
		return nil, err
	}
	return r.tabulate(ctx, o)
}

// Partition classifies communities that were chosen by their edges. One that is no better
// than those found in rewired copies of the network is Unsupported.
func Partition(ctx context.Context, network graph.Network, communities graph.Communities, o Options) (*Result, error) {
	r, err := measure(ctx, network, communities, o)
	if err != nil {
		return nil, err
	}
	if o.Copies != nullmodel.NoCopies {
		pool, err := nullmodel.NewPool(ctx, network.Graph, o.Copies, nullmodel.Reach(r.Communities), o.Request.Jobs)
		if err != nil {
			return nil, err
		}
		pool.Test(r.Communities)
	}
	return r.tabulate(ctx, o)
}

// Found is Partition for what a method found. Every method meets the same test.
func Found(ctx context.Context, network graph.Network, _ *detect.Method, found detect.Result, o Options) (*Result, error) {
	return Partition(ctx, network, found.Cover.Numbered(), o)
}

func measure(ctx context.Context, network graph.Network, communities graph.Communities, o Options) (*Result, error) {
	switch {
	case network.Graph == nil:
		return nil, errors.New("the network has no graph")
	case len(network.Names) != network.N():
		return nil, fmt.Errorf("the network has %d nodes but %d names", network.N(), len(network.Names))
	}
	measured, err := o.Degree.Measure(ctx, network.Graph, communities.Cover, o.DropIsolated, o.Request.Jobs)
	return &Result{Communities: measured, names: communities.Names, nodes: network.Names}, err
}

// tabulate completes a result whose communities have their support.
func (r *Result) tabulate(ctx context.Context, o Options) (*Result, error) {
	samples := cmp.Or(o.Samples, nullmodel.DefaultSamples)
	null, err := nullmodel.Table(ctx, nullmodel.Shapes(r.Communities), o.Null, samples, o.Request.Seed, o.Request.Jobs)
	if err != nil {
		return nil, err
	}
	r.Rows, err = Table(r.Communities, null, r.names, r.nodes)
	if err != nil {
		return nil, err
	}
	return r, nil
}
