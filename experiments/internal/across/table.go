package across

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// summary writes the table, and the answer, which links to Figure.
type summary struct {
	comparison
	Figure string
}

// column is one of the table's. Its cell is a number, unless it has text.
type column struct {
	name, heading string
	number        func(result) float64
	text          func(result) string
}

// part is some columns that belong together, and that only some networks may fill.
type part struct {
	has     func(result) bool
	columns []column
}

func count(n int) float64 { return float64(n) }

var parts = []part{
	{func(result) bool { return true }, []column{
		{name: "network", heading: "Network", text: func(r result) string { return r.label }},
		{name: "nodes", heading: "Nodes", number: func(r result) float64 { return count(r.nodes) }},
	}},
	{hasTally, []column{
		{name: "communities", heading: "Communities", number: func(r result) float64 { return count(r.tally.Seeds[0].Communities) }},
	}},
	{func(r result) bool { return hasTally(r) && r.tally.AnySize.Tested > 0 }, []column{
		{name: "supported", heading: "Supported", number: func(r result) float64 { return count(r.tally.Seeds[0].Supported) }},
	}},
	{hasTally, []column{
		{name: "hub_led", heading: "Hub-led", number: func(r result) float64 { return count(r.tally.Of(classify.HubLed).Found.Part) }},
		{name: "hub_led_share", heading: "Share", number: func(r result) float64 { return r.tally.Of(classify.HubLed).Found.Share }},
	}},
	{hasCopies, []column{
		{name: "hub_led_share_rewired", heading: "Rewired share", number: func(r result) float64 { return r.tally.Of(classify.HubLed).Rewired.Share }},
		{name: "communities_rewired", heading: "Out of", number: func(r result) float64 { return count(r.tally.Rewired.Communities) }},
		{name: "comparison", heading: "Against rewired", text: hubsAgainstCopies},
	}},
	{hasTally, []column{
		{name: "centralization", heading: "Centralization", number: func(r result) float64 { return r.tally.Seeds[0].Centralization }},
	}},
	{hasCopies, []column{
		{name: "centralization_rewired", heading: "Rewired", number: func(r result) float64 { return r.tally.Rewired.Centralization }},
	}},
	{hasCurve, []column{
		{name: "overlap_against_rewired", heading: "Core overlap", text: overlapAgainstCopies},
	}},
}

func hubsAgainstCopies(r result) string {
	if r.tally.Meaningless {
		return "no finding"
	}
	return string(r.tally.Of(classify.HubLed).Comparison)
}

// overlapAgainstCopies counts the stable scales at which the overlap is above and below its baseline.
func overlapAgainstCopies(r result) string {
	above, below := r.scales(baseline.Above), r.scales(baseline.Below)
	stable := above + below + r.scales(baseline.Within)
	switch {
	case r.scales(baseline.Untested) == len(r.overlaps):
		return "not compared"
	case stable == 0:
		return "no stable scale"
	case above > 0 && below > 0:
		return fmt.Sprintf("above at %d, below at %d of %d", above, below, stable)
	case above > 0:
		return fmt.Sprintf("above at %d of %d", above, stable)
	case below > 0:
		return fmt.Sprintf("below at %d of %d", below, stable)
	}
	return fmt.Sprintf("within at %d of %[1]d", stable)
}

// tabulate leaves out the parts that no network fills.
func tabulate(results []result) (t *table.Table, headings []string) {
	t = &table.Table{Rows: make([][]string, len(results))}
	for _, p := range parts {
		if !slices.ContainsFunc(results, p.has) {
			continue
		}
		for _, c := range p.columns {
			t.Columns = append(t.Columns, table.Column{Name: c.name, Numeric: c.number != nil})
			headings = append(headings, c.heading)
			for i, r := range results {
				t.Rows[i] = append(t.Rows[i], c.cell(r, p.has(r)))
			}
		}
	}
	return t, headings
}

func (c column) cell(r result, filled bool) string {
	switch {
	case !filled:
		return table.FormatFloat(math.NaN())
	case c.number != nil:
		return table.FormatFloat(c.number(r))
	}
	return c.text(r)
}

func (s summary) Run(_ context.Context, job *task.Job) error {
	results, _, err := s.load(job)
	if err != nil || len(results) < 2 {
		return err
	}
	s.Item.Caption = fmt.Sprintf("At seed %d.", s.Seed)
	if slices.ContainsFunc(results, hasTally) {
		s.Item.Caption += fmt.Sprintf(" The %s, with their median centralization.", counted(results))
	}
	if slices.ContainsFunc(results, hasCopies) {
		s.Item.Caption += " Those of rewired copies take no support test, so the hub-led ones are counted before it."
	}
	if slices.ContainsFunc(results, hasCurve) {
		s.Item.Caption += " The overlap of the two models' cores is above, below or within the spread of that in rewired copies, at so many of the stable scales."
	}
	text := answer(results, s.Noun)
	if s.Section.Opening && s.Noun == "network" && text != "" { // a series has answers of its own
		s.Section.Answers = []report.Answer{{Question: report.HowNetworksCompare, Text: text, Figure: s.Figure}}
	} else if text != "" {
		s.Section.Findings = []string{text}
	}
	t, headings := tabulate(results)
	for _, c := range t.Columns {
		if strings.HasPrefix(c.Name, "hub_led_share") {
			s.Item.Percents = append(s.Item.Percents, c.Name)
		}
	}
	if s.Noun == "window" {
		headings[0] = "Window"
	}
	return plotstage.SaveTable(job, s.Section, s.Item, t, headings...)
}
