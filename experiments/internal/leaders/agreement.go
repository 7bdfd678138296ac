package leaders

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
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
	// leastMatch is the adjusted Rand index below which two sets are not said to match.
	leastMatch = 0.2
)

// networkTable is a table that may be missing, with the label of its network.
type networkTable struct {
	Network string
	Table   task.Input
}

func (t networkTable) network() string { return t.Network }

// comparison is the task that compares a network's groupings, with how many there are.
type comparison struct {
	task            *task.Task
	known, detected int
}

// compare plans the comparison of a network's groupings at one seed.
func (p *planner) compare(n *network.Network, seed int, nulls []null, minSize int) (c comparison) {
	work := pairs.Compare{Edges: n.Edges(), Nulls: lists.Keys(nulls, null.label), MinSize: minSize}
	for _, g := range lists.Where(p.groupings, func(g grouping) bool { return g.Network == n }) {
		tested := p.at(g, seed)
		set := pairs.Set{Label: g.Label, Known: g.known, Communities: tested.Communities().IfPresent()}
		switch {
		case g.known:
			c.known++
		case c.detected == maxCompared:
			continue
		default:
			c.detected++
			for _, null := range nulls {
				set.Tables = append(set.Tables, null.table(tested, seed))
			}
		}
		work.Sets = append(work.Sets, set)
	}
	c.task = n.Task(task.Classify, fmt.Sprintf("agreement-seed-%d", seed), work)
	return c
}

// agreement plans the comparisons of methods with each other and with known communities.
func (p *planner) agreement() {
	var withKnown, scores, likes []networkTable
	scope := fmt.Sprintf(" Seed %d.", p.Seeds[0])
	if len(p.Variants()) > maxCompared {
		scope += fmt.Sprintf(" Only the first %d methods are compared.", maxCompared)
	}
	for _, n := range p.networks {
		c := p.compare(n, p.Seeds[0], p.nulls, p.Leaders.MinSize)
		if c.known > 0 && c.detected > 0 {
			withKnown = append(withKnown, networkTable{n.Label, c.task.File(pairs.AgreementTable).IfPresent()})
		}
		if c.detected > 1 {
			scores = append(scores, networkTable{n.Label, c.task.File(pairs.AgreementTable).IfPresent()})
			likes = append(likes, networkTable{n.Label, c.task.File(pairs.LikenessTable).IfPresent()})
		}
	}
	if withKnown != nil {
		item := p.item("agreement-with-known", "", "Agreement with the known communities",
			"Normalised mutual information, the adjusted Rand index and overlapping NMI, "+
				"over the nodes that have a known community. Each is 1 for equal sets."+scope)
		p.add(item, knownAgreement{item, withKnown})
	}
	if scores == nil {
		return
	}
	item := p.item("agreement-between-methods", "", "Agreement between methods",
		"Normalised mutual information between the communities of two methods. The CSV also has the adjusted Rand index and overlapping NMI."+scope)
	p.add(item, methodAgreement{p.heatMap(item, "agreement-between-methods"), scores})
	for _, n := range p.nulls {
		item := p.item("same-type", n.name(), "Similar communities of the same type ("+n.label()+" null)", fmt.Sprintf(
			"Two communities of at least %s are similar if they share over 70%% of the smaller one's nodes. "+
				"Each cell is the share of two methods' similar pairs that lie on the same side of ρ = 1; the CSV has the share that chance gives.%s",
			exhibit.Count(p.Leaders.MinSize, "member"), scope))
		p.add(item, sameType{p.heatMap(item, "same-type"), likes, n.label()})
	}
}

// heatMap leaves a heat map undrawn, bar its CSV, unless the config is a paper's or names
// it. The table of which method to trust says more.
func (p *planner) heatMap(item report.Item, kind string) report.Item {
	item.Omitted = p.Reproduces == "" && !p.Figures.Names(kind, item.Name)
	return item
}

func saveHeatMaps(job *task.Job, tables []networkTable, item report.Item, figure *plots.Figure) error {
	if item.Omitted {
		return job.Write(item.Name+".csv", figure.Table.WriteCSV)
	}
	return plotstage.SaveFigure(job, agreementOf(tables), item, figure)
}

// each calls visit on every row of the tables that exist.
func each[Row any](job *task.Job, tables []networkTable, visit func(network string, row Row)) error {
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

// scoreRows returns the pairs that have a known grouping, or else those that have none.
func scoreRows(job *task.Job, tables []networkTable, known bool) (rows []scoreRow, err error) {
	err = each(job, tables, func(network string, a pairs.Agreement) {
		if a.Known == known {
			rows = append(rows, scoreRow{network, a.Pair, a.Scores})
		}
	})
	return rows, err
}

type knownAgreement struct {
	Item   report.Item
	Tables []networkTable
}

func (k knownAgreement) Run(_ context.Context, job *task.Job) error {
	rows, err := scoreRows(job, k.Tables, true)
	if err != nil {
		return err
	}
	section := agreementOf(k.Tables)
	section.Findings = closestMatch(rows)
	return plotstage.SaveTable(job, section, k.Item, table.From(rows), "Network", "Known", "Method", "Nodes", "NMI", "ARI", "Overl. NMI")
}

// closestMatch goes by the adjusted Rand index, since NMI is well above 0 for
// unrelated sets of many communities.
func closestMatch(rows []scoreRow) []string {
	rows = lists.Where(rows, func(r scoreRow) bool { return !math.IsNaN(r.ARI) })
	if len(rows) == 0 {
		return nil
	}
	best := slices.MaxFunc(rows, func(a, b scoreRow) int { return cmp.Compare(a.ARI, b.ARI) })
	index := fmt.Sprintf("an adjusted Rand index of %.2f, where chance gives 0 and equal sets 1", best.ARI)
	if best.ARI < leastMatch {
		return []string{fmt.Sprintf("No method comes close to the known communities. The nearest, %s to those by %s in %s, has %s.",
			exhibit.InSentence(best.B), quoted(best.A), best.Network, index)}
	}
	return []string{fmt.Sprintf("The closest match to known communities is that of %s to those by %s in %s, with %s.",
		exhibit.InSentence(best.B), quoted(best.A), best.Network, index)}
}

// agreementOf returns the section for an exhibit of some networks.
func agreementOf(tables []networkTable) report.Section {
	return report.Section{Title: agreementSection, Network: onlyNetwork(tables, networkTable.network)}
}

type methodAgreement struct {
	Item   report.Item
	Tables []networkTable
}

func (m methodAgreement) Run(_ context.Context, job *task.Job) error {
	rows, err := scoreRows(job, m.Tables, false)
	if err != nil {
		return err
	}
	figure := heatMaps(table.From(rows), m.Tables, "nmi", plots.Axis{Label: "NMI", Include: []float64{0, 1}})
	return saveHeatMaps(job, m.Tables, m.Item, figure)
}

type sameType struct {
	Item   report.Item
	Tables []networkTable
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
	similar := exhibit.Over(rows, func(r likenessRow) float64 { return float64(r.Similar) })
	shade := plots.Axis{Label: "Same type", Percent: true, Include: []float64{0.5, 1}}
	figure := heatMaps(table.From(rows), s.Tables, "share", shade)
	figure.Note = "A cell rests on " + similar.Range(exhibit.Whole) + " similar pairs; the CSV has each count."
	return saveHeatMaps(job, s.Tables, s.Item, figure)
}

// heatMaps draws a triangle of method against method for each network.
func heatMaps(t *table.Table, networks []networkTable, value string, shade plots.Axis) *plots.Figure {
	return &plots.Figure{Table: t, Panels: []plots.Panel{{
		Facet:  plots.Facet{Column: "network", Values: lists.Keys(networks, networkTable.network)},
		Layers: []plots.Layer{plots.HeatMap{X: "a", Y: "b", Value: value, Shade: shade}},
	}}}
}
