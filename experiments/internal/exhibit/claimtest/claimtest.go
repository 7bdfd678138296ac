// Package claimtest runs table tests of a paper's claims.
package claimtest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/plots/report"
)

// Row is one outcome of a claim.
type Row[Tables any] struct {
	Name   string
	Tables Tables
	Want   report.Verdict
	// Fails names exactly the cases that must not hold, so that no check can be
	// disabled unnoticed.
	Fails []string
	// Shows must occur in the sentence, the reason or the table of evidence, whose cells are
	// joined by " | ".
	Shows string
	// Note must occur in the note. If it is empty, so must the note be.
	Note string
}

// Run tests a claim on each row.
func Run[Tables any](t *testing.T, claim exhibit.Claim[Tables], rows []Row[Tables]) {
	t.Helper()
	for _, row := range rows {
		t.Run(row.Name, func(t *testing.T) {
			got := claim.Test(row.Tables)
			text := got.Measured + " " + got.Reason
			for _, cells := range got.Evidence.Rows {
				text += "\n" + strings.Join(cells, " | ")
				if len(cells) != len(got.Evidence.Headings) {
					t.Errorf("the row %q does not fit the headings %q", cells, got.Evidence.Headings)
				}
			}
			if got.Verdict() != row.Want || !slices.Equal(got.Failed, row.Fails) {
				t.Errorf("got %s\nwant %s\n%s", outcome(got.Verdict(), got.Failed), outcome(row.Want, row.Fails), text)
			}
			if !strings.Contains(text, row.Shows) || strings.Contains(text, "NaN") {
				t.Errorf("the evidence should show %q, and no NaN:\n%s", row.Shows, text)
			}
			if !strings.Contains(got.Note, row.Note) || row.Note == "" && got.Note != "" {
				t.Errorf("the note is %q, want %q", got.Note, row.Note)
			}
		})
	}
}

func outcome(verdict report.Verdict, failed []string) string {
	return fmt.Sprintf("“%s”, failing %q", verdict, failed)
}
