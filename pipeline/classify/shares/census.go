package shares

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// strictLevel is for saying that a whole network has communities.
const strictLevel = 0.005

// enough is the least number of communities that pass or fail the test of support independently.
const enough = 10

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
	// Verdicts counts each of classify.Verdicts.
	Verdicts []int
}

// Take returns the census of the rows with at least minSize members.
func Take(rows []classify.Row, minSize int) Census {
	verdicts := classify.Verdicts()
	c := Census{Verdicts: make([]int, len(verdicts))}
	for _, row := range rows {
		if row.Size < minSize {
			continue
		}
		c.Communities++
		c.Verdicts[slices.Index(verdicts, row.Verdict)]++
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
		if row.Type == classify.Leader {
			c.HighRho++
		}
	}
	return c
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
