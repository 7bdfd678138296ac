package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// scale gathers the values on an axis, from every panel that shares it.
type scale struct {
	Axis
	categories ordering
	// columns are those that gave the categories.
	columns ordering
	// lo and hi bound the values, or on a log axis the positive ones. lo > hi if
	// there is none.
	lo, hi float64
	// hasZero and hasNegative say what a log axis must put in its floor row.
	hasZero, hasNegative bool
	fractional           bool // some value is not a whole number
	hasNumbers           bool
	// fromZero leaves no margin beyond zero, where bars stand, and headroom is
	// space to leave above the highest value.
	fromZero bool
	headroom vg.Length
	// hidden is set for an axis that has no ticks.
	hidden bool
}

func newScale(a Axis) *scale {
	s := &scale{Axis: a, lo: math.Inf(1), hi: math.Inf(-1)}
	s.adopt(a)
	return s
}

// adopt adds the values and categories that an axis asks for.
func (s *scale) adopt(a Axis) {
	s.cover(a.Include...)
	for _, name := range a.Categories {
		s.Scale = Category
		s.categories.place(name)
	}
}

func (s *scale) cover(values ...float64) {
	for _, v := range values {
		switch {
		case !(math.Abs(v) <= largest):
		case s.Scale == Log && v <= 0:
			s.hasZero, s.hasNegative = true, s.hasNegative || v < 0
		default:
			s.lo, s.hi = min(s.lo, v), max(s.hi, v)
			s.fractional = s.fractional || v != math.Trunc(v)
		}
	}
}

// read returns the given rows of a column as values on the scale, which grows to
// hold them. A category's value is its number.
func (s *scale) read(c *columns, column string, rows []int) []float64 {
	if s.Scale == Category || s.Scale == Linear && c.isText(column) {
		return s.readCategories(c, column, rows)
	}
	values := c.numbers(column, rows)
	s.cover(values...)
	s.hasNumbers = true
	return values
}

func (s *scale) readCategories(c *columns, column string, rows []int) []float64 {
	if s.hasNumbers || column == "" {
		c.failf("the axis %q needs a column of categories, which cannot be mixed with numbers", s.Label)
	}
	s.Scale = Category
	s.columns.place(column)
	values, cell := make([]float64, len(rows)), c.text(column)
	for i, row := range rows {
		values[i] = math.NaN()
		if cell(row) != "" {
			values[i] = float64(s.categories.place(cell(row)))
		}
	}
	return values
}

// span returns the range to draw, which is never empty.
func (s *scale) span() (lo, hi float64) {
	lo, hi = s.lo, s.hi
	switch {
	case lo > hi && s.Scale == Log:
		return 1, 10
	case lo > hi:
		return 0, 1
	case s.Scale == Log && hi <= 1.0001*lo:
		return max(lo/2, math.SmallestNonzeroFloat64), hi * 2
	case s.Scale == Log && s.fromZero: // so that the shortest bar shows
		return max(lo/2, math.SmallestNonzeroFloat64), hi
	case s.Scale == Log || hi-lo > max(1e-9*math.Abs(hi), 1/largest):
		return lo, hi
	case math.Abs(hi) < 1e9/largest:
		return 0, 1
	}
	return lo - math.Abs(lo)/2, hi + math.Abs(hi)/2
}

// Space at the ends of an axis.
const (
	axisMargin vg.Length = 4.5 // keeps markers clear of the frame
	floorRoom  vg.Length = 8.5 // holds the zeros of a log axis
)

// ruler is a scale laid along a given length. It is the plot.Normalizer and the
// plot.Ticker of an axis, with the margins and the row of zeros that gonum/plot lacks.
type ruler struct {
	*scale
	length   vg.Length
	vertical bool
	// from and to are the values at the ends, inside the margins.
	from, to     float64
	ticks, minor []plot.Tick
	// angle is by how many degrees the labels are turned.
	angle float64
}

func (s *scale) ruler(length vg.Length, vertical bool) *ruler {
	r := &ruler{scale: s, length: length, vertical: vertical}
	r.from, r.to = s.span()
	switch {
	case s.hidden:
	case s.Scale == Category:
		r.tickCategories()
	case s.Scale == Log && r.to > 3*r.from:
		r.tickDecades()
	default:
		r.tickEvenly()
	}
	if s.hasZero {
		label := "0"
		if s.hasNegative {
			label = "≤ 0"
		}
		r.ticks = slices.DeleteFunc(r.ticks, func(t plot.Tick) bool {
			return !vertical && r.along(t.Value)-r.along(0) < (tickFont.Width(label)+tickFont.Width(t.Label))/2+1
		})
		r.ticks = append(r.ticks, plot.Tick{Label: label})
	}
	return r
}

// slot is the length that a category has.
func (r *ruler) slot() vg.Length { return r.length / vg.Length(max(1, len(r.categories.list))) }

// Ticks implements plot.Ticker.
func (r *ruler) Ticks(_, _ float64) []plot.Tick { return slices.Concat(r.ticks, r.minor) }

// Normalize implements plot.Normalizer. The infinities are the ends of the axis.
func (r *ruler) Normalize(_, _, v float64) float64 {
	if math.IsInf(v, 0) {
		return max(0, min(v, 1))
	}
	return float64(r.at(v) / r.length)
}

// at returns how far a value lies from the left or the bottom.
func (r *ruler) at(v float64) vg.Length {
	fromTheTop := r.vertical && r.Scale == Category
	if fromTheTop != r.Reverse {
		return r.length - r.along(v)
	}
	return r.along(v)
}

// along returns how far a value lies from the low end.
func (r *ruler) along(v float64) vg.Length {
	start, end := axisMargin, r.length-max(axisMargin, r.headroom)
	share := (v - r.from) / (r.to - r.from)
	switch {
	case r.Scale == Category:
		return vg.Length(v+0.5) * r.slot()
	case r.Scale == Log && v <= 0 && r.hasZero:
		return floorRoom / 2
	case r.Scale == Log && v <= 0: // where bars stand
		return 0
	case r.Scale == Log:
		share = (math.Log2(v) - math.Log2(r.from)) / (math.Log2(r.to) - math.Log2(r.from))
		if r.hasZero {
			start += floorRoom
			if !r.vertical { // labels are wider than they are high
				start += floorRoom / 2
			}
		}
	case r.fromZero && r.from == 0:
		start = 0
	}
	return start + vg.Length(share)*(end-start)
}
