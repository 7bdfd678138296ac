// Package oslom finds overlapping communities that are statistically
// significant against the configuration model, after Lancichinetti, Radicchi,
// Ramasco & Fortunato (2011), doi:10.1371/journal.pone.0018961. It computes the
// lowest level of the method's hierarchy.
//
// The files build on one another:
//
//	score.go     how unlikely one node's links into a set are
//	border.go    whether the best neighbours of a set beat chance together
//	peel.go      a set that loses its worst members until they do
//	shed.go      which members those are
//	clean.go     votes among such passes, which turn a group into a module
//	rescue.go    further tries for a group that fails, after it has grown
//	raw.go       the raw groups that are cleaned
//	groups.go    collecting modules from those, and the graph of modules
//	refine.go    the choice between a module, its parts and its unions
//	homeless.go  the nodes left over
//
// It departs from the authors' program, OSLOM 2, by stopping work that has ceased to pay:
//
//   - A vote on a set ends once one side leads clearly, and not after 14 successes in 25.
//   - A pass sheds members in batches from sets above 64 nodes, and bisects the last batch.
//   - Nodes are ranked with a set's edge counts rounded. The test of significance is exact.
//   - Raw groups are final once three sweeps cut the moves by under 30%.
//   - Rescues pass over groups that other modules hold, and end when a sample yields little.
//   - An overlapping pair stays if one successful pass on each set would leave it, and
//     pairs are replaced for 20 rounds at most. Where a run has over 200 pairs, only the
//     first two runs and the pool resolve them, which leaves more nodes homeless around hubs.
//   - The default is three runs, and ten only where communities are faint.
package oslom

import (
	"cmp"
	"context"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

var (
	runs = detect.Param{
		Key:  "runs",
		Doc:  "The number of independent searches whose communities are pooled. By default 3, or 10 where communities are faint.",
		Kind: detect.Integer, Min: 1, Max: 1000,
	}
	tolerance = detect.Param{
		Key:     "tolerance",
		Doc:     "The p-value below which a community is significant; lower values give fewer and larger ones.",
		Default: 0.1, Min: 1e-9, Max: 0.99,
	}
	coverage = detect.Param{
		Key:     "coverage",
		Doc:     "The share of a community that its significant parts must exceed to replace it; higher values give larger ones.",
		Default: 0.5, Min: 0, Max: 1,
	}
	leaveHomeless = detect.Param{
		Key:  "leave_homeless",
		Doc:  "Leave alone the nodes that are in no significant community, rather than attach each to the best adjacent one.",
		Kind: detect.Switch,
	}
)

var paper = detect.Paper{
	Authors: []string{"Lancichinetti, Andrea", "Radicchi, Filippo", "Ramasco, José J.", "Fortunato, Santo"},
	Title:   "Finding statistically significant communities in networks",
	Journal: "PLoS ONE", Volume: "6", Page: "e18961", Year: 2011,
	DOI: "10.1371/journal.pone.0018961",
}

// Method is OSLOM. A run takes time in step with m where communities are small.
var Method = &detect.Method{
	Name:        "oslom",
	Label:       "OSLOM",
	Paper:       paper,
	Overlapping: true,
	Params:      []detect.Param{runs, tolerance, coverage, leaveHomeless},
	Memory:      memory,
	Run:         run,

	TimePerEdge: 300 * time.Microsecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	s := newSearch(ctx, g, r)
	found := s.allRuns(int(runs.In(r)))
	var modules []module
	for _, h := range found {
		modules = append(modules, h.modules...)
	}
	modules = ranked(modules)
	if len(found) > 1 {
		modules = s.resolveOverlaps(s.wholesOrParts(modules))
	}
	homeless := len(uncovered(g.N(), modules))
	if leaveHomeless.In(r) == 1 {
		modules = s.admitHomeless(modules)
	} else {
		modules = s.attachHomeless(modules)
	}
	return detect.Result{
		Cover:    withSingletons(g.N(), modules),
		Measures: []detect.Measure{{Name: "homeless_nodes", Value: float64(homeless)}},
	}, ctx.Err()
}

// By default there are fewRuns, or the authors' manyRuns if communities are faint:
// over faintShare of the raw groups are pieces, too small to be significant alone.
// Each run then finds other members. On LFR graphs with a share of 0.75, ten runs
// raise the NMI of three from 0.49 to 0.55; up to a share of 0.67, by under 0.01.
const (
	fewRuns, manyRuns = 3, 10
	faintShare        = 2.0 / 3
)

// allRuns makes a number of independent runs, or chooses that number if it is 0.
func (s *search) allRuns(number int) []harvest {
	harvests := s.someRuns(0, cmp.Or(number, fewRuns))
	var groups, pieces int
	for _, h := range harvests {
		groups += h.groups
		pieces += h.pieces
	}
	if number == 0 && float64(pieces) > faintShare*float64(groups) {
		harvests = append(harvests, s.someRuns(fewRuns, manyRuns)...)
	}
	return harvests
}

// someRuns makes the runs from first up to, but not including, last. Those that
// are left over when each core has had its share divide the cores among them.
func (s *search) someRuns(first, last int) []harvest {
	harvests := make([]harvest, last-first)
	run := func(s *search, i int) { harvests[i] = s.oneRun(first + i) }
	seed, leftOver := s.random.next(), len(harvests)%len(s.team)
	s.eachFrom(0, len(harvests)-leftOver, seed, run)
	s.eachFrom(len(harvests)-leftOver, leftOver, seed, run)
	return harvests
}

// memory counts the shared table of factorials, each worker's caches and the
// subgraphs and module graphs that it may hold, and the pooled modules.
func memory(g *graph.Graph, r detect.Request) int64 {
	n, m := int64(g.N()), int64(g.M())
	return 16*m + int64(r.Jobs)*(2<<20+200*n+100*m) + int64(cmp.Or(runs.In(r), manyRuns))*24*n
}
