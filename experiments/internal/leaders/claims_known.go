package leaders

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
)

type knownClaim = exhibit.Claim[knownTables]

var knownInquiry = exhibit.Inquiry[knownTables]{
	Question: "Where does ρ see leaders that the degree variance alone misses?",
	Answer:   rulesCompared,
	Claims: []knownClaim{
		sparseExample, denseExample, simulationsAgree, nineLeaders, nineHaveLeaderNodes, twoSelfOrganizing,
		footballLeaders, olderRuleMisses, schoolLeaders, nullsDiffer, footballKeepsOne,
	},
}

// rulesCompared counts the known communities on which ρ and the older rule differ.
func rulesCompared(t knownTables) string {
	var all []classify.Row
	var disputed []string
	networks := 0
	for _, network := range labelledNetworks {
		if t.networks[network].simulated == nil {
			continue
		}
		networks++
		rows := t.networks[network].simulated[0]
		all = append(all, rows...)
		for _, row := range lists.Where(rows, func(r classify.Row) bool { return isHighRho(r) != isOlderLeader(r) }) {
			disputed = append(disputed, fmt.Sprintf("%s, %s", knownCommunity{network, row.Community}, exhibit.Count(row.Size, "member")))
		}
	}
	if all == nil {
		return ""
	}
	high := lists.Where(all, isHighRho)
	text := fmt.Sprintf("ρ and the older rule, a variance above 1, agree on %s in %s.", exhibit.OutOf(len(all)-len(disputed), len(all), "known community"), exhibit.Count(networks, "network"))
	if disputed != nil {
		text += " They differ on these: " + strings.Join(disputed, "; ") + "."
	}
	return text + fmt.Sprintf(" By ρ, %d of the %d are leader communities, and %d of those have a member who stands clear of the rest by Coterie's stricter test.",
		len(high), len(all), len(lists.Where(high, hasLeader)))
}

func (c knownCommunity) String() string {
	return exhibit.DatasetLabel(c.network) + " " + quoted(c.name)
}

var simulationsAgree = knownClaim{
	Says:      "Simulations of M = 500 and M = 1,000 graphs give almost the same VAR_rand.",
	Criterion: "In each network, every known community has the same type under both, at every seed." + school7IsNoTest,
	Needs:     labelledNetworks,
	Figure:    "variances",
	Test: func(t knownTables) (r exhibit.Result) {
		var agreeing, compared int
		gap := 0.0
		for _, network := range labelledNetworks {
			full := slices.Concat(t.networks[network].simulated...)
			half := slices.Concat(t.networks[network].halfSimulated...)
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
		for _, c := range t.nine() {
			bothRules(&r, c, t.networks[c.network].simulated, classify.Leader)
		}
		r.Measured = fmt.Sprintf("%d of %d have ρ > 1 and VAR_real > 1.", r.Held, r.Tested)
		return r
	}),
}

// nine returns the communities of smallNetworks that the paper calls leader communities.
func (t knownTables) nine() (nine []knownCommunity) {
	for _, network := range smallNetworks {
		for _, name := range t.networks[network].simulated.names(anyRow) {
			if c := (knownCommunity{network, name}); !slices.Contains(paperSelfOrganizing, c) {
				nine = append(nine, c)
			}
		}
	}
	return nine
}

var nineHaveLeaderNodes = knownClaim{
	Says: "Each of those nine communities has at least one leader node with a high degree.",
	Criterion: "The paper has no test for a leader node, but calls the centre of a star of four nodes one. " +
		"Like that centre, the best-linked member has at least twice the community's mean degree.",
	Needs:  smallNetworks,
	Figure: "rho-by-community",
	Test: func(t knownTables) (r exhibit.Result) {
		strict := 0
		r.Headings("Community", "Highest degree", "⟨k⟩", "Holds", "Leaders by Coterie's test")
		for _, c := range t.nine() {
			row, top := t.networks[c.network].simulated.community(c.name)[0], t.networks[c.network].topDegree[c.name]
			held := r.Case(c.network+" "+c.name, float64(top) >= paperLeaderDegree*row.MeanDegree)
			r.Row(c.String(), whole(top), exhibit.Number(row.MeanDegree), exhibit.YesNo(held), whole(row.LeaderCount))
			if hasLeader(row) {
				strict++
			}
		}
		r.Measured = fmt.Sprintf("%d of %d have one in the paper's sense, and %d by Coterie's stricter test.", r.Held, r.Tested, strict)
		return r
	},
}

var twoSelfOrganizing = knownClaim{
	Says: "The other two, “the first community” of Polbooks and “the third” of Word, are self-organizing under both rules.",
	Criterion: "Each has ρ < 1 and VAR_real < 1, at every seed. The names are our inference, as Word has no third community: " +
		"Polbooks “neutral” and Word “noun” have the least variances.",
	Needs:  []string{"polbooks", "word"},
	Figure: "rho-by-community",
	Test: func(t knownTables) (r exhibit.Result) {
		var without exhibit.Result
		r.Headings("Community", "ρ", "VAR_real", "Holds")
		for _, c := range paperSelfOrganizing {
			bothRules(&r, c, t.networks[c.network].simulated, classify.SelfOrganizing)
			bothRules(&without, c, t.networks[c.network].withoutIsolated, classify.SelfOrganizing)
		}
		for _, cells := range without.Evidence.Rows {
			cells[0] += ", without members of degree 0"
			r.Row(cells...)
		}
		r.Measured = fmt.Sprintf("%d of %d have ρ < 1 and VAR_real < 1.", r.Held, r.Tested)
		if without.Verdict() != r.Verdict() {
			r.Reason = fmt.Sprintf("Members with no edge inside their community raise its variance. Without them, %d of %d are self-organizing.", without.Held, without.Tested)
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
	r.Row(c.String(), rhoText(rows), varianceText(rows), exhibit.YesNo(held))
}

var footballLeaders = knownClaim{
	Says:      "Football's leader communities are Conference USA, Independents and Western Athletic.",
	Criterion: "Just those three have ρ > 1, at every seed.",
	Needs:     []string{"football"},
	Figure:    "rho-by-community",
	Test: withRewired(func(t knownTables) (r exhibit.Result) {
		football := t.networks["football"]
		r.Case("the three", football.simulated.alwaysJust(isHighRho, paperFootballLeaders))
		r.Measured = "ρ > 1 in " + quotedList(football.simulated.names(isHighRho)) + "."
		r.Headings("Community", "ρ")
		for _, name := range paperFootballLeaders {
			r.Row(name, rhoText(football.simulated.community(name)))
		}
		without := football.withoutIsolated.names(isHighRho)
		if !slices.Equal(without, football.simulated.names(isHighRho)) {
			r.AddNote("It needs the members with no edge inside their community. Without them, ρ > 1 in just " + quotedList(without) + ".")
		}
		return r
	}),
}

var olderRuleMisses = knownClaim{
	Says:      "The older rule finds Conference USA and Independents, but misses Western Athletic.",
	Criterion: "It is the one Football community with ρ > 1 and VAR_real ≤ 1, at every seed.",
	Needs:     []string{"football"},
	Figure:    "variances",
	Test: func(t knownTables) (r exhibit.Result) {
		football := t.networks["football"].simulated
		r.Case(paperFootballMiss, football.alwaysJust(missedByOlderRule, []string{paperFootballMiss}))
		r.Measured = fmt.Sprintf("It misses %s. %s has VAR_real = %s.",
			quotedList(football.names(missedByOlderRule)), paperFootballMiss, varianceText(football.community(paperFootballMiss)))
		oneEdge := football.names(func(row classify.Row) bool { return row.Size == 5 && row.Edges == 1 })
		if r.Held == 0 && len(oneEdge) == 1 && football.alwaysJust(missedByOlderRule, oneEdge) {
			r.Reason = "The paper almost surely swapped two names. It says that one of the three has five nodes and one edge, " +
				"which is too few for a variance above 1, and that one is " + quotedList(oneEdge) + "."
		}
		return r
	},
}

var footballKeepsOne = knownClaim{
	Says:      "With ⟨k⟩ for VAR_rand, Football keeps one leader community.",
	Criterion: "Just one community has VAR_real > ⟨k⟩.",
	Needs:     []string{"football"},
	Figure:    "known-leaders",
	Test: func(t knownTables) (r exhibit.Result) {
		kept := t.networks["football"].meanDegree.names(isHighRho)
		r.Case("one", len(kept) == paperFootballKept)
		r.Measured = "It keeps " + quotedList(kept) + "."
		return r
	},
}

var nullsDiffer = knownClaim{
	Says: "On five networks that the paper chose, ⟨k⟩ and simulation give the same types, but for two Football communities.",
	Criterion: "The paper names only Football. At every seed the types differ in two of its communities, " +
		"and there are four more networks in which they differ in none." + school7IsNoTest,
	Needs:  labelledNetworks,
	Figure: "real-against-random",
	Test: func(t knownTables) (r exhibit.Result) {
		var agreeing, differing []string
		r.Headings("Network", "The types differ in")
		for _, network := range labelledNetworks {
			own := t.networks[network]
			differs := func(row classify.Row) bool {
				return slices.ContainsFunc(own.meanDegree.community(row.Community), func(other classify.Row) bool { return other.Type != row.Type })
			}
			names := own.simulated.names(differs)
			r.Row(exhibit.DatasetLabel(network), quotedList(names))
			switch {
			case network == "football":
				r.Case("two in Football", own.simulated.alwaysCount(differs, paperFootballDifferences))
				r.Measured = "In Football they differ in " + quotedList(names) + "."
			case names == nil:
				agreeing = append(agreeing, exhibit.DatasetLabel(network))
			default:
				differing = append(differing, fmt.Sprintf("%d of %s", len(names), exhibit.DatasetLabel(network)))
			}
		}
		r.Case("four more networks", len(agreeing) >= paperAgreeingNetworks)
		r.Measured += " They agree throughout " + exhibit.List(agreeing) + "."
		if differing != nil {
			r.AddNote("It is not true of every network: ⟨k⟩ changes the type of further communities, " + exhibit.List(differing) + ".")
		}
		return r
	},
}

var schoolLeaders = knownClaim{
	Says:      "Every School community is a leader community. The older rule misses two in School7 and one in School6.",
	Criterion: "In School6, all have ρ > 1, and one has VAR_real ≤ 1, at every seed." + school7IsNoTest,
	Needs:     []string{"school6"},
	Figure:    "known-leaders",
	Test: withRewired(func(t knownTables) (r exhibit.Result) {
		school := t.networks["school6"].simulated
		r.Case("all have ρ > 1", school.alwaysCount(notHighRho, 0))
		r.Case("the older rule misses one", school.alwaysCount(missedByOlderRule, paperSchool6Misses))
		all := len(school.names(anyRow))
		r.Measured = fmt.Sprintf("In School6, %s have ρ > 1, and the older rule misses %d.",
			exhibit.OutOf(all-len(school.names(notHighRho)), all, "community"), len(school.names(missedByOlderRule)))
		r.Headings("Network", "ρ", "The older rule misses")
		describe := func(label string, from runs) {
			if from != nil {
				r.Row(label, exhibit.Over(slices.Concat(from...), rhoOf).Range(exhibit.Number), quotedList(from.names(missedByOlderRule)))
			}
		}
		describe("School6", school)
		describe("School7 (not counted)", t.networks["school7"].simulated)
		r.AddNote("The authors' groups were not found, so the School groups are model-labelled.")
		return r
	}),
}

// withRewired runs a test again with the rewired copies for seeds, and notes
// whether the claim holds there too.
func withRewired(test func(knownTables) exhibit.Result) func(knownTables) exhibit.Result {
	return func(t knownTables) exhibit.Result {
		copies := knownTables{networks: map[string]knownNetwork{}}
		for network, own := range t.networks {
			copies.networks[network] = knownNetwork{simulated: own.rewired}
		}
		result := test(t)
		result.NoteRewired(test(copies).Checks)
		return result
	}
}

func missedByOlderRule(r classify.Row) bool { return isHighRho(r) && !isOlderLeader(r) }
func hasLeader(r classify.Row) bool         { return r.LeaderCount > 0 }

func rhoText(rows []classify.Row) string { return exhibit.Over(rows, rhoOf).Text(exhibit.Number) }

func varianceText(rows []classify.Row) string {
	return exhibit.Over(rows, func(r classify.Row) float64 { return r.VarReal }).Text(exhibit.Number)
}
