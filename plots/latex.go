package plots

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/coterie/coterie/pipeline/table"
)

// LaTeXTable is a table float that needs only the booktabs package, and fits the
// page of the article class at 10, 11 or 12 points.
//
// Every cell stays text. The symbols of this program's own labels become
// mathematics; names in scripts other than Latin need XeLaTeX or LuaLaTeX.
type LaTeXTable struct {
	// Table is set as it stands. See Readable.
	Table          *table.Table
	Caption, Label string
}

// Write writes the table. One that is too wide gets smaller type and wrapped
// text, and then goes on in further floats, as does one that is too long.
func (t LaTeXTable) Write(w io.Writer) error {
	var b strings.Builder
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	floats := 0
	for _, part := range fitTabulars(t.Table) {
		for _, rows := range part.pages(t.Table.Rows, ems(t.Caption)) {
			if floats%10 == 9 { // LaTeX holds only so many floats back
				b.WriteString("\\clearpage\n")
			}
			b.WriteString("\\begin{table}\n\\centering\n")
			t.writeCaption(&b, floats > 0)
			part.write(&b, rows)
			b.WriteString("\\end{table}\n")
			floats++
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (t LaTeXTable) writeCaption(b *strings.Builder, continued bool) {
	switch {
	case t.Caption == "":
	case continued:
		b.WriteString("\\addtocounter{table}{-1}\n\\caption[]{Continued.}\n")
	default:
		// \sloppy lets no line of a caption stand out, whatever its words.
		if ems(t.Caption) > typeSizes[0].width/2 {
			b.WriteString("\\sloppy\n")
		}
		fmt.Fprintf(b, "\\caption{%s}\n", escapeLaTeX(breakable(t.Caption)))
		if t.Label != "" {
			fmt.Fprintf(b, "\\label{%s}\n", strings.Map(labelLetter, t.Label))
		}
	}
}

func labelLetter(r rune) rune {
	if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ':' {
		return '-'
	}
	return r
}

func (t tabular) write(b *strings.Builder, rows [][]string) {
	var alignments string
	var headings []string
	for _, c := range t.columns {
		alignment := "l"
		if c.Numeric {
			alignment = "r"
		}
		alignments += alignment
		lines := wrapEms(breakable(c.Name), c.width)
		for i, line := range lines {
			lines[i] = escapeLaTeX(line)
		}
		heading := lines[0]
		if len(lines) > 1 {
			heading = fmt.Sprintf(`\begin{tabular}[b]{@{}%s@{}}%s\end{tabular}`, alignment, strings.Join(lines, `\\`))
		}
		headings = append(headings, heading)
	}
	if t.command != "" {
		b.WriteString(t.command + "\n")
		alignments = "@{}" + alignments + "@{}"
	}
	fmt.Fprintf(b, "\\begin{tabular}{%s}\n\\toprule\n%s \\\\\n\\midrule\n", alignments, strings.Join(headings, " & "))
	for _, row := range rows {
		cells := make([]string, len(t.columns))
		for i, c := range t.columns {
			cells[i] = escapeLaTeX(row[c.index])
			if ems(row[c.index]) > c.width+1e-9 {
				cells[i] = fmt.Sprintf(`\parbox[t]{%.1fem}{\raggedright %s\strut}`, c.width-0.05, escapeLaTeX(breakable(row[c.index])))
			}
		}
		b.WriteString(strings.Join(cells, " & ") + " \\\\\n")
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n")
}
