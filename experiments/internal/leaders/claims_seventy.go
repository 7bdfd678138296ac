package leaders

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
)

var socialShares = detectedClaim{
	Says: "In Ca-HepTh and PGP about 70% are leader communities, for every method but UVCluster.",
	Criterion: "The paper gives no margin, so the band of 60 to 80% is ours. " +
		"In each network, UVCluster's share lies outside it, and each other method's inside.",
	Needs:  socialNetworks,
	Figure: "leader-shares",
	Test: func(t detectedTables) exhibit.Result {
		r := decide(func(f findings) exhibit.Result {
			return eachMethod(f, socialNetworks, twoLevelInfomap, func(m methodFindings) bool { return about70(m.share()) != (m.name == socialException) })
		})(t)
		if r.Tested == 0 {
			return r
		}
		var outcomes []readingShares
		for _, reading := range readings {
			outcomes = append(outcomes, reading.apply(t))
		}
		stated := outcomes[0]
		r.Measured = fmt.Sprintf("The share is %s for the other methods, and %s for UVCluster. Of the %d shares, %d are as stated.",
			stated.others.Range(exhibit.Percent), stated.exception.Range(exhibit.Percent), r.Tested, r.Held)
		r.Evidence.Rows = nil
		r.Headings("Reading", "Each other method", "Pooled: Ca-HepTh", "Pooled: PGP", "UVCluster")
		for _, o := range outcomes {
			r.Row(o.name, o.others.Range(exhibit.Percent), exhibit.Percent(o.pooled[0]), exhibit.Percent(o.pooled[1]), o.exception.Range(exhibit.Percent))
		}
		if r.Held < r.Tested {
			o := slices.MinFunc(outcomes, func(a, b readingShares) int { return cmp.Compare(a.distance(), b.distance()) })
			r.Reason = fmt.Sprintf("Of the readings tried, the closest pools the other methods' communities, and counts %s. "+
				"It gives %s in Ca-HepTh and %s in PGP, where UVCluster has %s.",
				o.name, exhibit.Percent(o.pooled[0]), exhibit.Percent(o.pooled[1]), o.exception.Range(exhibit.Percent))
		}
		return r
	},
}

// reading is one way in which the paper may have counted its "about 70%".
type reading struct {
	name    string
	exact   bool
	minSize int
	leads   func(classify.Row) bool
}

// readings start with what the paper's text says.
var readings = []reading{
	{"as the paper describes", false, classify.MinSize, isHighRho},
	{"only those above 10 members", false, classify.MinSize + 1, isHighRho},
	{"with variances divided by N − 1, as in Fig. 1", false, classify.MinSize, func(r classify.Row) bool {
		return r.VarReal*float64(r.Size)/float64(r.Size-1) > r.VarRand
	}},
	{"under the exact null", true, classify.MinSize, isHighRho},
	{"all from 3 members", false, 3, isHighRho},
	{"all from 3 members, under the exact null", true, 3, isHighRho},
}

// readingShares are the shares of leader communities under one reading.
type readingShares struct {
	name string
	// exception is over UVCluster's shares in the two networks, and others over the other methods'.
	others, exception exhibit.Spread
	// pooled has, for each network, the share among all those other methods' communities.
	pooled []float64
}

func (r reading) apply(t detectedTables) (s readingShares) {
	s.name = r.name
	f := t.meanDegree
	if r.exact {
		f = t.exact
	}
	share := func(m methodFindings) float64 { return m.all.atLeast(r.minSize).share(r.leads).Mean }
	var others, exception []methodFindings
	for _, network := range socialNetworks {
		rest := lists.Where(f.methods(network, twoLevelInfomap), func(m methodFindings) bool { return m.name != socialException })
		s.pooled = append(s.pooled, share(methodFindings{all: pooled(rest)}))
		others = append(others, rest...)
		exception = append(exception, f.named(network, socialException))
	}
	s.others = exhibit.Over(others, share)
	s.exception = exhibit.Over(exception, share)
	return s
}

// distance says how far the pooled shares lie from the paper's.
func (s readingShares) distance() float64 {
	return math.Abs(s.pooled[0]-paperSocialShare) + math.Abs(s.pooled[1]-paperSocialShare)
}
