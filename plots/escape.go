package plots

import (
	"regexp"
	"strings"
	"unicode"
)

// latexOf spells the characters that LaTeX would run, misprint or lack. A row
// that began with a bare [ or * would be read as an argument of the \\ before it.
var latexOf = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': `\textasciigrave{}`, '–': `\textendash{}`,
	'ρ': `$\rho$`, 'μ': `$\mu$`, 'λ': `$\lambda$`, 'α': `$\alpha$`, 'θ': `$\theta$`, 'σ': `$\sigma$`, 'Σ': `$\Sigma$`,
	'⟨': `$\langle$`, '⟩': `$\rangle$`, '−': `$-$`, '×': `$\times$`, '±': `$\pm$`, '≤': `$\leq$`, '≥': `$\geq$`,
	'≈': `$\approx$`, '∞': `$\infty$`, '→': `$\rightarrow$`, '≠': `$\neq$`, '√': `$\surd$`, '"': `\texttt{"}`, '\u2009': `\,`, '\u202f': `\,`,
	'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'κ': `$\kappa$`, 'τ': `$\tau$`, 'χ': `$\chi$`, 'Δ': `$\Delta$`,
	breakHere: `\allowbreak{}`,
}

// breakHere is a space without width, at which a line may break.
const breakHere = '\u200b'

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
