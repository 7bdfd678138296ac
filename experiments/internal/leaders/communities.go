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
		seeds := p.Seeds[:1]
		if grouping.Detected {
			seeds = p.Seeds
		}
		for _, seed := range seeds {
			grouping.Seeds = append(grouping.Seeds, p.at(g, seed).Named().Degrees.IfPresent())
		}
		list = append(list, grouping)
	}
	return list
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
	p.add(item, communityTable{item, p.series(p.groupings, p.nulls[:1], p.Seeds[:1])})
}

type communityTable struct {
	Item   report.Item
	Series []series
}

type communityRow struct {
	Network        string           `csv:"network"`
	Set            string           `csv:"method"`
	Community      string           `csv:"community"`
	Size           int              `csv:"size"`
	Edges          int              `csv:"edges"`
	Rho            float64          `csv:"rho"`
	Type           classify.Type    `csv:"type"`
	Verdict        classify.Verdict `csv:"verdict"`
	P              float64          `csv:"p_value"`
	Q              float64          `csv:"q_value"`
	Leaders        string           `csv:"leaders"`
	LeaderCount    int              `csv:"leader_count"`
	PLower         float64          `csv:"p_lower"`
	QLower         float64          `csv:"q_lower"`
	Support        float64          `csv:"support"`
	SupportP       float64          `csv:"support_p"`
	SupportQ       float64          `csv:"support_q"`
	Centralization float64          `csv:"centralization"`
	Degree         string           `csv:"degree"`
}

func newCommunityRow(s series, r classify.Row) communityRow {
	return communityRow{
		Network: s.Network, Set: methodCell(s.Set, s.Known), Community: r.Community, Size: r.Size, Edges: r.Edges,
		Rho: r.Rho, Type: r.Type, Verdict: r.Verdict, P: r.PValue, Q: r.QValue, PLower: r.PLower, QLower: r.QLower,
		Leaders: r.Leaders, LeaderCount: r.LeaderCount, Centralization: r.Centralization, Degree: r.Degree,
		Support: r.Support, SupportP: r.SupportP, SupportQ: r.SupportQ,
	}
}

func (c communityTable) Run(_ context.Context, job *task.Job) error {
	rows, err := rowsOf(job, c.Series, newCommunityRow)
	if err != nil {
		return err
	}
	if err := task.WriteRows(job, c.Item.Name+".csv", rows); err != nil {
		return err
	}
	section := report.Section{Communities: &c.Item}
	return section.Save(job.Dir, c.Item.Name)
}
