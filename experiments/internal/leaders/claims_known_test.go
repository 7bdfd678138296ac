package leaders

import (
	"slices"
	"testing"

	"github.com/coterie/coterie/experiments/internal/exhibit/claimtest"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/examples"
	"github.com/coterie/coterie/plots/report"
)

type knownRow = claimtest.Row[knownTables]

// row returns a community with the types that its two values give.
func row(name string, rho, variance float64) classify.Row {
	typeOf := func(ratio float64) classify.Type {
		if ratio > 1 {
			return classify.Leader
		}
		return classify.SelfOrganizing
	}
	return classify.Row{Community: name, Rho: rho, VarReal: variance, VarRand: variance / rho, Type: typeOf(rho), OlderType: typeOf(variance)}
}

// change alters the made-up tables of a network.
type change func(knownTables)

// asThePaperSays returns made-up tables of two seeds on which every claim holds,
// and then applies some changes.
func asThePaperSays(changes ...change) knownTables {
	tables := knownTables{networks: map[string]knownNetwork{}}
	for network, rows := range map[string][]classify.Row{
		"dolphins": {row("1", 2, 6), row("2", 2, 9)},
		"karate":   {row("Mr. Hi", 4, 9), row("Officer", 4, 11)},
		"polblogs": {row("conservative", 50, 900), row("liberal", 50, 900)},
		"polbooks": {row("conservative", 4, 30), row("liberal", 4, 30), row("neutral", 0.8, 0.9)},
		"word":     {row("adjective", 5, 18), row("noun", 0.4, 0.4)},
		"football": {row("Big Ten", 0.5, 0.5), row("Conference USA", 3, 4), row("Independents", 2, 2), row("Western Athletic", 4, 0.5)},
		"school6":  {row("7", 2, 5), row("12", 2, 0.7)},
		"school7":  {row("9b", 2, 0.9), row("12", 2, 0.7)},
	} {
		twoSeeds := func() runs { return runs{slices.Clone(rows), slices.Clone(rows)} }
		tables.networks[network] = knownNetwork{
			simulated: twoSeeds(), halfSimulated: twoSeeds(), withoutIsolated: twoSeeds(), meanDegree: runs{slices.Clone(rows)},
		}
	}
	byDegree("football", row("Conference USA", 0.7, 4), row("Independents", 0.6, 2))(tables)
	for _, apply := range changes {
		apply(tables)
	}
	return tables
}

// replace puts rows in the place of those with their names, in the last run.
func replace(in runs, rows []classify.Row) {
	last := in[len(in)-1]
	for _, r := range rows {
		last[slices.IndexFunc(last, func(old classify.Row) bool { return old.Community == r.Community })] = r
	}
}

func atOneSeed(network string, rows ...classify.Row) change {
	return func(t knownTables) { replace(t.networks[network].simulated, rows) }
}

func byDegree(network string, rows ...classify.Row) change {
	return func(t knownTables) { replace(t.networks[network].meanDegree, rows) }
}

func withoutIsolated(network string, rows ...classify.Row) change {
	return func(t knownTables) { replace(t.networks[network].withoutIsolated, rows) }
}

func rewiredAlike(t knownTables) {
	for name, network := range t.networks {
		network.rewired = network.halfSimulated
		t.networks[name] = network
	}
}

func TestSimulationsAgree(t *testing.T) {
	claimtest.Run(t, simulationsAgree, []knownRow{
		{Name: "same types", Tables: asThePaperSays(atOneSeed("karate", row("Officer", 4.4, 11))), Want: report.Reproduced, Shows: "at most 10%"},
		{Name: "School7 is no case", Tables: asThePaperSays(atOneSeed("school7", row("12", 0.9, 0.7))), Want: report.Reproduced},
		{
			Name: "one type differs", Tables: asThePaperSays(atOneSeed("word", row("noun", 1.1, 0.4))),
			Want: report.Partly, Fails: []string{"word"}, Shows: "33 of 34 comparisons",
		},
		{
			Name: "most networks differ",
			Tables: asThePaperSays(atOneSeed("dolphins", row("1", 0.9, 6)), atOneSeed("football", row("Big Ten", 2, 0.5)),
				atOneSeed("karate", row("Mr. Hi", 0.9, 9)), atOneSeed("school6", row("7", 0.9, 5))),
			Want: report.NotReproduced, Fails: []string{"dolphins", "football", "karate", "school6"},
		},
	})
}

func TestNineLeaders(t *testing.T) {
	claimtest.Run(t, nineLeaders, []knownRow{
		{Name: "all nine", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "9 of 9"},
		{Name: "in the copies too", Tables: asThePaperSays(rewiredAlike), Want: report.Reproduced, Note: "also holds on rewired copies, in 9 of 9"},
		{
			Name: "one fails by ρ", Tables: asThePaperSays(atOneSeed("karate", row("Officer", 0.9, 11))),
			Want: report.Partly, Fails: []string{"karate Officer"},
		},
		{
			Name: "one fails the older rule", Tables: asThePaperSays(atOneSeed("word", row("adjective", 5, 0.9))),
			Want: report.Partly, Fails: []string{"word adjective"},
		},
		{
			Name: "five fail",
			Tables: asThePaperSays(atOneSeed("dolphins", row("1", 0.5, 6), row("2", 0.5, 9)),
				atOneSeed("polblogs", row("conservative", 0.5, 9), row("liberal", 0.5, 9)), atOneSeed("polbooks", row("liberal", 0.5, 9))),
			Want:  report.NotReproduced,
			Fails: []string{"dolphins 1", "dolphins 2", "polblogs conservative", "polblogs liberal", "polbooks liberal"},
		},
	})
}

func TestTwoSelfOrganizing(t *testing.T) {
	neutral := row("neutral", 0.8, 1.3)
	noun := row("noun", 1.2, 0.6)
	claimtest.Run(t, twoSelfOrganizing, []knownRow{
		{Name: "both", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "Word “noun” | 0.4 | 0.4 | yes"},
		{
			Name: "one fails the older rule", Tables: asThePaperSays(atOneSeed("polbooks", neutral), withoutIsolated("polbooks", neutral)),
			Want: report.Partly, Fails: []string{"polbooks neutral"},
		},
		{
			Name: "only without isolated members", Tables: asThePaperSays(atOneSeed("polbooks", neutral), atOneSeed("word", noun)),
			Want: report.NotReproduced, Fails: []string{"polbooks neutral", "word noun"}, Shows: "Without them, 2 of 2",
		},
		{Name: "other labels", Tables: knownTables{networks: map[string]knownNetwork{"word": {simulated: runs{{row("verb", 2, 2)}}}}}, Want: report.NothingToCompare},
	})
}

func TestFootballLeaders(t *testing.T) {
	extra := row("Big Ten", 1.1, 0.5)
	lost := row("Independents", 0.99, 2)
	claimtest.Run(t, footballLeaders, []knownRow{
		{Name: "the three", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "Western Athletic | 4"},
		{Name: "in the copies too", Tables: asThePaperSays(rewiredAlike), Want: report.Reproduced, Note: "rewired copies"},
		{
			Name: "a fourth", Tables: asThePaperSays(atOneSeed("football", extra), withoutIsolated("football", extra)),
			Want: report.NotReproduced, Fails: []string{"the three"}, Shows: "“Big Ten”",
		},
		{
			Name: "another three", Tables: asThePaperSays(atOneSeed("football", extra, lost)),
			Want: report.NotReproduced, Fails: []string{"the three"}, Note: "Without them",
		},
	})
}

func TestOlderRuleMisses(t *testing.T) {
	oneEdge := row("Independents", 1.1, 0.24)
	oneEdge.Size, oneEdge.Edges = 5, 1
	claimtest.Run(t, olderRuleMisses, []knownRow{
		{Name: "as stated", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "It misses “Western Athletic”."},
		{
			Name: "names swapped", Tables: asThePaperSays(atOneSeed("football", row("Independents", 2, 0.2), row("Western Athletic", 4, 6))),
			Want: report.NotReproduced, Fails: []string{"Western Athletic"}, Shows: "“Independents”",
		},
		{
			Name: "the one with a single edge", Tables: knownTables{networks: map[string]knownNetwork{"football": {simulated: runs{{oneEdge}}}}},
			Want: report.NotReproduced, Fails: []string{"Western Athletic"}, Shows: "swapped two names",
		},
	})
}

func TestFootballKeepsOne(t *testing.T) {
	claimtest.Run(t, footballKeepsOne, []knownRow{
		{Name: "one", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "“Western Athletic”"},
		{Name: "two", Tables: asThePaperSays(byDegree("football", row("Big Ten", 2, 9))), Want: report.NotReproduced, Fails: []string{"one"}},
		{
			Name: "none", Tables: asThePaperSays(byDegree("football", row("Western Athletic", 0.9, 6))),
			Want: report.NotReproduced, Fails: []string{"one"}, Shows: "It keeps none.",
		},
	})
}

func TestNullsDiffer(t *testing.T) {
	books, school := byDegree("polbooks", row("neutral", 1.1, 0.9)), byDegree("school6", row("7", 0.9, 5))
	claimtest.Run(t, nullsDiffer, []knownRow{
		{Name: "only in Football", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "Football | “Conference USA” and “Independents”"},
		{Name: "five of seven are enough", Tables: asThePaperSays(books, school), Want: report.Reproduced, Note: "1 of Polbooks and 1 of School6"},
		{Name: "in one of Football", Tables: asThePaperSays(byDegree("football", row("Independents", 2, 2))), Want: report.Partly, Fails: []string{"two in Football"}},
		{
			Name: "School7 is no fifth", Tables: asThePaperSays(books, school, byDegree("karate", row("Officer", 0.9, 11))),
			Want: report.Partly, Fails: []string{"four more networks"}, Note: "1 of Karate",
		},
	})
}

func TestNineHaveLeaderNodes(t *testing.T) {
	karate := func(topOfOfficer int) knownTables {
		rows := []classify.Row{{Community: "Mr. Hi", MeanDegree: 4, LeaderCount: 1}, {Community: "Officer", MeanDegree: 4}}
		return knownTables{networks: map[string]knownNetwork{
			"karate": {simulated: runs{rows}, topDegree: map[string]int{"Mr. Hi": 14, "Officer": topOfOfficer}},
		}}
	}
	claimtest.Run(t, nineHaveLeaderNodes, []knownRow{
		{Name: "our test does not decide", Tables: karate(8), Want: report.Reproduced, Shows: "2 of 2 have one in the paper's sense, and 1 by"},
		{Name: "under twice the mean", Tables: karate(7), Want: report.Partly, Fails: []string{"karate Officer"}},
	})
}

// The variances are those of the degrees 12 (twelve times), 13 and 1, and of a wheel.
func TestDenseExample(t *testing.T) {
	with := func(dense, wheel float64) knownTables {
		return knownTables{examples: []examples.Community{
			2: {Variance: dense, SampleVariance: dense * 14 / 13}, 3: {Variance: wheel, SampleVariance: wheel * 14 / 13},
		}}
	}
	claimtest.Run(t, denseExample, []knownRow{
		{Name: "by N − 1", Tables: with(8.204, 6.633), Want: report.Reproduced, Shows: "8.8 against 7.1", Note: "against the paper's own Eq. 2"},
		{Name: "other values", Tables: with(9.5, 6.633), Want: report.Partly, Fails: []string{"the printed values"}, Note: "made to fit"},
		{Name: "reversed", Tables: with(6.633, 8.204), Want: report.NotReproduced, Fails: []string{"the order", "the printed values"}, Note: "made to fit"},
	})
}

func TestSchoolLeaders(t *testing.T) {
	const note = "model-labelled"
	claimtest.Run(t, schoolLeaders, []knownRow{
		{Name: "as stated", Tables: asThePaperSays(), Want: report.Reproduced, Shows: "School7 (not counted) | 2 | “9b” and “12”", Note: note},
		{Name: "in the copies too", Tables: asThePaperSays(rewiredAlike), Want: report.Reproduced, Note: "rewired copies"},
		{Name: "School7 cannot fail it", Tables: asThePaperSays(atOneSeed("school7", row("12", 0.5, 2))), Want: report.Reproduced, Note: note},
		{
			Name: "one has ρ < 1", Tables: asThePaperSays(atOneSeed("school6", row("7", 0.9, 5))),
			Want: report.Partly, Fails: []string{"all have ρ > 1"}, Shows: "1 of 2 communities", Note: note,
		},
		{
			Name: "the older rule misses two", Tables: asThePaperSays(atOneSeed("school6", row("7", 2, 0.9))),
			Want: report.Partly, Fails: []string{"the older rule misses one"}, Note: note,
		},
		{
			Name: "School7 cannot save it", Tables: asThePaperSays(atOneSeed("school6", row("12", 0.9, 0.7))),
			Want: report.NotReproduced, Fails: []string{"all have ρ > 1", "the older rule misses one"}, Note: note,
		},
	})
}
