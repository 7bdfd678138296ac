package classify

import "github.com/coterie/coterie/pipeline/nullmodel"

// Level is the significance level of support, verdicts and leaders.
const Level = nullmodel.Level

// Verdict says whether a community's degrees differ from chance, and how.
type Verdict string

// The verdicts. Significant means a q-value of at most Level.
const (
	HubLed      Verdict = "hub-led"     // significantly uneven, with a leader
	Uneven      Verdict = "uneven"      // significantly uneven, without one
	Uniform     Verdict = "uniform"     // significantly even, or a clique
	Chance      Verdict = "chance"      // like a random graph
	TooSmall    Verdict = "too-small"   // no graph of this N and m could be significant
	Unsupported Verdict = "unsupported" // its method finds as good a community in noise
	Complete    Verdict = "complete"    // the whole network is a clique, so degrees say nothing
)

// Verdicts lists the verdicts in the order in which figures show them.
func Verdicts() []Verdict {
	return []Verdict{HubLed, Uneven, Uniform, Chance, TooSmall, Unsupported, Complete}
}

// verdictAsGiven returns the verdict that a community's degrees earn, however it was found.
func verdictAsGiven(c nullmodel.Community, test nullmodel.Significance, qUpper, qLower float64, leaders int) Verdict {
	even := nullmodel.Significant(qLower) || c.Defined() && c.Clique()
	switch {
	case nullmodel.Significant(qUpper) && leaders > 0:
		return HubLed
	case nullmodel.Significant(qUpper):
		return Uneven
	case even && c.InComplete:
		return Complete
	case even:
		return Uniform
	case !nullmodel.Significant(test.PLeast):
		return TooSmall
	default:
		return Chance
	}
}

// afterSupport returns the verdict that stands after the test of support. In a
// complete network no community can pass it, and the verdict gives that cause.
func (v Verdict) afterSupport(c nullmodel.Community) Verdict {
	switch {
	case !c.Support.Failed():
		return v
	case c.InComplete:
		return Complete
	default:
		return Unsupported
	}
}
