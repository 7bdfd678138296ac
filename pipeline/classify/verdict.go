package classify

import "github.com/coterie/coterie/pipeline/nullmodel"

// Level is the significance level of support, verdicts and leaders.
const Level = nullmodel.Level

// Verdict says whether a community's degrees differ from chance, and how.
type Verdict string

// The verdicts. Significant means a q-value of at most Level.
const (
	HubLed      Verdict = "hub-led"     // a member stands clear of the rest
	Uneven      Verdict = "uneven"      // significantly uneven, but nobody stands clear
	Uniform     Verdict = "uniform"     // significantly even, or a clique
	Chance      Verdict = "chance"      // like a random graph
	TooSmall    Verdict = "too-small"   // no graph of this N and m could be significant
	Unsupported Verdict = "unsupported" // no denser than the communities found in noise
	Complete    Verdict = "complete"    // the whole network is a clique, so degrees say nothing
)

// Verdicts lists the verdicts in the order in which figures show them.
func Verdicts() []Verdict {
	return []Verdict{HubLed, Uneven, Uniform, Chance, TooSmall, Unsupported, Complete}
}

// verdict returns a community's verdict, given the test of its variance with the q-values of both tails.
func verdict(c *nullmodel.Community, test nullmodel.Significance, qUpper, qLower float64) Verdict {
	even := nullmodel.Significant(qLower) || c.Defined() && c.Clique() && c.Variance() == 0
	switch {
	case c.Support.Failed():
		return Unsupported
	case nullmodel.Significant(c.Leaders.Q):
		return HubLed
	case nullmodel.Significant(qUpper):
		return Uneven
	case even && c.InComplete && !c.ByStrength():
		return Complete
	case even:
		return Uniform
	case !nullmodel.Significant(test.PLeast):
		return TooSmall
	default:
		return Chance
	}
}
