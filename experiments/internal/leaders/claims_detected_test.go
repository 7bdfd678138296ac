package leaders

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/experiments/internal/exhibit/claimtest"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
	"github.com/coterie/coterie/plots/report"
)

type detectedRow = claimtest.Row[detectedTables]

// ofSize returns a community with the type that its ρ gives.
func ofSize(size int, rho float64) classify.Row {
	r := row("", rho, 2*rho)
	r.Size = size
	return r
}

// percents gives methods their numbers of communities with ρ > 1, out of 100.
type percents map[string]int

// finding returns the nine methods at one seed, each with the usual share unless it has
// its own. Multilevel Infomap runs only if it has. Each also finds 20 communities that are too small.
func finding(usual int, own percents) (methods []methodFindings) {
	for _, name := range append(slices.Clone(paperMethods), multilevelInfomap) {
		percent, listed := own[name]
		if !listed && name == multilevelInfomap {
			continue
		} else if !listed {
			percent = usual
		}
		repeat := func(n, size int, rho float64) []classify.Row {
			return slices.Repeat([]classify.Row{ofSize(size, rho)}, n)
		}
		rows := slices.Concat(repeat(percent, 20, 2), repeat(100-percent, 10, 0.5), repeat(20, 9, 0.5))
		methods = append(methods, methodFindings{name, name, runs{rows}})
	}
	return methods
}

// underBothNulls returns tables in which the null model makes no difference.
func underBothNulls(f findings) detectedTables { return detectedTables{meanDegree: f, exact: f} }

func (t detectedTables) alsoInCopies() detectedTables {
	t.rewired = t.meanDegree
	return t
}

func airports(usual int, own percents) detectedTables {
	return underBothNulls(findings{"usair97": finding(usual, own)})
}

func TestAirportsButFour(t *testing.T) {
	claimtest.Run(t, airportsButFour("usair97"), []detectedRow{
		{Name: "four", Tables: airports(100, percents{"svi": 97, "rb": 99, multilevelInfomap: 0}), Want: report.Reproduced, Shows: "all but 4 of 900"},
		{Name: "five", Tables: airports(100, percents{"svi": 95}), Want: report.NotReproduced, Fails: []string{"all but four"}, Shows: "10 members, it is 0."},
		{Name: "no communities", Want: report.NothingToCompare},
	})
}

func TestAirportMethods(t *testing.T) {
	asStated := airports(100, percents{"svi": 51, "oslom": 51, "copra": 99})
	claimtest.Run(t, airportMethods("usair97"), []detectedRow{
		{Name: "six and three", Tables: asStated, Want: report.Reproduced, Shows: "all have ρ > 1 for 6 of 9 methods"},
		{Name: "in the copies too", Tables: asStated.alsoInCopies(), Want: report.Reproduced, Note: "rewired copies"},
		{
			Name:   "only five, as multilevel Infomap is no tenth",
			Tables: airports(100, percents{"svi": 99, "oslom": 99, "copra": 99, "rb": 99, multilevelInfomap: 100}),
			Want:   report.Partly, Fails: []string{"all for six"},
		},
		{
			Name: "half is no majority", Tables: airports(100, percents{"svi": 50}),
			Want: report.Partly, Fails: []string{"a majority for the others"}, Shows: "svi the share is 50% of 100",
		},
		{
			Name: "only under the exact null", Tables: detectedTables{meanDegree: airports(40, nil).exact, exact: asStated.exact},
			Want: report.NotReproduced, Fails: []string{"all for six", "a majority for the others"}, Note: "the verdict would be “reproduced”",
		},
		{Name: "no communities", Want: report.NothingToCompare},
	})
}

func social(hepth, pgp []methodFindings) detectedTables {
	return underBothNulls(findings{"ca-hepth": hepth, "pgp": pgp})
}

func TestSocialShares(t *testing.T) {
	asStated := finding(70, percents{"uvcluster": 30, "rb": 60, "cpm": 80})
	claimtest.Run(t, moreLeaders, []detectedRow{
		{Name: "all", Tables: social(finding(51, nil), finding(99, nil)), Want: report.Reproduced, Shows: "18 of 18"},
		{Name: "a tie", Tables: social(finding(51, nil), finding(99, percents{"svi": 50})), Want: report.Partly, Fails: []string{"pgp svi"}},
	})
	claimtest.Run(t, socialShares, []detectedRow{
		{Name: "as stated", Tables: social(asStated, asStated), Want: report.Reproduced, Shows: "as the paper describes | 60% to 80% | 70% | 70% | 30%"},
		{Name: "UVCluster is no exception", Tables: social(asStated, finding(70, nil)), Want: report.Partly, Fails: []string{"pgp uvcluster"}},
		{
			Name: "just outside", Tables: social(finding(70, percents{"uvcluster": 30, "rb": 59, "cpm": 81}), asStated),
			Want: report.Partly, Fails: []string{"ca-hepth rb", "ca-hepth cpm"}, Shows: "counts as the paper describes",
		},
		{
			Name: "84 of 120 with the small ones", Tables: social(finding(84, nil), finding(84, nil)), Want: report.NotReproduced,
			Fails: []string{
				"ca-hepth bgll", "ca-hepth rb", "ca-hepth cpm", "ca-hepth scluster", "ca-hepth oslom", "ca-hepth svi", "ca-hepth infomap", "ca-hepth copra",
				"pgp bgll", "pgp rb", "pgp cpm", "pgp scluster", "pgp oslom", "pgp svi", "pgp infomap", "pgp copra",
			},
			Shows: "counts all from 3 members. It gives 70%",
		},
		{Name: "no communities", Want: report.NothingToCompare},
	})
}

func TestPowerShares(t *testing.T) {
	power := func(usual int, own percents) detectedTables {
		return underBothNulls(findings{"power": finding(usual, own)})
	}
	claimtest.Run(t, moreSelfOrganizing, []detectedRow{
		{Name: "Infomap is no case", Tables: power(49, percents{twoLevelInfomap: 90, multilevelInfomap: 90}), Want: report.Reproduced, Shows: "8 of 8"},
		{Name: "a tie", Tables: power(49, percents{"rb": 50}), Want: report.Partly, Fails: []string{"power rb"}},
	})
	claimtest.Run(t, powerShares, []detectedRow{
		{
			Name: "multilevel Infomap decides", Tables: power(19, percents{"bgll": 50, "oslom": 50, "copra": 50, multilevelInfomap: 51}),
			Want: report.Reproduced, Note: "default, has 19% of 100",
		},
		{
			Name: "half is not most", Tables: power(10, percents{multilevelInfomap: 50, twoLevelInfomap: 70}),
			Want: report.Partly, Fails: []string{"power multilevel infomap"}, Shows: "has 50%, where the paper has most",
		},
		{
			Name: "over half", Tables: power(10, percents{"bgll": 51, "oslom": 51, "copra": 51, twoLevelInfomap: 70}),
			Want: report.Partly, Fails: []string{"power bgll", "power oslom", "power copra"},
		},
		{
			Name: "20% is not under 20%", Tables: power(20, percents{twoLevelInfomap: 70}),
			Want: report.NotReproduced, Fails: []string{"power rb", "power cpm", "power scluster", "power uvcluster", "power svi"},
		},
	})
}

// foundIn gives each network in turn one table of communities, by Infomap.
func foundIn(networks []string, tables ...[]classify.Row) detectedTables {
	f := findings{}
	for i, rows := range tables {
		f[networks[i]] = []methodFindings{
			{twoLevelInfomap, "Infomap", runs{rows}},
			{"leiden", "Leiden", runs{{ofSize(10, 2), ofSize(20, 0.5)}}}, // not the paper's, so no case
		}
	}
	return underBothNulls(f)
}

// twoSizes returns a smaller and a larger community.
func twoSizes(small, large float64) []classify.Row {
	return []classify.Row{ofSize(20, large), ofSize(10, small)}
}

func TestInfomapRhoIsLow(t *testing.T) {
	claimtest.Run(t, infomapRhoIsLow, []detectedRow{
		{Name: "lowest", Tables: foundIn(largeNetworks, twoSizes(2, 4), twoSizes(2, 2), twoSizes(5, 5), twoSizes(0.1, 1.5)), Want: report.Reproduced, Shows: "is 1.5, against 3 in"},
		{Name: "above one", Tables: foundIn(largeNetworks, twoSizes(2, 4), twoSizes(2, 2), twoSizes(5, 5), twoSizes(2.5, 2.5)), Want: report.Partly, Fails: []string{"ca-hepth"}},
	})
}

func TestRhoGrows(t *testing.T) {
	grows := foundIn(socialNetworks, twoSizes(1, 2), twoSizes(3, 4))
	claimtest.Run(t, rhoGrows, []detectedRow{
		{Name: "grows", Tables: grows, Want: report.Reproduced, Shows: "Infomap | 2 against 1 | 4 against 3"},
		{Name: "in the copies too", Tables: grows.alsoInCopies(), Want: report.Reproduced, Note: "rewired copies, in 2 of 2"},
		{Name: "a tie", Tables: foundIn(socialNetworks, twoSizes(1, 2), twoSizes(3, 3)), Want: report.Partly, Fails: []string{"pgp infomap"}},
		{Name: "all of one size", Tables: foundIn(socialNetworks, []classify.Row{ofSize(10, 1), ofSize(10, 2)}, nil), Want: report.NothingToCompare},
	})
	for _, c := range []struct {
		noise runs
		said  bool
	}{{runs{twoSizes(1, 2), twoSizes(1, 3)}, true}, {runs{twoSizes(1, 2), twoSizes(3, 1)}, false}, {nil, false}} {
		grows.noise = c.noise
		if text := grows.growth(); strings.Contains(text, "rewired") != c.said {
			t.Errorf("with %v in rewired copies, the answer is %q", c.noise, text)
		}
	}
}

func TestLeadersAreLarger(t *testing.T) {
	oneType, larger, smaller := twoSizes(2, 3), twoSizes(0.5, 2), twoSizes(2, 0.5)
	// Of its four pairs, the community with ρ > 1 is the larger in two and the smaller in one.
	mixed := []classify.Row{ofSize(10, 2), ofSize(30, 2), ofSize(10, 0.5), ofSize(20, 0.5)}
	claimtest.Run(t, leadersAreLarger, []detectedRow{
		{Name: "wherever both types occur", Tables: foundIn(largeNetworks, oneType, mixed, larger, larger), Want: report.Reproduced, Shows: "Infomap | – | 50% against 25%"},
		{Name: "a tie", Tables: foundIn(largeNetworks, oneType, larger, larger, slices.Concat(larger, smaller)), Want: report.Partly, Fails: []string{"power infomap"}},
		{Name: "smaller", Tables: foundIn(largeNetworks, smaller, smaller, oneType, larger), Want: report.NotReproduced, Fails: []string{"usair97 infomap", "ca-hepth infomap"}},
		{Name: "all leader communities", Tables: foundIn(largeNetworks, oneType, oneType, oneType, oneType), Want: report.NothingToCompare},
	})
}

func TestSimilarAgree(t *testing.T) {
	agreeing := func(chance float64, same ...float64) detectedTables {
		similar := map[string][]pairs.Likeness{}
		for i, share := range same {
			similar[largeNetworks[i]] = []pairs.Likeness{{Similar: 200, Share: share, Chance: chance}}
		}
		return detectedTables{similar: similar}
	}
	claimtest.Run(t, similarAgree, []detectedRow{
		{Name: "often, if under 90%", Tables: agreeing(0.5, 0.88, 0.85, 0.87, 0.51), Want: report.Reproduced, Shows: "PGP | 200 | 87% | 50%"},
		{Name: "as chance would", Tables: agreeing(0.8, 0.88, 0.85, 0.87, 0.81), Want: report.Reproduced, Note: "80% would agree"},
		{Name: "half in one network", Tables: agreeing(0.5, 0.9, 0.9, 0.9, 0.5), Want: report.Partly, Fails: []string{"power"}},
		{Name: "seldom", Tables: agreeing(0.5, 0.3, 0.4, 0.2, 0.9), Want: report.NotReproduced, Fails: []string{"usair97", "ca-hepth", "pgp"}},
		{Name: "no similar pairs", Tables: agreeing(math.NaN(), math.NaN()), Want: report.NothingToCompare},
	})
}
