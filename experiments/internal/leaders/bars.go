package leaders

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	// maxBars is the most groupings in a panel whose counts can still be read.
	maxBars = 12
	// maxPanels bounds a figure of shares. Its CSV has every row.
	maxPanels = 24
)

// barPanel is the groupings that share a panel of bars.
type barPanel struct {
	title string
	// x is the column along the axis, "method" or "network".
	x     string
	axis  plots.Axis
	where plots.Filter
}

// chosen returns the groupings that the config's figures key leaves in an item.
func chosen(item report.Item, inputs []censusInput) []censusInput {
	return lists.Where(inputs, func(in censusInput) bool { return !item.Networks.Hides(in.Network) && !item.Methods.Hides(in.method()) })
}

// barPanels arranges the groupings: methods side by side in a panel for each
// network, unless the networks far outnumber them. The note says what is left out.
func barPanels(all []counted) (panels []barPanel, note string) {
	networks := lists.GroupBy(all, counted.network)
	methods := lists.GroupBy(all, counted.method)
	groups := networks
	x := "method"
	switch {
	case len(networks) > 1 && len(networks) == len(all):
		groups = [][]counted{all}
		x = "network"
	case len(networks) > max(len(methods), 4):
		groups = methods
		x = "network"
	}
	for _, group := range groups {
		parts := (len(group) + maxBars - 1) / maxBars
		for part := range slices.Chunk(group, (len(group)+parts-1)/parts) {
			ofNetworks := lists.Keys(part, counted.network)
			byMethods := lists.Keys(part, counted.method)
			panel := barPanel{x: x, where: plots.Where("network", ofNetworks...).And("method", byMethods...)}
			panel.axis.Categories = ofNetworks
			if x == "method" {
				panel.axis.Categories = byMethods
				panel.title = ofNetworks[0]
			} else if len(byMethods) == 1 {
				panel.title = byMethods[0]
			}
			panels = append(panels, panel)
		}
	}
	if len(panels) > maxPanels {
		note = fmt.Sprintf("Only the first %d of %d panels are drawn; the CSV has every row.", maxPanels, len(panels))
	}
	return panels[:min(len(panels), maxPanels)], note
}

// absentNote names the networks that were asked for and have no census.
func absentNote(inputs []censusInput, all []counted) string {
	present := lists.Keys(all, counted.network)
	absent := lists.Where(lists.Keys(inputs, func(in censusInput) string { return in.Network }), func(network string) bool {
		return !slices.Contains(present, network)
	})
	if len(absent) == 0 {
		return ""
	}
	return "Data not available: " + exhibit.List(absent) + "."
}

// barLabel spells a count above its bar. A spreadsheet would take "6/8" for a date.
func barLabel(c shares.Count) string { return fmt.Sprintf("%d of %d", c.Part, c.Whole) }

func shareAxis(label string) plots.Axis {
	return plots.Axis{Label: label, Percent: true, Include: []float64{0, 1}}
}
