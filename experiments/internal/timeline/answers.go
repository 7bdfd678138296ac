package timeline

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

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

// replies spell the findings as replies to "Do leaders last?".
var replies = map[history.Finding]string{
	history.Lasting:    "yes, more than members of like degree",
	history.LikeDegree: "no more than members of like degree",
	history.Recurring:  "they do lead again, but it cannot be told whether their degrees alone give that",
	history.Fleeting:   "no",
	history.TooFew:     "too few to tell",
}

func (o outcome) reply() string { return replies[o.Persistence.Finding] }

// doLeadersLast answers by the first method, and then says what the others find.
func doLeadersLast(series string, outcomes []outcome) string {
	first := outcomes[0]
	sentences := append([]string{strings.ToUpper(first.reply()[:1]) + first.reply()[1:] + "."}, first.evidence(series)...)
	var others []string
	methods := map[string][]string{}
	for _, o := range outcomes[1:] {
		reply := o.reply()
		if reply == first.reply() {
			reply = "the same"
		}
		if methods[reply] == nil {
			others = append(others, reply)
		}
		methods[reply] = append(methods[reply], o.source())
	}
	for _, reply := range others {
		sentences = append(sentences, fmt.Sprintf("By %s: %s.", exhibit.List(methods[reply]), reply))
	}
	return strings.Join(sentences, " ")
}

// evidence gives the counts behind a finding.
func (o outcome) evidence(series string) []string {
	p := o.Persistence
	where := fmt.Sprintf("In %s, by %s", series, o.source())
	switch o.Degree {
	case "in", "out":
		where += " and " + o.Degree + "-degree"
	case "strength":
		where += " and with strength in place of degree"
	}
	switch {
	case p.Cases == 0:
		return []string{where + ", no window before the last has a leader."}
	case p.All.Leaders == 0:
		return []string{where + ", no leader can be followed into the next window, since " + o.lost() + " there."}
	}
	sentences := []string{fmt.Sprintf("%s, a leader leads again in the next window in %s, and another member comes to lead in %s of %s.",
		where, exhibit.OutOf(p.All.Again, p.All.Leaders, "case"), whole(p.All.Risen), whole(p.All.Members))}
	if p.All.Leaders < p.Cases {
		sentences = append(sentences, "That leaves out leaders who cannot be followed, since "+o.lost()+".")
	}
	return append(sentences, againstLikeMembers(p))
}

// lost says why some leaders cannot be followed into the next window.
func (o outcome) lost() string {
	var causes []string
	if n := o.Persistence.Absent; n > 0 {
		causes = append(causes, howMany(n)+" absent")
	}
	if n := o.Persistence.Outside; n > 0 {
		causes = append(causes, howMany(n)+" in no "+o.supported()+"community")
	}
	return exhibit.List(causes)
}

// againstLikeMembers spells the tests that decide a finding.
func againstLikeMembers(p history.Persistence) string {
	spell := func(c history.Contrast) string {
		return fmt.Sprintf("%s of %s lead again, against %s expected (%s)", whole(c.Again), whole(c.Leaders), exhibit.Number(c.Expected), spellP(c.P))
	}
	switch {
	case p.Finding == history.Fleeting:
		return fmt.Sprintf("Leaders do so no more often than chance gives (%s).", spellP(p.All.P))
	case p.Alike.Leaders == 0:
		return "No other member has a degree like a leader's, to compare it with, and a high degree alone can make a node lead again."
	}
	text := "Of the leaders that have members of like degree, " + spell(p.Alike)
	switch {
	case p.Finding == history.Lasting || p.Alike.P > history.Level && p.Finding != history.LikeDegree:
		return text + "."
	case p.AlikeInBoth.Leaders == 0:
		return text + ", but none has a member whose degree stays alike."
	}
	return text + "; of those whose members' degrees stay alike, " + spell(p.AlikeInBoth) + "."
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
	return fmt.Sprintf("By %s, the %s of %s have %s %s%s each. From one window to the next they take part in %s.",
		o.source(), exhibit.Count(len(o.Turnover), "window"), series, standing.Range(exhibit.Whole), o.supported(), noun,
		exhibit.List([]string{
			exhibit.Count(sum.Continued, "continuation"), exhibit.Count(sum.Births, "birth"),
			exhibit.Count(sum.Merges, "merge"), exhibit.Count(sum.Splits, "split"), exhibit.Count(sum.Ends, "end"),
		}))
}

// source names the method, or the known communities, in a sentence.
func (o outcome) source() string {
	if name, isKnown := strings.CutPrefix(o.method, "known: "); isKnown {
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

func whole(n int) string { return exhibit.Whole(float64(n)) }

func howMany(n int) string { return whole(n) + " " + english.PluralWord(n, "is", "are") }

func spellP(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.2g", p)
}
