package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/digest"
	"github.com/coterie/coterie/pipeline/study"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// maxCompared is the most groupings that are drawn together, or compared pair by pair.
const maxCompared = 16

const whichGrouping report.Question = "Is one grouping more often led than another?"

// sideBySide plans groupings.csv, and for several networks its figure and its answer.
func (p *planner) sideBySide() {
	item := exhibit.Item(p.Config, "groupings", "", "The groupings side by side", fmt.Sprintf(
		"Communities %s, pooled over the networks, at seed %d. (A) The hub-led share, with its 95%% interval. (B) Median prominence, "+
			"which is near 1 where nobody stands out. (C) Median size. The lines in B and C span the middle half of the communities. "+
			"Size affects A and B, so the test, in grouping-differences.csv, compares only communities of like size.",
		p.counted(), p.Config.Seeds[0]))
	item.Related = []string{differencesTable}
	p.add(item, sideBySide{p.design, item})
}

const differencesTable = "grouping-differences.csv"

type sideBySide struct {
	design
	Item report.Item
}

type groupingRow struct {
	about
	pooled
	Label string `csv:"label"`
}

func (s sideBySide) Run(_ context.Context, job *task.Job) error {
	results, err := s.load(job)
	if err != nil {
		return err
	}
	var rows, shown []groupingRow
	for i, g := range s.Groupings {
		rows = append(rows, groupingRow{about{i}, pool(results[i]), g.Label})
	}
	for _, i := range leading(s.Groupings, maxCompared) {
		shown = append(shown, rows[i])
	}
	section := report.Section{Title: s.Item.Title, Opening: true}
	var figure *plots.Figure
	if len(shown) > 1 && len(s.origins()) > 1 {
		differences := compareAll(shown, results)
		if err := task.WriteRows(job, differencesTable, differences); err != nil {
			return err
		}
		section.Answers = []report.Answer{s.answer(differences, shown)}
		figure = groupingsFigure(shown)
	}
	return save(job, section, s.Item, figure, described(s.Groupings, rows))
}

func groupingsFigure(rows []groupingRow) *plots.Figure {
	panel := func(title string, y plots.Axis, value, low, high, colour string) plots.Panel {
		style := plots.Style{Colour: colour, Marker: plots.Circle}
		return plots.Panel{Title: title, X: plots.Axis{Scale: plots.Category}, Y: y, Empty: "no community is large enough", Layers: []plots.Layer{
			plots.ErrorBars{X: "label", Low: low, High: high, Style: style},
			plots.Points{X: "label", Y: value, Style: style},
		}}
	}
	panels := []plots.Panel{
		panel("Leaders", hubLedAxis, "hub_led_share", "hub_led_share_low", "hub_led_share_high", string(classify.HubLed)),
		panel("Prominence", prominenceAxis, "prominence", "prominence_lower_quartile", "prominence_upper_quartile", "black"),
		panel("Size", plots.Axis{Label: "Members", Scale: plots.Log}, "median_size", "size_lower_quartile", "size_upper_quartile", "grey"),
	}
	panels[1].Layers = slices.Insert(panels[1].Layers, 0, plots.Layer(plots.HLine{Y: 1}))
	return &plots.Figure{Table: table.From(rows), Panels: panels, Letters: true}
}

var (
	hubLedAxis     = plots.Axis{Label: "Hub-led communities", Percent: true, Include: []float64{0, 0.1}}
	prominenceAxis = plots.Axis{Label: "Median prominence", Include: []float64{1}}
)

// difference is a study.Difference, turned so that A has more than B.
type difference struct {
	A        string  `csv:"a"`
	B        string  `csv:"b"`
	Measure  string  `csv:"measure"`
	Networks int     `csv:"networks"`
	InA      int     `csv:"communities_a"`
	InB      int     `csv:"communities_b"`
	Value    float64 `csv:"difference"`
	Low      float64 `csv:"difference_low"`
	High     float64 `csv:"difference_high"`
	P        float64 `csv:"p_value"`
	Q        float64 `csv:"q_value"`
}

const hubLedShare = "hub_led_share"

// compareAll tests each pair of groupings by each measure.
func compareAll(rows []groupingRow, results [][]result) (differences []difference) {
	measures := []struct {
		name string
		of   func(digest.Community) float64
	}{{hubLedShare, hubLed}, {"prominence", prominence}}
	var p []float64
	for _, measure := range measures {
		for i, a := range rows {
			for _, b := range rows[i+1:] {
				d := study.Compare(inBoth(results[a.place], results[b.place], measure.of))
				if measure.name == hubLedShare {
					d.Low, d.High = max(d.Low, -1), min(d.High, 1)
				}
				row := difference{a.Label, b.Label, measure.name, d.Networks, d.A, d.B, d.Value, d.Low, d.High, d.P, 0}
				if d.Value < 0 {
					row = difference{b.Label, a.Label, measure.name, d.Networks, d.B, d.A, -d.Value, -d.High, -d.Low, d.P, 0}
				}
				differences = append(differences, row)
				p = append(p, d.P)
			}
		}
	}
	for i, q := range nullmodel.QValues(p) {
		differences[i].Q = q
	}
	return differences
}

// inBoth measures two groupings' communities in the networks that have both. It leaves
// out the unsupported ones, which cannot be hub-led whatever their degrees are.
func inBoth(first, second []result, measure func(digest.Community) float64) (a, b [][]study.Community) {
	measureAll := func(u unit) (list []study.Community) {
		for _, c := range u.list {
			if x := measure(c); c.Verdict != classify.Unsupported && !math.IsNaN(x) {
				list = append(list, study.Community{Size: c.Size, Value: x})
			}
		}
		return list
	}
	others := map[string]unit{}
	for _, u := range byOrigin(second) {
		others[u.origin] = u
	}
	for _, u := range byOrigin(first) {
		if other, ok := others[u.origin]; ok {
			a, b = append(a, measureAll(u)), append(b, measureAll(other))
		}
	}
	return a, b
}

// answer gives the range of the hub-led shares. It then states the surest difference in that
// share, or else in prominence, or else what is left of the range at like sizes.
func (s sideBySide) answer(differences []difference, rows []groupingRow) report.Answer {
	groupings := len(rows)
	rows = slices.DeleteFunc(slices.Clone(rows), func(r groupingRow) bool { return r.Communities == 0 })
	slices.SortStableFunc(rows, func(x, y groupingRow) int { return cmp.Compare(x.Share, y.Share) })
	a := report.Answer{Question: whichGrouping, Figure: s.Item.Name}
	tested := slices.DeleteFunc(slices.Clone(differences), func(d difference) bool { return math.IsNaN(d.Q) })
	found := slices.DeleteFunc(slices.Clone(tested), func(d difference) bool { return !nullmodel.Significant(d.Q) })
	switch {
	case len(tested) == 0:
		a.Gist = "They cannot be compared."
		a.Text = "A comparison needs communities of like size in two networks or more, and leaves out the unsupported ones. No two groupings have enough."
	case len(found) == 0:
		a.Gist = "No difference is found."
		a.Text = "Those two have too few supported communities of like size to be compared."
		least, most := rows[0], rows[len(rows)-1]
		extremes := []string{least.Label, most.Label}
		at := slices.IndexFunc(tested, func(d difference) bool {
			return d.Measure == hubLedShare && slices.Contains(extremes, d.A) && slices.Contains(extremes, d.B)
		})
		if least.Share == most.Share {
			a.Text = fmt.Sprintf("In each grouping, %s of the communities are hub-led.", exhibit.Percent(least.Share))
		} else if at >= 0 {
			a.Text = tested[at].spell()
		}
	default:
		found = slices.DeleteFunc(found, func(d difference) bool { return d.Measure != found[0].Measure })
		best := slices.MinFunc(found, func(x, y difference) int { return cmp.Or(cmp.Compare(x.Q, y.Q), cmp.Compare(y.Value, x.Value)) })
		a.Gist = "Yes."
		if best.Measure != hubLedShare {
			a.Gist = "Only a difference in prominence is found."
		}
		a.Text = best.spell()
		if groupings > 2 {
			a.Text += fmt.Sprintf(" Such a difference is found for %s of groupings.", exhibit.OutOf(len(found), groupings*(groupings-1)/2, "pair"))
		}
	}
	if len(rows) > 1 && rows[0].Share < rows[len(rows)-1].Share {
		least, most := rows[0], rows[len(rows)-1]
		where := ""
		if least.Networks != most.Networks {
			where = ", though not in the same networks"
		}
		a.Text = fmt.Sprintf("The hub-led share runs from %s for %s to %s for %s%s. %s",
			exhibit.Percent(least.Share), exhibit.InSentence(least.Label), exhibit.Percent(most.Share), exhibit.InSentence(most.Label), where, a.Text)
	}
	if len(leading(s.Groupings, maxCompared+1)) > maxCompared {
		a.Text += fmt.Sprintf(" Only the first %d groupings are compared.", maxCompared)
	}
	return a
}

func (d difference) spell() string {
	subject := "mean prominence"
	number, unit := func(x float64) string { return fmt.Sprintf("%.2f", x) }, ""
	if d.Measure == hubLedShare {
		subject = "the hub-led share"
		number, unit = func(x float64) string { return exhibit.Whole(100 * x) }, " percentage points"
		if number(d.Value) == "1" {
			unit = " percentage point"
		}
	}
	basis := fmt.Sprintf("from %s in %s", exhibit.Count(d.InA+d.InB, "community"), exhibit.Count(d.Networks, "network"))
	if !math.IsNaN(d.Low) {
		basis = fmt.Sprintf("95%% interval %s to %s, %s", number(d.Low), number(d.High), basis)
	}
	return fmt.Sprintf("Among communities of like size, %s of %s is %s%s above that of %s (%s).",
		subject, exhibit.InSentence(d.A), number(d.Value), unit, exhibit.InSentence(d.B), basis)
}
