package across

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
)

// maxNamed is the most networks that a sentence lists; of more it gives the number.
const maxNamed = 4

// answer says how the networks differ in their hubs, and in their cores.
func answer(results []result, noun string) string {
	return strings.TrimSpace(rangeOfHubs(results, noun) + " " + coresAgainstCopies(results, noun))
}

// rangeOfHubs names the networks with the least and the greatest share of hub-led
// communities. It passes over those whose shares say nothing.
func rangeOfHubs(results []result, noun string) string {
	tallied := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !hasTally(r) })
	ranked := slices.DeleteFunc(slices.Clone(tallied), func(r result) bool { return r.tally.Meaningless || r.tally.Seeds[0].Communities == 0 })
	switch {
	case len(tallied) < 2:
		return ""
	case len(ranked) < 2:
		return fmt.Sprintf("Their hubs cannot be compared: the %s are there, and more than noise, in %s.", counted(tallied), exhibit.OutOf(len(ranked), len(tallied), noun))
	}
	hubs := func(r result) shares.Contrast { return r.tally.Of(classify.HubLed) }
	slices.SortStableFunc(ranked, func(a, b result) int { return cmp.Compare(hubs(a).Found.Share, hubs(b).Found.Share) })
	least, most := ranked[0], ranked[len(ranked)-1]
	subject := "The hub-led share of the " + counted(ranked)
	if len(ranked) < len(tallied) {
		subject = fmt.Sprintf("In the %s whose %s are more than noise, the hub-led share", exhibit.OutOf(len(ranked), len(tallied), noun), counted(ranked))
	}
	if hubs(least).Found.Share == hubs(most).Found.Share {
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

// coresAgainstCopies sorts the networks by how their cores' overlap stands to its baseline.
func coresAgainstCopies(results []result, noun string) string {
	const (
		more     = "more at some scale"
		less     = "less at some scale"
		both     = "more at one scale and less at another"
		neither  = "no differently"
		unstable = "at no stable scale"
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
	return r.label
}
