package study

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/digest"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// runs plans the table of every run, and that of every community of every run.
func (p *planner) runs() {
	p.set.Add(p.Config, report.Item{Name: "runs"}, runTables{p.design, p.tables})
}

type runTables struct {
	design
	// Tables has those of each network, grouping and seed.
	Tables [][][]digest.Inputs
}

type runRow struct {
	tally
	AnySize       int     `csv:"communities_of_any_size"`
	Objective     float64 `csv:"objective"`
	ObjectiveName string  `csv:"objective_name"`
}

func (r runTables) Run(_ context.Context, job *task.Job) error {
	err := r.write(job, "runs.csv", table.From[runRow](nil).Columns, func(run digest.Run, _ task.Input) (*table.Table, error) {
		row := runRow{tallyOf(run.Counted), run.AnySize, run.Objective.Value, run.Objective.Name}
		if row.ObjectiveName == "" {
			row.Objective = math.NaN()
		}
		return table.From([]runRow{row}), nil
	})
	if err != nil {
		return err
	}
	return r.write(job, "run-communities.csv", table.From[classify.Row](nil).Columns, func(_ digest.Run, in task.Input) (*table.Table, error) {
		return table.Load(job.Path(in))
	})
}

// write saves the rows of each run, after the columns that say which run it is. It
// holds only one run's rows at a time.
func (r runTables) write(job *task.Job, name string, columns []table.Column, rowsOf func(digest.Run, task.Input) (*table.Table, error)) error {
	groupings := describe(r.Groupings)
	networks := []table.Column{{Name: "network"}}
	if slices.ContainsFunc(r.Networks, func(n studied) bool { return n.Window > 0 }) {
		networks = append(networks, table.Column{Name: "window", Numeric: true})
	}
	columns = slices.Concat(networks, groupings.Columns, []table.Column{{Name: "seed", Numeric: true}}, columns)
	var failure error
	rows := func(yield func([]string) bool) {
		for i, n := range r.Networks {
			var read digest.Digest
			if job.Has(n.Digest) {
				failure = cmp.Or(failure, task.Load(job, n.Digest, &read))
			}
			for j, g := range read.Groupings {
				for k, run := range g.Seeds {
					if !run.Found {
						continue
					}
					t, err := rowsOf(run, r.Tables[i][j][k].Table)
					if failure = cmp.Or(failure, err); failure != nil {
						return
					}
					place := n.Groupings[j]
					before := slices.Concat([]string{n.Origin, numberIf(n.Window > 0, n.Window)}[:len(networks)],
						groupings.Rows[place], []string{numberIf(r.Groupings[place].Kind == method, r.Seeds[k])})
					for _, cells := range t.Rows {
						if !yield(slices.Concat(before, cells)) {
							return
						}
					}
				}
			}
		}
	}
	err := job.Write(name, func(w io.Writer) error { return table.WriteCells(w, columns, rows) })
	return cmp.Or(failure, err)
}

// numberIf returns an empty cell where a number does not apply.
func numberIf(applies bool, number int) string {
	if !applies {
		return ""
	}
	return strconv.Itoa(number)
}
