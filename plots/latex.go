package plots

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"

	"github.com/coterie/coterie/pipeline/table"
)

// WriteLaTeX writes the Readable form of t as a table for the booktabs package.
// Every cell stays text. The symbols of this program's own labels become
// mathematics; names in other scripts need XeLaTeX or LuaLaTeX.
func WriteLaTeX(w io.Writer, t *table.Table, caption string, headings ...string) error {
	t, err := Readable(t, headings...)
	if err != nil {
		return err
	}
	var b strings.Builder
	row := func(cells []string) {
		for i, cell := range cells {
			if i > 0 {
				b.WriteString(" & ")
			}
			b.WriteString(escapeLaTeX(cell))
		}
		b.WriteString(" \\\\\n")
	}
	b.WriteString("% Needs \\usepackage{booktabs}.\n\\begin{table}\n\\centering\n")
	if caption != "" {
		fmt.Fprintf(&b, "\\caption{%s}\n", escapeLaTeX(caption))
	}
	names, alignment := make([]string, len(t.Columns)), []byte(strings.Repeat("l", len(t.Columns)))
	for i, column := range t.Columns {
		names[i] = column.Name
		if column.Numeric {
			alignment[i] = 'r'
		}
	}
	fmt.Fprintf(&b, "\\begin{tabular}{%s}\n\\toprule\n", alignment)
	row(names)
	b.WriteString("\\midrule\n")
	for _, cells := range t.Rows {
		row(cells)
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n\\end{table}\n")
	_, err = io.WriteString(w, b.String())
	return err
}

// latexOf spells the characters that LaTeX would run, misprint or lack. A row
// that began with a bare [ or * would be read as an argument of the \\ before it.
var latexOf = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': `\textasciigrave{}`, '–': `\textendash{}`,
	'ρ': `$\rho$`, 'μ': `$\mu$`, 'λ': `$\lambda$`, 'α': `$\alpha$`, 'θ': `$\theta$`, 'σ': `$\sigma$`, 'Σ': `$\Sigma$`,
	'⟨': `$\langle$`, '⟩': `$\rangle$`, '−': `$-$`, '×': `$\times$`, '±': `$\pm$`, '≤': `$\leq$`, '≥': `$\geq$`,
	'≈': `$\approx$`, '∞': `$\infty$`, '→': `$\rightarrow$`,
}

var exponent = regexp.MustCompile("⁻?[" + superscriptDigits + "]+")

func escapeLaTeX(cell string) string {
	var b strings.Builder
	previous := ' '
	for _, r := range cell {
		spelling, special := latexOf[r]
		switch {
		case special:
			b.WriteString(spelling)
		case unicode.IsControl(r):
			b.WriteByte(' ')
		case r == previous && strings.ContainsRune("-',", r): // which would join into a dash or a quote
			b.WriteString("{}" + string(r))
		default:
			b.WriteRune(r)
		}
		previous = r
	}
	return exponent.ReplaceAllStringFunc(b.String(), func(raised string) string {
		return "$^{" + strings.Map(func(r rune) rune {
			if before, _, found := strings.Cut(superscriptDigits, string(r)); found {
				return '0' + rune(len([]rune(before)))
			}
			return '-'
		}, raised) + "}$"
	})
}
