package leaders

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/experiments/internal/who"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/plots/report"
)

// GroupingsOf returns each way in which a config divides one network. They come
// from the tasks that Plan adds, and cost no further work.
func GroupingsOf(c *config.Config, n *network.Network) []who.Grouping {
	p := newPlanner(c, []*network.Network{n}, nil)
	var list []who.Grouping
	for _, g := range p.groupings {
		grouping := who.Grouping{Label: methodCell(g.Label, g.known), Known: g.known, Table: p.nulls[0].table(g.Tested, p.Seeds[0])}
		grouping.Name = g.Name
		grouping.Detected = g.variant != nil
		grouping.Seeds = p.degreesAtSeeds(g)
		list = append(list, grouping)
	}
	return list
}

// degreesAtSeeds returns a grouping's measured communities at each seed that can change them, as optional inputs.
func (p *planner) degreesAtSeeds(g grouping) (inputs []task.Input) {
	seeds := p.Seeds
	if g.variant == nil {
		seeds = seeds[:1]
	}
	for _, seed := range seeds {
		inputs = append(inputs, p.at(g, seed).Named().Degrees.IfPresent())
	}
	return inputs
}

// methodCell tells a set of known communities from a method of the same name.
func methodCell(label string, known bool) string {
	if known {
		return "known: " + label
	}
	return label
}

// communities plans the table of every community.
func (p *planner) communities() {
	item := p.item("communities", "", "Communities and their leaders", fmt.Sprintf(
		"Every community at seed %d, with its verdict and ρ (null model: %s). Select a community to see its members, or a leader to see that node.",
		p.Seeds[0], p.nulls[0].label()))
	p.add(item, communityTable{item, p.series(p.groupings, p.nulls[:1])})
}

type communityTable struct {
	Item   report.Item
	Series []series
}

type communityRow struct {
	Network string `csv:"network"`
	Set     string `csv:"method"`
	classify.Row
}

func (c communityTable) Run(_ context.Context, job *task.Job) error {
	rows, err := rowsOf(job, c.Series, func(s series, r classify.Row) communityRow {
		return communityRow{s.Network, methodCell(s.Set, s.Known), r}
	})
	if err != nil {
		return err
	}
	if err := task.WriteRows(job, c.Item.Name+".csv", rows); err != nil {
		return err
	}
	section := report.Section{Communities: &c.Item}
	return section.Save(job.Dir, c.Item.Name)
}
