package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// swatch is a kind of sample in the legend. Those of one entry are drawn over one another.
type swatch int

const (
	bandSwatch swatch = iota
	barSwatch
	unstableBarSwatch
	lineSwatch
	markedLineSwatch
	intervalSwatch
	markerSwatch
	swatches
)

// Sizes in the legend.
const (
	swatchWidth vg.Length = 15
	entryGap    vg.Length = 11
	rowGap      vg.Length = 1.5
)

// legend is what stands below the panels. Each of its columns is a plot.Legend.
type legend struct {
	names   ordering
	entries []entry
	// shades are the colour scales of heat maps.
	shades []*scale
}

type entry struct {
	label   string
	samples [swatches]*series
	// aside is set for an entry that is not a series, which comes after those that are.
	aside bool
}

func (l *legend) add(s series, sw swatch, aside bool) {
	if s.name == "" {
		return
	}
	i := l.names.place(s.name)
	if i == len(l.entries) {
		l.entries = append(l.entries, entry{label: spelled(s.name), aside: aside})
	}
	if l.entries[i].samples[sw] == nil {
		l.entries[i].samples[sw] = &s
	}
}

func (g *grid) footHeight() vg.Length {
	return pageMargin - g.drawFoot(draw.NewCanvas(new(sheet.Sheet), g.limit.X, 0))
}

// drawFoot draws the legend and the note from the top of c, and returns where they end.
func (g *grid) drawFoot(c draw.Canvas) vg.Length {
	c = draw.Crop(c, pageMargin, -pageMargin, 0, 0)
	for _, shade := range g.legend.shades {
		c.Max.Y = drawColourBar(draw.Crop(c, 0, 0, 0, -labelGap), shade)
	}
	if len(g.legend.entries) > 0 {
		c.Max.Y = g.legend.draw(draw.Crop(c, 0, 0, 0, -labelGap), g.limit.Y/4)
	}
	note := smallFont.Fit(g.Note, c.Size().X, 20)
	c.FillText(smallFont.Style(mutedInk, draw.XCenter, draw.YTop), pt(c.Center().X, c.Max.Y-labelGap), note)
	return c.Max.Y - withGap(smallFont.Height(note))
}

// draw sets the entries in as few rows as will fit, and returns where they end.
// Those beyond the given height are only counted.
func (l *legend) draw(c draw.Canvas, tallest vg.Length) vg.Length {
	width := c.Size().X
	entries := slices.SortedStableFunc(slices.Values(l.entries), func(a, b entry) int { return a.rank() - b.rank() })
	mostRows := max(6, int(tallest/(tickFont.Height(" ")+rowGap)))
	var columns []plot.Legend
	var total vg.Length
	for across := min(len(entries), 12); across > 0 && (columns == nil || total > width); across-- {
		listed := entries
		if room := across * mostRows; len(entries) > room {
			listed = append(slices.Clone(entries[:room-1]), entry{label: fmt.Sprintf("and %d more", len(entries)-room+1)})
		}
		columns = legendColumns(listed, evenly(len(listed), across), min(width-swatchWidth-labelGap, 215))
		total = -entryGap
		for _, column := range columns {
			total += column.Rectangle(c).Size().X + entryGap
		}
	}

	c.Min.X += (width - total) / 2
	var height vg.Length
	for _, column := range columns {
		column.Draw(c)
		size := column.Rectangle(c).Size()
		c.Min.X += size.X + entryGap
		height = max(height, size.Y)
	}
	return c.Max.Y - height
}

// legendColumns deals entries into columns, to be read row by row.
func legendColumns(entries []entry, across int, widest vg.Length) []plot.Legend {
	style := tickFont.Style(ink, draw.XLeft, draw.YBottom)
	columns := slices.Repeat([]plot.Legend{{
		TextStyle: style, Padding: rowGap, Top: true, Left: true, YPosition: draw.PosBottom, ThumbnailWidth: swatchWidth,
	}}, across)
	for i, e := range entries {
		columns[i%across].Add(tickFont.Fit(e.label, widest, 2), e)
	}
	return columns
}

// usualOrder lists types and verdicts as the papers do.
var usualOrder = []string{
	"leader", "high-ρ", "self-organizing", "low-ρ", "neither", "undefined",
	"hub-led", "uneven", "uniform", "chance", "too-small", "complete", "unsupported",
}

// rank orders the legend: types and verdicts, then the other series as the table does, then the rest.
func (e entry) rank() int {
	switch i := slices.Index(usualOrder, e.label); {
	case e.aside:
		return len(usualOrder) + 1
	case i >= 0 && e.samples[lineSwatch] == nil:
		return i
	}
	return len(usualOrder)
}

// Thumbnail implements plot.Thumbnailer, through the plotters' own. A bar would
// hide the other samples, so it stands alone, and narrow ones move up to the label.
func (e entry) Thumbnail(whole *draw.Canvas) {
	spare := whole.Size().Y/2 - 3
	c := draw.Crop(*whole, 0, -1, spare, -spare)
	if !slices.ContainsFunc(e.samples[:intervalSwatch], func(s *series) bool { return s != nil }) {
		c.Min.X = c.Max.X - 6
	}
	for sw, s := range e.samples {
		if s == nil {
			continue
		}
		switch swatch(sw) {
		case bandSwatch:
			s.band().Thumbnail(&c)
		case barSwatch, unstableBarSwatch:
			c.Min.X = c.Max.X - 9.5
			s.bar(swatch(sw) == unstableBarSwatch).Thumbnail(&c)
			return
		case lineSwatch:
			(&plotter.Line{LineStyle: s.pen()}).Thumbnail(&c)
		case markedLineSwatch:
			(&plotter.Line{LineStyle: s.pen()}).Thumbnail(&c)
			c.DrawGlyph(s.glyph(lineMarkerRadius), c.Center())
		case intervalSwatch: // plotter.YErrorBars has no thumbnail
			x := c.Center().X
			c.StrokeLines(Solid.pen(s.colour(), extentPen.Width), []vg.Point{pt(x, c.Min.Y), pt(x, c.Max.Y)},
				[]vg.Point{pt(x-1.5, c.Min.Y), pt(x+1.5, c.Min.Y)}, []vg.Point{pt(x-1.5, c.Max.Y), pt(x+1.5, c.Max.Y)})
		default:
			c.DrawGlyph(s.glyph(2.3), c.Center())
		}
	}
}
