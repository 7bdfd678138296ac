package report

import (
	"fmt"
	"io"
	"strings"
)

var markdownText = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`,
	"<", "&lt;", "&", "&amp;", "\r\n", " ", "\n", " ", "\r", " ").Replace

// WriteClaimsMarkdown writes claims as a numbered Markdown table, without their evidence.
func WriteClaimsMarkdown(w io.Writer, claims []Claim) error {
	var b strings.Builder
	b.WriteString("| No. | The paper says | We find | Verdict |\n| --- | --- | --- | --- |\n")
	for i, c := range claims {
		says := markdownText(c.Says)
		if c.Ours {
			says = "*Our own check:* " + says
		}
		fmt.Fprintf(&b, "| %d | %s | %s | **%s** |\n", i+1, says, markdownText(c.Measured), c.Verdict)
	}
	_, err := io.WriteString(w, b.String())
	return err
}
