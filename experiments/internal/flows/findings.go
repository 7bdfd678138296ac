package flows

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
)

// Every sentence here rests on contrasts whose Difference is Found: stable scales
// that lie beyond the spread of their baseline.

// result is the tables of one run, from which its findings are worded.
type result struct {
	// subject names what was simulated.
	subject   string
	scales    []baseline.ScaleRow
	contrasts []baseline.Contrast
}

// subject names a network, or its largest component if that is not the whole.
func subject(network string, nodes, whole int) string {
	if nodes == whole {
		return network
	}
	return fmt.Sprintf("%s's largest component (%s of its nodes)", network, percent(float64(nodes)/float64(whole)))
}

// percent spells a share, and does not round it to nothing or to all.
func percent(share float64) string {
	switch {
	case share > 0 && share < 0.005:
		return "under 1%"
	case share >= 0.995 && share < 1:
		return "over 99%"
	}
	return exhibit.Percent(share)
}

func (r result) copies() int { return r.scales[0].Copies }

// matching returns the contrasts of one measure and model, finest scale first.
func matching(contrasts []baseline.Contrast, measure, model string) []baseline.Contrast {
	return slices.DeleteFunc(slices.Clone(contrasts), func(c baseline.Contrast) bool { return c.Measure != measure || c.Model != model })
}

// effort says how the result was computed, for a caption.
func (r result) effort() string {
	s := r.scales[0]
	starts := exhibit.Count(s.RunsConservative, "start")
	if s.RunsNonConservative != s.RunsConservative {
		starts += " in the conservative model and " + exhibit.Whole(float64(s.RunsNonConservative)) + " in the other"
	}
	return fmt.Sprintf(" T = %s, with %s, and %s.", exhibit.Number(s.TimeConservative), starts, exhibit.Count(r.copies(), "rewired copy"))
}

// answer says what the core is, at the finest scale at which it is more than the
// degrees give; or else why no core stands out.
func (r result) answer() string {
	found := slices.DeleteFunc(slices.Clone(r.contrasts), func(c baseline.Contrast) bool { return !c.Difference.Found() })
	if len(found) == 0 {
		return r.noCore()
	}
	first := found[0] // overlaps come first
	s := r.scales[first.Scale-1]
	if first.Measure == baseline.Overlap {
		return fmt.Sprintf("At scale %d of %s, %s, and %s. They overlap by %s, %s than in rewired copies (%s).",
			s.Scale, r.subject, core(s.ScaleRow, dynamics.Conservative), core(s.ScaleRow, dynamics.NonConservative),
			percent(first.Value), comparative(first.Difference, "more", "less"), percent(first.Baseline))
	}
	return fmt.Sprintf("At scale %d of %s, %s. The whiskers around it hold %s of the nodes, %s than in rewired copies (%s).",
		s.Scale, r.subject, core(s.ScaleRow, modelNamed(first.Model)),
		percent(first.Value), comparative(first.Difference, "more", "fewer"), percent(first.Baseline))
}

// modelNamed returns the model that a table's cell names.
func modelNamed(name string) dynamics.Model {
	if name == dynamics.Conservative.String() {
		return dynamics.Conservative
	}
	return dynamics.NonConservative
}

func core(s dynamics.ScaleRow, model dynamics.Model) string {
	m := s.Of(model)
	return fmt.Sprintf("the %s core has %s of median degree %s", model.Prose(), exhibit.Count(m.Core, "node"), exhibit.Number(m.MedianDegree))
}

func (r result) noCore() string {
	anyStable := slices.ContainsFunc(r.scales, func(s baseline.ScaleRow) bool {
		return s.Of(dynamics.Conservative).Stable() || s.Of(dynamics.NonConservative).Stable()
	})
	switch {
	case !anyStable:
		return fmt.Sprintf("No core of %s can be named: no scale is stable in either model.", r.subject)
	case r.copies() == 0:
		return fmt.Sprintf("Whether %s has a core beyond what its degrees give is not known, since no rewired copy was simulated.", r.subject)
	}
	return fmt.Sprintf("No core of %s stands out from chance. Wherever a core is stable, its whiskers and its overlap with the other model's "+
		"are within the spread of rewired copies.", r.subject)
}

func comparative(d baseline.Difference, above, below string) string {
	if d == baseline.Above {
		return above
	}
	return below
}

// difference is the scales at which one measure was found on one side of its baseline.
type difference struct {
	side baseline.Difference
	// scales is as in "scales 2, 3 and 5".
	scales string
	// largest is the contrast that lies furthest from its baseline.
	largest baseline.Contrast
	several bool
}

// differences sums up the contrasts of one measure and model.
func differences(contrasts []baseline.Contrast) (found []difference) {
	for _, side := range []baseline.Difference{baseline.Above, baseline.Below} {
		d := difference{side: side}
		var scales []string
		for _, c := range contrasts {
			if c.Difference != side {
				continue
			}
			scales = append(scales, strconv.Itoa(c.Scale))
			if math.Abs(c.Value-c.Baseline) > math.Abs(d.largest.Value-d.largest.Baseline) {
				d.largest = c
			}
		}
		if scales != nil {
			d.scales = english.PluralWord(len(scales), "scale", "") + " " + exhibit.List(scales)
			d.several = len(scales) > 1
			found = append(found, d)
		}
	}
	return found
}

// where spells the scales and the largest gap, as in "at scales 2 and 3 (4% against 19% at scale 3)".
func (d difference) where(spell func(float64) string) string {
	gap := spell(d.largest.Value) + " against " + spell(d.largest.Baseline)
	if d.several {
		gap += " at scale " + strconv.Itoa(d.largest.Scale)
	}
	return fmt.Sprintf("at %s (%s)", d.scales, gap)
}

func (r result) overlapFindings() (findings []string) {
	for _, d := range differences(matching(r.contrasts, baseline.Overlap, "")) {
		findings = append(findings, fmt.Sprintf("In %s, the two models' cores overlap %s than in rewired copies %s.",
			r.subject, comparative(d.side, "more", "less"), d.where(percent)))
	}
	return findings
}

func (r result) whiskerFindings() (findings []string) {
	for _, model := range dynamics.Models {
		for _, d := range differences(matching(r.contrasts, baseline.InWhiskers, model.String())) {
			findings = append(findings, fmt.Sprintf("In %s, %s whiskers hold %s of the nodes than in rewired copies %s.",
				r.subject, model.Prose(), comparative(d.side, "more", "fewer"), d.where(percent)))
		}
	}
	return findings
}

// cohesionFindings says where whiskers are more or less alike than shuffled labels make them.
func cohesionFindings(subject string, contrasts []baseline.Contrast, measures []string, votes bool) (findings []string) {
	for _, measure := range measures {
		verb, spell := "share their “"+measure+"”", percent
		if votes {
			verb, spell = "vote together", exhibit.Number
		}
		for _, model := range dynamics.Models {
			for _, d := range differences(matching(contrasts, measure, model.String())) {
				findings = append(findings, fmt.Sprintf("In %s, members of %s whiskers %s %s than with shuffled labels %s.",
					subject, model.Prose(), verb, comparative(d.side, "more", "less"), d.where(spell)))
			}
		}
	}
	return findings
}

// depthFindings says where leaders lie deeper or shallower than their degrees explain.
func depthFindings(subject string, contrasts []baseline.DepthContrast) (findings []string) {
	for _, c := range contrasts {
		if !c.Difference.Found() {
			continue
		}
		finding := fmt.Sprintf("In %s, leaders sit %s in the %s core than other members of like degree: at a mean depth of %.2f against %.2f, over %s.",
			subject, comparative(c.Difference, "deeper", "less deep"), modelNamed(c.Model).Prose(), c.Value, c.Baseline, exhibit.Count(c.Leaders, "leader"))
		if left := c.AllLeaders - c.Leaders; left > 0 {
			finding += fmt.Sprintf(" That leaves out %s, for want of other members of like degree.", exhibit.OutOf(left, c.AllLeaders, "leader"))
		}
		findings = append(findings, finding)
	}
	return findings
}
