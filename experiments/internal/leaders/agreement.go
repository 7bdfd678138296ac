package leaders

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	agreementSection = "Agreement"
	// maxCompared is the most sets of one network that are compared, pair by pair.
	maxCompared = 16
)

// compared is a table of package comparison for one network.
type compared struct {
	Network string
	Table   task.Input
}

// compare plans the comparison of a network's groupings at one seed, and counts
// the known and the detected ones.
func (p *planner) compare(n *network.Network, seed int) (t *task.Task, known, detected int) {
	work := pairs.Compare{Edges: n.Edges(), Nulls: labels(p.nulls, null.label), MinSize: p.Leaders.MinSize}
	for _, g := range p.only(func(g grouping) bool { return g.Network == n }) {
		tested := p.at(g, seed)
		set := pairs.Set{Label: g.Label, Known: g.known, Communities: tested.Communities().IfPresent()}
		switch {
		case g.known:
			known++
		case detected == maxCompared:
			continue
		default:
			detected++
			for _, null := range p.nulls {
				set.Tables = append(set.Tables, tested.Classify(null.model, null.samples, seed).IfPresent())
			}
		}
		work.Sets = append(work.Sets, set)
	}
	return n.Task(task.Classify, fmt.Sprintf("agreement-seed-%d", seed), work), known, detected
}

// agreement plans the comparisons of methods with each other and with known communities.
func (p *planner) agreement() {
	var withKnown, scores, likes []compared
	scope := fmt.Sprintf(" Seed %d.", p.Seeds[0])
	if len(p.Variants()) > maxCompared {
		scope += fmt.Sprintf(" Only the first %d methods are compared.", maxCompared)
	}
	for _, n := range p.networks {
		t, known, detected := p.compare(n, p.Seeds[0])
		if known > 0 && detected > 0 {
			withKnown = append(withKnown, compared{n.Label, t.File(pairs.AgreementTable).IfPresent()})
		}
		if detected > 1 {
			scores = append(scores, compared{n.Label, t.File(pairs.AgreementTable).IfPresent()})
			likes = append(likes, compared{n.Label, t.File(pairs.LikenessTable).IfPresent()})
		}
	}
	if withKnown != nil {
		item := p.item("agreement-with-known", "", "Agreement with the known communities",
			"Normalised mutual information, the adjusted Rand index and overlapping NMI, over the nodes that have a known community. Each is 1 for equal sets."+scope)
		p.add(item, knownAgreement{item, withKnown})
	}
	if scores == nil {
		return
	}
	item := p.item("agreement-between-methods", "", "Agreement between methods",
		"Normalised mutual information between the communities of two methods. The CSV also has the adjusted Rand index and overlapping NMI."+scope)
	p.add(item, methodAgreement{item, scores})
	for _, n := range p.nulls {
		item := p.item("same-type", n.name(), "Similar communities of the same type ("+n.label()+" null)", fmt.Sprintf(
			"Two communities of at least %s are similar if they share over 70%% of the smaller one's nodes. "+
				"Each cell is the share of two methods' similar pairs that have the same type.%s", exhibit.Count(p.Leaders.MinSize, "node"), scope))
		p.add(item, sameType{item, likes, n.label()})
	}
}

// each calls visit on every row of the tables that exist.
func each[Row any](job *task.Job, tables []compared, visit func(network string, row Row)) error {
	for _, t := range tables {
		rows, err := task.ReadTables[Row](job, []task.Input{t.Table})
		if err != nil {
			return err
		}
		for _, row := range slices.Concat(rows...) {
			visit(t.Network, row)
		}
	}
	return nil
}

type scoreRow struct {
	Network string `csv:"network"`
	pairs.Pair
	agreement.Scores
}

type knownAgreement struct {
	Item   report.Item
	Tables []compared
}

func (k knownAgreement) Run(_ context.Context, job *task.Job) error {
	var rows []scoreRow
	best := scoreRow{Scores: agreement.Scores{NMI: math.Inf(-1)}}
	err := each(job, k.Tables, func(network string, a pairs.Agreement) {
		if row := (scoreRow{network, a.Pair, a.Scores}); a.Known {
			rows = append(rows, row)
			if a.NMI > best.NMI {
				best = row
			}
		}
	})
	if err != nil {
		return err
	}
	section := report.Section{Title: agreementSection}
	if best.Network != "" {
		section.Findings = []string{fmt.Sprintf("The closest match to known communities is that of %s to “%s” in %s, with an NMI of %.2f.", best.B, best.A, best.Network, best.NMI)}
	}
	return plotstage.SaveTable(job, section, k.Item, table.From(rows), "Network", "Known", "Method", "Nodes", "NMI", "ARI", "Overlapping NMI")
}

type methodAgreement struct {
	Item   report.Item
	Tables []compared
}

func (m methodAgreement) Run(_ context.Context, job *task.Job) error {
	var rows []scoreRow
	err := each(job, m.Tables, func(network string, a pairs.Agreement) {
		if !a.Known {
			rows = append(rows, scoreRow{network, a.Pair, a.Scores})
		}
	})
	if err != nil {
		return err
	}
	return plotstage.SaveFigure(job, report.Section{Title: agreementSection}, m.Item, heatMaps(table.From(rows), m.Tables, "nmi", plots.Axis{Label: "NMI", Include: []float64{0, 1}}))
}

type sameType struct {
	Item   report.Item
	Tables []compared
	Null   string
}

type likenessRow struct {
	Network string `csv:"network"`
	pairs.Likeness
}

func (s sameType) Run(_ context.Context, job *task.Job) error {
	var rows []likenessRow
	err := each(job, s.Tables, func(network string, l pairs.Likeness) {
		if l.Null == s.Null {
			rows = append(rows, likenessRow{network, l})
		}
	})
	if err != nil {
		return err
	}
	pairs := exhibit.Over(rows, func(r likenessRow) float64 { return float64(r.Similar) })
	shade := plots.Axis{Label: "Same type", Percent: true, Include: []float64{0.5, 1}}
	figure := heatMaps(table.From(rows), s.Tables, "share", shade)
	figure.Note = "A cell rests on " + pairs.Range(exhibit.Whole) + " similar pairs; the CSV has each count."
	return plotstage.SaveFigure(job, report.Section{Title: agreementSection}, s.Item, figure)
}

// heatMaps draws a triangle of method against method for each network.
func heatMaps(t *table.Table, networks []compared, value string, shade plots.Axis) *plots.Figure {
	return &plots.Figure{Table: t, Panels: []plots.Panel{{
		Facet:  plots.Facet{Column: "network", Values: labels(networks, func(c compared) string { return c.Network })},
		Layers: []plots.Layer{plots.HeatMap{X: "a", Y: "b", Value: value, Shade: shade}},
	}}}
}
