package leaders

import (
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/experiments/internal/exhibit/claimtest"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
	"github.com/coterie/coterie/plots/report"
)

type detectedRow = claimtest.Row[detectedTables]

// percents gives methods their numbers of communities with ρ > 1, out of 100.
type percents map[string]int

// noCommunities is the census of a run that found none.
var noCommunities = shares.Take(nil, 1)

// finding returns the nine methods at one seed, each with the usual share unless
// it has its own. Multilevel Infomap runs only if it has.
func finding(usual int, own percents) networkFindings {
	var network networkFindings
	for _, name := range append(slices.Clone(paperMethods), multilevelInfomap) {
		percent, listed := own[name]
		if !listed && name == multilevelInfomap {
			continue
		} else if !listed {
			percent = usual
		}
		census := shares.Census{Communities: 100, HighRho: percent}
		network.methods = append(network.methods, methodFindings{name, name, []shares.Census{census}, noCommunities})
	}
	return network
}

// underBothNulls returns tables in which the null model makes no difference.
func underBothNulls(f findings) detectedTables { return detectedTables{meanDegree: f, exact: f} }

// alsoInCopies makes each method find in rewired copies what it finds in the network.
func alsoInCopies(f findings) findings {
	for _, network := range f {
		for i, m := range network.methods {
			network.methods[i].rewired = m.seeds[0]
		}
	}
	return f
}

func TestAirportLeaders(t *testing.T) {
	airports := func(usual int, own percents) findings { return findings{"usair97": finding(usual, own)} }
	asStated := percents{"svi": 51, "oslom": 60, "copra": 99}
	claimtest.Run(t, airportLeaders("usair97"), []detectedRow{
		{
			Name: "six and three, whatever their mean", Tables: underBothNulls(airports(100, percents{"svi": 51, "oslom": 51, "copra": 51})),
			Want: report.Reproduced, Shows: "all have ρ > 1 for 6 of 9 methods",
		},
		{Name: "in the copies too", Tables: underBothNulls(alsoInCopies(airports(100, asStated))), Want: report.Reproduced, Note: "rewired copies"},
		{
			Name:   "only five, as multilevel Infomap is no tenth",
			Tables: underBothNulls(airports(100, percents{"svi": 99, "oslom": 99, "copra": 99, "rb": 99, multilevelInfomap: 100})),
			Want:   report.Partly, Fails: []string{"all for six"}, Shows: "multilevel infomap (not counted) | 100% of 100 | – | 100% of 100",
		},
		{
			Name: "half is no majority", Tables: underBothNulls(airports(100, percents{"svi": 50})),
			Want: report.Partly, Fails: []string{"a majority for the others"}, Shows: "a majority for each but svi.",
		},
		{
			Name: "only under the exact null", Tables: detectedTables{meanDegree: airports(40, nil), exact: airports(100, asStated)},
			Want: report.NotReproduced, Fails: []string{"all for six", "a majority for the others"},
			Note: "exact null in place of ⟨k⟩, the verdict would be “reproduced”",
		},
		{Name: "no communities", Tables: underBothNulls(airports(100, nil).rewired()), Want: report.NothingToCompare},
	})
}

func TestSocialShares(t *testing.T) {
	social := func(hepth, pgp networkFindings) detectedTables {
		return underBothNulls(findings{"ca-hepth": hepth, "pgp": pgp})
	}
	asStated := finding(70, percents{"uvcluster": 30, "rb": 60, "cpm": 80})
	withMultilevel := finding(70, percents{"uvcluster": 30, multilevelInfomap: 97})
	claimtest.Run(t, socialShares, []detectedRow{
		{Name: "as stated", Tables: social(asStated, asStated), Want: report.Reproduced, Shows: "18 of 18 cases"},
		{Name: "both Infomaps", Tables: social(withMultilevel, withMultilevel), Want: report.Reproduced, Shows: "multilevel Infomap it holds in 16"},
		{Name: "UVCluster is no exception", Tables: social(asStated, finding(70, nil)), Want: report.Partly, Fails: []string{"pgp uvcluster"}},
		{
			Name: "just outside", Tables: social(finding(70, percents{"uvcluster": 30, "rb": 59, "cpm": 81}), asStated),
			Want: report.Partly, Fails: []string{"ca-hepth rb", "ca-hepth cpm"},
		},
		{
			Name: "far more", Tables: social(finding(95, nil), finding(70, percents{"uvcluster": 30, "bgll": 95, "svi": 50})),
			Want: report.NotReproduced,
			Fails: []string{
				"ca-hepth bgll", "ca-hepth rb", "ca-hepth cpm", "ca-hepth scluster", "ca-hepth oslom", "ca-hepth svi", "ca-hepth infomap",
				"ca-hepth copra", "pgp bgll", "pgp svi",
			},
		},
		{Name: "no communities", Tables: underBothNulls(social(asStated, asStated).exact.rewired()), Want: report.NothingToCompare},
	})
}

func TestPowerShares(t *testing.T) {
	power := func(usual int, own percents) detectedTables {
		return underBothNulls(findings{"power": finding(usual, own)})
	}
	claimtest.Run(t, powerShares, []detectedRow{
		{
			Name: "multilevel Infomap decides", Tables: power(19, percents{"bgll": 50, "oslom": 50, "copra": 50, multilevelInfomap: 51}),
			Want: report.Reproduced, Shows: "infomap (not counted) | 19% of 100",
			Note: "With two-level Infomap it holds in 8 of 9 cases, and the verdict would be “partly”.",
		},
		{
			Name: "half is not most", Tables: power(10, percents{multilevelInfomap: 50, twoLevelInfomap: 70}),
			Want: report.Partly, Fails: []string{"power multilevel infomap"}, Shows: "has 50%, where the paper has most", Note: "would be “reproduced”",
		},
		{
			Name: "over half", Tables: power(10, percents{"bgll": 51, "oslom": 51, "copra": 51, twoLevelInfomap: 70}),
			Want: report.Partly, Fails: []string{"power bgll", "power oslom", "power copra"}, Note: "Only two-level Infomap was run.",
		},
		{
			Name: "20% is not under 20%", Tables: power(20, percents{multilevelInfomap: 70}),
			Want: report.NotReproduced, Fails: []string{"power rb", "power cpm", "power scluster", "power uvcluster", "power svi"}, Note: "two-level",
		},
	})
}

// withCensuses gives each network in turn a census by BGLL.
func withCensuses(networks []string, censuses ...shares.Census) findings {
	f := findings{}
	for i, census := range censuses {
		f[networks[i]] = networkFindings{methods: []methodFindings{
			{"bgll", "BGLL", []shares.Census{census}, noCommunities},
			{"leiden", "Leiden", []shares.Census{{}}, noCommunities}, // not the paper's, so no case
		}}
	}
	return f
}

func TestRhoGrows(t *testing.T) {
	rho := func(small, large float64) shares.Census { return shares.Census{RhoOfSmall: small, RhoOfLarge: large} }
	social := func(hepth, pgp shares.Census) findings { return withCensuses(socialNetworks, hepth, pgp) }
	claimtest.Run(t, rhoGrows, []detectedRow{
		{Name: "grows", Tables: underBothNulls(social(rho(1, 2), rho(3, 4))), Want: report.Reproduced, Shows: "BGLL | 2 against 1 | 4 against 3"},
		{Name: "in the copies too", Tables: underBothNulls(alsoInCopies(social(rho(1, 2), rho(3, 4)))), Want: report.Reproduced, Note: "rewired copies, in 2 of 2"},
		{Name: "a tie", Tables: underBothNulls(social(rho(1, 2), rho(3, 3))), Want: report.Partly, Fails: []string{"pgp bgll"}},
		{Name: "falls", Tables: underBothNulls(social(rho(2, 1), rho(4, 3))), Want: report.NotReproduced, Fails: []string{"ca-hepth bgll", "pgp bgll"}},
		{Name: "all of one size", Tables: underBothNulls(social(rho(2, math.NaN()), noCommunities)), Want: report.NothingToCompare},
	})
}

func TestLeadersAreLarger(t *testing.T) {
	// The percentages of pairs in which each type is the larger.
	sizes := func(high, low float64) shares.Census {
		return shares.Census{HighRhoLarger: high / 100, LowRhoLarger: low / 100}
	}
	large := func(censuses ...shares.Census) detectedTables {
		return underBothNulls(withCensuses(largeNetworks, censuses...))
	}
	oneType := sizes(math.NaN(), math.NaN())
	claimtest.Run(t, leadersAreLarger, []detectedRow{
		{
			Name: "larger wherever both types occur", Tables: large(oneType, sizes(15, 11), sizes(18, 12), sizes(14, 13)),
			Want: report.Reproduced, Shows: "BGLL | – | 15% against 11%",
		},
		{Name: "a tie", Tables: large(oneType, sizes(15, 11), sizes(18, 12), sizes(12, 12)), Want: report.Partly, Fails: []string{"power bgll"}},
		{
			Name: "smaller", Tables: large(sizes(10, 30), sizes(11, 15), sizes(12, 12), sizes(14, 13)),
			Want: report.NotReproduced, Fails: []string{"usair97 bgll", "ca-hepth bgll", "pgp bgll"},
		},
		{Name: "every community a leader", Tables: large(oneType, oneType, oneType, oneType), Want: report.NothingToCompare},
	})
}

func TestSimilarAgree(t *testing.T) {
	agreeing := func(chance float64, same ...float64) detectedTables {
		f := findings{}
		for i, share := range same {
			f[largeNetworks[i]] = networkFindings{similar: []pairs.Likeness{{Similar: 200, Share: share, Chance: chance}}}
		}
		return underBothNulls(f)
	}
	claimtest.Run(t, similarAgree, []detectedRow{
		{Name: "often, if under 90%", Tables: agreeing(0.5, 0.88, 0.85, 0.87, 0.51), Want: report.Reproduced, Shows: "PGP | 200 | 87% | 50% | 87%"},
		{Name: "as chance would", Tables: agreeing(0.8, 0.88, 0.85, 0.87, 0.81), Want: report.Reproduced, Note: "paired at random, in 4 of 4"},
		{Name: "half in one network", Tables: agreeing(0.5, 0.9, 0.9, 0.9, 0.5), Want: report.Partly, Fails: []string{"power"}},
		{Name: "seldom", Tables: agreeing(0.5, 0.3, 0.4, 0.2, 0.9), Want: report.NotReproduced, Fails: []string{"usair97", "ca-hepth", "pgp"}},
		{Name: "no similar pairs", Tables: agreeing(math.NaN(), math.NaN()), Want: report.NothingToCompare},
	})
}
