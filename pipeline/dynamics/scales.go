package dynamics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/dynamics/linkage"
)

// StableFrom is the least stability of a scale that is stable.
const StableFrom = 0.8

// defaultShares are the shares of the nodes in the core at the default scales.
var defaultShares = []float64{0.02, 0.1, 0.25, 0.4, 0.6, 0.8, 0.95}

// finestShare is the first point of OverlapCurve.
const finestShare = 1.0 / curvePoints

// Scales says where to cut the forests, finest first. The zero value stands for
// the shares 2, 10, 25, 40, 60, 80 and 95%.
type Scales struct {
	// Shares puts each scale at the least μ whose core holds that share of the nodes.
	Shares []float64
	// Mu gives each scale's μ itself, for each Model.
	Mu [][2]float64
}

// Check reports the first scale that is out of range.
func (s Scales) Check() error {
	if len(s.Shares) > 0 && len(s.Mu) > 0 {
		return errors.New("`shares` and `mu` both set the scales: give one of them")
	}
	for _, share := range s.Shares {
		if !(share > 0 && share <= 1) {
			return fmt.Errorf("a share of the nodes must be above 0 and at most 1, not %g", share)
		}
	}
	for _, pair := range s.Mu {
		for _, mu := range pair {
			if !(mu > 0 && mu <= 2) {
				return fmt.Errorf("`mu` is a value of 1 − s, so it must be above 0 and at most 2, not %g", mu)
			}
		}
	}
	return nil
}

func (s Scales) orDefault() Scales {
	if len(s.Shares)+len(s.Mu) == 0 {
		s.Shares = defaultShares
	}
	return s
}

// finestShare returns the least share at which any table cuts a forest.
func (s Scales) finestShare() float64 {
	return slices.Min(append([]float64{finestShare}, s.Shares...))
}

// finest returns the least μ at which any table cuts a forest of the given model.
func (s Scales) finest(model Model, f *linkage.Forest) float64 {
	mu, _ := f.Threshold(s.finestShare())
	return min(mu, slices.Min(s.thresholds(model, f)))
}

// thresholds returns each scale's μ in a forest of the given model.
func (s Scales) thresholds(model Model, f *linkage.Forest) (mus []float64) {
	for _, share := range s.orDefault().Shares {
		mu, _ := f.Threshold(share)
		mus = append(mus, mu)
	}
	for _, pair := range s.Mu {
		mus = append(mus, pair[model])
	}
	return mus
}

// resolve returns an ErrTooLong if a scale of the forest lies in round-off.
func (s Scales) resolve(r Facts, f *linkage.Forest) error {
	for _, share := range s.orDefault().Shares {
		if _, resolved := f.Threshold(share); !resolved {
			return r.tooLong(fmt.Sprintf("the core of %.3g%% of the nodes forms among differences smaller than round-off", 100*share))
		}
	}
	for _, pair := range s.Mu {
		if pair[r.Model] < f.Floor {
			return r.tooLong(fmt.Sprintf("round-off reaches %.2g, which is more than `mu` = %g", f.Floor, pair[r.Model]))
		}
	}
	return nil
}

// half is one model at one scale, by half of the starts.
type half struct {
	core         []int32
	whiskerNodes int
}

// halves cuts both halves of r at each scale.
func (s Scales) halves(r *Result) [][2]half {
	s = s.orDefault()
	cuts := make([][2]half, len(s.Shares)+len(s.Mu))
	for side := range r.Halves {
		f := &r.Halves[side]
		for k, mu := range s.thresholds(r.Model, f) {
			core := f.Core(mu)
			cuts[k][side] = half{core, f.Grouped(mu) - len(core)}
		}
	}
	return cuts
}

// stability returns the Jaccard index of the cores A and B that the two halves of
// the starts give among n nodes,
//
//	|A ∩ B| / |A ∪ B|
//
// or NaN if neither has a core.
func stability(n int, halves [2]half) float64 {
	a, b := halves[0].core, halves[1].core
	if len(a)+len(b) == 0 {
		return math.NaN()
	}
	shared := linkage.Shared(n, a, b)
	return float64(shared) / float64(len(a)+len(b)-shared)
}

// wantMoreRuns reports whether any scale of r has cores that are not yet stable.
func (s Scales) wantMoreRuns(r *Result) bool {
	return slices.ContainsFunc(s.halves(r), func(h [2]half) bool { return stability(r.Forest.N(), h) < StableFrom })
}
