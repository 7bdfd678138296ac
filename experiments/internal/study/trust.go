package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// trust plans the table of methods, if there are several methods or several seeds.
func (p *planner) trust() {
	work := trust{design: p.design}
	work.Seedwise = p.match("across-seeds", func(i, g int) []pairs.Side { return p.sides(i, g)[1:] })
	work.Mutual = p.match("across-methods", func(i, g int) (sides []pairs.Side) {
		// A method counts once, at its first setting.
		seen := []string{p.Groupings[g].Method}
		for _, other := range p.design.Networks[i].Groupings {
			o := p.Groupings[other]
			if o.Kind == known || other == g || o.Kind == method && slices.Contains(seen, o.Method) || len(sides) == maxCompared {
				continue
			}
			seen = append(seen, o.Method)
			sides = append(sides, p.sides(i, other)[0])
		}
		return sides
	})
	if work.Seedwise == nil && work.Mutual == nil {
		return
	}
	work.Item = exhibit.Item(p.Config, "method-trust", "", "Which method to trust", fmt.Sprintf(
		"Communities %s at seed %d. Agreement is the mean adjusted Rand index, which is 1 for the same communities and 0 by chance: "+
			"with the same method at the other seeds, and with the other methods. ", p.counted(), p.Config.Seeds[0]))
	if work.Seedwise == nil {
		work.Item.Caption += "Give several seeds, as in seeds: 1..10, to fill the empty columns."
	} else {
		work.Item.Caption += fmt.Sprintf("A lasting leader leads at all %d seeds.", len(p.Config.Seeds))
	}
	work.Item.Percents = []string{"lasting_share"}
	p.add(work.Item, work)
}

type trust struct {
	design
	Item             report.Item
	Seedwise, Mutual []matches
}

type trustRow struct {
	Method       string  `csv:"method"`
	Communities  int     `csv:"communities"`
	Supported    float64 `csv:"supported"`
	Seedwise     float64 `csv:"agreement_across_seeds"`
	Mutual       float64 `csv:"agreement_with_others"`
	Leaders      float64 `csv:"leaders"`
	Lasting      float64 `csv:"lasting_leaders"`
	LastingShare float64 `csv:"lasting_share"`
}

func (t trust) Run(_ context.Context, job *task.Job) error {
	results, resultsErr := t.load(job)
	seedwise, seedwiseErr := meanMatches(job, t.Seedwise, len(t.Groupings))
	mutual, mutualErr := meanMatches(job, t.Mutual, len(t.Groupings))
	if err := cmp.Or(resultsErr, seedwiseErr, mutualErr); err != nil {
		return err
	}
	var rows []trustRow
	for i, g := range t.Groupings {
		if g.Kind == known || results[i] == nil {
			continue
		}
		all := pool(results[i])
		row := trustRow{Method: g.Label, Communities: all.Communities, Supported: all.Supported, Seedwise: seedwise[i], Mutual: mutual[i]}
		for _, r := range results[i] {
			row.Leaders += float64(r.Leaders)
			row.Lasting += float64(r.Lasting)
		}
		if math.IsNaN(row.Seedwise) {
			row.Leaders, row.Lasting = math.NaN(), math.NaN()
		}
		row.LastingShare = row.Lasting / row.Leaders
		rows = append(rows, row)
	}
	section := report.Section{Title: t.Item.Title, Opening: len(t.Networks) > 1}
	return plotstage.SaveTable(job, section, t.Item, table.From(rows),
		"Method", "Communities", "Supported", "Across seeds", "With others", "Leaders", "Lasting", "Share")
}
