package sheet

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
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
	var b bytes.Buffer
	if err := s.WritePNG(&b); err != nil {
		t.Fatal(err)
	}
	return decode(t, b.Bytes())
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

// The expected areas are from geometry.
func TestInkEqualsArea(t *testing.T) {
	pen := draw.LineStyle{Color: color.Black, Width: 2}
	dashed := draw.LineStyle{Color: color.Black, Width: 2, Dashes: []vg.Length{6, 4}}
	for name, c := range map[string]struct {
		draw func(*Sheet)
		area float64
	}{
		"box":         {func(s *Sheet) { s.Box(color.Black, at(5.1, 5.2), at(25.1, 15.2)) }, 200},
		"half opaque": {func(s *Sheet) { s.Box(color.NRGBA{A: 128}, at(5, 5), at(25, 15)) }, 100.4},
		"cut off":     {func(s *Sheet) { s.Box(color.Black, at(-10, -10), at(10, 10)) }, 100},
		"level line":  {func(s *Sheet) { s.Stroke(pen, []vg.Point{at(5, 9), at(55, 9)}) }, 100 + math.Pi},
		"slant line":  {func(s *Sheet) { s.Stroke(pen, []vg.Point{at(5, 45), at(35, 5)}) }, 100 + math.Pi},
		"dashes":      {func(s *Sheet) { s.Stroke(dashed, []vg.Point{at(9, 5), at(9, 18), at(9, 54)}) }, 5 * (12 + math.Pi)},
		"stamps": {func(s *Sheet) {
			s.Stamp(color.Black, &Shape{Polygon(at(0, 0), at(4, 0), at(0, 4))}, at(10.1, 10), at(30, 30.3))
		}, 16},
	} {
		s := &Sheet{Size: at(60, 60)}
		c.draw(s)
		img := picture(t, s)
		if got := inkIn(img, img.Bounds()); math.Abs(got/c.area-1) > 0.01 {
			t.Errorf("%s: %.2f square points of ink, want %.2f", name, got, c.area)
		}
	}
}

// Poppler is an independent reader: it must find the PDF sound, and draw what the PNG shows.
func TestPDFLooksLikePNG(t *testing.T) {
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("pdftoppm (Poppler) is not installed")
	}
	s := &Sheet{Size: at(144, 72)}
	s.Box(color.NRGBA{R: 200, A: 90}, at(0, 0), at(60, 30))
	s.Text(Label{Font: Font{Size: 14}, Colour: color.Black}, at(4, 4), "ρ μ λ é ⟨k⟩ 10⁻³\nVAR"+Sub("real"))
	s.Text(Label{Font: Font{Size: 12, Bold: true}, Colour: color.Black, Angle: 90}, at(120, 68), "Сеть")
	s.Stroke(draw.LineStyle{Color: color.Black, Width: 2, Dashes: []vg.Length{8, 5}}, []vg.Point{at(5, 65), at(100, 45)})
	var pdf, complaints bytes.Buffer
	if err := s.WritePDF(&pdf); err != nil {
		t.Fatal(err)
	}
	poppler := exec.Command("pdftoppm", "-r", strconv.Itoa(DPI), "-png", "-")
	poppler.Stdin, poppler.Stderr = &pdf, &complaints
	out, err := poppler.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pdftoppm: %v: %s", err, &complaints)
	}
	theirs, ours := decode(t, out), picture(t, s)
	const tile = 50 // pixels, or 12 points
	for i := range 12 * 6 {
		part := image.Rect(0, 0, tile, tile).Add(image.Pt(i%12, i/12).Mul(tile))
		if a, b := inkIn(ours, part), inkIn(theirs, part); math.Abs(a-b) > 2+0.15*a {
			t.Errorf("%v has %.1f square points of ink in the PNG and %.1f in the PDF", part, a, b)
		}
	}
}

func TestNoCharacterIsDropped(t *testing.T) {
	for _, bold := range []bool{false, true} {
		for _, r := range "ρμλθα⟨⟩⁻⁰²−×≤…‹é" {
			if line := typeset(string(r), bold); len(line.glyphs) != 1 || line.glyphs[0].id == 0 {
				t.Errorf("%c is set as %v", r, line.glyphs)
			}
		}
	}
	// No font has a glyph for an unassigned code point.
	if got := string(family{}.spell("a\U000E0FFF")); got != "a‹E0FFF›" {
		t.Errorf("got %q", got)
	}
}

func TestRightToLeft(t *testing.T) {
	word, alef := typeset("אב", false).glyphs, typeset("א", false).glyphs[0]
	if word[1].id != alef.id || word[1].at.X <= word[0].at.X {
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
