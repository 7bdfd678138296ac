package sheet

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// WritePDF writes the sheet as one page, with its fonts inside. It goes to fpdf
// directly, since vgpdf loads fonts as cp1252 and so garbles ρ.
func (s *Sheet) WritePDF(w io.Writer) error {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: s.Size.X.Points(), Ht: s.Size.Y.Points()}})
	// Fixed dates and a sorted catalog make the bytes repeat.
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	for weight, ttf := range s.subsets() {
		doc.AddUTF8FontFromBytes(weight.alias(), "", ttf)
	}

	// fpdf measures down from the top of the page, and PDF and the sheet up from its foot.
	top := s.Size.Y.Points()
	for _, action := range s.batched() {
		switch a := action.(type) {
		case *recorder.SetColor:
			c, _ := color.NRGBAModel.Convert(a.Color).(color.NRGBA)
			doc.SetFillColor(int(c.R), int(c.G), int(c.B))
			doc.SetDrawColor(int(c.R), int(c.G), int(c.B))
			doc.SetTextColor(int(c.R), int(c.G), int(c.B))
			doc.SetAlpha(float64(c.A)/255, "Normal")
		case *recorder.SetLineWidth:
			doc.SetLineWidth(a.Width.Points())
		case *recorder.SetLineDash:
			var dashes []float64
			for _, dash := range a.Dashes {
				dashes = append(dashes, dash.Points())
			}
			doc.SetDashPattern(dashes, 0)
		case *recorder.Push:
			doc.TransformBegin()
		case *recorder.Pop:
			doc.TransformEnd()
		case *recorder.Translate:
			doc.TransformTranslate(a.Point.X.Points(), -a.Point.Y.Points())
		case *recorder.Rotate:
			doc.TransformRotate(a.Angle*180/math.Pi, 0, top)
		case *recorder.Fill:
			doc.RawWriteStr(pdfPath(a.Path) + "f")
		case *recorder.Stroke:
			doc.RawWriteStr(pdfPath(a.Path) + "S")
		case *recorder.FillString:
			if w := weightOf(a.Font); w.fontless(a.String) {
				boxes := typeset(a.String, w).pieces[0]
				doc.RawWriteStr(pdfPath(boxes.outline(a.Point, a.Size)) + "f")
				continue
			}
			doc.SetFont(weightOf(a.Font).alias(), "", a.Size.Points())
			doc.Text(a.Point.X.Points(), top-a.Point.Y.Points(), a.String)
		}
	}
	var out bytes.Buffer
	if err := doc.Output(&out); err != nil {
		return err
	}
	_, err := w.Write(s.nameFonts(out.Bytes()))
	return err
}

// alias is the font's name within fpdf, which writes it after "utf8". That is
// as long as the name that nameFonts puts in its place, so no offset moves.
func (w *weight) alias() string { return "sub" + strings.ToLower(w.name) }

// nameFonts gives each font its true name, so that an editor can find it, after
// the six letters that tell one subset from another when PDFs are merged.
func (s *Sheet) nameFonts(pdf []byte) []byte {
	for weight, ttf := range s.subsets() {
		tag := sha256.Sum256(ttf)
		for i, b := range tag {
			tag[i] = 'A' + b%26
		}
		pdf = bytes.ReplaceAll(pdf, []byte("/utf8"+weight.alias()+"\n"), fmt.Appendf(nil, "/%s+%s\n", tag[:6], weight.name))
	}
	return pdf
}

// pdfPath spells a path to a hundredth of a point. fpdf's own five decimals
// would double the file. Every arc is taken for a whole circle.
func pdfPath(path vg.Path) string {
	var b []byte
	write := func(operator string, points ...vg.Point) {
		for _, p := range points {
			for _, length := range [2]vg.Length{p.X, p.Y} {
				b = append(strconv.AppendFloat(b, math.Round(100*length.Points())/100, 'f', -1, 32), ' ')
			}
		}
		b = append(b, operator...)
	}
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			write("m ", step.Pos)
		case vg.LineComp:
			write("l ", step.Pos)
		case vg.CurveComp:
			write("c ", step.Control[0], step.Control[1], step.Pos)
		case vg.CloseComp:
			write("h ")
		case vg.ArcComp:
			const handle = 4 * (math.Sqrt2 - 1) / 3 // of the cubic curve nearest to a quarter circle
			from := vg.Point{X: step.Radius}
			for range 4 {
				to := vg.Point{X: -from.Y, Y: from.X}
				write("c ", step.Pos.Add(from).Add(to.Scale(handle)), step.Pos.Add(to).Add(from.Scale(handle)), step.Pos.Add(to))
				from = to
			}
		}
	}
	return string(b)
}
