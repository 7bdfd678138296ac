package sheet

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
	"gonum.org/v1/plot/vg"
)

// setLine is a line of text set in type of size 1.
type setLine struct {
	pieces []piece
	width  vg.Length
}

// piece is a stretch of a line, at one size.
type piece struct {
	// text is empty if the piece can only be drawn as outlines.
	text   string
	at     vg.Point
	scale  vg.Length
	glyphs []glyph
	// fontless says that no font has the text, so that its glyphs are boxes.
	fontless bool
}

// glyph is a letter's outline in type of size 1, with its place in the line.
type glyph struct {
	outline vg.Path
	at      vg.Point
}

type lineKey struct {
	text   string
	weight *weight
}

type outlineKey struct {
	face *font.Face
	id   font.GID
}

// typesetter holds all that has been set so far, for every sheet to share. Its
// lock also guards the faces, which are not safe for concurrent use.
var typesetter = struct {
	sync.Mutex
	lines     map[lineKey]setLine
	outlines  map[outlineKey]vg.Path
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}{lines: map[lineKey]setLine{}, outlines: map[outlineKey]vg.Path{}}

// plainSetting is how PDF and SVG readers set the embedded fonts: letter by letter.
var plainSetting = []shaping.FontFeature{{Tag: opentype.MustNewTag("kern")}, {Tag: opentype.MustNewTag("liga")}}

// typeset returns a line set in type, with its subscripts, joined letters and right-to-left runs.
func typeset(text string, w *weight) setLine {
	typesetter.Lock()
	defer typesetter.Unlock()
	key := lineKey{text, w}
	line, ok := typesetter.lines[key]
	if ok {
		return line
	}
	for part := range strings.SplitSeq(norm.NFC.String(text), subscriptEnd) {
		level, lowered, _ := strings.Cut(part, subscriptStart)
		line.add(level, w, 1, 0)
		line.add(lowered, w, 0.76, -0.2)
	}
	typesetter.lines[key] = line
	return line
}

// add sets text at the given size, so far above the baseline.
func (l *setLine) add(text string, w *weight, scale, rise vg.Length) {
	runes := []rune(strings.Map(printable, text))
	for len(runes) > 0 {
		start := 0
		for start < len(runes) && !w.lacks(runes[start]) {
			start++
		}
		end := start
		for end < len(runes) && (w.lacks(runes[end]) || takesNoRoom(runes[end])) {
			end++
		}
		l.extend(runes[:start], w, scale, rise)
		l.reserve(runes[start:end], w, scale, rise)
		runes = runes[end:]
	}
}

// printable replaces the characters that XML cannot hold.
func printable(r rune) rune {
	if unicode.IsControl(r) || r == '\ufffe' || r == '\uffff' {
		return ' '
	}
	return r
}

// takesNoRoom reports whether r only changes or joins its neighbours.
func takesNoRoom(r rune) bool { return unicode.In(r, unicode.Mn, unicode.Cf) }

// reserve adds characters that no font has. Each gets a box, and about the room
// that it will take in a font that has it.
func (l *setLine) reserve(runes []rune, w *weight, scale, rise vg.Length) {
	const notdef = 0 // the glyph that every font has for what it lacks
	if len(runes) == 0 {
		return
	}
	p := piece{text: string(runes), at: vg.Point{X: l.width, Y: rise}, scale: scale, fontless: true}
	for _, r := range runes {
		if takesNoRoom(r) {
			continue
		}
		p.glyphs = append(p.glyphs, glyph{outlineOf(w.face(), notdef), vg.Point{X: l.width, Y: rise}})
		switch {
		case unicode.IsSymbol(r): // such as an emoji
			l.width += 1.25 * scale
		case width.LookupRune(r).Kind() == width.EastAsianWide:
			l.width += scale
		default:
			l.width += 0.7 * scale
		}
	}
	l.pieces = append(l.pieces, p)
}

// extend adds characters that the fonts have.
func (l *setLine) extend(runes []rune, w *weight, scale, rise vg.Length) {
	const em = fixed.Int26_6(1 << 16) // large, so that rounding is lost in it
	if len(runes) == 0 {
		return
	}
	runs := typesetter.segmenter.Split(shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: em}, w)
	for first := 0; first < len(runs); first++ {
		end := first
		for end < len(runs) && runs[end].Direction == di.DirectionRTL {
			end++
		}
		slices.Reverse(runs[first:end])
		first = end
	}
	unit := scale / vg.Length(em)
	// A piece of text has no leading or repeated spaces, which SVG would drop.
	continues := false
	for _, run := range runs {
		run.FontFeatures = plainSetting
		glyphs := typesetter.shaper.Shape(run).Glyphs
		isText := run.Face == w.face() && needsNoShaping(run, glyphs)
		for i, g := range glyphs {
			at := vg.Point{X: l.width + vg.Length(g.XOffset)*unit, Y: rise + vg.Length(g.YOffset)*unit}
			l.width += vg.Length(g.Advance) * unit
			letter := ""
			if isText {
				letter = string(runes[run.RunStart+i])
			}
			if letter == " " && (!continues || strings.HasSuffix(l.pieces[len(l.pieces)-1].text, " ")) {
				continues = false
				continue
			}
			if !continues || !isText {
				l.pieces = append(l.pieces, piece{at: at, scale: scale})
			}
			last := &l.pieces[len(l.pieces)-1]
			last.text += letter
			last.glyphs = append(last.glyphs, glyph{outlineOf(run.Face, g.GlyphID), at})
			continues = isText
		}
	}
}

// needsNoShaping reports whether a run's glyphs are just its characters in order,
// all within the 16 bits that fpdf can embed.
func needsNoShaping(run shaping.Input, glyphs []shaping.Glyph) bool {
	return run.Direction == di.DirectionLTR && slices.EqualFunc(run.Text[run.RunStart:run.RunEnd], glyphs, func(r rune, g shaping.Glyph) bool {
		id, ok := run.Face.NominalGlyph(r)
		return ok && id == g.GlyphID && r <= 0xffff && g.XOffset == 0 && g.YOffset == 0
	})
}

func outlineOf(face *font.Face, id font.GID) vg.Path {
	path, ok := typesetter.outlines[outlineKey{face, id}]
	if ok {
		return path
	}
	outline, _ := face.GlyphDataOutline(id)
	for _, segment := range outline.Segments {
		var p [3]vg.Point
		for i, arg := range segment.Args {
			p[i] = vg.Point{X: vg.Length(arg.X), Y: vg.Length(arg.Y)}.Scale(1 / vg.Length(face.Upem()))
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.Move(p[0])
		case opentype.SegmentOpLineTo:
			path.Line(p[0])
		case opentype.SegmentOpQuadTo: // PDF has only cubic curves
			from, pull := path[len(path)-1].Pos, p[0].Scale(2.0/3)
			path.CubeTo(from.Scale(1.0/3).Add(pull), p[1].Scale(1.0/3).Add(pull), p[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
	typesetter.outlines[outlineKey{face, id}] = path
	return path
}

// outline returns the letters of a piece of a line that starts at origin, in type of the given size.
func (p piece) outline(origin vg.Point, size vg.Length) (path vg.Path) {
	for _, g := range p.glyphs {
		path = append(path, moved(g.outline, p.scale*size, origin.Add(g.at.Scale(size)))...)
	}
	return path
}

// fillOutlines draws the outline.
func (p piece) fillOutlines(c vg.Canvas, origin vg.Point, size vg.Length) {
	if path := p.outline(origin, size); path != nil {
		c.Fill(path)
	}
}
