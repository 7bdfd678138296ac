package plots

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// gonum/plot's tickers do not know the length of their axis. Here each kind of
// axis tries ever sparser ticks until their labels stand apart.

// roomy reports whether the ticks are few enough, and their labels well apart.
func (r *ruler) roomy() bool {
	for i := 1; i < len(r.ticks); i++ {
		a, b := r.ticks[i-1], r.ticks[i]
		need := 1.7 * tickFont.Size
		if !r.vertical {
			need = max(18, (tickFont.Width(a.Label)+tickFont.Width(b.Label))/2+7)
		}
		if r.along(b.Value)-r.along(a.Value) < need {
			return false
		}
	}
	return len(r.ticks) <= max(7, int(r.length/45))
}

// tickEvenly marks the multiples of 1, 2 or 5 times a power of ten.
func (r *ruler) tickEvenly() {
	lo, hi := r.from, r.to
	power := int(math.Floor(math.Log10(hi-lo))) - 1
	if !r.fractional && !r.Percent && (hi-lo >= 2 || lo >= 1 && hi-lo >= 1) {
		power = max(power, 0)
	}
	for try := range 7 {
		exponent := power + try/3
		step := []float64{1, 2, 5}[try%3] * math.Pow10(exponent)
		// An end that nearly reaches a tick is moved out to it.
		first, last := math.Floor(lo/step+1e-9), math.Ceil(hi/step-1e-9)
		if inner, outer := math.Ceil(lo/step-1e-9), math.Floor(hi/step+1e-9); outer > inner {
			if lo/step-first > 0.3 {
				first = inner
			}
			if last-hi/step > 0.3 {
				last = outer
			}
		}
		if r.Scale == Log {
			first = max(first, 1)
		}
		if !(last-first < 1000) { // among subnormal numbers
			return
		}
		r.from, r.to, r.ticks = min(lo, first*step), max(hi, last*step), nil
		for i := first; i <= last; i++ {
			r.ticks = append(r.ticks, plot.Tick{Value: i * step, Label: r.evenLabel(i*step, exponent)})
		}
		if r.roomy() {
			return
		}
	}
	r.from, r.to, r.ticks = lo, hi, r.ticks[:0]
	r.ticks = append(r.ticks, plot.Tick{Value: hi, Label: FormatNumber(hi)})
}

// evenLabel spells a multiple of 10^exponent.
func (r *ruler) evenLabel(v float64, exponent int) string {
	top := max(math.Abs(r.from), math.Abs(r.to))
	switch {
	case r.Percent && top < 1e4 && exponent > -8:
		return decimal(100*v, max(0, -exponent-2)) + "%"
	case v == 0:
		return "0"
	case top < 1e7 && top >= 1e-3:
		return decimal(v, max(0, -exponent))
	}
	return scientific(v, 10)
}

// tickDecades marks a log axis at 1, 2 and 5 times each power of ten, or fewer.
func (r *ruler) tickDecades() {
	lo, hi := r.from, r.to
	first, last := int(math.Floor(math.Log2(lo)*math.Ln2/math.Ln10)), int(math.Ceil(math.Log10(hi)))
	// mark returns the multiples of every so many decades that lie in a range.
	mark := func(stride int, from, to float64, multiples ...float64) (values []float64) {
		for e := first - 1; e <= last+1; e++ {
			for _, m := range multiples {
				if v := m * math.Pow10(e); e%stride == 0 && v >= from*(1-1e-9) && v <= to*(1+1e-9) {
					values = append(values, v)
				}
			}
		}
		return values
	}
	try := func(values []float64) bool {
		r.from, r.to, r.ticks = lo, hi, nil
		for _, v := range values {
			r.from, r.to = min(r.from, v), max(r.to, v)
		}
		for _, v := range values {
			r.ticks = append(r.ticks, plot.Tick{Value: v, Label: r.decadeLabel(v)})
		}
		return len(values) > 1 && r.roomy()
	}
	const near = 1.3 // an end this near to a tick is moved out to it
	decades := mark(1, lo/near, hi*near, 1)
	found := len(decades) < 3 && (try(mark(1, lo/near, hi*near, 1, 2, 5)) || try(mark(1, lo/near, hi*near, 1, 3))) || try(decades)
	if !found && len(decades) < 2 {
		found = try(mark(1, lo/9.99, hi*9.99, 1))
	}
	for _, stride := range []int{2, 3, 4, 5, 10, 20, 50, 100, 200, 400} {
		if !found {
			found = try(mark(stride, lo/near, hi*near, 1)) || len(r.ticks) < 2
		}
	}
	var multiples []float64
	switch decade := r.along(r.from*10) - r.along(r.from); {
	case decade > 16:
		multiples = []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}
	case decade > 2:
		multiples = []float64{1}
	}
	for _, v := range mark(1, r.from, r.to, multiples...) {
		r.minor = append(r.minor, plot.Tick{Value: v})
	}
}

func (r *ruler) decadeLabel(v float64) string {
	switch {
	case r.Percent && r.from >= 1e-6 && r.to <= 1e3:
		return FormatNumber(100*v) + "%"
	case r.from > 0.99e-3/3 && r.to < 1e5:
		return FormatNumber(v)
	}
	return strings.TrimPrefix(scientific(v, 1), "1×")
}

// Limits on the labels of categories.
const (
	longestLabel vg.Length = 84
	labelPitch   vg.Length = 8.5 // the least distance between two lines of them
)

// tickCategories labels the categories: level and wrapped if they fit, else
// turned. If there are too many even then, only some are labelled.
func (r *ruler) tickCategories() {
	slot := r.slot()
	pitch := labelPitch
	lines, widest := r.wrapLabels(slot - 4)
	switch {
	case !r.vertical && lines <= 3 && widest <= slot-3:
		r.evenOutLabels(lines, widest)
		return
	case r.vertical:
	case r.allNumbers():
		for _, name := range r.categories.list {
			pitch = max(pitch, tickFont.Width(name)+4)
		}
	case slot >= labelPitch*math.Sqrt2:
		r.angle, pitch = 45, labelPitch*math.Sqrt2
	default:
		r.angle = 90
	}
	stride := int(math.Ceil(float64(pitch/slot) - 1e-6))
	lines = min(2, max(1, int(slot/pitch)))
	r.ticks = r.ticks[:0]
	for i := 0; i < len(r.categories.list); i += stride {
		r.ticks = append(r.ticks, plot.Tick{Value: float64(i), Label: tickFont.Fit(spelled(r.categories.list[i]), longestLabel, lines)})
	}
}

// wrapLabels labels every category in lines of the given width, and returns the
// most lines and the widest.
func (r *ruler) wrapLabels(width vg.Length) (lines int, widest vg.Length) {
	r.ticks = nil
	for i, name := range r.categories.list {
		label := tickFont.Wrap(spelled(name), width)
		lines = max(lines, strings.Count(label, "\n")+1)
		widest = max(widest, tickFont.Width(label))
		r.ticks = append(r.ticks, plot.Tick{Value: float64(i), Label: label})
	}
	return lines, widest
}

// evenOutLabels narrows wrapped labels as far as their lines allow, so that like ones break alike.
func (r *ruler) evenOutLabels(lines int, widest vg.Length) {
	for lines > 1 {
		more, narrower := r.wrapLabels(widest - 0.1)
		if more > lines || narrower >= widest {
			r.wrapLabels(widest)
			return
		}
		widest = narrower
	}
}

// allNumbers reports whether the categories are small whole numbers, which a
// reader can count on from a few labels.
func (s *scale) allNumbers() bool {
	return !slices.ContainsFunc(s.categories.list, func(name string) bool {
		n, err := strconv.Atoi(name)
		return err != nil || n > len(s.categories.list)
	})
}

// room returns the length that the scale needs to label every category.
func (s *scale) room() vg.Length {
	if s.allNumbers() {
		return 0
	}
	return labelPitch * vg.Length(len(s.categories.list))
}
