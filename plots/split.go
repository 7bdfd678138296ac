package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// wrapCategories replaces each panel that has too many categories for the page's
// width by several, which take them in turn.
func (g *grid) wrapCategories() {
	const mostPieces = 24
	var panels []*panel
	for _, p := range g.panels {
		pieces := int(math.Ceil(float64(max(p.needs, p.x.room()) / max(g.limit.X-axisRoom, axisRoom))))
		if pieces < 2 || g.matrix || p.tiled || len(p.x.columns.list) != 1 || len(p.x.categories.list) < 2 {
			panels = append(panels, p)
			continue
		}
		g.wrapped = true
		categories := p.x.categories.list
		for some := range slices.Chunk(categories, evenly(len(categories), max(len(categories)/pieces, ceilDiv(len(categories), mostPieces)))) {
			piece := *p
			piece.X.Categories = some
			piece.rows = g.data.filter(p.rows, Where(p.x.columns.list[0], some...))
			panels = append(panels, &piece)
		}
	}
	g.panels = panels
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// evenly returns the size of chunk that deals count things most evenly into
// the fewest chunks of at most the given size.
func evenly(count, most int) int { return ceilDiv(count, ceilDiv(count, most)) }

// paint draws the figure on as few pages as keep it legible.
func (g *grid) paint() (pages Pages) {
	rows := slices.Collect(slices.Chunk(g.panels, g.across))
	across := g.across
	if g.matrix {
		needs, _ := g.panelWidths()
		across = evenly(across, max(1, int((g.limit.X-axisRoom)/(needs+panelGap))))
	}
	for first := 0; first < g.across; first += across {
		block := make([][]*panel, len(rows))
		for r, row := range rows {
			block[r] = row[first:min(first+across, len(row))]
		}
		for _, page := range g.paginate(block) {
			pages = append(pages, page.draw())
		}
	}
	return pages
}

// paginate deals rows of panels evenly into pages, where they all have one height.
func (g *grid) paginate(rows [][]*panel) []*page {
	footHeight := g.footHeight()
	arrangeAll := func(rowsOnPage int, tallest vg.Length) (pages []*page, least vg.Length) {
		least = tallest
		for some := range slices.Chunk(rows, rowsOnPage) {
			p := g.arrange(some, footHeight, tallest)
			pages = append(pages, p)
			least = min(least, p.area.Y)
		}
		return pages, least
	}
	for rowsOnPage := int(g.limit.Y/lowestPanel) + 1; ; rowsOnPage-- {
		rowsOnPage = evenly(len(rows), rowsOnPage)
		pages, height := arrangeAll(rowsOnPage, g.limit.Y)
		if legible, _ := g.panelHeights(pages[0].area.X); height < legible && rowsOnPage > 1 {
			continue
		}
		if len(pages) > 1 {
			pages, _ = arrangeAll(rowsOnPage, height)
		}
		return pages
	}
}
