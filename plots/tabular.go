package plots

import (
	"slices"
	"strings"
	"unicode"

	unicodenorm "golang.org/x/text/unicode/norm"

	"github.com/coterie/coterie/pipeline/table"
)

// typeSize is a size of type, with the width of a page's text and the space
// between columns in its ems, and the lines that a float's page holds. Each is
// the least of the article class's three options.
type typeSize struct {
	command    string
	width, gap float64
	lines      int
}

var typeSizes = []typeSize{
	{"", 32.8, 1.2, 34},
	{`\small\setlength{\tabcolsep}{0.45em}`, 35.5, 0.9, 36},
	{`\footnotesize\setlength{\tabcolsep}{0.4em}`, 38.8, 0.8, 41},
	{`\scriptsize\setlength{\tabcolsep}{0.3em}`, 42.3, 0.6, 52},
}

// letterWidths holds Computer Modern's widths in ems, rounded up.
var letterWidths = func() map[rune]float64 {
	widths := map[rune]float64{}
	for letters, width := range map[string]float64{
		"il.,:;'![]|": 0.28, "fj -": 0.34, "rstI()⟨⟩": 0.4, "cez⁰¹²³⁴⁵⁶⁷⁸⁹": 0.45, "0123456789ago/–_ρ": 0.52,
		"bdhknpquvxyJS": 0.56, "m%": 0.84, "M": 0.92, "W—∞→…": 1.03, string(breakHere): 0,
	} {
		for _, r := range letters {
			widths[r] = width
		}
	}
	return widths
}()

// ems returns how wide LaTeX sets a text, at most.
func ems(text string) (width float64) {
	for _, r := range text {
		switch letter, listed := letterWidths[r]; {
		case listed:
			width += letter
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			width++
		default:
			width += 0.8
		}
	}
	return width
}

// longestWord is the width in ems beyond which a word may be broken anywhere.
const longestWord = 8

// breakable lets lines break within long words, such as the names of files.
func breakable(text string) string {
	words := strings.Split(unicodenorm.NFC.String(text), " ")
	for i, word := range words {
		if ems(word) > longestWord {
			words[i] = strings.Join(strings.Split(word, ""), string(breakHere))
		}
	}
	return strings.Join(words, " ")
}

// words splits text where a line may break.
func words(text string) []string {
	return strings.FieldsFunc(strings.NewReplacer(" ", " \n", "-", "-\n", string(breakHere), "\n").Replace(text), func(r rune) bool { return r == '\n' })
}

// wrapEms breaks text into lines of the given width.
func wrapEms(text string, width float64) []string {
	lines := []string{""}
	for _, word := range words(text) {
		last := len(lines) - 1
		if lines[last] != "" && ems(strings.TrimSpace(lines[last]+word)) > width+1e-9 {
			lines[last] = strings.TrimSpace(lines[last])
			lines = append(lines, word)
		} else {
			lines[last] += word
		}
	}
	return lines
}

// latexColumn is a column with its widths in ems.
type latexColumn struct {
	table.Column
	index int
	// cells is the width of its widest cell, and whole that with its heading.
	// least is what it needs if its heading and its text are wrapped.
	cells, whole, least float64
	width               float64
}

func measureColumn(t *table.Table, index int) latexColumn {
	const narrowest = 13 // in which prose is fit to read
	c := latexColumn{Column: t.Columns[index], index: index}
	for _, row := range t.Rows {
		c.cells = max(c.cells, ems(row[index]))
	}
	c.whole = max(c.cells, ems(c.Name))
	c.least = min(c.cells, narrowest)
	for _, word := range words(breakable(c.Name)) {
		c.least = max(c.least, ems(strings.TrimSpace(word)))
	}
	if ems(c.Name) > 4*c.least {
		c.least = min(ems(c.Name)/4, narrowest)
	}
	return c
}

// tabular is some columns in a size of type at which they fit.
type tabular struct {
	typeSize
	columns []latexColumn
}

// fitTabulars returns the table in the largest type that fits, or else in
// several parts that each repeat its first column.
func fitTabulars(t *table.Table) []tabular {
	var all []latexColumn
	for i := range t.Columns {
		all = append(all, measureColumn(t, i))
	}
	for _, size := range typeSizes {
		if whole := (tabular{size, all}); whole.fit() {
			return []tabular{whole}
		}
	}
	var parts []tabular
	for rest := all[1:]; len(rest) > 0; {
		count := len(rest)
		part := tabular{typeSize: typeSizes[2]}
		for ; ; count-- {
			part.columns = slices.Concat(all[:1], rest[:count])
			if part.fit() || count == 1 {
				break
			}
		}
		parts = append(parts, part)
		rest = rest[count:]
	}
	return parts
}

// fit shares the page's width among the columns, and reports whether it is
// enough. Ordinary type must hold every cell on one line.
func (t tabular) fit() bool {
	spare := t.width - t.gap*float64(len(t.columns)-1)
	if t.command == "" {
		spare -= t.gap
	}
	wanted := 0.0
	for _, c := range t.columns {
		spare -= c.least
		wanted += c.whole - c.least
	}
	for i, c := range t.columns {
		t.columns[i].width = c.whole
		if wanted > max(spare, 0) {
			t.columns[i].width = c.least + (c.whole-c.least)*max(spare, 0)/wanted
		}
	}
	return spare >= wanted || spare >= 0 && t.command != ""
}

func (c latexColumn) wraps() bool { return c.cells > c.width+1e-9 }

// pages deals rows into floats that fit a page, below a caption of the given length.
func (t tabular) pages(rows [][]string, captionEms float64) [][][]string {
	heading := 1
	for _, c := range t.columns {
		heading = max(heading, len(wrapEms(breakable(c.Name), c.width)))
	}
	pages := [][][]string{nil}
	used := heading + int(1.6*captionEms/typeSizes[0].width)
	for _, row := range rows {
		height := 1
		for _, c := range t.columns {
			if c.wraps() {
				height = max(height, len(wrapEms(breakable(row[c.index]), c.width)))
			}
		}
		if used+height > t.lines && pages[len(pages)-1] != nil {
			pages = append(pages, nil)
			used = heading
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], row)
		used += height
	}
	return pages
}
