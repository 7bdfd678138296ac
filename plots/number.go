package plots

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/table"
)

// FormatNumber spells x for a reader: a whole number in full, as 12,345, and any
// other to three significant digits, as 0.125 or 1.5×10⁻⁷. NaN is a dash.
func FormatNumber(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "–"
	case math.IsInf(x, 0):
		return strings.Replace(decimal(math.Copysign(1, x), 0), "1", "∞", 1)
	case size < 1e15 && (x == math.Trunc(x) || size >= 99.95):
		return decimal(x, 0)
	case size < 1e-4 || size >= 1e15:
		return scientific(x, 3)
	}
	return strings.TrimSuffix(strings.TrimRight(decimal(x, placesFor(x)), "0"), ".")
}

// FormatPercent spells a share as a whole percentage. NaN is a dash.
func FormatPercent(share float64) string {
	if math.IsNaN(share) {
		return FormatNumber(share)
	}
	return decimal(100*share, 0) + "%"
}

// placesFor returns the decimal places that give x three significant digits.
func placesFor(x float64) int { return max(0, 2-int(math.Floor(math.Log10(math.Abs(x))))) }

// decimal spells x to so many places, with commas and a true minus sign.
func decimal(x float64, places int) string {
	digits := strconv.FormatFloat(math.Abs(x), 'f', places, 64)
	whole, _, _ := strings.Cut(digits, ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	if x < 0 && strings.ContainsAny(digits, "123456789") {
		return "−" + digits
	}
	return digits
}

const superscriptDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹"

// scientific spells x as 1.5×10⁻⁷, to at most so many significant digits.
func scientific(x float64, digits int) string {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	exponent, _ := strconv.Atoi(power) // FormatFloat wrote it
	mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	return strings.Replace(mantissa, "-", "−", 1) + "×10" + strings.Map(func(r rune) rune {
		if r == '-' {
			return '⁻'
		}
		return []rune(superscriptDigits)[r-'0']
	}, strconv.Itoa(exponent))
}

// Readable returns a copy of t for people to read: its numbers are rounded, to
// the same decimal places within a column where they can be, and its columns
// have the given headings, or else their names with spaces for underscores.
func Readable(t *table.Table, headings ...string) (*table.Table, error) {
	if len(headings) > 0 && len(headings) != len(t.Columns) {
		return nil, fmt.Errorf("%d headings for %d columns", len(headings), len(t.Columns))
	}
	out := &table.Table{Columns: slices.Clone(t.Columns), Rows: make([][]string, len(t.Rows))}
	for i, row := range t.Rows {
		out.Rows[i] = slices.Clone(row)
	}
	for c, column := range t.Columns {
		out.Columns[c].Name = strings.ReplaceAll(column.Name, "_", " ")
		if len(headings) > 0 {
			out.Columns[c].Name = headings[c]
		}
		if !column.Numeric {
			continue
		}
		values, err := t.Floats(column.Name)
		if err != nil {
			return nil, err
		}
		format := columnFormat(values)
		for i, v := range values {
			out.Rows[i][c] = format(v)
		}
	}
	return out, nil
}

// columnFormat returns a format that aligns the values' decimal points, unless
// that would leave one of them with fewer than two significant digits.
func columnFormat(values []float64) func(float64) string {
	const mostPlaces = 3
	places := 0
	for _, v := range values {
		if v != math.Trunc(v) && !math.IsNaN(v) {
			_, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', -1, 64), ".")
			places = max(places, min(placesFor(v), len(fraction), mostPlaces))
		}
	}
	return func(v float64) string {
		if size := math.Abs(v); v == 0 || size >= 0.01 && size < 1e15 {
			return decimal(v, places)
		}
		return FormatNumber(v)
	}
}
