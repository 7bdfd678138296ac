package parse

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/coterie/coterie/pipeline/table"
)

// fewRows is the number of rows below which a pattern in a column may well be chance.
const fewRows = 8

// kind is what all the values of a column are.
type kind int

const (
	nothing  kind = iota
	integers      // however they are written: 2, 2.0 or 2e0
	amounts
	dates
	names
)

// use says how a column's cells are kept.
type use uint8

const (
	named    use = iota // by the key of their text
	measured            // numbers as they are, which spares hashing each; the column then holds no nodes
	skipped
)

// column is one column of a table, and what all its rows show.
type column struct {
	sheet   *sheet
	at      int
	heading string
	use     use

	kind kind
	// values has the column's keys by slot, and texts those that are no plain integers. Neither has missing values or measured numbers.
	values           bitset
	texts            []string
	missing          []key
	gaps, hasNumbers bool
	hasPoint         bool // a measured number has a fraction
	low, high        float64
}

var usuallyMissing = []string{
	"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "NaT", `\N`,
	"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
}

// isMissing reports whether a cell is a usual way to write that there is no value.
func isMissing(cell string) bool {
	return cell == "" || strings.IndexByte(`Nn<\#`, cell[0]) >= 0 && slices.Contains(usuallyMissing, cell)
}

// survey takes some rows into account.
func (c *column) survey(runs []run) {
	for _, r := range runs {
		if c.at >= r.width {
			c.gaps = true
			continue
		}
		for i, keys, width, seen := c.at, r.keys, r.width, c.values; i < len(keys); i += width {
			if !seen.has(slot(keys[i])) {
				c.addValue(keys[i], r.numbers)
				seen = c.values
			}
		}
	}
}

func (c *column) addNumber(x float64) {
	if !c.hasNumbers || x < c.low {
		c.low = x
	}
	if !c.hasNumbers || x > c.high {
		c.high = x
	}
	c.hasNumbers = true
	c.kind = max(c.kind, integers)
	if x != math.Trunc(x) {
		c.kind = max(c.kind, amounts)
	}
}

func (c *column) addValue(k key, numbers []float64) {
	switch {
	case k >= 0 && c.use == measured:
		c.addNumber(numbers[k])
		c.hasPoint = c.kind == amounts
	case k >= 0:
		c.values.add(slot(k))
		c.addNumber(float64(k))
	case !c.lacks(k):
		c.addText(k)
	}
}

func (c *column) addText(k key) {
	text := c.sheet.name(k)
	if k == empty || c.sheet.in.Missing == "" && isMissing(text) {
		c.gaps, c.missing = true, append(c.missing, k)
		return
	}
	if len(c.texts) == longRun { // many, so room is made for all at once
		c.texts = slices.Grow(c.texts, min(len(c.sheet.texts), c.sheet.size))
	}
	c.texts = append(c.texts, text)
	c.values.add(slot(k))
	if c.kind == names && text[0] > '9' {
		return
	}
	if x := numberIn(text); !math.IsNaN(x) {
		c.addNumber(x)
	} else if c.kind != names && isDate(text) {
		c.kind = dates
	} else {
		c.kind = names
	}
}

var (
	code = regexp.MustCompile(`^[A-Z]{2}$`)
	// roundedID matches a long id as a spreadsheet saves it, which makes different nodes one.
	roundedID = regexp.MustCompile(`^\d[.,]\d{1,5}E\+(1[1-9]|[2-9]\d)$`)
)

// tidy makes one value of the spellings that nobody would tell apart. Among integers, 2.0 and 2e0
// are 2, unless a code such as 007 stands among them. Among codes such as EU and SA, NA is a place.
func (c *column) tidy() {
	t := c.sheet
	if na, found := t.find([]byte("NA")); found && c.lacks(na) && c.kind == names && !c.hasNumbers && all(c.texts, code.MatchString) {
		c.texts, c.missing = append(c.texts, "NA"), filter(c.missing, func(k key) bool { return k != na })
		c.values.add(slot(na))
	}
	whole := c.kind == integers && !slices.ContainsFunc(c.texts, isPadded)
	renamed := map[key]key{}
	for i, text := range c.texts {
		if len(text) != utf8.RuneCountInString(text) || strings.Contains(text, "'") {
			c.texts[i] = asSeen(table.Unescape(text))
		}
		if whole && !roundedID.MatchString(text) {
			c.texts[i] = wholeNumber(text)
		}
		if c.texts[i] != text && c.use == named {
			renamed[t.key([]byte(text))] = t.key([]byte(c.texts[i]))
		}
	}
	if len(renamed) == 0 {
		return
	}
	c.values = nil
	for r := range t.records() {
		if k, found := renamed[r.key(c)]; found {
			r.keys[c.at] = k
		}
		if k := r.key(c); !c.lacks(k) && c.at < r.width {
			c.values.add(slot(k))
		}
	}
}

func isPadded(cell string) bool { return len(cell) > 1 && cell[0] == '0' && hasDigit(cell[1:2]) }

// wholeNumber writes 2.0 and 2e0 as 2, and leaves any other text as it is.
func wholeNumber(text string) string {
	x := numberIn(text)
	if x != math.Trunc(x) || math.Abs(x) >= 1<<53 || isPadded(text) || mayGroupThousands([]byte(text)) {
		return text
	}
	return strconv.FormatInt(int64(x), 10)
}

func (c *column) lacks(k key) bool { return k < 0 && slices.Contains(c.missing, k) }

func (c *column) has(k key) bool { return c.values.has(slot(k)) }

// unique reports whether each row has a value of its own.
func (c *column) unique() bool { return c.values.size() == c.sheet.size }

// countsRows reports whether the column numbers the rows without a gap.
func (c *column) countsRows() bool {
	return c.kind == integers && c.high-c.low+1 == float64(c.sheet.size) && c.unique()
}

func (c *column) within(low, high float64) bool {
	return c.hasNumbers && low <= c.low && c.high <= high
}

// holdsTimes reports whether the column holds dates or Unix times.
func (c *column) holdsTimes() bool {
	return c.kind == dates || c.kind != names && unixUnit(c.low) > 0 && unixUnit(c.low) == unixUnit(c.high)
}

// headed reports whether the heading has one of some gists.
func (c *column) headed(gists ...string) bool {
	return c.heading != "" && slices.Contains(gists, gist(c.heading))
}

func (c *column) String() string {
	if strings.TrimSpace(c.heading) == "" {
		return fmt.Sprint("column ", c.at+1)
	}
	return fmt.Sprintf("column %d (%s)", c.at+1, quote(c.heading))
}

// text returns a row's value in the column, which is empty if it is missing.
func (c *column) text(r *run) string {
	if c.lacks(r.key(c)) {
		return ""
	}
	return c.sheet.name(r.key(c))
}

// number returns a row's value in the column, which must be a plain integer or a measured number.
func (c *column) number(keys []key, numbers []float64) float64 {
	if c.use == measured {
		return numbers[keys[c.at]]
	}
	return float64(keys[c.at])
}
