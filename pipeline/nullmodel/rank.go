package nullmodel

import (
	"cmp"
	"math"
	"slices"
)

const (
	// likeSize is the factor within which two sizes are alike. It is widened until it takes in
	// leastScores of the pool.
	likeSize    = 1.5
	leastScores = 200
	// A score counts as at least as high from asGood times another. Noise gives nearly equal
	// scores, so a search that did a little better than the pool's would otherwise beat them all.
	asGood = 0.97
	// settledBound is a bound so small that it stands as the p-value, with no rank.
	settledBound = 1e-4
)

// needsRank reports whether a community's p-value depends on the pool.
func (c *Community) needsRank() bool {
	return c.Size >= minTestedSize && c.Support.Score > 0 && c.Support.Bound > settledBound && !c.Support.Whole
}

// Reach returns the size of the largest community that must be ranked in a pool, or 0 if the
// bound settles them all.
func Reach(communities []Community) (size int) {
	for i := range communities {
		if c := &communities[i]; c.needsRank() {
			size = max(size, c.Size)
		}
	}
	return size
}

// Test completes the Support of each community of three or more nodes. Its p-value is the smaller
// of its bound and its rank among the pool's scores of like size, and is adjusted by Benjamini–Hochberg.
func (pool Pool) Test(communities []Community) {
	scoresLike := map[int]scores{}
	p := make([]float64, len(communities))
	for i := range communities {
		c := &communities[i]
		switch {
		case c.Size < minTestedSize:
			p[i] = math.NaN()
		case c.needsRank():
			like, known := scoresLike[c.Size]
			if !known {
				like = pool.scoresLike(c.Size)
				scoresLike[c.Size] = like
			}
			p[i] = min(c.Support.Bound, like.rank(c.Support))
		default:
			p[i] = c.Support.Bound
		}
	}
	for i, q := range QValues(p) {
		if c := &communities[i]; c.Size >= minTestedSize {
			c.Support.Tested, c.Support.P, c.Support.Q = true, p[i], q
		}
	}
}

// scores are those of some pooled communities, and of the ones among them that are Apart, in rising order.
type scores struct{ all, apart []float64 }

// rank returns
//
//	(1 + scores at least as high) / (1 + scores).
//
// A community that no edge leaves needs no search, and sparse noise has many. They outscore what
// a search finds, so the rank of one is no less than the share of those that score as high.
func (s scores) rank(of Support) float64 {
	asHigh := func(scores []float64) float64 {
		lower, _ := slices.BinarySearch(scores, of.Score*asGood)
		return float64(len(scores) - lower)
	}
	rank := (1 + asHigh(s.all)) / float64(1+len(s.all))
	if of.Apart {
		return max(rank, asHigh(s.apart)/float64(1+len(s.apart)))
	}
	return rank
}

// scoresLike returns the scores of like size. It takes the pool's
// communities from that size outwards, the nearer side first.
func (pool Pool) scoresLike(size int) scores {
	factor := func(i int) float64 {
		if i < 0 || i >= len(pool) {
			return math.Inf(1)
		}
		return max(float64(pool[i].Size)/float64(size), float64(size)/float64(pool[i].Size))
	}
	above, _ := slices.BinarySearchFunc(pool, size, func(p Pooled, size int) int { return cmp.Compare(int(p.Size), size) })
	below, widest := above-1, likeSize
	var like scores
	for below >= 0 || above < len(pool) {
		next := above
		if factor(below) < factor(above) {
			next = below
			below--
		} else {
			above++
		}
		if len(like.all) >= leastScores && factor(next) > widest {
			break
		}
		if int(pool[next].From) > size {
			continue
		}
		widest = max(widest, factor(next))
		like.all = append(like.all, pool[next].Score)
		if pool[next].Apart {
			like.apart = append(like.apart, pool[next].Score)
		}
	}
	slices.Sort(like.all)
	slices.Sort(like.apart)
	return like
}
