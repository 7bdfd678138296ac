package leaders

import (
	"fmt"
	"math"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/classify"
)

var powerGrid = []string{"power"}

// powerInfomap returns the Infomap that decides the claims on the Power grid.
func (f findings) powerInfomap() string {
	if f.named("power", multilevelInfomap).all != nil {
		return multilevelInfomap
	}
	return twoLevelInfomap
}

var moreSelfOrganizing = detectedClaim{
	Says:      "The Power grid has more self-organizing communities than leader communities, by every method but Infomap.",
	Criterion: "For each of the other eight methods, more communities have ρ < 1 than ρ > 1.",
	Needs:     powerGrid,
	Figure:    "leader-shares",
	Test: decide(func(f findings) exhibit.Result {
		r := eachMethod(f, powerGrid, noInfomap, outnumber(isLowRho, isHighRho))
		r.Measured = "More have ρ < 1 than ρ > 1 for " + exhibit.OutOf(r.Held, r.Tested, "method") + "."
		return r
	}),
}

var powerShares = detectedClaim{
	Says: "In the Power grid, leader communities are under 20% for RB, CPM, SCluster, UVCluster and SVI, " +
		"at most half for BGLL, OSLOM and COPRA, and most for Infomap.",
	Criterion: "Each method's share is as stated; “most” is over half. Infomap is multilevel, as its authors' program is by default.",
	Needs:     powerGrid,
	Figure:    "leader-shares",
	Test: decide(func(f findings) exhibit.Result {
		asStated := func(m methodFindings) bool { return paperPowerShares[m.name].holds(m.share()) }
		r := eachMethod(f, powerGrid, f.powerInfomap(), asStated)
		r.Measured = "The share is as stated for " + exhibit.OutOf(r.Held, r.Tested, "method") + "."
		for _, m := range f.methods("power", f.powerInfomap()) {
			if !asStated(m) {
				r.Reason = sentences(r.Reason, fmt.Sprintf("%s has %s%%, where the paper has %s.", m.label, exhibit.Number(100*m.share()), paperPowerShares[m.name].words))
			}
		}
		if twoLevel := f.named("power", twoLevelInfomap); f.powerInfomap() == multilevelInfomap && !math.IsNaN(twoLevel.share()) && !asStated(twoLevel) {
			r.AddNote(fmt.Sprintf("Infomap is an exception only if it is multilevel, with %s communities. Two-level Infomap, our default, has %s.",
				f.named("power", multilevelInfomap).shareText(), twoLevel.shareText()))
		}
		return r
	}),
}

var infomapRhoIsLow = detectedClaim{
	Says: "Infomap's leader communities in the Power grid do not have a large ρ.",
	Criterion: "The paper gives no number for “large”. With multilevel Infomap, their median ρ is below that of " +
		"two-level Infomap's leader communities in each of the other three networks.",
	Needs:  largeNetworks,
	Figure: "rho-by-size",
	Test: decide(func(f findings) (r exhibit.Result) {
		rhoIn := func(network, infomap string) float64 {
			return exhibit.Over(f.named(network, infomap).counted(), func(rows []classify.Row) float64 { return medianRho(lists.Where(rows, isHighRho)) }).Mean
		}
		inPower := rhoIn("power", f.powerInfomap())
		var others []string
		for _, network := range largeNetworks {
			if rho := rhoIn(network, twoLevelInfomap); network != "power" && !math.IsNaN(inPower+rho) {
				r.Case(network, inPower < rho)
				others = append(others, exhibit.Number(rho)+" in "+exhibit.DatasetLabel(network))
			}
		}
		r.Measured = fmt.Sprintf("Their median ρ is %s, against %s.", exhibit.Number(inPower), exhibit.List(others))
		return r
	}),
}

// medianRho is NaN without communities.
func medianRho(rows []classify.Row) float64 {
	var rhos []float64
	for _, row := range rows {
		rhos = append(rhos, row.Rho)
	}
	return quantile.Median(rhos)
}
