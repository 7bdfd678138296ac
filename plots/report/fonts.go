package report

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/coterie/coterie/plots"
)

// FontWarning says which names the figure's PDF and PNG lack, or is empty.
func (f Figure) FontWarning() string { return fontWarning(f) }

// FontWarning says which names the PDF and PNG of the page's figures lack, or is empty.
func (p *Page) FontWarning() string {
	var figures []Figure
	for _, s := range p.Sections {
		figures = append(figures, s.Figures...)
	}
	return fontWarning(figures...)
}

func fontWarning(figures ...Figure) string {
	const mostNamed = 3
	var texts []string
	for _, f := range figures {
		if !slices.Equal(f.Formats, []string{string(plots.SVG)}) {
			texts = append(texts, f.Fontless...)
		}
	}
	if texts == nil {
		return ""
	}
	slices.Sort(texts)
	texts = slices.Compact(texts)
	return fmt.Sprintf("No installed font can draw %s, so PDF and PNG show boxes instead; SVG has the text. "+
		"Install a font that has these characters, such as Noto Sans for their script or Symbola for emoji, and run again.",
		Names(texts[:min(len(texts), mostNamed)], len(texts)))
}

// FontArrived says why the figures that were saved into dir should be drawn again,
// if a font now has a character that they lacked. Otherwise it returns "".
func FontArrived(dir, name string) string {
	s, _ := LoadSection(filepath.Join(dir, name+SectionSuffix)) // without a section there is no figure
	for _, f := range s.Figures {
		if at := slices.IndexFunc(f.Fontless, plots.HasFont); at >= 0 {
			return "a font for " + f.Fontless[at] + " was installed"
		}
	}
	return ""
}
