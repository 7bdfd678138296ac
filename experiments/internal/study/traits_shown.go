package study

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// minCompared is the fewest nodes among whom the lack of a trait is worth stating.
const minCompared = 10

// The most that an answer states, and that the figure shows.
const (
	maxStated     = 3
	maxAttributes = 4
	maxGroupings  = 6
	maxValues     = 7
)

// surest orders rows by their evidence, and of two sides of one coin puts the excess first.
func surest(a, b traitRow) int {
	significantExcess := func(r traitRow) int {
		if nullmodel.Significant(r.Q) && r.Ratio > 1 {
			return -1
		}
		return 0
	}
	return cmp.Or(significantExcess(a)-significantExcess(b), cmp.Compare(a.Q, b.Q), cmp.Compare(b.Leaders+b.Expected, a.Leaders+a.Expected))
}

func (t traitTable) isFlow(r traitRow) bool { return t.Groupings[r.place].Kind == flow }

func (t traitTable) answers(rows []traitRow) (answers []report.Answer) {
	if slices.ContainsFunc(t.Groupings, func(g grouping) bool { return g.Kind != flow }) {
		answers = append(answers, t.answer(report.WhatLeadersShare, slices.DeleteFunc(slices.Clone(rows), t.isFlow), "leaders", "the other members of their communities"))
	}
	if slices.ContainsFunc(t.Groupings, func(g grouping) bool { return g.Kind == flow }) {
		own := slices.DeleteFunc(slices.Clone(rows), func(r traitRow) bool { return !t.isFlow(r) })
		a := t.answer(report.WhoIsInTheCore, own, "stable cores and whiskers", "the other nodes")
		a.Text = "Each model is taken at its finest stable scale. " + a.Text
		answers = append(answers, a)
	}
	return answers
}

// answer states the surest finding on each of a few attributes.
func (t traitTable) answer(question report.Question, rows []traitRow, chosen, others string) report.Answer {
	a := report.Answer{Question: question, Figure: t.Item.Name}
	if len(rows) == 0 {
		a.Gist = "There is nothing to compare."
		a.Text = fmt.Sprintf("There are no %s whose traits are known.", chosen)
		return a
	}
	most := slices.MaxFunc(rows, func(x, y traitRow) int { return cmp.Compare(x.Known, y.Known) })
	slices.SortStableFunc(rows, surest)
	var attributes, sentences []string
	found := lists.Where(rows, func(r traitRow) bool { return nullmodel.Significant(r.Q) })
	for _, r := range lists.Firsts(found, func(r traitRow) string { return r.Attribute }) {
		attributes = append(attributes, r.Attribute)
		sentences = append(sentences, t.spell(r, others))
	}
	if attributes == nil {
		a.Gist = "No difference is found."
		if most.Known < minCompared {
			a.Gist = "Too few to tell."
		}
		a.Text = fmt.Sprintf("We compared %s with %s by %s, and found nothing beyond chance. The largest comparison rests on %s.",
			chosen, others, exhibit.ListOrCount(t.Traits, "attribute", maxListed), t.who(most))
		return a
	}
	a.Gist = "They differ in " + exhibit.ListOrCount(attributes, "attribute", maxListed) + "."
	a.Text = strings.Join(sentences[:min(len(sentences), maxStated)], " ")
	return a
}

// maxListed is the most names that a sentence lists.
const maxListed = 6

// who names the nodes that a row is about.
func (t traitTable) who(r traitRow) string {
	if t.isFlow(r) {
		return fmt.Sprintf("%s in the %s", exhibit.Count(int(r.Known), "node"), exhibit.InSentence(r.Label))
	}
	return fmt.Sprintf("%s of the communities by %s", exhibit.Count(int(r.Known), "leader"), exhibit.InSentence(r.Label))
}

func (t traitTable) spell(r traitRow, others string) string {
	who := t.who(r)
	if len(t.Networks) > 1 {
		who += " in " + exhibit.Count(r.Networks, "network")
	}
	if r.ByRank {
		return fmt.Sprintf("Among %s, “%s” is on average higher than that of %s of %s, where chance gives 50%%.", who, r.Attribute, exhibit.Percent(r.Ratio/2), others)
	}
	return fmt.Sprintf("Among %s, %s have “%s” = %s, where %s would be expected from %s.", who, exhibit.Whole(r.Leaders), r.Attribute, r.Value, exhibit.Number(r.Expected), others)
}

// pointOfTrait is a traitRow as it is drawn.
type pointOfTrait struct {
	traitRow
	Unsure bool   `csv:"unsure"`
	Note   string `csv:"note"`
}

// figure has a panel for each of the groupings and attributes with most to show. It leaves
// out the values that are too rare to say anything, and is nil if no other is left.
func (t traitTable) figure(rows []traitRow) *plots.Figure {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r traitRow) bool { return math.IsNaN(r.Low) || r.Expected < 0.5 && r.Leaders < 2 })
	slices.SortStableFunc(rows, surest)
	families, values := map[string]int{}, map[string][]string{}
	var points []pointOfTrait
	for _, r := range rows {
		family := t.Groupings[r.place].family()
		if _, ok := families[family]; !ok && len(families) < maxGroupings {
			families[family] = r.place
		}
		own := values[r.Attribute]
		hasRoom := len(own) < maxValues && (own != nil || len(values) < maxAttributes)
		if place, ok := families[family]; !ok || place != r.place || !hasRoom && !slices.Contains(own, r.Value) {
			continue
		}
		values[r.Attribute] = lists.AppendNew(own, r.Value)
		point := pointOfTrait{traitRow: r, Unsure: !nullmodel.Significant(r.Q)}
		if r.Expected == 0 {
			point.Ratio, point.High, point.Note = r.Low, r.Low, "or more"
		}
		points = append(points, point)
	}
	if points == nil {
		return nil
	}
	figure := &plots.Figure{Table: table.From(points), Columns: len(values), Aspect: 0.5}
	for _, place := range slices.Sorted(maps.Values(families)) {
		for _, attribute := range t.Traits {
			if values[attribute] != nil {
				figure.Panels = append(figure.Panels, traitPanel(t.Groupings[place], attribute, values[attribute]))
			}
		}
	}
	return figure
}

func traitPanel(g grouping, attribute string, values []string) plots.Panel {
	subtitle := "leaders by " + g.Label
	if g.Kind == flow {
		subtitle = g.Label
	}
	style := plots.Style{Colour: "leader", Marker: plots.Circle}
	return plots.Panel{
		Title: attribute, Subtitle: subtitle, Where: plots.Where("label", g.Label).And("attribute", attribute), Empty: "nothing to compare",
		X: plots.Axis{Scale: plots.Category, Categories: slices.SortedFunc(slices.Values(values), graph.CompareNames)},
		Y: plots.Axis{Label: "Ratio", Include: []float64{0, 2}},
		Layers: []plots.Layer{
			plots.HLine{Y: 1},
			plots.ErrorBars{X: "value", Low: "ratio_low", High: "ratio_high", Style: style},
			plots.Points{X: "value", Y: "ratio", Text: "note", Style: style, Unstable: "unsure", UnstableLabel: "could be chance (q > 0.05)"},
		},
	}
}
