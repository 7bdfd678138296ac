// Package scan chooses the resolution of a Potts model by Surprise, as Aldecoa &
// Marín (2014) do, doi:10.1093/bioinformatics/btt741. RB and CPM are such scans.
package scan

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/detect/internal/surprise"
	"github.com/coterie/coterie/pipeline/graph"
)

// Resolution is the parameter that replaces the scan with one value.
var Resolution = detect.Param{
	Key:  "resolution",
	Doc:  "The resolution γ; higher values give smaller communities. Unless set, it is chosen by Surprise.",
	Kind: detect.Real, Default: 0, Min: multilevel.Resolution.Min, Max: multilevel.Resolution.Max,
}

const (
	points = 19 // resolutions on the grid
	// stride is the distance on the grid between the first resolutions tried.
	stride = 4
	// iterations is the number of Leiden's, in a search that may give the result.
	iterations = 3
	// fewEdges is the size of graph below which Surprise is a rugged function of the
	// resolution, and every one on the grid is searched.
	fewEdges = 3000
)

// Grid is a model and the range over which its resolutions are spaced, evenly in
// their logarithm.
type Grid struct {
	Model     multilevel.Model
	Low, High float64
}

// at returns the i-th resolution. The grid continues beyond both its ends. Values
// are rounded to 24 bits, which hides how processors differ in the last bit of Pow.
func (grid Grid) at(i int) float64 {
	return float64(float32(grid.Low * math.Pow(grid.High/grid.Low, float64(i)/(points-1))))
}

func plan(g *graph.Graph, r detect.Request) multilevel.Plan {
	searches := points/stride + 1
	if Resolution.In(r) > 0 {
		searches = 1
	}
	return multilevel.NewPlan(g, r, searches, multilevel.Memory)
}

// Memory estimates the most bytes that Run takes.
func Memory(g *graph.Graph, r detect.Request) int64 {
	p := plan(g, r)
	moreCores := multilevel.Memory(g, r.Jobs) - multilevel.Memory(g, p.Cores) // for the last search
	return p.Bytes + moreCores + 8*int64(p.Lanes*g.N())
}

// Run returns the partition that Leiden finds at the resolution of highest Surprise,
// or at the one that the request sets. A resolution gives the same partition whether
// a scan chooses it or the user sets it.
func (grid Grid) Run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	resolution := Resolution.In(r)
	s := newScanner(ctx, g, grid, r)
	if resolution == 0 {
		resolution = grid.at(s.scan())
	}
	search := s.lane(0)
	search.UseCores(r.Jobs)
	found, err := search.Leiden(resolution, iterations, r.Seed)
	if err != nil {
		return detect.Result{}, err
	}
	return detect.Result{Cover: graph.FromLabels(found.Labels), Measures: []detect.Measure{
		{Name: "surprise", Value: surprise.OfPartition(g, found.Labels)},
		{Name: Resolution.Key, Value: resolution},
	}}, nil
}

// scanner measures Surprise at points of the grid. Once ctx is cancelled its
// answers mean nothing.
type scanner struct {
	ctx   context.Context
	g     *graph.Graph
	grid  Grid
	seed  uint64
	plan  multilevel.Plan
	lanes []multilevel.Search

	surprise map[int]float64 // at each point tried
	best     int             // the point of highest Surprise; of equals, the first tried
}

func newScanner(ctx context.Context, g *graph.Graph, grid Grid, r detect.Request) *scanner {
	s := &scanner{ctx: ctx, g: g, grid: grid, seed: r.Seed, plan: plan(g, r), surprise: map[int]float64{}}
	s.lanes = make([]multilevel.Search, s.plan.Lanes)
	return s
}

// lane returns the search that runs in a lane, which takes its memory when first needed.
func (s *scanner) lane(i int) multilevel.Search {
	if s.lanes[i] == nil {
		s.lanes[i] = multilevel.NewSearch(s.ctx, s.g, s.grid.Model, s.plan.Cores)
	}
	return s.lanes[i]
}

// scan returns the point of highest Surprise. It tries points a stride apart, goes
// on beyond an end of the grid while that end wins, and then halves the stride
// around the best until that beats both its neighbours.
func (s *scanner) scan() int {
	step := stride
	if s.g.M() < fewEdges {
		step = 1
	}
	var first []int
	for point := step / stride; point < points; point += step {
		first = append(first, point)
	}
	s.try(first...)
	for ; step > 0; step /= 2 {
		for before := math.MinInt; s.best != before; {
			before = s.best
			s.try(s.best-step, s.best+step)
		}
	}
	return s.best
}

// try measures those of the points that are new, and within the parameter's range.
func (s *scanner) try(points ...int) {
	points = slices.DeleteFunc(points, func(point int) bool {
		_, tried := s.surprise[point]
		return tried || s.grid.at(point) < Resolution.Min || s.grid.at(point) > Resolution.Max
	})
	found := make([]float64, len(points))
	// The error is that of ctx, which the last search reports.
	_ = parallel.For(s.ctx, len(s.lanes), len(points), func(lane, i int) {
		found[i] = s.measure(lane, s.grid.at(points[i]))
	})
	for i, point := range points {
		if len(s.surprise) == 0 || found[i] > s.surprise[s.best] {
			s.best = point
		}
		s.surprise[point] = found[i]
	}
}

// measure returns the Surprise at one resolution. On all but small graphs Louvain
// stands in for Leiden: it peaks at the same resolution, at a third of the cost.
func (s *scanner) measure(lane int, resolution float64) float64 {
	var found multilevel.Partition
	var err error
	if s.g.M() < fewEdges {
		found, err = s.lane(lane).Leiden(resolution, iterations, s.seed)
	} else {
		found, err = s.lane(lane).Louvain(resolution, s.seed)
	}
	if err != nil {
		return 0
	}
	return surprise.OfPartition(s.g, found.Labels)
}
