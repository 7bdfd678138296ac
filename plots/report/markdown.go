package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

var markdownText = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`,
	"<", "&lt;", "&", "&amp;", "\r\n", " ", "\n", " ", "\r", " ").Replace

// WriteClaimsMarkdown writes claims as a numbered Markdown table, followed by the
// table of evidence of each claim that has one.
func WriteClaimsMarkdown(w io.Writer, claims []Claim) error {
	var b strings.Builder
	writeMarkdownHead(&b, []string{"No.", "The paper says", "We measure", "Criterion", "Verdict"})
	for i, c := range claims {
		verdict := "**" + string(c.Verdict) + "**"
		if c.Note != "" {
			verdict += ". " + markdownText(c.Note)
		}
		fmt.Fprintf(&b, "| %d | %s | %s | %s | %s |\n", i+1, markdownText(c.Says), markdownText(c.Measured), markdownText(c.Criterion), verdict)
	}
	for i, c := range claims {
		if len(c.Evidence.Rows) == 0 {
			continue
		}
		fmt.Fprintf(&b, "\nEvidence for claim %d, *%s*\n\n", i+1, markdownText(c.Says))
		writeMarkdownHead(&b, c.Evidence.Headings)
		for _, row := range c.Evidence.Rows {
			writeMarkdownRow(&b, row)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func writeMarkdownHead(b *strings.Builder, headings []string) {
	writeMarkdownRow(b, headings)
	writeMarkdownRow(b, slices.Repeat([]string{"---"}, len(headings)))
}

func writeMarkdownRow(b *strings.Builder, cells []string) {
	for _, cell := range cells {
		b.WriteString("| " + markdownText(cell) + " ")
	}
	b.WriteString("|\n")
}
