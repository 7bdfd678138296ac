package exhibit

import (
	"strings"

	"github.com/coterie/coterie/plots/report"
)

// Checks counts the cases of a claim that were tested, and those that held.
type Checks struct {
	Held, Tested int
	// Failed names the cases that did not hold, in the order of testing.
	Failed []string
}

// Case counts one named case, and returns whether it held.
func (c *Checks) Case(name string, held bool) bool {
	c.Tested++
	if held {
		c.Held++
	} else {
		c.Failed = append(c.Failed, name)
	}
	return held
}

// Verdict is the one rule for every claim: it is reproduced if all its cases
// hold, and partly if at least half do.
func (c Checks) Verdict() report.Verdict {
	switch {
	case c.Tested == 0:
		return report.NothingToCompare
	case c.Held == c.Tested:
		return report.Reproduced
	case 2*c.Held >= c.Tested:
		return report.Partly
	}
	return report.NotReproduced
}

// Score spells how many cases held, as in "7 of 8 cases".
func (c Checks) Score() string { return OutOf(c.Held, c.Tested, "case") }

// Result is what a claim's test finds.
type Result struct {
	Checks
	// Measured is a short sentence or two. Longer lists of values go in Evidence.
	Measured string
	Evidence report.Evidence
	// Reason says why a claim fails, where that is known.
	Reason string
	// Note is a caveat: it says what limits the verdict's meaning.
	Note string
}

// Headings starts the table of evidence.
func (r *Result) Headings(headings ...string) { r.Evidence.Headings = headings }

// Row adds a row to the table of evidence. Its first cell names it.
func (r *Result) Row(cells ...string) { r.Evidence.Rows = append(r.Evidence.Rows, cells) }

// AddNote appends a sentence to the note.
func (r *Result) AddNote(sentence string) { r.Note = strings.TrimSpace(r.Note + " " + sentence) }

// NoteRewired takes the checks of the same test on rewired copies. If the claim
// holds both here and there, wholly or partly, the note says so: what is as true
// of a random network with the same degrees says little about this one.
func (r *Result) NoteRewired(rewired Checks) {
	if !r.holds() || !rewired.holds() {
		return
	}
	extent := "part of it"
	if rewired.Held*r.Tested >= r.Held*rewired.Tested {
		extent = "it"
	}
	r.AddNote("It also holds on rewired copies, in " + rewired.Score() + ", so the degrees alone may explain " + extent + ".")
}

func (c Checks) holds() bool {
	verdict := c.Verdict()
	return verdict == report.Reproduced || verdict == report.Partly
}

// YesNo spells whether a case held, for a table of evidence.
func YesNo(held bool) string {
	if held {
		return "yes"
	}
	return "no"
}
