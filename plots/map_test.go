package plots_test

import (
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

func TestDiscsShowSizeAndVerdict(t *testing.T) {
	type mapRow struct {
		Source  string `csv:"source"`
		Target  string `csv:"target"`
		Size    int    `csv:"size"`
		Verdict string `csv:"verdict"`
	}
	rows := []mapRow{{"a", "", 40, "hub-led"}, {"b", "", 10, "uniform"}, {"a", "b", 3, ""}}
	layer := plots.Map{Source: "source", Target: "target", Weight: "size", Size: "size", By: "verdict"}
	page := pagesOf(t, &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{Layers: []plots.Layer{layer}}}})[0]

	var ink color.Color
	radii := map[color.Color]vg.Length{}
	for _, action := range page.Actions {
		switch a := action.(type) {
		case *recorder.SetColor:
			ink = a.Color
		case *recorder.Fill:
			radii[ink] = max(radii[ink], a.Path[1].Radius)
		}
	}
	// Okabe and Ito's vermillion and blue. Four times the area is twice the radius.
	large, small := radii[color.NRGBA{0xd5, 0x5e, 0, 255}], radii[color.NRGBA{0, 0x72, 0xb2, 255}]
	if math.Abs(float64(large-2*small)) > 1e-9 || small < 5 {
		t.Errorf("the discs have the radii %v and %v", large, small)
	}
	if page.Size.Y > page.Size.X*0.6 {
		t.Errorf("two discs side by side take a page of %v", page.Size)
	}
}
