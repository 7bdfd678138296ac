package timeline

import (
	"context"
	"fmt"
	"math"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/agreement/history"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// persistenceTable plans the table of how often leaders lead again, and returns its name.
func (p *planner) persistenceTable() string {
	item := p.item("leader-persistence", "How often leaders lead again")
	item.Caption = fmt.Sprintf("A node counts once for each window but the last. Those followed are in a supported community in the next window too. "+
		"Members of like degree have at least the leader's degree and at most %g times it, and in the next window a degree within a factor of 2. "+
		"Expected is how many of the compared leaders would lead again at those members' rate. The test is exact and one-sided, at a level of %g.",
		history.DegreeRatio, history.Level)
	p.set.Add(p.Config, item, persistenceTable{item, p.summaries()})
	return item.Name
}

type persistenceTable struct {
	Item      report.Item
	Histories []summarised
}

type persistenceRow struct {
	Method        string          `csv:"method"`
	Cases         int             `csv:"leaders"`
	Followed      int             `csv:"followed"`
	Again         int             `csv:"lead_again"`
	Compared      int             `csv:"compared"`
	ComparedAgain int             `csv:"compared_lead_again"`
	Expected      float64         `csv:"expected"`
	Members       int             `csv:"like_members"`
	Risen         int             `csv:"like_members_lead_next"`
	P             float64         `csv:"p_value"`
	Finding       history.Finding `csv:"finding"`
}

func (t persistenceTable) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, t.Histories)
	if err != nil || outcomes == nil {
		return err
	}
	var rows []persistenceRow
	for _, o := range outcomes {
		p := o.Persistence
		row := persistenceRow{
			Method: o.method, Cases: p.Cases, Followed: p.All.Leaders, Again: p.All.Again,
			Compared: p.Alike.Leaders, ComparedAgain: p.Alike.Again, Expected: p.Alike.Expected,
			Members: p.Alike.Members, Risen: p.Alike.Risen, P: p.Alike.P, Finding: p.Finding,
		}
		if row.Compared == 0 {
			row.Expected = math.NaN()
			row.P = math.NaN()
		}
		rows = append(rows, row)
	}
	return plotstage.SaveTable(job, opening, t.Item, table.From(rows),
		"Method", "Leaders", "Followed", "Lead again", "Compared", "Of those, again", "Expected", "Like members", "Come to lead", "p", "Finding")
}

// windowsTable plans the table of the windows, with the events of the first history.
func (p *planner) windowsTable() {
	item := p.item("windows", "Births, merges, splits and ends")
	item.Caption = fmt.Sprintf("Each window's communities of %d or more members (%s), and the events since the window before. "+
		"Those of unsupported communities are not counted.", history.MinSize, p.histories[0].Label)
	work := windowsTable{Item: item, History: p.summaries()[0]}
	for _, window := range p.series.Windows {
		work.Windows = append(work.Windows, window.Summary())
	}
	p.set.Add(p.Config, item, work)
}

type windowsTable struct {
	Item    report.Item
	History summarised
	// Windows has a parsestage.Summary for each.
	Windows []task.Input
}

type windowRow struct {
	Window int    `csv:"window"`
	From   string `csv:"from"`
	To     string `csv:"to"`
	Nodes  int    `csv:"nodes"`
	Edges  int    `csv:"edges"`
	history.Turnover
}

func (t windowsTable) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, []summarised{t.History})
	if err != nil || outcomes == nil {
		return err
	}
	var rows []windowRow
	for i, in := range t.Windows {
		window, err := task.ReadJSON[parsestage.Summary](job.Path(in))
		if err != nil {
			return err
		}
		rows = append(rows, windowRow{i + 1, window.Span.From, window.Span.To, window.Nodes, window.Edges, outcomes[0].Turnover[i]})
	}
	standing := "Supported"
	if !outcomes[0].Tested {
		standing = "Taken as given"
	}
	return plotstage.SaveTable(job, opening, t.Item, table.From(rows),
		"Window", "From", "To", "Nodes", "Edges", "Communities", standing, "Continued", "Births", "Merges", "Splits", "Ends")
}
