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
	// centralizationColour is a green that no verdict has.
	centralizationColour = "exact"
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
	case results[0].window > 0:
		panels = timePanels(results)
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
	medians := plots.Bars{X: "name", Y: "value", Unstable: "no_finding", UnstableLabel: noFindingLabel, Style: plots.Style{Colour: centralizationColour}}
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
			panel("Hub-led", hubLed, shareAxis, plots.Points{By: "verdict", Text: "outlier"}),
			"The hub-led share of the " + counted(results) + ", before any support test, against that in rewired copies. Each point is a " + noun + ", and those furthest from their copies are named.",
		},
		{panel("Other verdicts", others, shareAxis, plots.Points{By: "verdict"}), "The same for the other verdicts."},
		{
			panel("Centralization", plots.Where("measure", centralization), centralizationAxis, plots.Points{Text: "outlier", Style: plots.Style{Colour: centralizationColour}}),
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
			panel("Centralization", plots.Where("measure", centralization), centralizationAxis("Median"), plots.Points{Text: "outlier", Style: plots.Style{Colour: centralizationColour}}),
			"Their median centralization.",
		},
	}
}

// timePanels are for the many windows of one series, which stay in their order.
func timePanels(results []result) []captioned {
	panels := barPanels(results)
	panels[1].caption = "The hub-led share, before any support test."
	for i, colour := range []string{string(classify.HubLed), centralizationColour} {
		panels[i+1].Layers = []plots.Layer{
			plots.Lines{X: "name", Y: "value", Markers: true, Unstable: "no_finding", UnstableLabel: noFindingLabel, Style: plots.Style{Colour: colour, Size: 0.7}},
		}
		if slices.ContainsFunc(results, hasCopies) {
			rewired := plots.Lines{X: "name", Y: "rewired", Label: rewiredLabel, Style: plots.Style{Colour: "grey", Dash: plots.Dashed, Size: 0.7}}
			panels[i+1].Layers = slices.Insert(panels[i+1].Layers, 0, plots.Layer(rewired))
		}
	}
	return panels
}

// overlapPanel draws each network's curve, or for many their median, and dashed that of the copies.
func (c chart) overlapPanel(results []result) captioned {
	panel := plots.Panel{Title: "Cores", X: shareAxis("Least share of the nodes in the core"), Y: shareAxis("Overlap of the cores")}
	caption := "How far the two models' cores overlap, when both are cut where they first hold the given share of the nodes. " +
		"The curves take in unstable cores too, which the table and the findings leave out."
	found := plots.Lines{X: "core_share", Y: "value", By: "name"}
	rewired := plots.Lines{X: "core_share", Y: "rewired", By: "name", Label: "overlap in " + rewiredLabel, Style: plots.Style{Dash: plots.Dashed, Size: 0.7}}
	hasBaseline := slices.ContainsFunc(results, func(r result) bool { return hasCurve(r) && !math.IsNaN(r.curve[0].OverlapRewired) })
	panel.Where = plots.Where("measure", overlap)
	if len(results) > maxColours {
		panel.Where = plots.Where("measure", middleOverlap)
		caption += " A line is the median of the " + c.Noun + "s, and a band their middle half; the CSV has each one's curve."
		found = plots.Lines{X: "core_share", Y: "value", Label: "overlap", Style: plots.Style{Colour: "conservative"}}
		rewired.By = ""
		rewired.Style.Colour = "grey"
		if hasBaseline {
			panel.Layers = append(panel.Layers, plots.Band{X: "core_share", Low: "rewired_interval_low", High: "rewired_interval_high", Label: rewired.Label, Style: rewired.Style})
		}
		panel.Layers = append(panel.Layers, plots.Band{X: "core_share", Low: "interval_low", High: "interval_high", Label: found.Label, Style: found.Style})
	}
	panel.Layers = append(panel.Layers, found)
	if hasBaseline {
		panel.Layers = append(panel.Layers, rewired)
	}
	return captioned{panel, caption}
}
