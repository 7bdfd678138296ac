package leaders

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify"
)

type knownClaim = exhibit.Claim[knownTables]

// knownClaims are in the paper's order. It computes no ρ for its Fig. 1B, so that
// figure makes no claim to test.
var knownClaims = []knownClaim{
	simulationsAgree, nineLeaders, twoSelfOrganizing, footballLeaders, olderRuleMisses, footballKeepsOne, nullsDiffer, schoolLeaders,
}

var simulationsAgree = knownClaim{
	Says:      "Simulations of M = 500 and M = 1,000 graphs agree.",
	Criterion: "In each network, every known community has the same type under both, at every seed." + school7IsNoTest,
	Needs:     labelledNetworks,
	Figure:    "variances",
	Test: func(t knownTables) (r exhibit.Result) {
		var agreeing, compared int
		gap := 0.0
		for _, network := range labelledNetworks {
			full := slices.Concat(t[network].simulated...)
			half := slices.Concat(t[network].halfSimulated...)
			same := 0
			for i, row := range full {
				if row.Type == half[i].Type {
					same++
				}
				if row.VarRand > 0 {
					gap = max(gap, math.Abs(half[i].VarRand/row.VarRand-1))
				}
			}
			r.Case(network, same == len(full))
			agreeing += same
			compared += len(full)
		}
		r.Measured = fmt.Sprintf("The types agree in %s. VAR_rand differs by at most %s.",
			exhibit.OutOf(agreeing, compared, "comparison"), exhibit.Percent(gap))
		return r
	},
}

var nineLeaders = knownClaim{
	Says:      "Nine communities of Dolphins, Karate, Polblogs, Polbooks and Word are leader communities under both rules.",
	Criterion: "All but Polbooks neutral and Word nouns have ρ > 1 and VAR_real > 1, at every seed.",
	Needs:     smallNetworks,
	Figure:    "rho-by-community",
	Test: withRewired(func(t knownTables) (r exhibit.Result) {
		r.Headings("Community", "ρ", "VAR_real", "Holds")
		for _, network := range smallNetworks {
			for _, name := range t[network].simulated.names(anyRow) {
				c := knownCommunity{network, name}
				if !slices.Contains(paperSelfOrganizing, c) {
					bothRules(&r, c, t[network].simulated, classify.Leader)
				}
			}
		}
		r.Measured = fmt.Sprintf("%d of %d have ρ > 1 and VAR_real > 1.", r.Held, r.Tested)
		return r
	}),
}

var twoSelfOrganizing = knownClaim{
	Says:      "The other two, Polbooks neutral and Word nouns, are self-organizing under both rules.",
	Criterion: "Each has ρ < 1 and VAR_real < 1, at every seed.",
	Needs:     []string{"polbooks", "word"},
	Figure:    "rho-by-community",
	Test: func(t knownTables) (r exhibit.Result) {
		var without exhibit.Result
		r.Headings("Community", "ρ", "VAR_real", "Holds")
		for _, c := range paperSelfOrganizing {
			bothRules(&r, c, t[c.network].simulated, classify.SelfOrganizing)
			bothRules(&without, c, t[c.network].withoutIsolated, classify.SelfOrganizing)
		}
		for _, cells := range without.Evidence.Rows {
			cells[0] += ", without members of degree 0"
			r.Row(cells...)
		}
		r.Measured = fmt.Sprintf("%d of %d have ρ < 1 and VAR_real < 1.", r.Held, r.Tested)
		if without.Verdict() != r.Verdict() {
			r.AddNote(fmt.Sprintf("Without members of degree 0, the verdict would be “%s”.", without.Verdict()))
		}
		return r
	},
}

// bothRules tests that ρ and the older rule give a community one type in every
// run, and adds its row of evidence. A community that is not there is no case.
func bothRules(r *exhibit.Result, c knownCommunity, from runs, want classify.Type) {
	rows := from.community(c.name)
	if len(rows) == 0 {
		return
	}
	held := !slices.ContainsFunc(rows, func(row classify.Row) bool { return row.Type != want || row.OlderType != want })
	r.Case(c.network+" "+c.name, held)
	r.Row(exhibit.DatasetLabel(c.network)+" "+quoted(c.name), rhoText(rows), varianceText(rows), exhibit.YesNo(held))
}

var footballLeaders = knownClaim{
	Says:      "Football's leader communities are Conference USA, Independents and Western Athletic.",
	Criterion: "Just those three have ρ > 1, at every seed.",
	Needs:     []string{"football"},
	Figure:    "rho-by-community",
	Test: withRewired(func(t knownTables) (r exhibit.Result) {
		football := t["football"]
		r.Case("the three", football.simulated.alwaysJust(isHighRho, paperFootballLeaders))
		r.Measured = "ρ > 1 in " + quotedList(football.simulated.names(isHighRho)) + "."
		r.Headings("Community", "ρ")
		for _, name := range paperFootballLeaders {
			r.Row(name, rhoText(football.simulated.community(name)))
		}
		without := football.withoutIsolated.names(isHighRho)
		if !slices.Equal(without, football.simulated.names(isHighRho)) {
			r.AddNote("Without members of degree 0, ρ > 1 in " + quotedList(without) + ".")
		}
		return r
	}),
}

var olderRuleMisses = knownClaim{
	Says:      "The older rule misses Western Athletic.",
	Criterion: "It is the one Football community with ρ > 1 and VAR_real ≤ 1, at every seed.",
	Needs:     []string{"football"},
	Figure:    "variances",
	Test: func(t knownTables) (r exhibit.Result) {
		football := t["football"].simulated
		r.Case(paperFootballMiss, football.alwaysJust(missedByOlderRule, []string{paperFootballMiss}))
		r.Measured = fmt.Sprintf("It misses %s. %s has VAR_real = %s.",
			quotedList(football.names(missedByOlderRule)), paperFootballMiss, varianceText(football.community(paperFootballMiss)))
		return r
	},
}

var footballKeepsOne = knownClaim{
	Says:      "With ⟨k⟩ for VAR_rand, Football keeps one leader community.",
	Criterion: "Just one community has VAR_real > ⟨k⟩.",
	Needs:     []string{"football"},
	Figure:    "known-leaders",
	Test: func(t knownTables) (r exhibit.Result) {
		kept := t["football"].meanDegree.names(isHighRho)
		r.Case("one", len(kept) == paperFootballKept)
		r.Measured = "It keeps " + quotedList(kept) + "."
		return r
	},
}

var nullsDiffer = knownClaim{
	Says: "On five networks, ⟨k⟩ and simulation differ in just two Football communities.",
	Criterion: "The five are unnamed, so each network is a case: at every seed the types differ in two communities of Football, " +
		"and in none elsewhere." + school7IsNoTest,
	Needs:  labelledNetworks,
	Figure: "real-against-random",
	Test: func(t knownTables) (r exhibit.Result) {
		r.Headings("Network", "The types differ in", "Holds")
		for _, network := range labelledNetworks {
			differs := func(row classify.Row) bool {
				return slices.ContainsFunc(t[network].meanDegree.community(row.Community), func(other classify.Row) bool { return other.Type != row.Type })
			}
			held := r.Case(network, t[network].simulated.alwaysCount(differs, paperNullDifferences[network]))
			r.Row(exhibit.DatasetLabel(network), quotedList(t[network].simulated.names(differs)), exhibit.YesNo(held))
		}
		r.Measured = "That is true of " + exhibit.OutOf(r.Held, r.Tested, "network") + "."
		return r
	},
}

var schoolLeaders = knownClaim{
	Says:      "Every School community is a leader community. The older rule misses two in School7 and one in School6.",
	Criterion: "In School6, all have ρ > 1, and one has VAR_real ≤ 1, at every seed." + school7IsNoTest,
	Needs:     []string{"school6"},
	Figure:    "known-leaders",
	Test: withRewired(func(t knownTables) (r exhibit.Result) {
		school := t["school6"].simulated
		isLow := func(row classify.Row) bool { return !isHighRho(row) }
		r.Case("all have ρ > 1", school.alwaysCount(isLow, 0))
		r.Case("the older rule misses one", school.alwaysCount(missedByOlderRule, paperSchool6Misses))
		all := len(school.names(anyRow))
		r.Measured = fmt.Sprintf("In School6, %s have ρ > 1, and the older rule misses %d.",
			exhibit.OutOf(all-len(school.names(isLow)), all, "community"), len(school.names(missedByOlderRule)))
		r.Headings("Network", "ρ", "The older rule misses")
		describe := func(label string, from runs) {
			if from != nil {
				r.Row(label, exhibit.Over(slices.Concat(from...), rhoOf).Range(exhibit.Number), quotedList(from.names(missedByOlderRule)))
			}
		}
		describe("School6", school)
		describe("School7 (not counted)", t["school7"].simulated)
		r.AddNote("The School groups are model-labelled.")
		return r
	}),
}

// withRewired runs a test again with the rewired copies for seeds, and notes
// whether the claim holds there too.
func withRewired(test func(knownTables) exhibit.Result) func(knownTables) exhibit.Result {
	return func(t knownTables) exhibit.Result {
		copies := knownTables{}
		for network, own := range t {
			copies[network] = knownNetwork{simulated: own.rewired}
		}
		result := test(t)
		result.NoteRewired(test(copies).Checks)
		return result
	}
}

func missedByOlderRule(r classify.Row) bool { return isHighRho(r) && !isOlderLeader(r) }
func anyRow(classify.Row) bool              { return true }
func rhoOf(r classify.Row) float64          { return r.Rho }

func rhoText(rows []classify.Row) string { return exhibit.Over(rows, rhoOf).Text(exhibit.Number) }

func varianceText(rows []classify.Row) string {
	return exhibit.Over(rows, func(r classify.Row) float64 { return r.VarReal }).Text(exhibit.Number)
}
