package study

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// LikeSize is the factor that one class of sizes spans.
const LikeSize = 1.25

// Community is a community's size, and some measure of it, such as 1 if it is hub-led and otherwise 0.
type Community struct {
	Size  int
	Value float64
}

// Difference is how far a measure's mean in one grouping exceeds that in another, at like sizes.
type Difference struct {
	Estimate
	// Networks counts those with communities of like size, and A and B the communities.
	Networks, A, B int
}

// Compare sets two groupings against each other. a[i] and b[i] are their communities
// in network i. Only the range of sizes that both groupings reach is used, and it is cut
// into classes that each span a factor of LikeSize. Over the classes of every network,
// the difference is that of Mantel and Haenszel (1959, doi:10.1093/jnci/22.4.719):
//
//	Σ w (mean in a − mean in b) / Σ w,   w = n_a n_b / (n_a + n_b).
//
// If a class's communities were dealt to the groupings at random, its term would have
// the variance w s², where s² is the variance of all its values. That gives the test
// within networks, and Pool gives the test between them. So with one network the
// interval and the p-value are NaN, and with none the difference is too.
func Compare(a, b [][]Community) (d Difference) {
	leastA, mostA := sizeRange(a)
	leastB, mostB := sizeRange(b)
	least, most := max(leastA, leastB), min(mostA, mostB)
	var sums, weights []float64
	var variance float64
	for i := range a {
		classesA, classesB := bySize(a[i], least, most), bySize(b[i], least, most)
		var sum, weight float64
		for _, class := range slices.Sorted(maps.Keys(classesA)) {
			inA, inB := classesA[class], classesB[class]
			if inB == nil {
				continue
			}
			w := float64(len(inA)) * float64(len(inB)) / float64(len(inA)+len(inB))
			sum += w * (stat.Mean(inA, nil) - stat.Mean(inB, nil))
			weight += w
			variance += w * stat.Variance(slices.Concat(inA, inB), nil)
			d.A += len(inA)
			d.B += len(inB)
		}
		if weight > 0 {
			sums = append(sums, sum)
			weights = append(weights, weight)
		}
	}
	d.Networks = len(sums)
	between := Pool(sums, weights)
	weight := floats.Sum(weights)
	d.Estimate = between.and(tested(between.Value, variance/(weight*weight), distuv.UnitNormal))
	if d.Low == d.High { // no value varies, which does not make the difference certain
		d.Low, d.High = math.NaN(), math.NaN()
	}
	return d
}

func sizeRange(networks [][]Community) (least, most int) {
	least = math.MaxInt
	for _, communities := range networks {
		for _, c := range communities {
			least, most = min(least, c.Size), max(most, c.Size)
		}
	}
	return least, most
}

// bySize returns the values in each class of sizes from least to most.
func bySize(communities []Community, least, most int) map[int][]float64 {
	classes := map[int][]float64{}
	for _, c := range communities {
		if least <= c.Size && c.Size <= most {
			class := int(math.Log(float64(c.Size)/float64(least)) / math.Log(LikeSize))
			classes[class] = append(classes[class], c.Value)
		}
	}
	return classes
}
