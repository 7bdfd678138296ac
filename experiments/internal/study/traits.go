package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/flows"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	"github.com/coterie/coterie/pipeline/stages/classify/traits"
	"github.com/coterie/coterie/pipeline/study"
	"github.com/coterie/coterie/plots/report"
)

// traits plans leader-traits.csv, its figure and its answers.
func (p *planner) traits() {
	if len(p.Leaders.Traits) == 0 {
		return
	}
	work := traitTable{Groupings: slices.Clone(p.Groupings), Traits: p.Leaders.Traits, Item: exhibit.Item(p.Config, "leader-traits", "", "Who the leaders are",
		"The leaders who have a value, over the number expected from the other members of the same communities, with its 95% interval. "+
			"Above the dashed line the value is more common among leaders. The CSV also has the rarer values.")}
	if p.Runs(config.FlowsExperiment) {
		work.Item.Title = "Traits, against what chance gives"
		work.Item.Caption += " A core, or all the whiskers, at the finest stable scale are compared with the other nodes in the same way."
	}
	var windows []roster.Sources
	for i, n := range p.networks {
		sources := p.roster(i, 1, n.Nodes())
		places := slices.Clone(p.design.Networks[i].Groupings)
		if p.Runs(config.FlowsExperiment) {
			sources.Placed = flows.CutOf(p.Config, n).File(cores.PlacedFile).IfPresent()
			for _, name := range traits.FlowGroups() {
				places = append(places, work.place(grouping{Name: name, Label: name, Kind: flow}.in(n)))
			}
		}
		if windows = append(windows, sources); n.Window < n.WindowCount() {
			continue
		}
		count := n.Task(task.Classify, "traits", traits.Count{Windows: windows, Traits: p.Leaders.Traits, MinSize: p.MinSize})
		work.Networks = append(work.Networks, counted{places, count.File(traits.File).IfPresent()})
		windows = nil
	}
	p.add(work.Item, work)
}

type traitTable struct {
	Item      report.Item
	Groupings []grouping
	Traits    []string
	Networks  []counted
}

// counted is one network's traits.Counts, with the place of each grouping that it numbers.
type counted struct {
	Places []int
	Counts task.Input
}

// place returns a grouping's place, which it adds if it is new.
func (t *traitTable) place(g grouping) int {
	if at := slices.IndexFunc(t.Groupings, func(other grouping) bool { return other.id() == g.id() }); at >= 0 {
		return at
	}
	t.Groupings = append(t.Groupings, g)
	return len(t.Groupings) - 1
}

// rankValue stands in the column of values for an attribute that is compared by rank.
const rankValue = "(rank)"

type traitRow struct {
	about
	Attribute string  `csv:"attribute"`
	Value     string  `csv:"value"`
	Leaders   float64 `csv:"leaders"`
	Expected  float64 `csv:"expected"`
	Ratio     float64 `csv:"ratio"`
	Low       float64 `csv:"ratio_low"`
	High      float64 `csv:"ratio_high"`
	P         float64 `csv:"p_value"`
	Q         float64 `csv:"q_value"`
	Known     float64 `csv:"leaders_known"`
	Networks  int     `csv:"networks"`
	ByRank    bool    `csv:"by_rank"`
	Label     string  `csv:"label"`
}

func (t traitTable) Run(_ context.Context, job *task.Job) error {
	rows, err := t.rows(job)
	if err != nil {
		return err
	}
	section := report.Section{Title: t.Item.Title, Opening: true, Answers: t.answers(rows)}
	return save(job, section, t.Item, t.figure(rows), described(t.Groupings, rows))
}

// traitKey names a row. Its attribute is a place in Traits.
type traitKey struct {
	grouping, attribute int
	value               string
	byRank              bool
}

// rows pools the networks' tallies. An attribute goes by rank if it has many values in any network.
func (t traitTable) rows(job *task.Job) ([]traitRow, error) {
	tallies, ranked, err := t.load(job)
	if err != nil {
		return nil, err
	}
	keys := slices.SortedFunc(maps.Keys(tallies), func(a, b traitKey) int {
		return cmp.Or(a.grouping-b.grouping, a.attribute-b.attribute, graph.CompareNames(a.value, b.value))
	})
	var rows []traitRow
	var found []study.Trait
	for _, key := range keys {
		attribute := t.Traits[key.attribute]
		if key.byRank != ranked[attribute] || !key.byRank && key.value == "" {
			continue
		}
		pool, value := study.PoolValue, key.value
		if key.byRank {
			pool, value = study.PoolRanks, rankValue
		}
		all := tallies[traitKey{key.grouping, key.attribute, "", key.byRank}]
		networks := make([]study.Tally, len(t.Networks))
		for n := range networks {
			networks[n] = tallies[key][n]
			networks[n].Chosen, networks[n].Noise = all[n].Chosen, all[n].Noise
		}
		x := pool(networks)
		found = append(found, x)
		rows = append(rows, traitRow{
			about{key.grouping}, attribute, value, x.Observed, x.Expected, x.Value, x.Low, x.High, x.P, 0,
			x.Chosen, x.Networks, key.byRank, t.Groupings[key.grouping].Label,
		})
	}
	for i, q := range study.QValues(found) {
		rows[i].Q = q
	}
	return rows, nil
}

// load returns each row's tallies by the place of their network, and the attributes that go by rank.
func (t traitTable) load(job *task.Job) (tallies map[traitKey]map[int]study.Tally, ranked map[string]bool, err error) {
	tallies, ranked = map[traitKey]map[int]study.Tally{}, map[string]bool{}
	places, present := map[string]int{}, map[string]bool{}
	for i, name := range t.Traits {
		places[name] = i
	}
	for i, n := range t.Networks {
		var counts traits.Counts
		if !job.Has(n.Counts) {
			continue
		}
		if err := task.Load(job, n.Counts, &counts); err != nil {
			return nil, nil, err
		}
		for _, row := range counts.Rows {
			key := traitKey{n.Places[row.Grouping], places[row.Attribute], row.Value, row.ByRank}
			if tallies[key] == nil {
				tallies[key] = map[int]study.Tally{}
			}
			row.Add(tallies[key][i]) // the windows of a series
			tallies[key][i] = row.Tally
		}
		for _, name := range counts.Ranked {
			ranked[name] = true
		}
		for _, name := range counts.Attributes {
			present[strings.ToLower(name)] = true
		}
	}
	for _, name := range t.Traits {
		if len(present) == 0 {
			return nil, nil, fmt.Errorf("traits names %q, but no network has node attributes; give a table of them under attributes", name)
		} else if !present[strings.ToLower(name)] {
			return nil, nil, fmt.Errorf("traits names %q, which no network has%s", name, strict.Suggest(name, slices.Sorted(maps.Keys(present))))
		}
	}
	return tallies, ranked, nil
}
