package across

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/plots"
)

const (
	// maxBars is the most networks that get bars. More become points against their baselines.
	maxBars = 10
	// maxColours is the most networks whose curves can be told apart.
	maxColours = 6
)

const (
	rewiredLabel   = "rewired copies"
	noFindingLabel = "no finding: like noise, or complete"
)

// captioned is a panel with its part of the caption.
type captioned struct {
	plots.Panel
	caption string
}

func shareAxis(label string) plots.Axis {
	return plots.Axis{Label: label, Percent: true, Include: []float64{0, 1}}
}

var hubLed = plots.Where("measure", shareBefore).And("verdict", string(classify.HubLed))

// communityPanels returns the panels on verdicts and centralization.
func (c chart) communityPanels(results []result) []captioned {
	var panels []captioned
	switch {
	case len(results) <= maxBars:
		panels = barPanels(results)
	case slices.ContainsFunc(results, hasCopies):
		panels = baselinePanels(results, c.Noun)
	default:
		panels = spreadPanels(results, c.Noun)
	}
	for i := range panels {
		panels[i].Empty = "there are no " + counted(results)
	}
	return panels
}

func barPanels(results []result) []captioned {
	x := plots.Axis{}
	for _, r := range results {
		x.Categories = append(x.Categories, r.tick())
	}
	if results[0].window > 0 {
		x.Label = "Window"
	}
	stack := plots.Bars{X: "name", Y: "value", By: "verdict", Stacked: true, Text: "count"}
	medians := plots.Bars{X: "name", Y: "value", Unstable: "no_finding", UnstableLabel: noFindingLabel, Style: plots.Style{Colour: "exact"}}
	hubs := medians
	hubs.Style.Colour = string(classify.HubLed)
	hubs.Text = "label"
	hubs.Low, hubs.High = "interval_low", "interval_high"
	hubs.IntervalLabel = "95% interval"
	hubsCaption, mediansCaption := "The hub-led share, with its counts.", "Their median centralization."
	if slices.ContainsFunc(results, hasCopies) {
		medians.Baseline = "rewired"
		hubs.Baseline = "rewired"
		hubs.BaselineLabel = rewiredLabel
		hubs.BaselineText = "rewired_label"
		hubs.BaselineLow, hubs.BaselineHigh = "rewired_interval_low", "rewired_interval_high"
		hubsCaption = "The hub-led share before any support test, with its counts. Each pale bar is for the rewired copies."
	}
	panel := func(title string, where plots.Filter, y plots.Axis, bars plots.Bars) plots.Panel {
		return plots.Panel{Title: title, Where: where, X: x, Y: y, Layers: []plots.Layer{bars}}
	}
	return []captioned{
		{panel("Verdicts", plots.Where("measure", finalShare), shareAxis("Communities"), stack), "The verdicts on the " + counted(results) + "."},
		{panel("Hubs", hubLed, shareAxis("Hub-led"), hubs), hubsCaption},
		{panel("Centralization", plots.Where("measure", centralization), centralizationAxis("Median"), medians), mediansCaption},
	}
}

func centralizationAxis(label string) plots.Axis {
	return plots.Axis{Label: label, Include: []float64{0}}
}

// baselinePanels give each network a point, whose height above the diagonal is its excess over its copies.
func baselinePanels(results []result, noun string) []captioned {
	panel := func(title string, where plots.Filter, axis func(string) plots.Axis, points plots.Points) plots.Panel {
		points.X, points.Y = "rewired", "value"
		points.Unstable, points.UnstableLabel = "no_finding", noFindingLabel
		return plots.Panel{
			Title: title, Where: where, X: axis("In rewired copies"), Y: axis("In the " + noun),
			Layers: []plots.Layer{plots.Diagonal{Label: "as in " + rewiredLabel}, points},
		}
	}
	others := plots.Where("measure", shareBefore).And("verdict", string(classify.Uneven), string(classify.Uniform), string(classify.Chance), string(classify.TooSmall))
	return []captioned{
		{
			panel("Hub-led", hubLed, shareAxis, plots.Points{By: "verdict", Text: "name"}),
			"The hub-led share of the " + counted(results) + ", before any support test, against that in rewired copies. Each point is a " + noun + ", named where there is room.",
		},
		{panel("Other verdicts", others, shareAxis, plots.Points{By: "verdict"}), "The same for the other verdicts."},
		{
			panel("Centralization", plots.Where("measure", centralization), centralizationAxis, plots.Points{Text: "name", Style: plots.Style{Colour: "exact"}}),
			"The same for median centralization.",
		},
	}
}

// spreadPanels are for many networks without copies, which are set out by their size.
func spreadPanels(results []result, noun string) []captioned {
	panel := func(title string, where plots.Filter, y plots.Axis, points plots.Points) plots.Panel {
		points.X, points.Y = "nodes", "value"
		return plots.Panel{Title: title, Where: where, X: plots.Axis{Label: "Nodes", Scale: plots.Log}, Y: y, Layers: []plots.Layer{points}}
	}
	return []captioned{
		{
			panel("Verdicts", plots.Where("measure", finalShare), shareAxis("Communities"), plots.Points{By: "verdict"}),
			"The share of each verdict among the " + counted(results) + ", by the size of the " + noun + ".",
		},
		{
			panel("Centralization", plots.Where("measure", centralization), centralizationAxis("Median"), plots.Points{Text: "name", Style: plots.Style{Colour: "exact"}}),
			"Their median centralization.",
		},
	}
}

// overlapPanel draws each network's curve, and dashed that of its copies.
func (c chart) overlapPanel(results []result) captioned {
	found := plots.Lines{X: "core_share", Y: "value", By: "name"}
	rewired := plots.Lines{X: "core_share", Y: "rewired", By: "name", Label: "overlap in " + rewiredLabel, Style: plots.Style{Dash: plots.Dashed, Size: 0.7}}
	if len(results) > maxColours {
		found = plots.Lines{X: "core_share", Y: "value", Each: "name", Label: "overlap in a " + c.Noun, Style: plots.Style{Colour: "conservative", Size: 0.5}}
		rewired.By, rewired.Each = "", "name"
		rewired.Style = plots.Style{Colour: "too-small", Size: 0.5}
	}
	layers := []plots.Layer{found}
	if slices.ContainsFunc(results, func(r result) bool { return hasCurve(r) && !math.IsNaN(r.curve[0].OverlapRewired) }) {
		layers = append(layers, rewired)
	}
	if len(results) > maxColours { // the baselines go behind
		slices.Reverse(layers)
	}
	panel := plots.Panel{
		Title: "Cores", Where: plots.Where("measure", overlap), Layers: layers,
		X: shareAxis("Least share of the nodes in the core"), Y: shareAxis("Overlap of the cores"),
	}
	return captioned{panel, "How far the two models' cores overlap, when both are cut where they first hold the given share of the nodes. " +
		"The curves take in unstable cores too, which the table and the findings leave out."}
}
