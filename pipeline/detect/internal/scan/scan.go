// Package scan chooses the resolution of a Potts model by Surprise, as Aldecoa &
// Marín (2014) do, doi:10.1093/bioinformatics/btt741. RB and CPM are such scans.
package scan

import (
	"context"
	"math"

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
	points     = 19 // resolutions on the grid
	widening   = 4  // resolutions added at a time beyond an end of it
	iterations = 2  // of Leiden, at each resolution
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
	searches := points
	if Resolution.In(r) > 0 {
		searches = 1
	}
	return multilevel.NewPlan(g, r, searches, multilevel.Memory)
}

// Memory estimates the most bytes that Run takes.
func Memory(g *graph.Graph, r detect.Request) int64 { return plan(g, r).Bytes }

// Run returns the partition with the highest Surprise among those that Leiden finds
// at the grid's resolutions, or at the one that the request sets. Of equals it takes
// the lowest resolution on the grid. While an end wins, the grid grows at that end.
func (grid Grid) Run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	s := scanner{g: g, model: grid.Model, seed: r.Seed, plan: plan(g, r)}
	s.lanes = make([]multilevel.Search, s.plan.Lanes)
	var err error
	if fixed := Resolution.In(r); fixed > 0 {
		err = s.try(ctx, []float64{fixed})
	} else {
		err = s.scan(ctx, grid)
	}
	return detect.Result{Cover: graph.FromLabels(s.best.Labels), Measures: []detect.Measure{
		{Name: "surprise", Value: s.best.Score},
		{Name: "resolution", Value: s.resolution},
	}}, err
}

// Shortcut fixes the resolution at the one that a scan chose.
func Shortcut(found detect.Result) (settings []detect.Setting) {
	for _, measure := range found.Measures {
		if measure.Name == Resolution.Key {
			settings = append(settings, detect.Setting{Key: Resolution.Key, Value: measure.Value})
		}
	}
	return settings
}

// scanner tries resolutions and keeps the best partition so far.
type scanner struct {
	g     *graph.Graph
	model multilevel.Model
	seed  uint64
	plan  multilevel.Plan
	lanes []multilevel.Search

	best       multilevel.Scored
	resolution float64
}

func (s *scanner) scan(ctx context.Context, grid Grid) error {
	lo, hi := 0, points-1
	next := grid.span(lo, points, 1)
	for {
		if err := s.try(ctx, next); err != nil {
			return err
		}
		switch {
		case s.resolution == grid.at(lo) && grid.at(lo-widening) >= Resolution.Min:
			next = grid.span(lo-1, widening, -1)
			lo -= widening
		case s.resolution == grid.at(hi) && grid.at(hi+widening) <= Resolution.Max:
			next = grid.span(hi+1, widening, 1)
			hi += widening
		default:
			return nil
		}
	}
}

// span returns count resolutions, from the given one upwards or downwards.
func (grid Grid) span(from, count, direction int) []float64 {
	resolutions := make([]float64, count)
	for i := range resolutions {
		resolutions[i] = grid.at(from + direction*i)
	}
	return resolutions
}

// try runs Leiden at each resolution. A resolution gives the same partition
// whether a scan reaches it or the user sets it.
func (s *scanner) try(ctx context.Context, resolutions []float64) error {
	found, i, err := multilevel.Best(ctx, len(s.lanes), len(resolutions), func(lane, i int) (multilevel.Scored, error) {
		if s.lanes[lane] == nil {
			s.lanes[lane] = multilevel.NewSearch(ctx, s.g, s.model, s.plan.Cores)
		}
		p, err := s.lanes[lane].Leiden(resolutions[i], iterations, s.seed)
		if err != nil {
			return multilevel.Scored{}, err
		}
		return multilevel.Scored{Partition: p, Score: surprise.OfPartition(s.g, p.Labels)}, nil
	})
	if err == nil && (s.best.Labels == nil || found.Score > s.best.Score) {
		s.best, s.resolution = found, resolutions[i]
	}
	return err
}
