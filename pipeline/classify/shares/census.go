package shares

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// strictLevel is for saying that a whole network has communities.
const strictLevel = 0.005

// Census describes the communities of one table that have at least some size.
type Census struct {
	Communities int
	// HighRho counts those with ρ > 1.
	HighRho int
	// Tested counts those that took the support test, Supported those that passed,
	// and Certain those that would have at strictLevel.
	Tested, Supported, Certain int
	// Dense counts those whose support score is above 1, tested or not.
	Dense int
	// Verdicts counts each of classify.Verdicts, and BeforeSupport does so as if all had passed.
	Verdicts, BeforeSupport []int
	// Size is the median, and so is Centralization among those that have one.
	Size, Centralization float64
	// RhoOfLarge is the median ρ above the median size, and RhoOfSmall that of the
	// rest. A median of no communities is NaN.
	RhoOfLarge, RhoOfSmall float64
	// Of the pairs of a community with ρ > 1 and one with ρ < 1, HighRhoLarger is the
	// share in which the first is the larger, and LowRhoLarger that in which the
	// second is. Both are NaN without such a pair.
	HighRhoLarger, LowRhoLarger float64
}

// Take returns the census of the rows with at least minSize members.
func Take(rows []classify.Row, minSize int) Census {
	verdicts := classify.Verdicts()
	c := Census{Verdicts: make([]int, len(verdicts)), BeforeSupport: make([]int, len(verdicts))}
	var allSizes, centralizations, sizes, rhos, highSizes, lowSizes []float64
	for _, row := range rows {
		if row.Size < minSize {
			continue
		}
		c.Communities++
		c.Verdicts[slices.Index(verdicts, row.Verdict)]++
		c.BeforeSupport[slices.Index(verdicts, row.VerdictBeforeSupport)]++
		if row.Support > 1 {
			c.Dense++
		}
		if !math.IsNaN(row.SupportQ) {
			c.Tested++
			if nullmodel.Significant(row.SupportQ) {
				c.Supported++
			}
			if row.SupportQ <= strictLevel {
				c.Certain++
			}
		}
		if !math.IsNaN(row.Centralization) {
			centralizations = append(centralizations, row.Centralization)
		}
		size := float64(row.Size)
		allSizes = append(allSizes, size)
		switch row.Type {
		case classify.Undefined:
			continue
		case classify.Leader:
			highSizes = append(highSizes, size)
		case classify.SelfOrganizing:
			lowSizes = append(lowSizes, size)
		}
		sizes = append(sizes, size)
		rhos = append(rhos, row.Rho)
	}
	c.Size = quantile.Median(allSizes)
	c.Centralization = quantile.Median(centralizations)
	c.HighRho = len(highSizes)
	c.HighRhoLarger = exceeding(highSizes, lowSizes)
	c.LowRhoLarger = exceeding(lowSizes, highSizes)
	c.RhoOfSmall, c.RhoOfLarge = mediansBySize(sizes, rhos)
	return c
}

// exceeding returns the share of the pairs (x, y) from xs and ys in which x > y:
// the U of Mann & Whitney (1947), without ties, over the number of pairs.
func exceeding(xs, ys []float64) float64 {
	sorted := slices.Sorted(slices.Values(ys))
	greater := 0.0
	for _, x := range xs {
		below, _ := slices.BinarySearch(sorted, x)
		greater += float64(below)
	}
	return greater / (float64(len(xs)) * float64(len(ys)))
}

// mediansBySize returns the median of the values whose size is at most the
// median size, and that of the others. Equal sizes so stay on one side.
func mediansBySize(sizes, values []float64) (ofSmall, ofLarge float64) {
	middle := quantile.Median(sizes)
	var small, large []float64
	for i, size := range sizes {
		if size <= middle {
			small = append(small, values[i])
		} else {
			large = append(large, values[i])
		}
	}
	return quantile.Median(small), quantile.Median(large)
}

// HighRhoShare returns the part of the communities that has ρ > 1.
func (c Census) HighRhoShare() Count { return Count{c.HighRho, c.Communities} }

// With returns the part of the communities that has a verdict.
func (c Census) With(verdict classify.Verdict) Count {
	return Count{c.Verdicts[slices.Index(classify.Verdicts(), verdict)], c.Communities}
}

// AboveNoise reports whether the supported communities are more than slip through
// the test in a random network, which now and then has one. Either one of them is
// certain, or so many would seldom pass if each did with the chance classify.Level.
//
// A method that cuts noise into a few pieces does so well or badly as a whole, so they
// pass or fail together. Their number counts only if one of them is also Dense.
func (c Census) AboveNoise() bool {
	if c.Supported == 0 {
		return false
	}
	if c.Certain > 0 {
		return true
	}
	if c.Tested < enough && c.Dense == 0 {
		return false
	}
	slipping := distuv.Binomial{N: float64(c.Tested), P: classify.Level}
	return slipping.Survival(float64(c.Supported-1)) <= strictLevel
}
