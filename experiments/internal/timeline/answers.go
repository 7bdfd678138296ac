package timeline

import (
	"context"
	"fmt"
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
	section := report.Section{Answers: []report.Answer{
		{Question: report.DoLeadersLast, Text: doLeadersLast(a.Series, outcomes), Figure: a.Persistence},
		{Question: report.HowCommunitiesChange, Text: howCommunitiesChange(a.Series, outcomes[0]), Figure: a.Flow},
	}}
	return section.Save(job.Dir, a.Name)
}

// verdicts open the answer.
var verdicts = map[history.Finding]string{
	history.Lasting:    "Yes, more than members of like degree.",
	history.LikeDegree: "No more than members of like degree.",
	history.Fleeting:   "No.",
	history.TooFew:     "Too few to tell.",
}

// doLeadersLast answers by the first method, and says where the others differ.
func doLeadersLast(series string, outcomes []outcome) string {
	first := outcomes[0]
	sentences := append([]string{verdicts[first.Persistence.Finding]}, first.evidence(series)...)
	for _, finding := range []history.Finding{history.Lasting, history.LikeDegree, history.Fleeting, history.TooFew} {
		var methods []string
		for _, o := range outcomes[1:] {
			if o.Persistence.Finding == finding {
				methods = append(methods, o.source())
			}
		}
		if methods != nil {
			sentences = append(sentences, fmt.Sprintf("By %s: %s.", exhibit.List(methods), finding))
		}
	}
	return strings.Join(sentences, " ")
}

// evidence gives the counts behind a finding.
func (o outcome) evidence(series string) []string {
	p := o.Persistence
	where := fmt.Sprintf("In %s, by %s", series, o.source())
	if o.Degree != "" && o.Degree != "all" {
		where += " and " + o.Degree + "-degree"
	}
	if p.Cases == 0 {
		return []string{where + ", no window before the last has a leader."}
	}
	lost := fmt.Sprintf("%s absent from the next window, and %s in no %scommunity there", howMany(p.Absent), howMany(p.Outside), o.supported())
	if p.All.Leaders == 0 {
		return []string{fmt.Sprintf("%s, no leader can be followed: of %s, %s.", where, exhibit.Count(p.Cases, "case"), lost)}
	}
	sentences := []string{fmt.Sprintf("%s, a leader leads again in the next window in %s, and another member comes to lead in %s of %s.",
		where, exhibit.OutOf(p.All.Again, p.All.Leaders, "case"), whole(p.All.Risen), whole(p.All.Members))}
	switch alike := p.Alike; {
	case p.Finding == history.Fleeting:
		sentences = append(sentences, fmt.Sprintf("That is no more than chance gives (%s).", spellP(p.All.P)))
	case alike.Leaders == 0:
		sentences = append(sentences, "No leader has a member of like degree to compare with, and a high degree alone would make it lead again.")
	default:
		sentences = append(sentences, fmt.Sprintf("Where there are members of like degree, it is %s, against %s at those members' rate (%s).",
			exhibit.OutOf(alike.Again, alike.Leaders, "case"), exhibit.Number(alike.Expected), spellP(alike.P)))
	}
	if p.All.Leaders < p.Cases {
		sentences = append(sentences, fmt.Sprintf("Of the leaders left out, %s.", lost))
	}
	return sentences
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
	return fmt.Sprintf("By %s, the %s of %s have %s %s%s each. From one window to the next, a community continues in %s, and the other events are %s.",
		o.source(), exhibit.Count(len(o.Turnover), "window"), series, standing.Range(exhibit.Whole), o.supported(), noun, exhibit.Count(sum.Continued, "case"),
		exhibit.List([]string{exhibit.Count(sum.Births, "birth"), exhibit.Count(sum.Merges, "merge"), exhibit.Count(sum.Splits, "split"), exhibit.Count(sum.Ends, "end")}))
}

// source names the method, or the known communities, in a sentence.
func (o outcome) source() string {
	if name, isKnown := strings.CutPrefix(o.method, "known: "); isKnown {
		return "the known “" + name + "”"
	}
	if name, setting, hasSetting := strings.Cut(o.method, ", "); hasSetting {
		return name + " (" + setting + ")"
	}
	return o.method
}

// supported is the word for the communities that count, with its space, if they took the test.
func (o outcome) supported() string {
	if o.Tested {
		return "supported "
	}
	return ""
}

func whole(n int) string { return exhibit.Whole(float64(n)) }

func howMany(n int) string {
	switch n {
	case 0:
		return "none is"
	case 1:
		return "1 is"
	}
	return whole(n) + " are"
}

func spellP(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.2g", p)
}
