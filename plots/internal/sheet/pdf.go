package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zlib"
	"gonum.org/v1/plot/vg"
)

var pdfSyntax = syntax{vg.MoveComp: {after: "m "}, vg.LineComp: {after: "l "}, vg.CurveComp: {after: "c "}, vg.CloseComp: {after: "h "}}

// WritePDF writes the sheet as one page of PDF 1.4, without dates or fonts. Each
// shape is a form XObject, which takes the colour in force where it is used.
func (s *Sheet) WritePDF(w io.Writer) error {
	shapes, number := s.shapes()
	content, alphas := s.pdfContent(number)
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, err := z.Write(content)
	if err := errors.Join(err, z.Close()); err != nil {
		return err
	}

	const firstShape = 5 // the number of its object
	var states, forms []byte
	for alpha, used := range alphas {
		if used {
			states = fmt.Appendf(states, "/A%d<</ca %.2f/CA %.2[2]f>>", alpha, float64(alpha)/255)
		}
	}
	for i := range shapes {
		forms = fmt.Appendf(forms, "/S%d %d 0 R", i, firstShape+i)
	}

	f := pdfFile{body: []byte("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")}
	f.object("<</Type/Catalog/Pages 2 0 R>>")
	f.object("<</Type/Pages/Kids[3 0 R]/Count 1>>")
	f.object(fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 %s]/Contents 4 0 R/Resources<</ExtGState<<%s>>/XObject<<%s>>>>>>",
		appendLengths(nil, s.Size.X, s.Size.Y), states, forms))
	f.stream("/Filter/FlateDecode", packed.Bytes())
	for _, shape := range shapes {
		box := bounds(shape.Outline)
		f.stream(fmt.Sprintf("/Subtype/Form/BBox[%s]/Resources<<>>", appendLengths(nil, box.Min.X-1, box.Min.Y-1, box.Max.X+1, box.Max.Y+1)),
			append(pdfSyntax.appendPath(nil, shape.Outline), 'f'))
	}
	_, err = w.Write(f.finish())
	return err
}

// pdfContent returns the page's operators, and which opacities they use.
func (s *Sheet) pdfContent(number map[*Shape]int) (b []byte, alphas [256]bool) {
	b = fmt.Appendf(b, "1 0 0 -1 0 %s cm 1 J 1 j\n", appendLength(nil, s.Size.Y))
	alpha := uint8(255)
	for _, it := range s.items {
		c := it.colour
		if c.A != alpha {
			alpha, alphas[c.A] = c.A, true
			b = fmt.Appendf(b, "/A%d gs ", alpha)
		}
		b = fmt.Appendf(b, "%.3f %.3f %.3f ", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
		switch {
		case it.area != nil:
			b = append(pdfSyntax.appendPath(append(b, "rg "...), it.area), "f\n"...)
		case it.lines != nil:
			b = append(appendLengths(append(b, "RG "...), it.width), "w ["...)
			b = append(appendLengths(b, it.dashes...), "] 0 d "...)
			b = append(pdfSyntax.appendLines(b, it.lines), "S\n"...)
		default:
			b = append(b, "rg\n"...)
			for _, st := range it.stamps {
				b = appendLengths(append(b, "q 1 0 0 1 "...), st.at.X, st.at.Y)
				b = append(strconv.AppendInt(append(b, "cm/S"...), int64(number[st.shape]), 10), " Do Q\n"...)
			}
		}
	}
	return b, alphas
}

// pdfFile collects objects, numbered from 1, of which the first is the catalog.
type pdfFile struct {
	body    []byte
	offsets []int
}

func (f *pdfFile) object(text string) {
	f.offsets = append(f.offsets, len(f.body))
	f.body = fmt.Appendf(f.body, "%d 0 obj\n%s\nendobj\n", len(f.offsets), text)
}

func (f *pdfFile) stream(entries string, data []byte) {
	f.object(fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data))
}

// finish returns the file, with its cross-reference table.
func (f *pdfFile) finish() []byte {
	b := fmt.Appendf(f.body, "xref\n0 %d\n0000000000 65535 f \n", len(f.offsets)+1)
	for _, offset := range f.offsets {
		b = fmt.Appendf(b, "%010d 00000 n \n", offset)
	}
	return fmt.Appendf(b, "trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(f.offsets)+1, len(f.body))
}
