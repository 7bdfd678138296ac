package sheet

import (
	"image/color"
	"io"

	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
	"gonum.org/v1/plot/vg/vgsvg"
)

// WriteSVG writes the sheet as SVG, with its fonts inside.
func (s *Sheet) WriteSVG(w io.Writer) error {
	fonts := map[*weight]*opentype.Font{}
	for weight, ttf := range s.subsets() {
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			return err
		}
		fonts[weight] = parsed
	}
	c := vgsvg.NewWith(vgsvg.UseWH(s.Size.X, s.Size.Y), vgsvg.EmbedFonts(true))
	c.SetColor(color.White)
	c.Fill(vg.Rectangle{Max: s.Size}.Path())
	for _, action := range s.batched() {
		if text, ok := action.(*recorder.FillString); ok {
			c.FillString(font.Face{Font: font.From(text.Font, text.Size), Face: fonts[weightOf(text.Font)]}, text.Point, text.String)
		} else {
			action.ApplyTo(c)
		}
	}
	_, err := c.WriteTo(w)
	return err
}
