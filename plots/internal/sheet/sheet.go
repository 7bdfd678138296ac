// Package sheet records a drawing once and writes it as PDF, SVG and PNG.
//
// It takes gonum/plot's geometry and stands in for its back ends. Text becomes
// glyph outlines, so that every reader shows the same ρ and ⟨k⟩, and an outline
// that recurs, a letter or a marker, is stored or rasterised only once.
//
// The origin is at the top left, and y grows downwards.
package sheet

import (
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sheet is a drawing on white paper.
type Sheet struct {
	Size  vg.Point
	items []item
}

// item is something drawn in one colour. It has an area, lines or stamps.
type item struct {
	colour color.NRGBA

	area vg.Path

	lines  [][]vg.Point
	width  vg.Length
	dashes []vg.Length

	stamps []stamp
	text   string // that the stamps spell
}

// Shape is an outline around the origin, to be stamped many times. It is made of
// moves, lines and cubic curves, and is filled by the non-zero winding rule.
type Shape struct{ Outline vg.Path }

type stamp struct {
	shape *Shape
	at    vg.Point
}

func (s *Sheet) add(c color.Color, it item) {
	it.colour = color.NRGBAModel.Convert(c).(color.NRGBA)
	s.items = append(s.items, it)
}

// Fill fills a polygon.
func (s *Sheet) Fill(c color.Color, corners ...vg.Point) {
	if len(corners) > 2 {
		s.add(c, item{area: Polygon(corners...)})
	}
}

// Box fills the rectangle that has the given opposite corners.
func (s *Sheet) Box(c color.Color, a, b vg.Point) {
	s.Fill(c, a, vg.Point{X: b.X, Y: a.Y}, b, vg.Point{X: a.X, Y: b.Y})
}

// Stroke draws lines, each through two or more points, with round ends and corners.
func (s *Sheet) Stroke(pen draw.LineStyle, lines ...[]vg.Point) {
	if len(lines) > 0 {
		s.add(pen.Color, item{lines: lines, width: pen.Width, dashes: pen.Dashes})
	}
}

// Stamp fills a shape at each of the points.
func (s *Sheet) Stamp(c color.Color, shape *Shape, points ...vg.Point) {
	stamps := make([]stamp, len(points))
	for i, p := range points {
		stamps[i] = stamp{shape, p}
	}
	if len(stamps) > 0 {
		s.add(c, item{stamps: stamps})
	}
}

// Polygon returns the closed path through the corners.
func Polygon(corners ...vg.Point) vg.Path {
	path := make(vg.Path, 0, len(corners)+1)
	path.Move(corners[0])
	for _, p := range corners[1:] {
		path.Line(p)
	}
	path.Close()
	return path
}

// shapes numbers the sheet's distinct shapes in the order of their first use.
func (s *Sheet) shapes() (list []*Shape, number map[*Shape]int) {
	number = map[*Shape]int{}
	for _, it := range s.items {
		for _, st := range it.stamps {
			if _, ok := number[st.shape]; !ok {
				number[st.shape] = len(list)
				list = append(list, st.shape)
			}
		}
	}
	return list, number
}

// appendLength appends x to the nearest hundredth of a point.
func appendLength(b []byte, x vg.Length) []byte {
	n := int64(math.Round(float64(x) * 100))
	if n < 0 {
		b, n = append(b, '-'), -n
	}
	b = strconv.AppendInt(b, n/100, 10)
	if n%100 != 0 {
		b = append(b, '.', byte('0'+n/10%10))
	}
	if n%10 != 0 {
		b = append(b, byte('0'+n%10))
	}
	return b
}

// appendLengths appends each length, followed by a space.
func appendLengths(b []byte, lengths ...vg.Length) []byte {
	for _, x := range lengths {
		b = append(appendLength(b, x), ' ')
	}
	return b
}

// operator is how a format spells a step of a path: before or after its numbers.
type operator struct{ before, after string }

// syntax holds a format's operator for each type of vg.PathComp.
type syntax map[int]operator

func (s syntax) appendPath(b []byte, path vg.Path) []byte {
	for _, step := range path {
		op := s[step.Type]
		b = append(b, op.before...)
		for _, p := range step.Control {
			b = appendLengths(b, p.X, p.Y)
		}
		if step.Type != vg.CloseComp {
			b = appendLengths(b, step.Pos.X, step.Pos.Y)
		}
		b = append(b, op.after...)
	}
	return b
}

func (s syntax) appendLines(b []byte, lines [][]vg.Point) []byte {
	move, line := s[vg.MoveComp], s[vg.LineComp]
	for _, points := range lines {
		op := move
		for _, p := range points {
			b = append(appendLengths(append(b, op.before...), p.X, p.Y), op.after...)
			op = line
		}
	}
	return b
}
