package sheet

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"sync"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgimg"
)

// DPI is the resolution of a PNG. It is lowered only to keep within maxPixels.
const DPI = 300

const maxPixels = 40e6

// images spares each figure the cost of fresh memory. Each starts with room for a
// journal's page, and vgimg paints over what it holds.
var images = sync.Pool{New: func() any { return image.NewRGBA(image.Rect(0, 0, 2200, 2100)) }}

// WritePNG writes the sheet as an RGB image.
func (s *Sheet) WritePNG(w io.Writer) error {
	dpi := math.Floor(min(DPI, vg.Inch.Points()*math.Sqrt(maxPixels/float64(s.Size.X*s.Size.Y))))
	width, height := int(math.Round(s.Size.X.Dots(dpi))), int(math.Round(s.Size.Y.Dots(dpi)))
	img, _ := images.Get().(*image.RGBA)
	defer images.Put(img)
	*img = image.RGBA{Pix: slices.Grow(img.Pix[:0], 4*width*height)[:4*width*height], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	context := gg.NewContextForRGBA(img) // vgimg would draw on a copy
	context.SetLineCapButt()
	context.InvertY()
	c := vgimg.NewWith(vgimg.UseImageWithContext(img, context), vgimg.UseDPI(int(dpi)))
	ink := image.NewUniform(color.Black)
	for _, action := range s.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			ink = image.NewUniform(a.Color)
		case *recorder.FillString: // vgimg would round each letter to a whole pixel, and blur turned ones
			for _, p := range typeset(a.String, weightOf(a.Font)).pieces {
				p.fillOutlines(c, a.Point, a.Size)
			}
			continue
		case *recorder.Fill:
			if box, ok := boxOf(a.Path, dpi, height); ok { // which is quicker to fill, and sharper
				draw.Draw(img, box, ink, image.Point{}, draw.Over)
				continue
			}
		}
		action.ApplyTo(c)
	}
	return encodePNG(w, img, dpi)
}

// boxOf returns the pixels of a path that is an upright rectangle, such as a
// bar, if rounding to them would not be seen.
func boxOf(path vg.Path, dpi float64, height int) (image.Rectangle, bool) {
	const leastSide = 24
	if len(path) != 5 || path[4].Type != vg.CloseComp {
		return image.Rectangle{}, false
	}
	a, b, c, d := path[0].Pos, path[1].Pos, path[2].Pos, path[3].Pos
	upright := a.X == b.X && b.Y == c.Y && c.X == d.X && d.Y == a.Y || a.Y == b.Y && b.X == c.X && c.Y == d.Y && d.X == a.X
	pixel := func(l vg.Length) int { return int(math.Round(l.Dots(dpi))) }
	box := image.Rect(pixel(a.X), height-pixel(a.Y), pixel(c.X), height-pixel(c.Y))
	return box, upright && min(box.Dx(), box.Dy()) >= leastSide
}

// encodePNG adds to what image/png writes the chunk that states the resolution.
func encodePNG(w io.Writer, img image.Image, dpi float64) error {
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, img); err != nil {
		return err
	}
	const headerEnd, metres = 33, 1 // the signature and IHDR come first
	perMetre := uint32(math.Round(dpi / 0.0254))
	chunk := []byte("\x00\x00\x00\x09pHYs")
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = binary.BigEndian.AppendUint32(chunk, perMetre)
	chunk = append(chunk, metres)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	_, err := w.Write(slices.Insert(file.Bytes(), headerEnd, chunk...))
	return err
}
