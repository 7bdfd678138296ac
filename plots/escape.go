package plots

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	unicodenorm "golang.org/x/text/unicode/norm"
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
	for _, r := range unicodenorm.NFC.String(cell) {
		spelling, special := latexOf[r]
		switch {
		case special:
			b.WriteString(spelling)
		case unicode.IsControl(r):
			b.WriteByte(' ')
		case r == previous && strings.ContainsRune("-',", r): // which would join into a dash or a quote
			b.WriteString("{}" + string(r))
		case forPDFLaTeX(r) != "": // XeLaTeX and LuaLaTeX, which have \Umathcode, take the letter itself
			b.WriteString(`\ifdefined\Umathcode ` + string(r) + `\else ` + forPDFLaTeX(r) + `\fi{}`)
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

// onlyInT1 are the characters that pdflatex has, but not in its default font encoding.
const onlyInT1 = "«»‹›‚„ÐðÞþĐđŊŋĄąĘęĮįŲųǪǫ"

// pieced are letters that pdflatex lacks, and that are no letter with accents.
var pieced = map[rune]string{
	'Ħ': `\makebox[0pt][l]{\rule[1.15ex]{.72em}{.03em}}H`, 'ħ': `\makebox[0pt][l]{\={}}h`,
	'Ŧ': `\makebox[0pt][l]{\kern.2em-}T`, 'ŧ': `\makebox[0pt][l]{-}t`, 'Ŀ': "L·", 'ŀ': "l·", 'ʻ': "‘", 'ʼ': "’",
}

// The commands for Unicode's combining accents. LaTeX has no hook, which a comma stands in for.
var (
	accentsAbove = map[rune]string{
		'\u0300': "\\`{}", '\u0301': `\'{}`, '\u0302': `\^{}`, '\u0303': `\~{}`, '\u0304': `\={}`, '\u0306': `\u{}`, '\u0307': `\.{}`,
		'\u0308': `\"{}`, '\u0309': `\raisebox{1.55ex}{,}`, '\u030a': `\r{}`, '\u030b': `\H{}`, '\u030c': `\v{}`,
	}
	accentsBelow = map[rune]string{'\u0323': `\d`, '\u0326': `\textcommabelow`, '\u0327': `\c`, '\u0331': `\b`}
)

// forPDFLaTeX returns the commands for a character that pdflatex does not know without
// packages. It returns "" for one that it knows, or that cannot be pieced together.
func forPDFLaTeX(r rune) string {
	const horn, endOfLatinA = '\u031b', 0x180
	if strings.ContainsRune(onlyInT1, r) {
		return `{\fontencoding{T1}\selectfont ` + string(r) + "}"
	}
	if r < endOfLatinA || !unicode.Is(unicode.Latin, r) {
		return pieced[r]
	}
	parts := []rune(unicodenorm.NFD.String(string(r)))
	letter := string(parts[0])
	// TeX cannot put one accent on another, so those above are raised in boxes without width.
	above := ""
	rise := 0.0
	if unicode.IsUpper(r) {
		rise = 0.58
	}
	for _, accent := range parts[1:] {
		switch {
		case accentsAbove[accent] != "":
			above += fmt.Sprintf(`\makebox[0pt][l]{\raisebox{%.2fex}{\makebox[\fontcharwd\font`+"`"+`%c]{%s}}}`, rise, parts[0], accentsAbove[accent])
			rise += 0.42
			if letter == "i" {
				letter = `\i`
			}
		case accentsBelow[accent] != "":
			letter = accentsBelow[accent] + "{" + letter + "}"
		case accent == horn:
			letter += `\kern-.17em\raisebox{-.3ex}{'}`
		default:
			return ""
		}
	}
	if len(parts) == 1 || parts[0] > unicode.MaxASCII {
		return ""
	}
	return `\mbox{` + above + letter + "}"
}
