package multilevel

import (
	"context"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Model is a quality function with a resolution γ. For a graph of total weight m,
// a community c has n_c nodes, inner weight m_c and summed strength K_c. Weights
// count in units of their mean.
type Model int

const (
	// Configuration is modularity, Σ_c [ m_c − γ·K_c²/4m ] / m (Reichardt &
	// Bornholdt 2006, doi:10.1103/PhysRevE.74.016110).
	Configuration Model = iota
	// Constant is the constant Potts model, Σ_c [ m_c − γ·n_c(n_c−1)/2 ] / m (Traag,
	// Van Dooren & Nesterov 2011, doi:10.1103/PhysRevE.84.016114).
	Constant
)

// Partition is the result of a search.
type Partition struct {
	// Labels gives each node's community. They are numbered from 0 without gaps.
	Labels []int32
	// Objective is the model's quality or, for Infomap, the code length.
	Objective float64
}

// Search looks for the partitions of one graph that are best under a model. It
// keeps its memory from one call to the next, and serves one call at a time.
type Search interface {
	// Louvain is the method of Blondel, Guillaume, Lambiotte & Lefebvre (2008,
	// doi:10.1088/1742-5468/2008/10/P10008).
	Louvain(resolution float64, seed uint64) (Partition, error)
	// Leiden is the method of Traag, Waltman & van Eck (2019,
	// doi:10.1038/s41598-019-41695-z). Each iteration starts from the result of
	// the one before. Every community is connected.
	Leiden(resolution float64, iterations int, seed uint64) (Partition, error)
	// Descend runs one iteration of Leiden at each resolution, from the result of the last. It
	// calls found with every node's community, and stops when that returns false.
	Descend(resolutions []float64, seed uint64, found func(labels []int32) bool) error
	// UseCores sets the number of cores for the calls that follow.
	UseCores(jobs int)
}

// NewSearch returns a search of g, which must have an edge, on the given number
// of cores. Its calls fail once ctx is cancelled.
func NewSearch(ctx context.Context, g *graph.Graph, model Model, jobs int) Search {
	if narrow(g) {
		return newSearch[int32](ctx, g, model, jobs)
	}
	return newSearch[int64](ctx, g, model, jobs)
}

type search[W amount] struct {
	potts[W]
	input  *level[W]
	model  Model
	volume float64 // 2m, in the input's fixed-point unit
}

// leastGain is the rise in quality below which a sweep is a level's last.
const leastGain = 1e-4

func newSearch[W amount](ctx context.Context, g *graph.Graph, model Model, jobs int) *search[W] {
	s := &search[W]{input: inputLevel[W](g), model: model}
	s.volume = float64(sum(s.input.mass))
	s.potts = potts[W]{engine: newEngine[W](ctx, jobs), tolerance: leastGain * s.volume / 2}
	if model == Constant {
		s.input.mass = slices.Repeat([]W{1}, g.N())
	}
	return s
}

func (s *search[W]) begin(resolution float64, seed uint64) {
	s.random = seed
	s.setResolution(resolution)
	s.start(s.input)
}

func (s *search[W]) setResolution(resolution float64) {
	s.rate = resolution / s.volume
	if s.model == Constant {
		s.rate = resolution * s.volume / float64(s.input.arcs)
	}
}

func (s *search[W]) Louvain(resolution float64, seed uint64) (Partition, error) {
	s.begin(resolution, seed)
	s.climb(&s.potts, nil)
	return s.result()
}

func (s *search[W]) Leiden(resolution float64, iterations int, seed uint64) (Partition, error) {
	s.begin(resolution, seed)
	s.climb(&s.potts, s.refine)
	for i := 1; i < iterations && !s.cancelled(); i++ {
		s.restart(s.input)
		s.climb(&s.potts, s.refine)
	}
	return s.result()
}

func (s *search[W]) Descend(resolutions []float64, seed uint64, found func(labels []int32) bool) error {
	// Small communities leave most edges to every level, so the last levels would cost as much as the first.
	const leastMerged = 0.05
	s.begin(resolutions[0], seed)
	for _, resolution := range resolutions {
		s.setResolution(resolution)
		s.climbUntil(&s.potts, s.refine, leastMerged)
		if s.cancelled() {
			break
		}
		for u, node := range s.top {
			s.top[u] = s.label[node]
		}
		if !found(s.top) {
			break
		}
		s.restart(s.input)
	}
	return s.ctx.Err()
}

// result reads the quality off the last level, whose nodes are the communities
// and whose edges are those between them.
func (s *search[W]) result() (Partition, error) {
	if err := s.ctx.Err(); err != nil {
		return Partition{}, err
	}
	var between W
	var expected float64
	for c, total := range s.g.mass {
		between += s.g.out[c]
		partners := total
		if s.model == Constant {
			partners-- // a node makes no pair with itself
		}
		expected += float64(float64(total) * float64(partners))
	}
	quality := 1 - (float64(between)+float64(s.rate*expected))/s.volume
	return Partition{slices.Clone(s.top), quality}, nil
}

// Memory estimates the most bytes that one search of g takes on the given number
// of cores: two levels with as many edges as g, and the arrays by node.
func Memory(g *graph.Graph, jobs int) int64 {
	width := int64(8)
	if narrow(g) {
		width = 4
	}
	perArc := 2*(4+width) + 1
	if g.Weight != nil {
		perArc += width
	}
	perNode := 112 + 5*width + int64(min(jobs, maxWorkers))*(16+4*width)
	return perArc*int64(len(g.Adj)) + perNode*int64(g.N()) + 1<<16
}
