package exhibit

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

// Checks counts the cases of a claim that were tested, and those that held.
type Checks struct{ Held, Tested int }

// Add counts one case, and returns whether it held.
func (c *Checks) Add(held bool) bool {
	c.Tested++
	if held {
		c.Held++
	}
	return held
}

// Verdict is the one rule for every claim: it is reproduced if all its cases
// hold, and partly if at least half do.
func (c Checks) Verdict() report.Verdict {
	switch {
	case c.Tested == 0:
		return report.NotRun
	case c.Held == c.Tested:
		return report.Reproduced
	case 2*c.Held >= c.Tested:
		return report.Partly
	}
	return report.NotReproduced
}

// Claim is a statement of a paper, with the way to test it on some Evidence.
type Claim[Evidence any] struct {
	Says, Criterion string
	// Needs names the built-in data sets without which the claim is not run.
	Needs []string
	// Measure tests each case, and says what it found.
	Measure func(e Evidence, checks *Checks) string
}

// AddClaims appends the task that judges a paper's claims. It runs even without
// data, to say that they were not tested.
func (s *Set) AddClaims(c *config.Config, work task.Work) {
	s.Add(c, report.Item{Name: "claims", Title: "The claims"}, work).Always = true
}

// SaveClaims judges each claim whose needs are met, and writes the verdicts as a
// section and as claims.csv.
func SaveClaims[Evidence any](job *task.Job, claims []Claim[Evidence], e Evidence, has func(need string) bool) error {
	var section report.Section
	for _, claim := range claims {
		var lacking []string
		for _, need := range claim.Needs {
			if !has(need) {
				lacking = append(lacking, label(need))
			}
		}
		var checks Checks
		measured := "Needs " + List(lacking) + "."
		if lacking == nil {
			measured = claim.Measure(e, &checks)
		}
		section.Claims = append(section.Claims, report.Claim{Says: claim.Says, Measured: measured, Criterion: claim.Criterion, Verdict: checks.Verdict()})
	}
	if err := task.WriteRows(job, "claims.csv", section.Claims); err != nil {
		return err
	}
	return section.Save(job.Dir, "claims")
}

// label returns the name by which readers know a built-in data set.
func label(dataset string) string {
	all := config.Datasets()
	return all[slices.IndexFunc(all, func(n config.Network) bool { return n.Name == dataset })].Label
}
