package dynamics

import (
	"math"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// Runs are evolved a panel at a time, the even ones in the first half of its lanes
// and the odd ones in the second.
//
// The first panel, the probe, measures round-off. It holds its runs twice, the
// second time multiplied by echoScale. The flow is linear, so the two copies should
// stay in proportion, but they are rounded differently at every step.
const (
	probeRuns = sparse.Width / 2
	echoScale = 0.7
	// echoLane is how many lanes after a run of the probe its echo lies.
	echoLane = probeRuns / 2
	// batchRuns is the number of runs that a workspace evolves at once.
	batchRuns = 2 * sparse.Width
)

// opinionSize is the root mean square of a starting opinion.
var opinionSize = math.Pi / math.Sqrt(3)

// lane returns the lane of a panel's k-th run.
func lane(k int) int { return k%2*sparse.Width/2 + k/2 }

// opinion returns the opinion with which a node starts, given its run's seed.
func opinion(runSeed uint64, node int32) float64 {
	return math.Pi * sparse.Uniform(runSeed, int(node))
}

// drawOpinions fills x with θ(0) for the runs from first up to end, and spare lanes with 0.
func drawOpinions(x sparse.Panel, nodes []int32, seed uint64, first, end int) {
	var seeds [sparse.Width]uint64
	var used sparse.Lanes
	for k := range end - first {
		seeds[lane(k)] = seeded.Mix(seed, uint64(first+k))
		used[lane(k)] = 1
	}
	for i, u := range nodes {
		row := &x[i]
		for l := range row {
			row[l] = used[l] * opinion(seeds[l], u)
		}
	}
}

// drawProbe fills x with the first runs and their echoes.
func drawProbe(x sparse.Panel, nodes []int32, seed uint64) {
	drawOpinions(x, nodes, seed, 0, probeRuns)
	for i := range x {
		for k := range probeRuns {
			x[i][lane(k)+echoLane] = echoScale * x[i][lane(k)]
		}
	}
}

// roundsFor returns the numbers of runs after which stability is tested, on a
// network of m edges. The last is 1,000 up to 50,000 edges, and falls with the square
// of m to the paper's 100. All but 1,000 fill their last batch, so that stopping at one
// gives the same bits as asking for it.
func roundsFor(m int) (rounds []int) {
	const fewest, most, edges = 100, 1000, 50_000
	last := most
	if m > edges {
		last = max(fewest, int(most*math.Pow(edges/float64(m), 2)))
		last -= (last - probeRuns) % batchRuns
	}
	for _, runs := range []int{fewest, 260, 500} {
		if runs < last {
			rounds = append(rounds, runs)
		}
	}
	return append(rounds, last)
}
