package sheet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"io"
	"math"
	"slices"
	"sync"

	"git.sr.ht/~sbinet/gg"
	"github.com/klauspost/compress/zlib"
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
	turned := false // only turned text saves the canvas's state
	for _, action := range s.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			ink = image.NewUniform(a.Color)
		case *recorder.Push, *recorder.Pop:
			turned = !turned
		case *recorder.FillString: // vgimg would round each letter to a whole pixel, and blur turned ones
			pixels := vg.Length(dpi) / vg.Inch
			for _, p := range typeset(a.String, weightOf(a.Font)).pieces {
				if turned {
					p.fillOutlines(c, a.Point, a.Size)
				} else {
					p.stampOn(img, ink, vg.Point{X: a.Point.X * pixels, Y: vg.Length(height) - a.Point.Y*pixels}, a.Size*pixels)
				}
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

// encodePNG stands in for image/png, which cannot state a resolution, and takes
// several times as long because it tries five filters on every row.
func encodePNG(w io.Writer, img *image.RGBA, dpi float64) error {
	var pixels bytes.Buffer
	z, err := zlib.NewWriterLevel(&pixels, zlib.BestSpeed)
	if err != nil {
		return err
	}
	width, height := img.Rect.Dx(), img.Rect.Dy()
	row := make([]byte, 1+3*width)
	row[0] = 2 // the filter that subtracts the row above, which most rows of a chart nearly repeat
	above := make([]byte, img.Stride)
	for y := 0; y < height && err == nil; y++ {
		here := img.Pix[y*img.Stride:][:img.Stride]
		subtract(row[1:], here, above)
		_, err = z.Write(row)
		above = here
	}
	if err := errors.Join(err, z.Close()); err != nil {
		return err
	}

	pair := func(a, b int, rest ...byte) []byte {
		return append(binary.BigEndian.AppendUint64(nil, uint64(a)<<32|uint64(b)), rest...)
	}
	perMetre := int(math.Round(dpi / 0.0254))
	b := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", pair(width, height, 8, 2, 0, 0, 0))
	b = appendChunk(b, "pHYs", pair(perMetre, perMetre, 1))
	b = appendChunk(b, "IDAT", pixels.Bytes())
	_, err = w.Write(appendChunk(b, "IEND", nil))
	return err
}

// subtract sets the RGB pixels of dst to a − b, which are RGBA.
func subtract(dst, a, b []byte) {
	const block = 64 // bytes, which are mostly equal and are compared at once
	clear(dst)
	for start := 0; start < len(a); start += block {
		end := min(start+block, len(a))
		if bytes.Equal(a[start:end], b[start:end]) {
			continue
		}
		for i, j := start, start/4*3; i < end; i, j = i+4, j+3 {
			dst[j], dst[j+1], dst[j+2] = a[i]-b[i], a[i+1]-b[i+1], a[i+2]-b[i+2]
		}
	}
}

func appendChunk(b []byte, kind string, data []byte) []byte {
	b = binary.BigEndian.AppendUint32(b, uint32(len(data)))
	start := len(b)
	b = append(append(b, kind...), data...)
	return binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b[start:]))
}
