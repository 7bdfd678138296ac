package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// stampKey is a letter, by its outline, in type of a size in pixels, and so many
// quarters of a pixel to the right.
type stampKey struct {
	outline  *vg.PathComp
	size     vg.Length
	quarters int
}

// stamps holds the *image.Alpha of each stampKey, with the letter's origin at (0, 0).
// To fill each letter anew took a fifth of the time of a PNG.
var stamps sync.Map

// stampOn prints a level piece of a line. Its origin, from the top left, and its size are in pixels.
func (p piece) stampOn(img *image.RGBA, ink image.Image, origin vg.Point, size vg.Length) {
	for _, g := range p.glyphs {
		if len(g.outline) == 0 {
			continue
		}
		quarters := int(math.Round(4 * float64(origin.X+g.at.X*size)))
		at := image.Pt(quarters>>2, int(math.Round(float64(origin.Y-g.at.Y*size))))
		key := stampKey{&g.outline[0], p.scale * size, quarters & 3}
		cached, ok := stamps.Load(key)
		if !ok {
			cached = newStamp(moved(g.outline, key.size, vg.Point{X: vg.Length(key.quarters) / 4}))
			stamps.Store(key, cached)
		}
		stamp, _ := cached.(*image.Alpha)
		draw.DrawMask(img, stamp.Rect.Add(at), ink, image.Point{}, stamp, stamp.Rect.Min, draw.Over)
	}
}

// newStamp fills an outline whose lengths are pixels.
func newStamp(outline vg.Path) *image.Alpha {
	var box image.Rectangle
	for _, step := range outline {
		for _, p := range append([]vg.Point{step.Pos}, step.Control...) {
			x, y := int(p.X), int(-p.Y)
			box = box.Union(image.Rect(x-1, y-1, x+1, y+1))
		}
	}
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(box.Dx()), vg.Length(box.Dy())), vgimg.UseDPI(int(vg.Inch)), vgimg.UseBackgroundColor(color.Transparent))
	c.Fill(moved(outline, 1, vg.Point{X: vg.Length(-box.Min.X), Y: vg.Length(box.Max.Y)}))
	stamp := image.NewAlpha(box)
	draw.Draw(stamp, box, c.Image(), image.Point{}, draw.Src)
	return stamp
}
