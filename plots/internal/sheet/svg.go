package sheet

import (
	"fmt"
	"html"
	"image/color"
	"io"
	"strconv"

	"gonum.org/v1/plot/vg"
)

var svgSyntax = syntax{vg.MoveComp: {before: "M"}, vg.LineComp: {before: "L"}, vg.CurveComp: {before: "C"}, vg.CloseComp: {before: "Z"}}

// WriteSVG writes the sheet as SVG 1.1. Each piece of text is a group of
// outlines whose aria-label holds its wording.
func (s *Sheet) WriteSVG(w io.Writer) error {
	b := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%[1]spt" height="%[2]spt" viewBox="0 0 %[1]s %[2]s" stroke-linecap="round" stroke-linejoin="round">
<rect width="%[1]s" height="%[2]s" fill="#fff"/>
<defs>
`, appendLength(nil, s.Size.X), appendLength(nil, s.Size.Y))
	shapes, number := s.shapes()
	for i, shape := range shapes {
		b = append(svgSyntax.appendPath(fmt.Appendf(b, `<path id="s%d" d="`, i), shape.Outline), "\"/>\n"...)
	}
	b = append(b, "</defs>\n"...)
	for _, it := range s.items {
		switch {
		case it.area != nil:
			b = appendPaint(append(b, "<path"...), "fill", it.colour)
			b = append(svgSyntax.appendPath(append(b, ` d="`...), it.area), "\"/>\n"...)
		case it.lines != nil:
			b = appendPaint(append(b, `<path fill="none"`...), "stroke", it.colour)
			b = appendLength(append(b, ` stroke-width="`...), it.width)
			if len(it.dashes) > 0 {
				b = appendLengths(append(b, `" stroke-dasharray="`...), it.dashes...)
			}
			b = append(svgSyntax.appendLines(append(b, `" d="`...), it.lines), "\"/>\n"...)
		default:
			b = appendPaint(append(b, "<g"...), "fill", it.colour)
			if it.text != "" {
				b = fmt.Appendf(b, ` aria-label="%s"`, html.EscapeString(it.text))
			}
			b = append(b, '>')
			for _, st := range it.stamps {
				b = strconv.AppendInt(append(b, `<use xlink:href="#s`...), int64(number[st.shape]), 10)
				b = appendLength(append(b, `" x="`...), st.at.X)
				b = append(appendLength(append(b, `" y="`...), st.at.Y), `"/>`...)
			}
			b = append(b, "</g>\n"...)
		}
	}
	_, err := w.Write(append(b, "</svg>\n"...))
	return err
}

func appendPaint(b []byte, attribute string, c color.NRGBA) []byte {
	b = fmt.Appendf(b, ` %s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 255 {
		b = fmt.Appendf(b, ` %s-opacity="%.2f"`, attribute, float64(c.A)/255)
	}
	return b
}
