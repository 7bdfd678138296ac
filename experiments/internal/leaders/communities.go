package leaders

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// communities plans the table of every community.
func (p *planner) communities() {
	item := p.item("communities", "", "Communities and their leaders", fmt.Sprintf(
		"Every community at seed %d. ρ is the degree variance over that of a random graph (null model: %s). "+
			"The verdict says whether the difference is significant, and up to five leaders are named. The folder members/ lists every member.",
		p.Seeds[0], p.nulls[0].label()))
	p.add(item, communityTable{item, p.series(p.groupings, p.nulls[:1], p.Seeds[:1])})
}

type communityTable struct {
	Item   report.Item
	Series []series
}

type communityRow struct {
	Network   string           `csv:"network"`
	Set       string           `csv:"method"`
	Community string           `csv:"community"`
	Size      int              `csv:"size"`
	Edges     int              `csv:"edges"`
	Rho       float64          `csv:"rho"`
	Type      classify.Type    `csv:"type"`
	Verdict   classify.Verdict `csv:"verdict"`
	P         float64          `csv:"p_value"`
	Q         float64          `csv:"q_value"`
	Leaders   string           `csv:"leaders"`
}

func (c communityTable) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, c.Series)
	if err != nil {
		return err
	}
	var rows []communityRow
	var section report.Section
	for _, o := range outcomes {
		set := o.Set
		if o.Known {
			set = "known: " + set
		}
		for _, r := range o.first() {
			rows = append(rows, communityRow{o.Network, set, r.Community, r.Size, r.Edges, r.Rho, r.Type, r.Verdict, r.PValue, r.QValue, r.Leaders})
		}
	}
	if err := section.AddCommunities(job.Dir, c.Item, table.From(rows)); err != nil {
		return err
	}
	return section.Save(job.Dir, c.Item.Name)
}

// maxFindings is the most networks that get a sentence of their own in one exhibit.
const maxFindings = 8
