package timeline

import (
	"cmp"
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
	item.Caption = fmt.Sprintf("A node counts once for each step from one window to the next, if it is in a community that could have a leader in both. "+
		"Members of like degree have at least the leader's degree, and at most %g times it. Those like in both are within a factor of 2 in the next window too. "+
		"Expected is how many leaders would lead again at their members' rate. Leaders last if all three one-sided tests give p ≤ %g. "+
		"They are recurring if the first does, and the others cannot tell.",
		history.DegreeRatio, history.Level)
	p.set.Add(p.Config, item, persistenceTable{item, p.summaries()})
	return item.Name
}

type persistenceTable struct {
	Item      report.Item
	Histories []summarised
}

type persistenceRow struct {
	Method       string          `csv:"method"`
	Finding      history.Finding `csv:"finding"`
	ComparedWith string          `csv:"compared_with"`
	Leaders      int             `csv:"leaders"`
	Again        int             `csv:"lead_again"`
	Expected     float64         `csv:"expected"`
	Members      int             `csv:"members"`
	Risen        int             `csv:"come_to_lead"`
	P            float64         `csv:"p_value"`
}

func (o outcome) row(comparedWith string, c history.Contrast) persistenceRow {
	if c.Leaders == 0 {
		c.Expected = math.NaN()
		c.P = math.NaN()
	}
	return persistenceRow{o.method, o.Persistence.Finding, comparedWith, c.Leaders, c.Again, c.Expected, c.Members, c.Risen, c.P}
}

func (t persistenceTable) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, t.Histories)
	if err != nil || outcomes == nil {
		return err
	}
	var rows []persistenceRow
	for _, o := range outcomes {
		p := o.Persistence
		rows = append(rows, o.row("all members", p.All))
		if p.All.Leaders > 0 {
			rows = append(rows, o.row("like degree", p.Alike), o.row("like in both", p.AlikeInBoth))
		}
	}
	return plotstage.SaveTable(job, opening, t.Item, table.From(rows),
		"Method", "Finding", "Compared with", "Leaders", "Lead again", "Expected", "Members", "Come to lead", "p")
}

// windowsTable plans the table of the windows, with the events of the first history.
func (p *planner) windowsTable() {
	item := p.item("windows", "Births, merges, splits and ends")
	item.Caption = fmt.Sprintf("Each window's communities of %d or more members (%s), and the events since the window before. "+
		"An event counts if a supported community takes part in it.", history.MinSize, p.histories[0].Label)
	p.set.Add(p.Config, item, windowsTable{item, p.summaries()[0], p.windows()})
}

type windowsTable struct {
	Item    report.Item
	History summarised
	Windows []window
}

type windowRow struct {
	Window int `csv:"window"`
	history.Turnover
	Nodes int `csv:"nodes"`
	Edges int `csv:"edges"`
	// From is the window's start, or its file.
	From string `csv:"from"`
	To   string `csv:"to"`
}

func (t windowsTable) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, []summarised{t.History})
	if err != nil || outcomes == nil {
		return err
	}
	var rows []windowRow
	for i, w := range t.Windows {
		s, err := task.ReadJSON[parsestage.Summary](job.Path(w.Summary))
		if err != nil {
			return err
		}
		rows = append(rows, windowRow{i + 1, outcomes[0].Turnover[i], s.Nodes, s.Edges, cmp.Or(w.File, s.Span.From), s.Span.To})
	}
	standing := "Supported"
	if !outcomes[0].Tested {
		standing = "Taken as given"
	}
	return plotstage.SaveTable(job, opening, t.Item, table.From(rows),
		"Window", "Communities", standing, "Continued", "Births", "Merges", "Splits", "Ends", "Nodes", "Edges", "From", "To")
}
