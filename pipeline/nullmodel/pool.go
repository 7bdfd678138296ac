package nullmodel

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/detect/leiden"
	"github.com/coterie/coterie/pipeline/graph"
)

// Pool is the communities that Leiden finds in a network's rewired copies, by rising size. It
// depends on no method and no seed, so a set of nodes has one p-value, whoever found it.
type Pool []Pooled

// Pooled is a community of a rewired copy.
type Pooled struct {
	Size  int32   `csv:"size"`
	Score float64 `csv:"support"`
	// Apart says that no edge leaves it.
	Apart bool `csv:"apart"`
	// From is the least size of a community that is ranked against this one.
	From int32 `csv:"from_size"`
}

const (
	// poolEdges is the number of edges in all the automatic copies together.
	poolEdges = 50_000
	// mostPoolCopies limits their number.
	mostPoolCopies = 40
	// poolSeed makes the copies.
	poolSeed = 1
)

// poolCopies returns the automatic number of copies for a network of M edges: 50,000/M, from 1 to 40.
func poolCopies(edges int) int { return min(max(poolEdges/max(edges, 1), 1), mostPoolCopies) }

// resolutions returns 0.5, 1, 2, 8, 32 and so on up to n/4, the highest first. The 1 is for
// dense networks, which are one community at 0.5 and fall apart at 2.
func resolutions(nodes int) []float64 {
	all := []float64{0.5, 1}
	for next := 2.0; next <= float64(nodes)/4; next *= 4 {
		all = append(all, next)
	}
	slices.Reverse(all)
	return all
}

// NewPool makes the pool that ranks g's communities of up to reach members, as Reach gives it.
// A longer reach takes longer and changes none of their ranks, and a reach of 0 makes no copy.
func NewPool(ctx context.Context, g *graph.Graph, copies Copies, reach, jobs int) (Pool, error) {
	if err := copies.Check(); err != nil || reach == 0 || g.M() == 0 {
		return nil, err
	}
	count := copies.Or(poolCopies(g.M()))
	atOnce := min(max(jobs, 1), poolCopies(g.M()), count) // the copies of a large network would fill the memory
	pools, errs := make([]Pool, count), make([]error, count)
	err := parallel.For(ctx, atOnce, count, func(_, i int) {
		pools[i], errs[i] = poolOfCopy(ctx, g.Undirected(), CopySeed(poolSeed, i+1), reach, max(jobs/atOnce, 1))
	})
	if err := cmp.Or(err, errors.Join(errs...)); err != nil {
		return nil, err
	}
	pool := slices.Concat(pools...)
	slices.SortStableFunc(pool, func(a, b Pooled) int { return cmp.Compare(a.Size, b.Size) })
	return pool, nil
}

// poolOfCopy makes one copy, and returns its communities of three or more nodes at each resolution.
// Once they are typically larger than is like some size, further resolutions no longer count for
// that size, which is what lets a short reach stop early.
//
// A weighted copy is searched with its weights and without, since some methods ignore them.
func poolOfCopy(ctx context.Context, g *graph.Graph, seed uint64, reach, jobs int) (Pool, error) {
	copied, err := RewireOn(ctx, g, seed, jobs)
	if err != nil {
		return nil, err
	}
	ranks, err := residualRanks(ctx, copied)
	if err != nil {
		return nil, err
	}
	views := []*graph.Graph{copied.Unweighted()}
	if ranks != nil {
		views = append(views, copied)
	}
	var pool Pool
	for _, view := range views {
		from := 0
		err := leiden.Descend(ctx, view, resolutions(g.N()), seed, jobs, func(labels []int32) bool {
			squares, nodes := 0, 1
			for _, set := range tallyParts(copied, ranks, labels) {
				if set.size >= minTestedSize {
					support := set.support(copied, ranks != nil)
					pool = append(pool, Pooled{int32(set.size), support.Score, support.Apart, int32(from)})
					squares, nodes = squares+set.size*set.size, nodes+set.size
				}
			}
			// The typical size is the mean, over the nodes, of the size of their community.
			from = max(from, int(float64(squares)/float64(nodes)/likeSize))
			return from <= reach
		})
		if err != nil {
			return nil, err
		}
	}
	return pool, nil
}

// tallyParts returns the tally of each community of a partition.
func tallyParts(g *graph.Graph, ranks []float32, labels []int32) []tally {
	sets := make([]tally, slices.Max(labels)+1)
	for u, label := range labels {
		set := &sets[label]
		set.size++
		set.volume += g.Degree(int32(u))
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			if labels[g.Adj[i]] == label {
				set.innerEnds++
				if ranks != nil {
					set.rankSum += float64(ranks[i])
				}
			}
		}
	}
	return sets
}
