package timeline

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/plots/report"
)

// answers plans the series' findings, which link to the named exhibits.
func (p *planner) answers(flow, persistence string) {
	item := report.Item{Name: "series-answers-" + p.series.Name, Title: "The findings on " + p.series.Label}
	p.set.Add(p.Config, item, answerSheet{item.Name, p.series.Label, flow, persistence, p.summaries()})
}

type answerSheet struct {
	Name, Series      string
	Flow, Persistence string
	Histories         []summarised
}

func (a answerSheet) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, a.Histories)
	if err != nil || outcomes == nil {
		return err
	}
	gist := gists[outcomes[0].Persistence.Finding]
	section := report.Section{Answers: []report.Answer{
		{Question: report.DoLeadersLast, Gist: gist, Text: outcomes[0].evidence(a.Series) + dissent(outcomes), Figure: a.Persistence},
		{Question: report.HowCommunitiesChange, Text: howCommunitiesChange(a.Series, outcomes[0]), Figure: a.Flow},
	}}
	return section.Save(job.Dir, a.Name)
}

// gists spell the findings as replies to "Do leaders last?".
var gists = map[history.Finding]string{
	history.Lasting:    "Yes, more than members of like degree.",
	history.LikeDegree: "No more than members of like degree.",
	history.Recurring:  "They lead again, perhaps only because of their degrees.",
	history.Fleeting:   "No.",
	history.TooFew:     "Too few to tell.",
}

// evidence gives the counts behind a finding. Its tests are in the table.
func (o outcome) evidence(series string) string {
	p := o.Persistence
	where := fmt.Sprintf("In %s, by %s", series, o.source())
	switch o.Degree {
	case "in", "out":
		where += " and " + o.Degree + "-degree"
	case "strength":
		where += " and with strength in place of degree"
	}
	lost := fmt.Sprintf("absent from the next window, or in no %scommunity there", o.supported())
	switch {
	case p.Cases == 0:
		return where + ", no window before the last has a leader."
	case p.All.Leaders == 0:
		return where + ", every leader is " + lost + "."
	}
	text := fmt.Sprintf("%s, a leader leads again in the next window in %s. Another member comes to lead in %s.",
		where, exhibit.OutOf(p.All.Again, p.All.Leaders, "case"), exhibit.OutOf(p.All.Risen, p.All.Members, "case"))
	if p.All.Leaders < p.Cases {
		text += fmt.Sprintf(" That leaves out %s in which the leader is %s.", exhibit.Count(p.Cases-p.All.Leaders, "case"), lost)
	}
	return text
}

// dissent has a sentence for each finding that is not the first method's.
func dissent(outcomes []outcome) (text string) {
	sources := map[history.Finding][]string{}
	for _, o := range outcomes {
		sources[o.Persistence.Finding] = append(sources[o.Persistence.Finding], o.source())
	}
	delete(sources, outcomes[0].Persistence.Finding)
	for _, finding := range slices.Sorted(maps.Keys(sources)) {
		text += fmt.Sprintf(" By %s the answer is “%s”", exhibit.List(sources[finding]), gists[finding])
	}
	return text
}

// howCommunitiesChange counts the events of a whole series.
func howCommunitiesChange(series string, o outcome) string {
	var sum history.Turnover
	for _, t := range o.Turnover {
		sum.Standing += t.Standing
		sum.Continued += t.Continued
		sum.Births += t.Births
		sum.Merges += t.Merges
		sum.Splits += t.Splits
		sum.Ends += t.Ends
	}
	if sum.Standing == 0 {
		return fmt.Sprintf("There is nothing to follow. By %s, no window of %s has a %scommunity of %d or more members.", o.source(), series, o.supported(), history.MinSize)
	}
	standing := exhibit.Over(o.Turnover, func(t history.Turnover) float64 { return float64(t.Standing) })
	noun := "communities"
	if standing.Low == 1 && standing.High == 1 {
		noun = "community"
	}
	text := fmt.Sprintf("By %s, the %s of %s have %s %s%s each. From one window to the next they take part in %s.",
		o.source(), exhibit.Count(len(o.Turnover), "window"), series, standing.Range(exhibit.Whole), o.supported(), noun,
		exhibit.List([]string{
			exhibit.Count(sum.Continued, "continuation"), exhibit.Count(sum.Births, "birth"),
			exhibit.Count(sum.Merges, "merge"), exhibit.Count(sum.Splits, "split"), exhibit.Count(sum.Ends, "end"),
		}))
	if !o.Tested && !strings.HasPrefix(o.method, knownPrefix) {
		text += " The communities took no test of support, and random networks have such events too."
	}
	return text
}

const knownPrefix = "known: "

// source names the method, or the known communities, in a sentence.
func (o outcome) source() string {
	if name, isKnown := strings.CutPrefix(o.method, knownPrefix); isKnown {
		return "the known “" + name + "”"
	}
	return exhibit.InSentence(o.method)
}

// supported is the word for the communities that count, with its space, if they took the test.
func (o outcome) supported() string {
	if o.Tested {
		return "supported "
	}
	return ""
}
