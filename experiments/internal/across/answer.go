package across

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
)

// maxNamed is the most networks that a sentence lists; of more it gives the number.
const maxNamed = 4

// answer says how the networks differ in their communities, and in their cores.
func answer(results []result, noun string) string {
	return strings.TrimSpace(compareCommunities(results, noun) + " " + coresAgainstCopies(results, noun))
}

// compareCommunities passes over the networks whose shares say nothing.
func compareCommunities(results []result, noun string) string {
	tallied := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !hasTally(r) })
	ranked := slices.DeleteFunc(slices.Clone(tallied), func(r result) bool { return r.tally.Meaningless || r.tally.Seeds[0].Communities == 0 })
	switch {
	case len(tallied) < 2:
		return ""
	case len(ranked) < 2:
		return fmt.Sprintf("Their hubs cannot be compared, since there are %s that are more than noise in %s.", counted(tallied), exhibit.OutOf(len(ranked), len(tallied), noun))
	}
	opening := "Among the " + counted(ranked)
	if len(ranked) < len(tallied) {
		opening += ", in the " + exhibit.OutOf(len(ranked), len(tallied), noun) + " where they are more than noise"
	}
	return opening + ", " + rangeOfHubs(ranked) + rangeOfCentralization(ranked)
}

// extremes returns the networks with the least and the greatest value. It is false if those read the same.
func extremes(results []result, value func(result) float64, spell func(float64) string) (least, most result, differ bool) {
	byValue := func(a, b result) int { return cmp.Compare(value(a), value(b)) }
	least = slices.MinFunc(results, byValue)
	most = slices.MaxFunc(results, byValue)
	return least, most, spell(value(least)) != spell(value(most))
}

func rangeOfHubs(results []result) string {
	hubs := func(r result) shares.Contrast { return r.tally.Of(classify.HubLed) }
	subject := "the hub-led share"
	if slices.ContainsFunc(results, func(r result) bool { return hubs(r).Found.Part != r.tally.Seeds[0].With(classify.HubLed).Part }) {
		subject += " before the support test"
	}
	least, most, differ := extremes(results, func(r result) float64 { return hubs(r).Found.Share }, exhibit.Percent)
	if !differ {
		return fmt.Sprintf("%s is %s in each.", subject, exhibit.Percent(hubs(most).Found.Share))
	}
	spell := func(r result) string {
		found, rewired := hubs(r).Found, hubs(r).Rewired
		counts := exhibit.Whole(float64(found.Part)) + " of " + exhibit.Whole(float64(found.Whole))
		if rewired.Whole > 0 {
			counts += "; rewired, " + exhibit.Percent(rewired.Share)
		}
		return fmt.Sprintf("%s in %s (%s)", exhibit.Percent(found.Share), r.name(), counts)
	}
	text := fmt.Sprintf("%s runs from %s to %s", subject, spell(least), spell(most))
	if hubs(least).Found.High >= hubs(most).Found.Low {
		text += ", but their 95% intervals overlap"
	}
	return text + "."
}

// rangeOfCentralization is empty, or begins with a space.
func rangeOfCentralization(results []result) string {
	median := func(r result) float64 { return r.tally.Seeds[0].Centralization }
	results = slices.DeleteFunc(slices.Clone(results), func(r result) bool { return math.IsNaN(median(r)) })
	if len(results) < 2 {
		return ""
	}
	rounded := func(x float64) string { return fmt.Sprintf("%.2f", x) }
	least, most, differ := extremes(results, median, rounded)
	if !differ {
		return fmt.Sprintf(" Median centralization is %s in each.", rounded(median(most)))
	}
	spell := func(r result) string {
		text := rounded(median(r)) + " in " + r.name()
		if rewired := r.tally.Rewired.Centralization; !math.IsNaN(rewired) {
			text += " (rewired, " + rounded(rewired) + ")"
		}
		return text
	}
	return fmt.Sprintf(" Median centralization runs from %s to %s.", spell(least), spell(most))
}

// coresAgainstCopies sorts the networks by how their cores' overlap stands to its baseline.
func coresAgainstCopies(results []result, noun string) string {
	const (
		more     = "more at some scale"
		less     = "less at some scale"
		both     = "more at one scale and less at another"
		neither  = "as much, within the spread,"
		unstable = "unstable"
	)
	names := map[string][]string{}
	for _, r := range results {
		above, below := r.scales(baseline.Above) > 0, r.scales(baseline.Below) > 0
		var kind string
		switch {
		case above && below:
			kind = both
		case above:
			kind = more
		case below:
			kind = less
		case r.scales(baseline.Within) > 0:
			kind = neither
		case r.scales(baseline.Unstable) > 0:
			kind = unstable
		}
		names[kind] = append(names[kind], r.name())
	}
	var clauses []string
	for _, kind := range []string{more, less, both, neither} {
		if names[kind] != nil {
			clauses = append(clauses, kind+" in "+listOrCount(names[kind], noun))
		}
	}
	var text string
	if clauses != nil {
		text = "Against rewired copies, the two models' cores overlap " + strings.Join(clauses, "; ") + "."
	}
	if names[unstable] != nil {
		text += " The cores are stable at no scale in " + listOrCount(names[unstable], noun) + "."
	}
	return strings.TrimSpace(text)
}

func listOrCount(names []string, noun string) string {
	if len(names) > maxNamed {
		return exhibit.Count(len(names), noun)
	}
	return exhibit.List(names)
}

// name is what a sentence or a legend calls the network.
func (r result) name() string {
	if r.window > 0 {
		return fmt.Sprint("window ", r.window)
	}
	return exhibit.InSentence(r.label)
}
