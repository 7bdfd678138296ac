package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// numberRadius is that of the smallest disc that holds a number.
const numberRadius vg.Length = 3.9

// mark is a disc in a plot area, placed from the area's bottom left.
type mark struct {
	at     vg.Point
	radius vg.Length
	name   string
	colour color.Color
}

func (m mark) box() vg.Rectangle {
	return vg.Rectangle{Min: m.at.Sub(pt(m.radius, m.radius)), Max: m.at.Add(pt(m.radius, m.radius))}
}

// lettering is the names written in a plot area of some size.
type lettering struct {
	size vg.Point
	// avoid are marks that a name should not hide, and taken are boxes that it must not.
	avoid []mark
	taken []vg.Rectangle
	// patched names stand on a pale patch, over edges.
	patched bool

	written []inscription
	// key lists the names that numbers stand for.
	key string
}

// inscription is a text with its box, and perhaps a line to its mark.
type inscription struct {
	text    string
	style   draw.TextStyle
	box     vg.Rectangle
	inside  bool
	pointer []vg.Point
}

// nameAll names every mark, the first first: inside it, beside it, or else by a
// number in it and an entry in the key. No name is cut short, and none hides
// another mark that is larger than the given radius.
func nameAll(size vg.Point, marks, others []mark, hidden vg.Length) *lettering {
	l := &lettering{size: size, avoid: others, patched: true}
	for _, m := range others {
		if m.radius > hidden {
			l.taken = append(l.taken, m.box())
		}
	}
	var outside []mark
	var covered vg.Length
	for _, m := range marks {
		l.taken = append(l.taken, m.box())
		if !l.placeInside(m) {
			outside = append(outside, m)
			covered += smallFont.Width(m.name) * smallFont.Height(m.name)
		}
	}
	// Names that covered more of the drawing would bury it.
	crowded := covered > 0.06*size.X*size.Y
	inside := len(l.written)
	var numbered []mark
	for _, m := range outside {
		reach := 0
		if m.radius < numberRadius { // a number would not show
			reach = 2
		}
		if crowded || !l.placeBeside(m, m.name, reach) {
			numbered = append(numbered, m)
		}
	}
	// Where many marks are so close that their names find no room, it is not clear whose the others are.
	if 4*len(numbered) > len(outside) {
		l.written = l.written[:inside]
		numbered = outside
	}
	l.number(numbered)
	return l
}

func (l *lettering) placeInside(m mark) bool {
	text := smallFont.Wrap(m.name, 1.7*m.radius)
	if m.radius < smallFont.Size || math.Hypot(float64(smallFont.Width(text)), float64(smallFont.Height(text))-2) > 2*float64(m.radius) {
		return false
	}
	l.written = append(l.written, inscription{text: text, style: smallFont.Style(inkOn(m.colour), draw.XCenter, draw.YCenter), box: m.box(), inside: true})
	return true
}

// placeBeside writes text near a mark, and reports whether there was a free
// place. Of those it takes the one that hides the fewest other marks. It may stand
// so many steps off, at the end of a line.
func (l *lettering) placeBeside(m mark, text string, reach int) bool {
	const step = 7
	half := pt(smallFont.Width(text)/2+1, smallFont.Height(text)/2)
	best := inscription{text: text, style: smallFont.Style(ink, draw.XCenter, draw.YCenter)}
	least := math.Inf(1)
	for steps := 0; steps <= reach && least > 1.5*float64(steps); steps++ {
		for _, side := range []vg.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}} {
			toward := side.Scale(vg.Length(1 / math.Hypot(float64(side.X), float64(side.Y))))
			near := m.at.Add(toward.Scale(m.radius + 0.6 + step*vg.Length(steps)))
			centre := near.Add(pt(side.X*half.X, side.Y*half.Y))
			box := vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
			if !l.isFree(box, m) {
				continue
			}
			cost := 1.5 * float64(steps)
			for _, other := range l.avoid {
				if other.at != m.at && overlap(box, other.box()) {
					cost += max(1, float64(other.radius)/3)
				}
			}
			if cost < least {
				least = cost
				best.box = box
				if steps > 0 {
					best.pointer = []vg.Point{m.at.Add(toward.Scale(m.radius)), near}
				}
			}
		}
	}
	if math.IsInf(least, 1) {
		return false
	}
	l.taken = append(l.taken, best.box)
	l.written = append(l.written, best)
	return true
}

// isFree reports whether a box is inside the plot area, and clear of all that is taken but its own mark.
func (l *lettering) isFree(box vg.Rectangle, own mark) bool {
	return box.Min.X >= 0 && box.Min.Y >= 0 && box.Max.X <= l.size.X && box.Max.Y <= l.size.Y &&
		!slices.ContainsFunc(l.taken, func(taken vg.Rectangle) bool { return taken != own.box() && overlap(taken, box) })
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// mostKeyLines bounds a key, which then ends by counting the names that it lacks.
const mostKeyLines = 30

// number writes a letter in each mark, and the key to them. A digit would be read as the name of a node or community.
func (l *lettering) number(marks []mark) {
	symbol := func(i int) string { return strings.ToLower(letter(i)) }
	var lines []string
	for i, m := range marks {
		if len(lines) >= mostKeyLines {
			lines = append(lines, fmt.Sprintf("and %d more, in the CSV", len(marks)-i))
			break
		}
		style := numberFont.Style(inkOn(m.colour), draw.XCenter, draw.YCenter)
		if m.radius < 0.85*numberRadius { // the number stands out of its disc
			style.Color = ink
		}
		l.written = append(l.written, inscription{text: symbol(i), style: style, box: m.box(), inside: true})
		item := symbol(i) + ": " + m.name
		if last := len(lines) - 1; last >= 0 && smallFont.Width(lines[last]+";  "+item) <= l.size.X {
			lines[last] += ";  " + item
		} else {
			lines = append(lines, breakAnywhere(item, l.size.X)...)
		}
	}
	l.key = strings.Join(lines, "\n")
}

// breakAnywhere wraps text into lines of the given width, within words if it must.
func breakAnywhere(text string, width vg.Length) (lines []string) {
	const longest = 6 // lines, beyond which it is no name
	for line := range strings.SplitSeq(smallFont.Wrap(smallFont.Fit(text, longest*width, 1), width), "\n") {
		runes := []rune(line)
		pieces := int(1.1*smallFont.Width(line)/width) + 1
		if smallFont.Width(line) <= width {
			pieces = 1
		}
		for piece := range slices.Chunk(runes, max(1, ceilDiv(len(runes), pieces))) {
			lines = append(lines, string(piece))
		}
	}
	return lines
}

func (l *lettering) draw(c draw.Canvas) {
	for _, w := range l.written {
		box := w.box.Add(c.Min)
		if !w.inside && l.patched {
			fillBox(c, faded(white, 0.8), box)
		}
		if w.pointer != nil {
			c.StrokeLines(Solid.pen(ink, 0.35), []vg.Point{w.pointer[0].Add(c.Min), w.pointer[1].Add(c.Min)})
		}
		c.FillText(w.style, box.Min.Add(box.Max).Scale(0.5), w.text)
	}
}
