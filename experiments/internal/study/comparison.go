package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/flows"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// comparison plans the table and the figure that have a row, or a point, for each network.
func (p *planner) comparison() {
	if len(p.networks) < 2 {
		return
	}
	c := comparison{design: p.design, Noun: "network"}
	if len(p.Config.Networks) == 1 {
		c.Noun = "window"
	}
	c.Section.Title = "The " + c.Noun + "s side by side"
	for _, n := range p.networks {
		in := flowInputs{Summary: n.Summary().IfPresent()}
		if p.Runs(config.FlowsExperiment) {
			cut := flows.CutOf(p.Config, n)
			in.Curve, in.Contrasts = cut.File(cores.OverlapTable).IfPresent(), cut.File(cores.ContrastsTable).IfPresent()
		}
		c.Inputs = append(c.Inputs, in)
	}
	figure := comparisonFigure{c, exhibit.Item(p.Config, "comparison", "", c.Section.Title, "")}
	figure.Section.Opening = p.Reproduces == ""
	p.set.Add(p.Config, figure.Item, figure)
	numbers := comparisonTable{c, exhibit.Item(p.Config, "comparison-table", "", c.Section.Title+", in numbers", ""), len(p.origins()) > 1 && p.Reproduces == ""}
	p.set.Add(p.Config, numbers.Item, numbers)
}

type comparison struct {
	design
	Section report.Section
	// Noun is "network", or "window" if the config has one series and nothing else.
	Noun   string
	Inputs []flowInputs
}

// flowInputs are a network's summary, and its results on flows if there are any.
type flowInputs struct{ Summary, Curve, Contrasts task.Input }

type comparisonTable struct {
	comparison
	Item    report.Item
	Answers bool
}

type networkRow struct {
	Network  string `csv:"network"`
	Nodes    int    `csv:"nodes"`
	Grouping string `csv:"grouping"`
	tally
	Overlap string `csv:"overlap_against_rewired"`
	// scales counts those at which the overlap stands in each way to its baseline.
	scales map[baseline.Difference]int
	origin string
}

// networksAmong counts the windows of a series, or the values of a swept min_weight, as one network.
func networksAmong(rows []networkRow) int {
	return len(lists.Keys(rows, func(r networkRow) string { return r.origin }))
}

func (c comparisonTable) Run(_ context.Context, job *task.Job) error {
	rows, err := c.rows(job)
	if err != nil || len(rows) < 2 {
		return err
	}
	t := table.From(rows)
	headings := []string{"Network", "Nodes", "Grouping", "Communities", "Supported", "Hub-led", "Share", "Prominence", "Core overlap"}
	drop := func(from, to int) {
		t.Columns, headings = slices.Delete(t.Columns, from, to), slices.Delete(headings, from, to)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, from, to)
		}
	}
	c.Item.Caption = fmt.Sprintf("At seed %d.", c.Seeds[0])
	if c.Inputs[0].Curve.Task == nil {
		drop(t.Index("overlap_against_rewired"), len(headings))
	} else {
		c.Item.Caption += " The overlap of the two models' cores is above or below that in rewired copies at so many of the stable scales."
	}
	if c.Groupings == nil {
		drop(t.Index("grouping"), t.Index("prominence")+1)
	} else {
		c.Item.Caption += " The first method's communities " + c.counted() + ", with their median prominence. runs.csv has every grouping and seed."
		c.Item.Percents = []string{hubLedShare}
	}
	if text := strings.TrimSpace(c.compareCommunities(rows) + " " + compareCores(rows)); c.Answers && text != "" {
		c.Section.Answers = []report.Answer{{Question: report.HowNetworksCompare, Text: text, Figure: c.Item.Name}}
	}
	return plotstage.SaveTable(job, c.Section, c.Item, t, headings...)
}

// rows gives each network the tally of its first method, or else of its first grouping.
func (c comparisonTable) rows(job *task.Job) (rows []networkRow, err error) {
	results, err := c.load(job)
	if err != nil {
		return nil, err
	}
	chosen := map[string]int{}
	tallies := map[string]tally{}
	for g, own := range results {
		for _, r := range own {
			if before, ok := chosen[r.Label]; !ok || c.Groupings[before].Kind == known && c.Groupings[g].Kind != known {
				chosen[r.Label], tallies[r.Label] = g, tallyOf(r.first().Counted)
			}
		}
	}
	for i, in := range c.Inputs {
		if !job.Has(in.Summary) {
			continue
		}
		summary, summaryErr := task.ReadJSON[parsestage.Summary](job.Path(in.Summary))
		contrasts, contrastsErr := task.ReadTables[baseline.Contrast](job, []task.Input{in.Contrasts})
		if err := cmp.Or(summaryErr, contrastsErr); err != nil {
			return nil, err
		}
		label := c.Networks[i].Label
		row := networkRow{Network: label, Nodes: summary.Nodes, tally: tallyOf(nil), scales: map[baseline.Difference]int{}, origin: c.Networks[i].Origin}
		for _, contrast := range slices.Concat(contrasts...) {
			if contrast.Measure == baseline.Overlap {
				row.scales[contrast.Difference]++
			}
		}
		row.Overlap = overlapAgainstCopies(row.scales)
		if g, ok := chosen[label]; ok {
			row.Grouping, row.tally = c.Groupings[g].Label, tallies[label]
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// overlapAgainstCopies counts the stable scales at which the cores' overlap is above and below its baseline.
func overlapAgainstCopies(scales map[baseline.Difference]int) string {
	above, below := scales[baseline.Above], scales[baseline.Below]
	stable := above + below + scales[baseline.Within]
	switch {
	case stable > 0:
		return fmt.Sprintf("above at %d, below at %d of %d", above, below, stable)
	case scales[baseline.Unstable] > 0:
		return "no stable scale"
	}
	return "not compared"
}

// compareCores is empty unless some network has a stable scale and rewired copies.
func compareCores(rows []networkRow) string {
	with := func(differences ...baseline.Difference) int {
		return networksAmong(lists.Where(rows, func(r networkRow) bool {
			return slices.ContainsFunc(differences, func(d baseline.Difference) bool { return r.scales[d] > 0 })
		}))
	}
	compared, above, below := with(baseline.Above, baseline.Below, baseline.Within), with(baseline.Above), with(baseline.Below)
	if compared == 0 {
		return ""
	}
	return fmt.Sprintf("At some stable scale, the two models' cores overlap more than in rewired copies in %s, and less in %d.", exhibit.OutOf(above, compared, "network"), below)
}

// compareCommunities gives totals and a range. It does not rank networks, each of which is one observation.
func (c comparisonTable) compareCommunities(rows []networkRow) string {
	if rows[0].Grouping == "" {
		return ""
	}
	grouping := rows[0].Grouping
	rows = slices.DeleteFunc(slices.Clone(rows), func(r networkRow) bool { return r.Grouping != grouping })
	var all tally
	for _, r := range rows {
		all.Communities += r.Communities
		all.HubLed += r.HubLed
		all.Supported += r.Supported
	}
	text := fmt.Sprintf("In %s, %s gives %s %s.", exhibit.Count(networksAmong(rows), "network"), exhibit.InSentence(grouping), exhibit.Count(all.Communities, "community"), c.counted())
	if all.Communities == 0 {
		return text
	}
	text += " Of those, "
	if !math.IsNaN(all.Supported) {
		text += exhibit.Whole(all.Supported) + " " + english.PluralWord(int(all.Supported), "is", "are") + " denser than the degrees explain and "
	}
	text += exhibit.Whole(float64(all.HubLed)) + " " + english.PluralWord(all.HubLed, "is", "are") + " hub-led"
	rows = slices.DeleteFunc(rows, func(r networkRow) bool { return r.Communities == 0 })
	byShare := func(a, b networkRow) int { return cmp.Compare(a.Share, b.Share) }
	if least, most := slices.MinFunc(rows, byShare), slices.MaxFunc(rows, byShare); least.Share < most.Share {
		text += fmt.Sprintf(", from %d of %d in %s to %d of %d in %s", least.HubLed, least.Communities, exhibit.InSentence(least.Network), most.HubLed, most.Communities, exhibit.InSentence(most.Network))
	}
	if math.IsNaN(all.Supported) && all.HubLed > 0 {
		return text + ". Those communities " + report.Untested
	}
	return text + "."
}
