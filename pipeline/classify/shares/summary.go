package shares

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/classify"
)

// Estimate is a count with its share and the share's 95% interval.
type Estimate struct {
	Count
	Share, Low, High float64
}

func estimate(c Count) Estimate {
	low, high := c.Interval()
	return Estimate{c, c.Fraction(), low, high}
}

// Contrast sets a share in a network beside the same share in its rewired copies.
type Contrast struct {
	Found, Rewired Estimate
	// Comparison and P are as Compare returns them.
	Comparison Comparison
	P          float64
}

func contrast(found, rewired Count) Contrast {
	comparison, p := Compare(found, rewired)
	return Contrast{estimate(found), estimate(rewired), comparison, p}
}

// Saturated reports whether every one of enough communities in the copies counts, so
// that no share could be more.
func (c Contrast) Saturated() bool {
	return c.Rewired.Whole >= enough && c.Rewired.Part == c.Rewired.Whole
}

// Summary is what one method finds in one network.
type Summary struct {
	// Seeds has a census for each seed, and Rewired pools the copies.
	Seeds   []Census
	Rewired Census
	// AnySize is the first seed's census without a least size.
	AnySize Census
	// HighRho is for ρ > 1. Seeds divide the same network and are no independent
	// samples, so its counts are their means, rounded, and not their sums.
	HighRho Contrast
	// Verdicts is for each of classify.Verdicts, at the first seed. The copies'
	// communities take no support test, so these are from before it.
	Verdicts []Contrast
}

// Summarise takes the communities table of each seed, of which there must be
// one, and the rows of all the rewired copies. It counts the communities of at
// least minSize members.
func Summarise(seeds [][]classify.Row, rewired []classify.Row, minSize int) Summary {
	s := Summary{Rewired: Take(rewired, minSize), AnySize: Take(seeds[0], 0)}
	var sum Count
	for _, rows := range seeds {
		census := Take(rows, minSize)
		s.Seeds = append(s.Seeds, census)
		sum.Part += census.HighRho
		sum.Whole += census.Communities
	}
	perSeed := func(total int) int { return int(math.Round(float64(total) / float64(len(seeds)))) }
	s.HighRho = contrast(Count{perSeed(sum.Part), perSeed(sum.Whole)}, s.Rewired.HighRhoShare())
	first := s.Seeds[0]
	for i := range first.BeforeSupport {
		found := Count{first.BeforeSupport[i], first.Communities}
		s.Verdicts = append(s.Verdicts, contrast(found, Count{s.Rewired.BeforeSupport[i], s.Rewired.Communities}))
	}
	return s
}

// Of returns the contrast for one verdict.
func (s Summary) Of(verdict classify.Verdict) Contrast {
	return s.Verdicts[slices.Index(classify.Verdicts(), verdict)]
}

// LikeNoise reports whether the first seed's communities took the support test,
// and no more passed than do in a random network. Their shares then say nothing
// of the network's communities, even if they differ from the copies'.
func (s Summary) LikeNoise() bool {
	counted := s.Seeds[0]
	if counted.Supported > 0 && s.AnySize.AboveNoise() { // the smaller ones bear those out
		return false
	}
	return counted.Tested > 0 && !counted.AboveNoise()
}

// unlikeSizes is the ratio of two median sizes from which it may decide a comparison.
const unlikeSizes = 1.5

// SizeMayExplain reports whether a share differs from the copies' in the way that the
// communities' sizes do. A larger community more often has a hub or ρ > 1, and a method
// may find much larger or smaller ones in noise.
func (s Summary) SizeMayExplain(c Contrast) bool {
	ratio := s.Seeds[0].Size / s.Rewired.Size
	return c.Comparison == More && ratio >= unlikeSizes || c.Comparison == Fewer && ratio <= 1/unlikeSizes
}
