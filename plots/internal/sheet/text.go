package sheet

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"
)

// Font is a size and weight of type.
type Font struct {
	Size vg.Length
	Bold bool
}

// Anchor is a point of a block of text, as shares of its width and height from
// the top left.
type Anchor struct{ X, Y vg.Length }

// Label says how to set a block of text. Its lines are aligned as its anchor is.
type Label struct {
	Font
	Colour color.Color
	Anchor Anchor
	// Angle turns the text about its anchor, in degrees anticlockwise.
	Angle float64
}

// Subscripts and superscripts are marked by Unicode noncharacters, which are
// reserved for such use, so no name is ever taken for markup.
const (
	markSub = '\ufdd0'
	markSup = '\ufdd1'
	markEnd = '\ufdd2'
)

// Sub returns text set as a subscript.
func Sub(text string) string { return string(markSub) + text + string(markEnd) }

// plain spells marked text with _ and ^.
var plain = strings.NewReplacer(string(markSub), "_", string(markSup), "^", string(markEnd), "", "\n", " ")

// Distances in units of the font's size.
const (
	leading  = 1.2
	baseline = 0.92 // from the top of a line, which centres digits in it
)

// Width returns the width of the text's longest line.
func (f Font) Width(text string) (width vg.Length) {
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, typeset(line, f.Bold).width*f.Size)
	}
	return width
}

// Height returns the height of the text's lines, or 0 for no text.
func (f Font) Height(text string) vg.Length {
	if text == "" {
		return 0
	}
	return vg.Length(strings.Count(text, "\n")+1) * leading * f.Size
}

// Wrap breaks text at spaces, hyphens and the like into lines no wider than
// width. A word that is wider stays whole.
func (f Font) Wrap(text string, width vg.Length) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for paragraph != "" {
			word := paragraph
			if i := strings.IndexAny(paragraph, " -_/"); i >= 0 {
				word = paragraph[:i+1]
			}
			if line != "" && f.Width(strings.TrimRight(line+word, " ")) > width {
				lines, line = append(lines, strings.TrimRight(line, " ")), ""
			}
			line, paragraph = line+word, paragraph[len(word):]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Fit wraps text into at most so many lines of the given width. What does not
// fit is cut from the middle of a line, since names often differ only at the end.
func (f Font) Fit(text string, width vg.Length, maxLines int) string {
	const mostRunes = 2000
	if runes := []rune(text); len(runes) > mostRunes {
		text = cutMiddle(runes, mostRunes)
	}
	lines := strings.Split(f.Wrap(text, width), "\n")
	if last := maxLines - 1; len(lines) > maxLines {
		rest := ""
		for _, line := range lines[last:] {
			if rest != "" && !strings.ContainsAny(rest[len(rest)-1:], "-_/") {
				rest += " "
			}
			rest += line
		}
		lines = append(lines[:last], rest)
	}
	for i, line := range lines {
		runes := []rune(line)
		for keep := len(runes); keep > 1 && f.Width(lines[i]) > width; {
			keep = max(1, min(keep-1, int(vg.Length(keep)*width/f.Width(lines[i]))))
			lines[i] = cutMiddle(runes, keep)
		}
	}
	return strings.Join(lines, "\n")
}

func cutMiddle(runes []rune, keep int) string {
	return string(slices.Concat(runes[:keep-keep/2], []rune{'…'}, runes[len(runes)-keep/2:]))
}

// Text draws text, which may have several lines, with the label's anchor at the given point.
func (s *Sheet) Text(l Label, at vg.Point, text string) {
	var stamps []stamp
	y := baseline*l.Size - l.Anchor.Y*l.Height(text)
	for line := range strings.SplitSeq(text, "\n") {
		set := typeset(line, l.Bold)
		origin := vg.Point{X: -l.Anchor.X * set.width * l.Size, Y: y}
		for _, g := range set.glyphs {
			if shape := glyphShape(outlineKey{g.face, g.id, g.scale * l.Size, l.Angle}); shape != nil {
				stamps = append(stamps, stamp{shape, at.Add(turn(origin.Add(g.at.Scale(l.Size)), l.Angle))})
			}
		}
		y += leading * l.Size
	}
	if len(stamps) > 0 {
		s.add(l.Colour, item{stamps: stamps, text: strings.Map(printable, plain.Replace(text))})
	}
}

// Texts returns the wording of each piece of text on the sheet, in the order drawn.
func (s *Sheet) Texts() (texts []string) {
	for _, it := range s.items {
		if it.text != "" {
			texts = append(texts, it.text)
		}
	}
	return texts
}

// printable replaces what neither a font nor XML can hold.
func printable(r rune) rune {
	if unicode.IsControl(r) || r == '\ufffe' || r == '\uffff' {
		return ' '
	}
	return r
}

// turn rotates p about the origin, in degrees anticlockwise.
func turn(p vg.Point, angle float64) vg.Point {
	sin, cos := math.Sincos(angle * math.Pi / 180)
	return vg.Point{X: p.X*vg.Length(cos) + p.Y*vg.Length(sin), Y: p.Y*vg.Length(cos) - p.X*vg.Length(sin)}
}
