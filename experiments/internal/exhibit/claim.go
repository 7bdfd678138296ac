package exhibit

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

// Claim is a statement of a paper, with the way to test it on a run's Tables.
type Claim[Tables any] struct {
	Says, Criterion string
	// Needs names the built-in data sets without which the claim is not run.
	Needs []string
	// Figure is the name of the item that shows the evidence.
	Figure string
	// Test is a pure function. If it finds no case to test, the verdict is
	// report.NothingToCompare.
	Test func(Tables) Result
}

// Judge tests the claim, unless has denies a data set that it needs.
func (c Claim[Tables]) Judge(tables Tables, has func(dataset string) bool) report.Claim {
	judged := report.Claim{Says: c.Says, Criterion: c.Criterion}
	var lacking []string
	for _, dataset := range c.Needs {
		if !has(dataset) {
			lacking = append(lacking, DatasetLabel(dataset))
		}
	}
	if lacking != nil {
		judged.Verdict = report.NotRun
		judged.Measured = "Needs " + List(lacking) + "."
		return judged
	}
	result := c.Test(tables)
	judged.Verdict = result.Verdict()
	judged.Measured = result.Measured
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

// SaveClaims judges each claim, and writes the verdicts as a section and as claims.csv.
func SaveClaims[Tables any](job *task.Job, claims []Claim[Tables], tables Tables, has func(dataset string) bool) error {
	var judged []report.Claim
	for _, claim := range claims {
		judged = append(judged, claim.Judge(tables, has))
	}
	var section report.Section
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
