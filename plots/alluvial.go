package plots

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/pipeline/table"
)

// Sizes in an Alluvial.
const (
	blockWidth vg.Length = 7
	blockGap   vg.Length = 5
	// lowestBlock keeps the smallest group in sight.
	lowestBlock vg.Length = 0.6
	markRadius  vg.Length = 1.9
)

// block is a group at one time.
type block struct {
	series
	column       int
	size         float64
	text         string
	begins, ends bool
	in, out      []*ribbon
	// middle is its place down its column, from 0 to 1, and box its place on the page.
	middle float64
	box    vg.Rectangle
}

// ribbon is what passes from one block to another.
type ribbon struct {
	from, to *block
	weight   float64
	faint    bool
	// start and end are its upper and lower corners at each block.
	start, end [2]vg.Point
}

// flow is the plot.Plotter of an Alluvial.
type flow struct {
	area    *area
	columns [][]*block
	ribbons []*ribbon
	// beginning and ending give the marks their look.
	beginning, ending series
}

func (l Alluvial) bind(p *panel) {
	f := &flow{}
	blocks := l.readBlocks(p, f)
	source, target, faint := p.data.text(l.Source), p.data.text(l.Target), p.data.text(l.Faint)
	for i, weight := range p.data.optional(l.Weight, p.rows) {
		row := p.rows[i]
		r := &ribbon{from: blocks[source(row)], to: blocks[target(row)], weight: weight, faint: table.IsTrue(faint(row))}
		if r.from == nil || r.to == nil || weight <= 0 {
			continue
		}
		r.from.out = append(r.from.out, r)
		r.to.in = append(r.to.in, r)
		f.ribbons = append(f.ribbons, r)
		if r.faint {
			p.explain(l.FaintLabel, Style{}, bandSwatch)
		}
	}
	if len(blocks) == 0 {
		return
	}
	f.untangle()
	for _, column := range f.columns {
		p.y.cover(sizeOf(column))
	}
	p.hasData = true
	p.tiled = true
	p.y.hidden = true
	tallest := len(slices.MaxFunc(f.columns, func(a, b []*block) int { return len(a) - len(b) }))
	p.aspect = min(0.25+0.035*float64(tallest), 0.7)
	p.wants = max(p.wants, 150*vg.Length(len(f.columns)))
	p.paint(func(a *area) {
		f.area = a
		a.add(f)
	})
}

// readBlocks deals the blocks into the flow's columns, and returns them by name.
func (l Alluvial) readBlocks(p *panel, f *flow) map[string]*block {
	name, text := p.data.text(l.Source), p.data.text(l.Text)
	begins, ends := p.data.text(l.Begins), p.data.text(l.Ends)
	mark := func(label string, marker Marker) series {
		style := Style{Colour: "black", Marker: marker}
		p.explain(label, style, markerSwatch)
		return p.grid.newSeries(group{}, style)
	}
	blocks := map[string]*block{}
	for _, s := range p.series(Where(l.Target, ""), l.By, "", Style{}, barSwatch) {
		sizes := p.data.optional(l.Size, s.rows)
		for i, x := range p.x.readCategories(p.data, l.X, s.rows) {
			row := s.rows[i]
			if isGap(x) || sizes[i] <= 0 {
				continue
			}
			b := &block{series: s, column: int(x), size: sizes[i], text: text(row), begins: table.IsTrue(begins(row)), ends: table.IsTrue(ends(row))}
			if b.begins {
				f.beginning = mark(l.BeginsLabel, Circle)
			}
			if b.ends {
				f.ending = mark(l.EndsLabel, Square)
			}
			for len(f.columns) <= b.column {
				f.columns = append(f.columns, nil)
			}
			f.columns[b.column] = append(f.columns[b.column], b)
			blocks[name(row)] = b
		}
	}
	return blocks
}

// untangle orders each column so that few ribbons cross. From the order by size, it
// sweeps to and fro, and moves each block to the mean place of those that it is joined
// to. Ribbons count by the square of their weight, so that thick ones run level.
func (f *flow) untangle() {
	const sweeps = 7
	for _, column := range f.columns {
		slices.SortStableFunc(column, func(a, b *block) int { return cmp.Compare(b.size, a.size) })
		setMiddles(column)
	}
	order := slices.Clone(f.columns)
	for sweep := range sweeps {
		for _, column := range order {
			for _, b := range column {
				b.approach(sweep%2 == 0)
			}
			slices.SortStableFunc(column, func(a, b *block) int { return cmp.Compare(a.middle, b.middle) })
			setMiddles(column)
		}
		slices.Reverse(order)
	}
}

// approach moves a block towards its neighbours on the left, or else on the right.
func (b *block) approach(left bool) {
	var sum, weight float64
	add := func(r *ribbon, other *block) {
		sum += r.weight * r.weight * other.middle
		weight += r.weight * r.weight
	}
	if left {
		for _, r := range b.in {
			add(r, r.from)
		}
	} else {
		for _, r := range b.out {
			add(r, r.to)
		}
	}
	if weight > 0 {
		b.middle = sum / weight
	}
}

// setMiddles gives the blocks of a column their middles.
func setMiddles(column []*block) {
	whole, above := sizeOf(column), 0.0
	for _, b := range column {
		b.middle = (above + b.size/2) / whole
		above += b.size
	}
}

func sizeOf(column []*block) (sum float64) {
	for _, b := range column {
		sum += b.size
	}
	return sum
}

// place sets the blocks on one scale, each column centred, and the ribbons' ends upon them.
func (f *flow) place(c draw.Canvas) {
	const filled = 0.82 // of the height, by the fullest column; the rest is for gaps
	unit := filled * c.Size().Y / vg.Length(f.area.y.hi)
	for at, column := range f.columns {
		gap := min(blockGap, (c.Size().Y-unit*vg.Length(sizeOf(column)))/vg.Length(len(column)+1))
		x := c.Min.X + f.area.xRuler.at(float64(at))
		top := c.Center().Y + (unit*vg.Length(sizeOf(column))+gap*vg.Length(len(column)-1))/2
		for _, b := range column {
			tall := unit * vg.Length(b.size)
			b.box = vg.Rectangle{Min: pt(x-blockWidth/2, top-max(tall, lowestBlock)), Max: pt(x+blockWidth/2, top)}
			top -= tall + gap
			slices.SortStableFunc(b.in, func(r, s *ribbon) int { return cmp.Compare(r.from.middle, s.from.middle) })
			slices.SortStableFunc(b.out, func(r, s *ribbon) int { return cmp.Compare(r.to.middle, s.to.middle) })
			b.attach(b.in, b.box.Min.X, func(r *ribbon) *[2]vg.Point { return &r.end })
			b.attach(b.out, b.box.Max.X, func(r *ribbon) *[2]vg.Point { return &r.start })
		}
	}
}

// attach stacks the ends of some ribbons down one side of a block. Where groups
// overlap, the ribbons may carry more than the block holds, and are narrowed to fit.
func (b *block) attach(ribbons []*ribbon, x vg.Length, corners func(*ribbon) *[2]vg.Point) {
	carried := 0.0
	for _, r := range ribbons {
		carried += r.weight
	}
	unit := b.box.Size().Y / vg.Length(max(b.size, carried))
	top := b.box.Max.Y
	for _, r := range ribbons {
		bottom := top - unit*vg.Length(r.weight)
		*corners(r) = [2]vg.Point{pt(x, top), pt(x, bottom)}
		top = bottom
	}
}

// Plot implements plot.Plotter.
func (f *flow) Plot(c draw.Canvas, _ *plot.Plot) {
	f.place(c)
	for _, r := range f.ribbons {
		if r.faint {
			fill(c, faded(grey, 0.13), r.outline())
		}
	}
	for _, r := range f.ribbons {
		if !r.faint {
			fill(c, faded(r.from.colour(), 0.5), r.outline())
			c.SetLineStyle(Solid.pen(r.from.colour(), 0.4))
			c.Stroke(r.outline())
		}
	}
	for _, b := range slices.Concat(f.columns...) {
		f.drawBlock(c, b)
	}
}

func (f *flow) drawBlock(c draw.Canvas, b *block) {
	fillBox(c, b.colour(), b.box)
	middle := (b.box.Min.Y + b.box.Max.Y) / 2
	const markRoom = 2*markRadius + 2
	textAt := pt(b.box.Max.X+2, middle)
	if b.begins {
		c.DrawGlyphNoClip(f.beginning.glyph(markRadius), pt(b.box.Min.X-markRoom/2, middle))
	}
	if b.ends {
		c.DrawGlyphNoClip(f.ending.glyph(markRadius), pt(b.box.Max.X+markRoom/2, middle))
		textAt.X += markRoom - 1
	}
	if b.text == "" || b.box.Size().Y < smallFont.Size/2 {
		return
	}
	align, room := draw.XLeft, min(f.area.xRuler.slot()-blockWidth-2*markRoom, c.Max.X-textAt.X)
	if b.column == 0 && !b.begins { // where no ribbon runs
		textAt.X = b.box.Min.X - 2
		align, room = draw.XRight, textAt.X-c.Min.X
	}
	lines := max(1, int(b.box.Size().Y/smallFont.Height(" ")))
	c.FillText(smallFont.Style(ink, align, draw.YCenter), textAt, smallFont.Fit(b.text, room, lines))
}

// outline returns the ribbon's edges, which leave and arrive level.
func (r *ribbon) outline() (path vg.Path) {
	middle := (r.start[0].X + r.end[0].X) / 2
	path.Move(r.start[0])
	path.CubeTo(pt(middle, r.start[0].Y), pt(middle, r.end[0].Y), r.end[0])
	path.Line(r.end[1])
	path.CubeTo(pt(middle, r.end[1].Y), pt(middle, r.start[1].Y), r.start[1])
	path.Close()
	return path
}
