package report

import (
	"path/filepath"
	"strings"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/table"
)

// Claim is a statement of a paper, checked against a run.
type Claim struct {
	// Says is the paper's statement, Measured is what the run found, and Criterion
	// is what had to be found for the claim to count as reproduced.
	Says      string  `json:"says" csv:"says"`
	Measured  string  `json:"measured" csv:"measured"`
	Criterion string  `json:"criterion" csv:"criterion"`
	Verdict   Verdict `json:"verdict" csv:"verdict"`
	// Ours marks a check that the paper does not make, which stays out of its totals.
	Ours bool `json:"ours,omitempty" csv:"ours"`
	// Reason says why the claim fails, where that is known.
	Reason string `json:"reason,omitempty" csv:"reason"`
	// Note is a caveat, such as that the claim also holds on rewired copies.
	Note string `json:"note,omitempty" csv:"note"`
	// Figure is the Item.Name of the figure or table that shows the evidence.
	Figure string `json:"figure,omitempty" csv:"figure"`
	// Evidence holds the numbers that would crowd Measured.
	Evidence Evidence `json:"evidence,omitzero"`
}

// Evidence is a small table of cells that are ready to read, such as "94% (17 of
// 18)". The first cell of a row names it.
type Evidence struct {
	Headings []string   `json:"headings"`
	Rows     [][]string `json:"rows"`
}

// String returns the table on one line: "Karate: Leiden 75%, CPM 50%; Word: …".
func (e Evidence) String() string {
	var rows []string
	for _, row := range e.Rows {
		var cells []string
		for i := 1; i < min(len(row), len(e.Headings)); i++ {
			cells = append(cells, e.Headings[i]+" "+row[i])
		}
		if cells != nil {
			rows = append(rows, row[0]+": "+strings.Join(cells, ", "))
		}
	}
	return strings.Join(rows, "; ")
}

// ClaimsFile is the table of a page's claims.
const ClaimsFile = "claims.csv"

// AddClaims saves claims into dir as ClaimsFile, and lists them in the section.
func (s *Section) AddClaims(dir string, claims []Claim) error {
	type row struct {
		Says      string  `csv:"says"`
		Measured  string  `csv:"measured"`
		Criterion string  `csv:"criterion"`
		Verdict   Verdict `csv:"verdict"`
		Note      string  `csv:"note"`
		Figure    string  `csv:"figure"`
		Evidence  string  `csv:"evidence"`
		Reason    string  `csv:"reason"`
		Ours      bool    `csv:"ours"`
	}
	rows := make([]row, len(claims))
	for i, c := range claims {
		rows[i] = row{c.Says, c.Measured, c.Criterion, c.Verdict, c.Note, c.Figure, c.Evidence.String(), c.Reason, c.Ours}
	}
	s.Claims = append(s.Claims, claims...)
	return atomicfile.Write(filepath.Join(dir, ClaimsFile), table.From(rows).WriteCSV)
}

// Verdict is how a claim fared.
type Verdict string

// The verdicts on a claim.
const (
	Reproduced    Verdict = "reproduced"
	Partly        Verdict = "partly"
	NotReproduced Verdict = "not reproduced"
	// NothingToCompare is for a claim whose data was there, but yielded no case to
	// test, such as no whiskers. NotRun is for one whose data was missing.
	NothingToCompare Verdict = "nothing to compare"
	NotRun           Verdict = "not run"
)

// verdicts has the best first.
var verdicts = []Verdict{Reproduced, Partly, NotReproduced, NothingToCompare, NotRun}

// Meaning says what it takes to get the verdict.
func (v Verdict) Meaning() string {
	switch v {
	case Reproduced:
		return "Every case that was tested meets the claim’s criterion."
	case Partly:
		return "At least half of the cases meet it, but not all. A case is, for instance, one network, method or scale."
	case NotReproduced:
		return "Fewer than half of the cases meet it."
	case NothingToCompare:
		return "The data was there, but gave no case to test."
	default:
		return "The data that the claim needs was missing."
	}
}

// Count is how many claims have one verdict.
type Count struct {
	Verdict Verdict `json:"verdict"`
	Claims  int     `json:"claims"`
}

// Tally counts the paper's own claims of each verdict that occurs, the best verdict first.
func Tally(claims []Claim) []Count {
	counts := map[Verdict]int{}
	for _, c := range claims {
		if !c.Ours {
			counts[c.Verdict]++
		}
	}
	var tally []Count
	for _, v := range verdicts {
		if counts[v] > 0 {
			tally = append(tally, Count{v, counts[v]})
		}
	}
	return tally
}
