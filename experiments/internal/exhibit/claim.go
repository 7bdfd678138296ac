package exhibit

import (
	"cmp"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

// Inquiry is a part of a paper: what it asks, and what it claims.
type Inquiry[Tables any] struct {
	Question report.Question
	// Answer gives ours in two or three sentences, or "" if the tables are empty.
	Answer func(Tables) string
	Claims []Claim[Tables]
}

// Claim is a statement of a paper, with the way to test it on a run's Tables.
type Claim[Tables any] struct {
	Says, Criterion string
	// Ours marks a check that the paper does not make.
	Ours bool
	// Needs names the built-in data sets without which the claim is not run.
	Needs []string
	// Figure is the kind of the item that shows the evidence.
	Figure string
	// Test is a pure function. If it finds no case to test, the verdict is
	// report.NothingToCompare.
	Test func(Tables) Result
}

// Judge tests the claim, unless has denies a data set that it needs.
func (c Claim[Tables]) Judge(tables Tables, has func(dataset string) bool) report.Claim {
	judged := report.Claim{Says: c.Says, Criterion: c.Criterion, Ours: c.Ours}
	var lacking []string
	for _, dataset := range c.Needs {
		if !has(dataset) {
			lacking = append(lacking, DatasetLabel(dataset))
		}
	}
	if lacking != nil {
		judged.Verdict = report.NotRun
		judged.Measured = "This needs " + List(lacking) + ", which could not be loaded."
		return judged
	}
	result := c.Test(tables)
	judged.Verdict = result.Verdict()
	judged.Measured = result.Measured
	judged.Reason = result.Reason
	judged.Note = result.Note
	judged.Figure = c.Figure
	if len(result.Evidence.Rows) > 0 {
		judged.Evidence = result.Evidence
	}
	return judged
}

// AddClaims appends the task that judges a paper's claims. It runs even without
// data, to say that they were not tested.
func (s *Set) AddClaims(c *config.Config, work task.Work) {
	s.Add(c, report.Item{Name: "claims", Title: "The claims"}, work).Always = true
}

// FigureName is the name that a config gives to one kind of item.
type FigureName struct{ Kind, Name string }

// FigureNames names some kinds of item, all of one variant.
func FigureNames(c *config.Config, variant string, kinds ...string) (names []FigureName) {
	for _, kind := range kinds {
		names = append(names, FigureName{kind, Item(c, kind, variant, "", "").Name})
	}
	return names
}

// Save writes the answer and the verdicts as a section, and the verdicts as claims.csv.
func (q Inquiry[Tables]) Save(job *task.Job, tables Tables, has func(dataset string) bool, figures []FigureName) error {
	var judged []report.Claim
	for _, claim := range q.Claims {
		if at := slices.IndexFunc(figures, func(f FigureName) bool { return f.Kind == claim.Figure }); at >= 0 {
			claim.Figure = figures[at].Name
		}
		judged = append(judged, claim.Judge(tables, has))
	}
	answer := report.Answer{Question: q.Question, Text: cmp.Or(q.Answer(tables), "There is no answer yet, because the data could not be loaded.")}
	section := report.Section{Answers: []report.Answer{answer}}
	if err := section.AddClaims(job.Dir, judged); err != nil {
		return err
	}
	return section.Save(job.Dir, "claims")
}

// DatasetLabel returns the name by which readers know a built-in data set.
func DatasetLabel(dataset string) string {
	all := config.Datasets()
	return all[slices.IndexFunc(all, func(n config.Network) bool { return n.Name == dataset })].Label
}
