package sheet

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/internal/programtest"
)

func at(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func decode(t *testing.T, data []byte) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func picture(t *testing.T, s *Sheet) image.Image {
	t.Helper()
	return decode(t, written(t, s.WritePNG))
}

func written(t *testing.T, write func(io.Writer) error) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func blank(width, height vg.Length) (*Sheet, draw.Canvas) {
	s := &Sheet{Size: at(width, height)}
	return s, draw.NewCanvas(s, width, height)
}

// inkIn returns the area of black, in square points, that would darken a part of an image as much.
func inkIn(img image.Image, part image.Rectangle) (area float64) {
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			area += 1 - float64(color.GrayModel.Convert(img.At(x, y)).(color.Gray).Y)/255
		}
	}
	return area * 72 * 72 / (DPI * DPI)
}

func box(colour color.Color, from, to vg.Point) func(draw.Canvas) {
	return func(c draw.Canvas) {
		c.SetColor(colour)
		c.Fill(vg.Rectangle{Min: from, Max: to}.Path())
	}
}

// The expected areas are from geometry.
func TestInkEqualsArea(t *testing.T) {
	dashed := draw.LineStyle{Color: color.Black, Width: 2, Dashes: []vg.Length{6, 4}}
	disc := draw.GlyphStyle{Color: color.Black, Radius: 10, Shape: draw.CircleGlyph{}}
	for name, c := range map[string]struct {
		draw func(draw.Canvas)
		area float64
	}{
		"box":         {box(color.Black, at(5.1, 5.2), at(45.1, 35.2)), 1200},
		"thin box":    {box(color.Black, at(5.1, 5.2), at(45.1, 6.3)), 44},
		"half opaque": {box(color.NRGBA{A: 128}, at(5, 5), at(45, 35)), 602},
		"dashes":      {func(c draw.Canvas) { c.StrokeLine2(dashed, 9, 5, 9, 54) }, 60},
		"disc":        {func(c draw.Canvas) { c.DrawGlyph(disc, at(30, 30)) }, 100 * math.Pi},
	} {
		for _, factor := range []vg.Length{1, 1.5} {
			s, canvas := blank(60, 60)
			c.draw(canvas)
			s.Enlarge(factor)
			img := picture(t, s)
			if got, want := inkIn(img, img.Bounds()), c.area*float64(factor*factor); math.Abs(got/want-1) > 0.015 {
				t.Errorf("%s times %v: %.2f square points of ink, want %.2f", name, factor, got, want)
			}
		}
	}
}

// The chunk is as in section 11.3.4.3 of the PNG specification: 300 dpi is 11811 pixels a metre.
func TestAPNGStatesItsResolution(t *testing.T) {
	file := written(t, sample().WritePNG)
	decode(t, file) // which verifies the checksum of every chunk
	if !bytes.Contains(file[:60], []byte("pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")) {
		t.Errorf("the file starts %q", file[:60])
	}
}

const symbols = "ρ μ λ é ⟨k⟩ 10⁻³"

// sample has each kind of mark.
func sample() *Sheet {
	s, c := blank(144, 96)
	box(color.NRGBA{R: 200, A: 90}, at(0, 60), at(60, 96))(c)
	c.FillText(Font{Size: 14}.Style(color.Black, draw.XLeft, draw.YTop), at(4, 92), symbols+"\nVAR"+Sub("real")+" شبكة")
	upright := Font{Size: 12, Bold: true}.Style(color.Black, draw.XLeft, draw.YTop)
	upright.Rotation = math.Pi / 2
	c.FillText(upright, at(122, 4), "Сеть")
	c.StrokeLine2(draw.LineStyle{Color: color.Black, Width: 2, Dashes: []vg.Length{8, 5}}, 5, 7, 100, 27)
	c.DrawGlyph(draw.GlyphStyle{Color: color.Black, Radius: 9, Shape: draw.CircleGlyph{}}, at(30, 36))
	return s
}

// Poppler is an independent reader: it must find the PDF sound, and draw what the PNG shows.
func TestPDFLooksLikePNG(t *testing.T) {
	s := sample()
	theirs := decode(t, programtest.Poppler(t, written(t, s.WritePDF), "pdftoppm", "-r", strconv.Itoa(DPI), "-png", "-"))
	ours := picture(t, s)
	const tile = 50 // pixels, or 12 points
	for i := range 12 * 8 {
		part := image.Rect(0, 0, tile, tile).Add(image.Pt(i%12, i/12).Mul(tile))
		if a, b := inkIn(ours, part), inkIn(theirs, part); math.Abs(a-b) > 2+0.15*a {
			t.Errorf("%v has %.1f square points of ink in the PNG and %.1f in the PDF", part, a, b)
		}
	}
}

func TestPDFHasTextInEmbeddedSubsets(t *testing.T) {
	pdf := written(t, sample().WritePDF)
	text := string(programtest.Poppler(t, pdf, "pdftotext", "-", "-"))
	for _, want := range []string{symbols, "VARreal", "Сеть"} {
		if !strings.Contains(text, want) {
			t.Errorf("Poppler does not find %q in %q", want, text)
		}
	}
	fonts := programtest.Poppler(t, pdf, "pdffonts", "-")
	if embedded := regexp.MustCompile(`(?m)^[A-Z]{6}\+DejaVuSansCondensed\S* .* yes yes yes `).FindAll(fonts, -1); len(embedded) != 2 || len(pdf) > 40_000 {
		t.Errorf("want two embedded subsets in a small file, got %d bytes with\n%s", len(pdf), fonts)
	}
}

func TestSVGHasTextInEmbeddedSubsets(t *testing.T) {
	svg := written(t, sample().WriteSVG)
	if !bytes.Contains(svg, []byte(">"+symbols+"</text>")) {
		t.Error("the symbols are not one piece of text")
	}
	fonts := regexp.MustCompile(`base64,([^)]*)`).FindAllSubmatch(svg, -1)
	if len(fonts) != 2 {
		t.Fatalf("%d fonts", len(fonts))
	}
	ttf, err := base64.StdEncoding.DecodeString(string(fonts[0][1]))
	if err != nil {
		t.Fatal(err)
	}
	font, err := sfnt.Parse(ttf)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range symbols + "Z" {
		if id, err := font.GlyphIndex(nil, r); err != nil || (id == 0) != (r == 'Z') {
			t.Errorf("%c has the glyph %d (%v)", r, id, err)
		}
	}
}

func TestOnlyShapedScriptsAreOutlines(t *testing.T) {
	for text, want := range map[string][]string{
		"ρμλθα⟨⟩⁻⁰²−×≤…‹é fi": {"ρμλθα⟨⟩⁻⁰²−×≤…‹é fi"},
		"Re\u0301seau Сеть":   {"Réseau Сеть"},
		" a  b\x00c":          {"a", "b c"},
		"net רשת":             {"net"},
		"a\U000E0FFF":         {"a", "\U000E0FFF"}, // no font has an unassigned code point
	} {
		for _, bold := range []bool{false, true} {
			s, c := blank(100, 100)
			c.FillText(Font{Size: 7, Bold: bold}.Style(color.Black, draw.XLeft, draw.YBottom), at(0, 0), text)
			if got := s.Texts(); !slices.Equal(got, want) {
				t.Errorf("%q is set as %q", text, got)
			}
		}
	}
}

// No font has an unassigned code point, so the test does not depend on the machine's.
func TestTextWithoutAFontIsInTheSVGAndBoxedElsewhere(t *testing.T) {
	const name = "\u0378\u200d\U000E0FFF"
	s, c := blank(100, 30)
	c.FillText(Font{Size: 14}.Style(color.Black, draw.XLeft, draw.YBottom), at(5, 5), name)
	if got := s.Fontless(); !slices.Equal(got, []string{name}) {
		t.Errorf("the fontless texts are %q", got)
	}
	if !bytes.Contains(written(t, s.WriteSVG), []byte(">"+name+"</text>")) {
		t.Error("the SVG lacks the name")
	}
	ours := picture(t, s)
	theirs := decode(t, programtest.Poppler(t, written(t, s.WritePDF), "pdftoppm", "-r", strconv.Itoa(DPI), "-png", "-"))
	if a, b := inkIn(ours, ours.Bounds()), inkIn(theirs, theirs.Bounds()); a < 10 || math.Abs(a-b) > 0.3*a {
		t.Errorf("the boxes have %.1f square points of ink in the PNG and %.1f in the PDF", a, b)
	}
}

func TestRightToLeft(t *testing.T) {
	word, alef := typeset("אב", regular).pieces, typeset("א", regular).pieces[0].glyphs[0]
	if last := word[1].glyphs[0]; &last.outline[0] != &alef.outline[0] || last.at.X <= word[0].at.X {
		t.Error("the first letter of a Hebrew word is not on the right")
	}
}

func TestFit(t *testing.T) {
	f := Font{Size: 7}
	for _, text := range []string{"short", "several words that need wrapping to fit", "one_long_name_of_a_file_v2", strings.Repeat("x", 1e5) + "y"} {
		for lines := 1; lines <= 3; lines++ {
			got := f.Fit(text, 50, lines)
			if f.Width(got) > 50 || strings.Count(got, "\n") >= lines || got[0] != text[0] || got[len(got)-1] != text[len(text)-1] {
				t.Errorf("%.40q in %d lines is %q", text, lines, got)
			}
		}
	}
}
