package sheet

import (
	"bytes"
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"

	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
)

// raster is an image being painted. The work on each item is in step with the
// pixels that it covers, and not with the size of the image.
type raster struct {
	width, height int
	scale         float64 // pixels in a point
	rgb           []byte

	outliner vector.Rasterizer
	masks    map[maskKey]*image.Alpha

	// ink is how much of each pixel the current stroke covers, and inked lists
	// the pixels where that is above zero.
	ink   []uint8
	inked []int32
}

// phases is how many positions within a pixel, each way, a stamp can take.
const phases = 3

type maskKey struct {
	shape *Shape
	phase image.Point
}

func (s *Sheet) rasterise(scale float64) *raster {
	r := &raster{
		width: int(math.Ceil(float64(s.Size.X) * scale)), height: int(math.Ceil(float64(s.Size.Y) * scale)),
		scale: scale, masks: map[maskKey]*image.Alpha{},
	}
	r.rgb, r.ink = bytes.Repeat([]byte{255}, 3*r.width*r.height), make([]uint8, r.width*r.height)
	for _, it := range s.items {
		switch {
		case it.area != nil:
			r.paint(r.mask(it.area, 0, 0), image.Point{}, it.colour)
		case it.lines != nil:
			r.stroke(it)
		}
		for _, st := range it.stamps {
			r.stamp(st, it.colour)
		}
	}
	return r
}

func (r *raster) stamp(st stamp, c color.NRGBA) {
	at := image.Pt(int(math.Round(float64(st.at.X)*r.scale*phases)), int(math.Round(float64(st.at.Y)*r.scale*phases)))
	pixel := at.Div(phases)
	key := maskKey{st.shape, at.Sub(pixel.Mul(phases))}
	mask := r.masks[key]
	if mask == nil {
		mask = r.mask(st.shape.Outline, float64(key.phase.X)/phases, float64(key.phase.Y)/phases)
		r.masks[key] = mask
	}
	r.paint(mask, pixel, c)
}

// bounds returns a rectangle that holds the path.
func bounds(path vg.Path) vg.Rectangle {
	box := vg.Rectangle{Min: path[0].Pos, Max: path[0].Pos}
	hold := func(p vg.Point) {
		box.Min = vg.Point{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = vg.Point{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	for _, step := range path {
		if step.Type != vg.CloseComp {
			hold(step.Pos)
		}
		for _, p := range step.Control {
			hold(p)
		}
	}
	return box
}

// mask returns how much of each pixel the path covers, once moved by (dx, dy) pixels.
func (r *raster) mask(path vg.Path, dx, dy float64) *image.Alpha {
	box := bounds(path)
	pixel := func(x vg.Length, d float64) int { return int(math.Floor(float64(x)*r.scale + d)) }
	rect := image.Rect(pixel(box.Min.X, dx), pixel(box.Min.Y, dy), pixel(box.Max.X, dx)+1, pixel(box.Max.Y, dy)+1)
	local := func(p vg.Point) (x, y float32) {
		return float32(float64(p.X)*r.scale + dx - float64(rect.Min.X)), float32(float64(p.Y)*r.scale + dy - float64(rect.Min.Y))
	}
	z := &r.outliner
	z.Reset(rect.Dx(), rect.Dy())
	z.DrawOp = imagedraw.Src
	for _, step := range path {
		x, y := local(step.Pos)
		switch step.Type {
		case vg.MoveComp:
			z.MoveTo(x, y)
		case vg.LineComp:
			z.LineTo(x, y)
		case vg.CurveComp:
			ax, ay := local(step.Control[0])
			bx, by := local(step.Control[1])
			z.CubeTo(ax, ay, bx, by, x, y)
		case vg.CloseComp:
			z.ClosePath()
		}
	}
	mask := image.NewAlpha(z.Bounds())
	z.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = rect
	return mask
}

// paint colours the image through a mask that is moved by shift.
func (r *raster) paint(mask *image.Alpha, shift image.Point, c color.NRGBA) {
	rect := mask.Rect.Add(shift).Intersect(image.Rect(0, 0, r.width, r.height))
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		first := y*r.width + rect.Min.X
		for i, cover := range mask.Pix[mask.PixOffset(rect.Min.X-shift.X, y-shift.Y):][:rect.Dx()] {
			if cover != 0 {
				r.blend(first+i, c, cover)
			}
		}
	}
}

func (r *raster) blend(pixel int, c color.NRGBA, cover uint8) {
	const whole = 255 * 255
	p, a := r.rgb[3*pixel:][:3], uint32(cover)*uint32(c.A)
	p[0] = uint8((uint32(p[0])*(whole-a) + uint32(c.R)*a + whole/2) / whole)
	p[1] = uint8((uint32(p[1])*(whole-a) + uint32(c.G)*a + whole/2) / whole)
	p[2] = uint8((uint32(p[2])*(whole-a) + uint32(c.B)*a + whole/2) / whole)
}

// stroke paints an item's lines as one shape, so that crossings are no darker.
func (r *raster) stroke(it item) {
	radius := float64(it.width) / 2 * r.scale
	for _, line := range it.lines {
		eachDash(line, it.dashes, func(a, b vg.Point) {
			r.segment(float64(a.X)*r.scale, float64(a.Y)*r.scale, float64(b.X)*r.scale, float64(b.Y)*r.scale, radius)
		})
	}
	for _, pixel := range r.inked {
		r.blend(int(pixel), it.colour, r.ink[pixel])
		r.ink[pixel] = 0
	}
	r.inked = r.inked[:0]
}

// eachDash calls draw for each straight piece of a line that the pattern leaves visible.
func eachDash(line []vg.Point, pattern []vg.Length, draw func(a, b vg.Point)) {
	dash, left := 0, vg.Length(math.Inf(1))
	if len(pattern) > 0 {
		left = pattern[0]
	}
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		length := vg.Length(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)))
		for left < length {
			end := a.Add(b.Sub(a).Scale(left / length))
			if dash%2 == 0 {
				draw(a, end)
			}
			dash++
			a, length, left = end, length-left, pattern[dash%len(pattern)]
		}
		left -= length
		if dash%2 == 0 {
			draw(a, b)
		}
	}
}

// segment inks the pixels within radius of the segment from a to b. Cover falls
// from one to zero over the pixel that straddles the edge.
func (r *raster) segment(ax, ay, bx, by, radius float64) {
	dx, dy, reach := bx-ax, by-ay, radius+0.5
	inverse, slope := 1/(dx*dx+dy*dy+1e-12), dx/dy
	halfRow := reach * math.Sqrt(1+slope*slope) // of the whole line's ink, along a row
	left, right := min(ax, bx)-reach, max(ax, bx)+reach
	for y := max(0, int(min(ay, by)-reach)); y <= min(r.height-1, int(max(ay, by)+reach)); y++ {
		py := float64(y) + 0.5 - ay
		lo, hi := left, right
		if math.Abs(dy) > 1e-6 {
			lo, hi = max(lo, ax+py*slope-halfRow), min(hi, ax+py*slope+halfRow)
		}
		for x, last := max(0, int(lo)), min(r.width-1, int(hi)); x <= last; x++ {
			px := float64(x) + 0.5 - ax
			t := (px*dx + py*dy) * inverse
			if t < 0 {
				t = 0
			} else if t > 1 {
				t = 1
			}
			ex, ey := px-t*dx, py-t*dy
			cover, pixel := min(255, int(255*(reach-math.Sqrt(ex*ex+ey*ey)))), y*r.width+x
			if old := r.ink[pixel]; cover > int(old) {
				r.ink[pixel] = uint8(cover)
				if old == 0 {
					r.inked = append(r.inked, int32(pixel))
				}
			}
		}
	}
}
