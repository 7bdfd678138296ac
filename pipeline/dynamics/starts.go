package dynamics

import (
	"math"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// Runs are evolved a panel at a time. The first leadRuns come from the probe's reference,
// and the rest fill whole panels.
const (
	leadRuns    = 4
	widestPanel = 2 * sparse.Width
)

// opinion returns the opinion with which a node starts, given its run's seed.
func opinion(runSeed uint64, node int32) float64 {
	return math.Pi * sparse.Uniform(runSeed, int(node))
}

// drawOpinions fills the panel x with θ(0) times a factor, for the runs from first on.
// A run's lane is its number modulo the width.
func drawOpinions[T sparse.Float](x []T, nodes []int32, seed uint64, first int, factor float64) {
	width := sparse.WidthOf[T]()
	seeds := make([]uint64, width)
	for run := first; run < first+width; run++ {
		seeds[run%width] = seeded.Mix(seed, uint64(run))
	}
	for i, u := range nodes {
		row := x[i*width:][:len(seeds)]
		for l, runSeed := range seeds {
			row[l] = T(factor * opinion(runSeed, u))
		}
	}
}

// roundsFor returns the numbers of runs after which stability is tested, on a
// network of m edges. The last is 1,000 up to 50,000 edges, and falls with the square
// of m to the paper's 100. All but 1,000 fill their last panel, so that stopping at one
// gives the same bits as asking for it.
func roundsFor(m int) (rounds []int) {
	const fewest, most, edges = 100, 1000, 50_000
	last := most
	if m > edges {
		last = max(fewest, int(most*math.Pow(edges/float64(m), 2)))
		last -= (last - leadRuns) % widestPanel
	}
	for _, runs := range []int{fewest, 260, 500} {
		if runs < last {
			rounds = append(rounds, runs)
		}
	}
	return append(rounds, last)
}
