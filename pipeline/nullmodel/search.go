package nullmodel

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// MaxCopies is the most rewired copies that may be asked for.
const MaxCopies = 1000

// Copying says how rewired copies of a network are made and measured.
type Copying struct {
	// Copies is their number, or 0 for as many as the answer needs.
	Copies int
	// Degree and DropIsolated are as they were for the network's own communities.
	Degree       Degree
	DropIsolated bool
	// Request has the seed and the cores, and the settings of any method.
	detect.Request
}

// CopySeed returns the seed with which Rewire makes the i-th copy, counted from 1.
func CopySeed(seed uint64, i int) uint64 { return seeded.Mix(seed, uint64(i)) }

// Regroup measures the same groups of nodes in each of some copies. It is the
// baseline of communities that no method chose.
func (c Copying) Regroup(ctx context.Context, g *graph.Graph, cover graph.Cover) (Pool, error) {
	if err := c.check(); err != nil {
		return Pool{}, err
	}
	count := c.Copies
	if count == 0 {
		count = affordable(baselineTime, copyTime(g, 0), regroupedCopies)
	}
	var pool Pool
	for len(pool.Copies) < count {
		err := c.add(ctx, &pool, g.Unweighted(), func(*graph.Graph, uint64) (graph.Cover, error) { return cover, nil })
		if err != nil {
			return Pool{}, err
		}
	}
	return pool, nil
}

func (c Copying) check() error {
	if c.Copies < 0 || c.Copies > MaxCopies {
		return fmt.Errorf("there can be up to %d rewired copies, not %d", MaxCopies, c.Copies)
	}
	return nil
}

// divider gives a copy its communities.
type divider func(copied *graph.Graph, seed uint64) (graph.Cover, error)

// add makes the pool's next copy, and measures the communities that divide gives it.
func (c Copying) add(ctx context.Context, pool *Pool, g *graph.Graph, divide divider) error {
	g, degree, err := c.Degree.view(g)
	if err != nil {
		return err
	}
	number := len(pool.Copies) + 1
	seed := CopySeed(c.Seed, number)
	copied, err := RewireOn(ctx, g, seed, c.Jobs)
	if err != nil {
		return err
	}
	cover, err := divide(copied, seed)
	if err != nil {
		return fmt.Errorf("in rewired copy %d: %w", number, err)
	}
	communities, err := degree.Measure(ctx, copied, cover, c.DropIsolated, c.Jobs)
	pool.Copies = append(pool.Copies, communities)
	return err
}

// Pool is the communities of a network's rewired copies.
type Pool struct {
	// Copies has the communities of each, which are not tested for support.
	Copies [][]Community
	// Scores counts the support scores that communities were ranked among.
	Scores int
	// Undecided counts the communities that failed, but that more copies than a
	// network of this size gets by default might have supported.
	Undecided int
}

// PoolCounts is a Pool without its communities.
type PoolCounts struct {
	Copies, Scores, Undecided int
	// Short says that some communities are undecided.
	Short bool
}

// Counts returns the pool's counts.
func (p Pool) Counts() PoolCounts {
	return PoolCounts{Copies: len(p.Copies), Scores: p.Scores, Undecided: p.Undecided, Short: p.Undecided > 0}
}

// Search is how communities were found in a network, so that it can be done
// again in noise.
type Search struct {
	Method *detect.Method
	// Measures are what the method reported of the real network, if that is known.
	Measures []detect.Measure
	Copying
	// Baseline asks for the copies even where they cannot change a p-value, unless the
	// network has over ten million edges.
	Baseline bool
}

// Test sets the Support of the communities that the search found in g. Each p-value
// is the smaller of the community's bound and its rank among the communities that the
// same search finds in rewired copies, and is adjusted by Benjamini–Hochberg.
func (s Search) Test(ctx context.Context, g *graph.Graph, communities []Community) (Pool, error) {
	if s.Method == nil {
		return Pool{}, errors.New("the test of support needs the method that found the communities")
	}
	if err := s.check(); err != nil {
		return Pool{}, err
	}
	if !s.Method.Weighted {
		g = g.Unweighted()
	}
	request, rule := s.plan(g, communities)
	search := func(copied *graph.Graph, seed uint64) (graph.Cover, error) {
		request.Seed = seed
		found, err := s.Method.Detect(ctx, copied, request)
		return found.Cover, err
	}
	huge := s.Copies == 0 && g.M() > hugeNetwork && rule.decidedByBound()
	if huge || !s.Baseline && rule.settledByBound(g.N()) {
		scores{}.rank(communities)
		return Pool{}, nil
	}
	var pool Pool
	var pooled scores
	for rule.wantsMore(len(pool.Copies), pooled) {
		if err := s.add(ctx, &pool, g, search); err != nil {
			return Pool{}, err
		}
		pooled = pooled.with(pool.Copies[len(pool.Copies)-1])
	}
	pooled.rank(communities)
	pool.Scores = len(pooled)
	pool.Undecided = rule.undecided(len(pool.Copies), pooled)
	return pool, nil
}

// plan returns how the method runs on a copy, and the rule for their number.
//
// A shortcut may find less in noise than the full search did, and so flatter it. It
// is taken only once the bound has shown that the network is not noise.
func (s Search) plan(g *graph.Graph, communities []Community) (detect.Request, stopping) {
	request := s.Request
	each := copyTime(g, s.Method.TimePerEdge)
	if anySupported(communities, nil) && each > shortcutTime && s.Method.Shortcut != nil {
		request.Settings = slices.Concat(request.Settings, s.Method.Shortcut(detect.Result{Measures: s.Measures}))
		each = copyTime(g, s.Method.ShortcutTimePerEdge)
	}
	return request, newStopping(communities, s.Copies, g.M(), each)
}
