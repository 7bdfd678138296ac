package plots

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// swatch is a kind of sample in the legend. Those of one entry are drawn over one another.
type swatch int

const (
	bandSwatch swatch = iota
	barSwatch
	lineSwatch
	markedLineSwatch
	intervalSwatch
	baselineSwatch
	markerSwatch
	swatches
)

// Sizes in the legend.
const (
	swatchWidth vg.Length = 15
	swatchGap   vg.Length = 3.5
	entryGap    vg.Length = 11
	maxEntries            = 60
)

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

// drawFoot draws the legend and the note from y down, and returns where they end.
func (g *grid) drawFoot(s *sheet.Sheet, y vg.Length) vg.Length {
	for _, shade := range g.legend.shades {
		y = drawColourBar(s, shade, y+labelGap)
	}
	if len(g.legend.entries) > 0 {
		y = g.legend.draw(s, g.Legend, y+labelGap)
	}
	if g.Note != "" {
		note := smallFont.Wrap(g.Note, s.Size.X-2*pageMargin)
		note = smallFont.Fit(note, s.Size.X-2*pageMargin, 20)
		s.Text(muted(text(smallFont, 0.5, 0)), pt(s.Size.X/2, y+labelGap), note)
		y += labelGap + smallFont.Height(note)
	}
	return y
}

// draw sets the entries in as few rows of aligned columns as will fit.
func (l *legend) draw(s *sheet.Sheet, title string, y vg.Length) vg.Length {
	width := s.Size.X - 2*pageMargin
	entries := slices.SortedStableFunc(slices.Values(l.entries), func(a, b entry) int { return a.rank() - b.rank() })
	if len(entries) > maxEntries {
		entries = append(entries[:maxEntries-1], entry{label: fmt.Sprintf("and %d more", len(entries)-maxEntries+1)})
	}
	for i := range entries {
		entries[i].label = tickFont.Fit(entries[i].label, min(width-swatchWidth-swatchGap, 215), 2)
	}
	var widths []vg.Length
	var total vg.Length
	for rows := 1; rows <= len(entries) && (rows == 1 || total > width); rows++ {
		widths, total = make([]vg.Length, (len(entries)+rows-1)/rows), -entryGap
		for i, e := range entries {
			widths[i%len(widths)] = max(widths[i%len(widths)], swatchWidth+swatchGap+tickFont.Width(e.label)+entryGap)
		}
		for _, w := range widths {
			total += w
		}
	}

	left, heading := (s.Size.X-total)/2, sheet.Font{Size: tickFont.Size, Bold: true}
	if room := heading.Width(title) + entryGap; title != "" && total+room <= width {
		left += room / 2
		s.Text(text(heading, 0, 0), pt(left-room, y), title)
	} else if title != "" {
		s.Text(text(heading, 0.5, 0), pt(s.Size.X/2, y), heading.Fit(title, width, 1))
		y += heading.Height(" ") + 1.5
	}
	for row := range slices.Chunk(entries, len(widths)) {
		x, height := left, vg.Length(0)
		for i, e := range row {
			e.drawSamples(s, pt(x+swatchWidth/2, y+tickFont.Height(" ")/2))
			s.Text(text(tickFont, 0, 0), pt(x+swatchWidth+swatchGap, y), e.label)
			x, height = x+widths[i], max(height, tickFont.Height(e.label))
		}
		y += height + 1.5
	}
	return y
}

// rank orders the legend: types and verdicts as the papers do, then the other
// series as the table does, then the rest.
func (e entry) rank() int {
	usual := []string{"leader", "self-organizing", "neither", "undefined", "hub-led", "uneven", "uniform", "chance", "too-small", "unsupported"}
	switch i := slices.Index(usual, e.label); {
	case e.aside:
		return len(usual) + 1
	case i >= 0 && e.samples[lineSwatch] == nil:
		return i
	}
	return len(usual)
}

// drawSamples draws an entry's swatches around a point. A bar would hide the
// others, so it stands alone, and narrow ones move up to the label.
func (e entry) drawSamples(to *sheet.Sheet, at vg.Point) {
	if bar := e.samples[barSwatch]; bar != nil {
		barSwatch.draw(to, *bar, at)
		return
	}
	if cmp.Or(e.samples[:intervalSwatch]...) == nil {
		at.X += swatchWidth/2 - 3
	}
	for sw, sample := range e.samples {
		if sample != nil {
			swatch(sw).draw(to, *sample, at)
		}
	}
}

func (sw swatch) draw(to *sheet.Sheet, s series, at vg.Point) {
	level := []vg.Point{at.Sub(pt(swatchWidth/2, 0)), at.Add(pt(swatchWidth/2, 0))}
	switch sw {
	case bandSwatch:
		to.Box(s.bandColour(), level[0].Sub(pt(0, 3)), level[1].Add(pt(0, 3)))
	case barSwatch:
		s.drawBar(to, at.Add(pt(-2, -3)), at.Add(pt(swatchWidth/2, 3)))
	case lineSwatch:
		to.Stroke(s.pen(), level)
	case markedLineSwatch:
		to.Stroke(s.pen(), level)
		to.Stamp(s.colour(), s.marker().shape(lineMarkerRadius, s.Hollow), at)
	case intervalSwatch:
		to.Stroke(Solid.pen(s.colour(), extentPen.Width), interval(at.Sub(pt(0, 3.2)), at.Add(pt(0, 3.2)), 1.5)...)
	case baselineSwatch:
		drawBaselines(to, 2.2, at)
	case markerSwatch:
		to.Stamp(s.colour(), s.marker().shape(2.3, s.Hollow), at)
	}
}
