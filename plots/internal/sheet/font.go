package sheet

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"slices"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusanscondensed"
	"codeberg.org/go-fonts/dejavu/dejavusanscondensedbold"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// setLine is a line of text set in type of size 1.
type setLine struct {
	glyphs []glyph
	width  vg.Length
}

type glyph struct {
	face  *font.Face
	id    font.GID
	at    vg.Point
	scale vg.Length
}

type lineKey struct {
	text string
	bold bool
}

type outlineKey struct {
	face  *font.Face
	id    font.GID
	size  vg.Length
	angle float64
}

// foundry holds all that has been set so far, for every sheet to share. Its lock
// also guards the faces, which are not safe for concurrent use.
var foundry = struct {
	sync.Mutex
	lines     map[lineKey]setLine
	outlines  map[outlineKey]*Shape
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
}{lines: map[lineKey]setLine{}, outlines: map[outlineKey]*Shape{}}

var (
	regularFace = builtIn(dejavusanscondensed.TTF)
	boldFace    = builtIn(dejavusanscondensedbold.TTF)

	// installedFonts are consulted only for what DejaVu lacks, such as Chinese.
	installedFonts = sync.OnceValue(func() *fontscan.FontMap {
		fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = fonts.UseSystemFonts("") // on a machine without fonts, characters are spelled out
		fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
		return fonts
	})
)

func builtIn(ttf []byte) func() *font.Face {
	return sync.OnceValue(func() *font.Face {
		face, err := font.ParseTTF(bytes.NewReader(ttf))
		if err != nil {
			panic(err)
		}
		return face
	})
}

// family chooses a face for each character.
type family struct{ bold bool }

// find returns a face that has an outline for r, or nil.
func (f family) find(r rune) *font.Face {
	face := regularFace()
	if f.bold {
		face = boldFace()
	}
	if _, ok := face.NominalGlyph(r); ok || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return face
	}
	face = installedFonts().ResolveFace(r)
	if face != nil {
		if id, ok := face.NominalGlyph(r); ok {
			if outline, _ := face.GlyphDataOutline(id); len(outline.Segments) > 0 || unicode.IsSpace(r) {
				return face
			}
		}
	}
	return nil
}

// ResolveFace implements shaping.Fontmap.
func (f family) ResolveFace(r rune) *font.Face { return f.find(r) }

// spell returns the characters to set. One that no font has is spelled by its
// code point, as in ‹6771›, and is never dropped.
func (f family) spell(text string) (runes []rune) {
	for _, r := range strings.Map(printable, text) {
		if f.find(r) != nil {
			runes = append(runes, r)
		} else {
			runes = append(runes, []rune(fmt.Sprintf("‹%04X›", r))...)
		}
	}
	return runes
}

// typeset returns a line set in type, with its kerning, joined letters,
// right-to-left runs, subscripts and superscripts.
func typeset(text string, bold bool) setLine {
	foundry.Lock()
	defer foundry.Unlock()
	key := lineKey{text, bold}
	line, ok := foundry.lines[key]
	if ok {
		return line
	}
	scale, drop := vg.Length(1), vg.Length(0)
	for {
		i := strings.IndexAny(text, string(markSub)+string(markSup)+string(markEnd))
		if i < 0 {
			line.extend(text, family{bold}, scale, drop)
			break
		}
		line.extend(text[:i], family{bold}, scale, drop)
		next := i + len(string(markEnd))
		switch text[i:next] {
		case string(markSub):
			scale, drop = 0.76, 0.2
		case string(markSup):
			scale, drop = 0.76, -0.36
		default:
			scale, drop = 1, 0
		}
		text = text[next:]
	}
	foundry.lines[key] = line
	return line
}

// extend adds text at the given size, so far below the baseline.
func (l *setLine) extend(text string, faces family, scale, drop vg.Length) {
	const em = fixed.Int26_6(1 << 16) // large, so that rounding is lost in it
	runes := faces.spell(text)
	if len(runes) == 0 {
		return
	}
	runs := foundry.segmenter.Split(shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: em}, faces)
	for lo := 0; lo < len(runs); lo++ {
		hi := lo
		for hi < len(runs) && runs[hi].Direction == di.DirectionRTL {
			hi++
		}
		slices.Reverse(runs[lo:hi])
		lo = hi
	}
	unit := scale / vg.Length(em)
	for _, run := range runs {
		for _, g := range foundry.shaper.Shape(run).Glyphs {
			at := vg.Point{X: l.width + vg.Length(g.XOffset)*unit, Y: drop - vg.Length(g.YOffset)*unit}
			l.glyphs = append(l.glyphs, glyph{run.Face, g.GlyphID, at, scale})
			l.width += vg.Length(g.Advance) * unit
		}
	}
}

// glyphShape returns a glyph's outline, or nil for a space.
func glyphShape(key outlineKey) *Shape {
	foundry.Lock()
	defer foundry.Unlock()
	shape, ok := foundry.outlines[key]
	if ok {
		return shape
	}
	outline, _ := key.face.GlyphDataOutline(key.id)
	var path vg.Path
	for _, segment := range outline.Segments {
		var p [3]vg.Point
		for i, arg := range segment.Args {
			p[i] = turn(vg.Point{X: vg.Length(arg.X), Y: -vg.Length(arg.Y)}.Scale(key.size/vg.Length(key.face.Upem())), key.angle)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			if path != nil {
				path.Close()
			}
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
	if path != nil {
		path.Close()
		shape = &Shape{path}
	}
	foundry.outlines[key] = shape
	return shape
}
