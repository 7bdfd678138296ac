package classify

import (
	"cmp"
	"math"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Type is the paper's class of a community.
type Type string

// The types.
const (
	Leader         Type = "leader"          // ρ > 1
	SelfOrganizing Type = "self-organizing" // ρ < 1
	Neither        Type = "neither"         // ρ = 1
	Undefined      Type = "undefined"       // under three members, or no edge
)

// Rho returns
//
//	ρ = VAR_real / VAR_rand
//
// and the type, which is decided in exact integers. A clique's 0/0 counts as 0,
// and an undefined community's ρ is NaN. For nullmodel.Simulation it uses the
// limit over many samples, which is nullmodel.Exact. A shape or a model that is not
// Valid is undefined too.
func Rho(s nullmodel.Shape, model nullmodel.Model) (float64, Type) {
	return ratio(s, model.Variance(s), model.Compare(s))
}

// baselineRho is Rho, but under nullmodel.Simulation it uses the sampled VAR_rand.
func baselineRho(b nullmodel.Baseline) (float64, Type) {
	if b.Model != nullmodel.Simulation || b.ByStrength() {
		return Rho(b.Shape, b.Model)
	}
	return ratio(b.Shape, b.VarRand, cmp.Compare(b.Variance(), b.VarRand))
}

// ratio returns ρ and the type, given the sign of VAR_real − VAR_rand.
func ratio(s nullmodel.Shape, varRand float64, sign int) (float64, Type) {
	switch varReal := s.Variance(); {
	case !s.Defined() || !s.Valid() || math.IsNaN(varRand):
		return math.NaN(), Undefined
	case varReal == 0:
		return 0, SelfOrganizing
	case varRand == 0: // a simulation of so few graphs that all were regular
		return math.NaN(), Undefined
	case sign > 0:
		return varReal / varRand, Leader
	case sign < 0:
		return varReal / varRand, SelfOrganizing
	default:
		return 1, Neither
	}
}

// olderRule returns the type by the rule that ρ replaced: a leader community is
// one with VAR_real > 1.
func olderRule(s nullmodel.Shape) Type {
	_, t := ratio(s, 1, s.CompareVariance(1))
	return t
}
