package report

import (
	"fmt"
	"io"
	"strings"
)

// Claim is a statement of a paper, checked against a run.
type Claim struct {
	// Says is the paper's statement, Measured is what the run found, and Criterion
	// is what had to be found for the claim to count as reproduced.
	Says      string  `json:"says" csv:"says"`
	Measured  string  `json:"measured" csv:"measured"`
	Criterion string  `json:"criterion" csv:"criterion"`
	Verdict   Verdict `json:"verdict" csv:"verdict"`
}

// Verdict is how a claim fared.
type Verdict string

// The verdicts on a claim.
const (
	Reproduced    Verdict = "reproduced"
	Partly        Verdict = "partly"
	NotReproduced Verdict = "not reproduced"
	NotRun        Verdict = "not run"
)

// Count is how many claims have one verdict.
type Count struct {
	Verdict Verdict `json:"verdict"`
	Claims  int     `json:"claims"`
}

// Tally counts the claims of each verdict that occurs, the best verdict first.
func Tally(claims []Claim) []Count {
	counts := map[Verdict]int{}
	for _, c := range claims {
		counts[c.Verdict]++
	}
	var tally []Count
	for _, v := range []Verdict{Reproduced, Partly, NotReproduced, NotRun} {
		if counts[v] > 0 {
			tally = append(tally, Count{v, counts[v]})
		}
	}
	return tally
}

var markdownCell = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`,
	"<", "&lt;", "&", "&amp;", "\r\n", " ", "\n", " ", "\r", " ")

// WriteClaimsMarkdown writes claims as a Markdown table.
func WriteClaimsMarkdown(w io.Writer, claims []Claim) error {
	var b strings.Builder
	b.WriteString("| The paper says | We measure | Criterion | Verdict |\n|---|---|---|---|\n")
	for _, c := range claims {
		cell := markdownCell.Replace
		fmt.Fprintf(&b, "| %s | %s | %s | **%s** |\n", cell(c.Says), cell(c.Measured), cell(c.Criterion), cell(string(c.Verdict)))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
