package leaders

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify/shares"
)

// maxSentences is the most networks that get a sentence of their own beside one figure.
const maxSentences = 4

func highRho(c counted) shares.Contrast { return c.HighRho }

// highRhoFindings sets each network's share of ρ > 1 beside that of its copies.
// The censuses are all of known communities, or all of detected ones.
func highRhoFindings(all []counted, null string) (findings []string) {
	networks := byNetwork(all)
	if len(networks) > maxSentences {
		firsts := firstOfEach(networks)
		if !slices.ContainsFunc(firsts, counted.hasCopies) {
			return nil
		}
		return []string{fmt.Sprintf("Take the share with ρ > 1, under the %s null, of %s. %s", null, kindOf(firsts), inNetworks(firsts, highRho))}
	}
	for _, own := range networks {
		if own[0].complete {
			findings = append(findings, completeNetwork(own[0]))
			continue
		}
		opening := fmt.Sprintf("In %s, under the %s null%s", networkName(own[0]), null, own[0].degreeUsed())
		if len(own[0].Seeds) > 1 {
			opening += " and as a mean over " + exhibit.Count(len(own[0].Seeds), "seed")
		}
		findings = append(findings, comparisons(opening, own, highRho, verb{"has ρ > 1", "have ρ > 1"}))
	}
	return findings
}

// comparisons sets one network's shares beside those of its copies: in full for
// each known attribute or for the first method, and in brief for other methods.
func comparisons(opening string, own []counted, of measure, predicate verb) string {
	sized := where(own, func(c counted) bool { return of(c).Found.Whole > 0 })
	if len(sized) == 0 && own[0].Known {
		return opening + ", no node has a known community."
	} else if len(sized) == 0 {
		return fmt.Sprintf("%s, there is no community %s from %s. Lower min_size to count smaller ones.",
			opening, own[0].sizeCut(), listOrCount(labels(own, methodOf), "method"))
	}
	text := opening + ", " + sized[0].against(of, predicate)
	if own[0].Known {
		for _, c := range sized[1:] {
			text += " And " + c.against(of, predicate)
		}
		return text
	}
	others := where(own, func(c counted) bool { return c.Set != sized[0].Set })
	if len(others) > 0 && sized[0].hasCopies() {
		text += " " + byMethod(others, of)
		unlike := labels(where(others, func(c counted) bool { return c.sizeMayExplain(of) }), methodOf)
		if unlike != nil {
			text += " The size of the communities may explain the difference with " + listOrCount(unlike, "method") + "."
		}
	}
	return text
}

func firstOfEach(networks [][]counted) (firsts []counted) {
	for _, own := range networks {
		firsts = append(firsts, own[0])
	}
	return firsts
}

// kindOf says whose communities some networks' first groupings are.
func kindOf(firsts []counted) string {
	if !firsts[0].Known {
		return fmt.Sprintf("the communities %s from %s", firsts[0].sizeCut(), listOrCount(labels(firsts, methodOf), "method"))
	}
	if attributes := labels(firsts, attributeOf); len(attributes) == 1 {
		return "the known communities by " + attributes[0]
	}
	return "the known communities"
}
