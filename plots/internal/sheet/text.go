package sheet

import (
	"image/color"
	"slices"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Font is a size and weight of type.
type Font struct {
	Size vg.Length
	Bold bool
}

func (f Font) font() font.Font {
	described := font.Font{Typeface: "DejaVu", Variant: "Sans", Size: f.Size}
	if f.Bold {
		described.Weight = xfont.WeightBold
	}
	return described
}

func weightOf(f font.Font) *weight {
	if f.Weight == xfont.WeightBold {
		return bold
	}
	return regular
}

// Style returns the font as a style for gonum/plot. Text of size zero is not drawn.
func (f Font) Style(c color.Color, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: c, Font: f.font(), XAlign: x, YAlign: y, Handler: handler{}}
}

// A subscript is marked by Unicode noncharacters, which are reserved for such
// use, so no name is ever taken for markup.
const (
	subscriptStart = "\ufdd0"
	subscriptEnd   = "\ufdd2"
)

// Sub returns text set as a subscript.
func Sub(text string) string { return subscriptStart + text + subscriptEnd }

// Distances in units of the font's size.
const (
	leading  = 1.2
	baseline = 0.92 // from the top of a line, which centres digits in it
)

// handler is a text.Handler that aligns text by the box of its whole lines.
type handler struct{}

func (handler) Cache() *font.Cache         { return font.DefaultCache }
func (handler) Lines(text string) []string { return strings.Split(text, "\n") }

func (handler) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: leading * f.Size, Height: leading * f.Size}
}

func (handler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	return typeset(line, weightOf(f)).width * f.Size, leading * f.Size, 0
}

func (h handler) Draw(c vg.Canvas, text string, style text.Style, at vg.Point) {
	size := style.Font.Size
	if size == 0 {
		return
	}
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	at.Y += (1+vg.Length(style.YAlign))*style.Height(text) - baseline*size
	for _, line := range h.Lines(text) {
		set := typeset(line, weightOf(style.Font))
		origin := at.Add(vg.Point{X: vg.Length(style.XAlign) * set.width * size})
		for _, p := range set.pieces {
			if p.text == "" {
				p.fillOutlines(c, origin, size)
			} else {
				c.FillString(font.Face{Font: font.From(style.Font, p.scale*size)}, origin.Add(p.at.Scale(size)), strings.TrimSuffix(p.text, " "))
			}
		}
		at.Y -= leading * size
	}
}

// Width returns the width of the text's longest line.
func (f Font) Width(text string) (width vg.Length) {
	for line := range strings.SplitSeq(text, "\n") {
		width = max(width, typeset(line, weightOf(f.font())).width*f.Size)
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
