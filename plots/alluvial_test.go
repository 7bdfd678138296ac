package plots_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// alluvial has a merge, an end, a birth and a split. In the order of their sizes, the ribbons would cross.
func alluvial() *plots.Figure {
	type flowRow struct {
		Time    string `csv:"time"`
		Source  string `csv:"source"`
		Target  string `csv:"target"`
		Size    int    `csv:"size"`
		Verdict string `csv:"verdict"`
		Birth   bool   `csv:"birth"`
		End     bool   `csv:"end"`
	}
	rows := []flowRow{
		{"spring", "a", "", 40, "hub-led", false, false}, {"spring", "b", "", 30, "uniform", false, false},
		{"spring", "c", "", 20, "chance", false, false}, {"spring", "d", "", 10, "unsupported", false, true},
		{"summer", "e", "", 60, "hub-led", false, false}, {"summer", "f", "", 30, "uniform", false, false},
		{"summer", "g", "", 15, "uneven", true, true},
		{"autumn", "h", "", 35, "hub-led", false, false}, {"autumn", "i", "", 25, "chance", false, false},
		{"autumn", "j", "", 30, "uniform", false, false},
		{Source: "a", Target: "e", Size: 40}, {Source: "c", Target: "e", Size: 20}, {Source: "b", Target: "f", Size: 30},
		{Source: "e", Target: "h", Size: 35}, {Source: "e", Target: "i", Size: 25}, {Source: "f", Target: "j", Size: 30},
		{Source: "j", Target: "not drawn", Size: 30},
	}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{Layers: []plots.Layer{plots.Alluvial{
		X: "time", Source: "source", Target: "target", Weight: "size", Size: "size", By: "verdict", Text: "source",
		Begins: "birth", BeginsLabel: "birth", Ends: "end", EndsLabel: "end",
	}}}}}
}

func TestRibbonsAreToScaleAndDoNotCross(t *testing.T) {
	type ribbon struct{ start, end vg.Point }
	var ribbons []ribbon
	var thicknesses []float64
	for _, action := range pagesOf(t, alluvial())[0].Actions {
		if fill, ok := action.(*recorder.Fill); ok && len(fill.Path) > 3 && fill.Path[1].Type == vg.CurveComp {
			ribbons = append(ribbons, ribbon{fill.Path[0].Pos, fill.Path[1].Pos})
			thicknesses = append(thicknesses, float64(fill.Path[0].Pos.Y-fill.Path[3].Pos.Y))
		}
	}
	weights := []float64{40, 20, 30, 35, 25, 30}
	toScale := func(thickness, weight float64) bool {
		return math.Abs(thickness/thicknesses[0]-weight/weights[0]) < 1e-9
	}
	if !slices.EqualFunc(thicknesses, weights, toScale) {
		t.Errorf("the ribbons are %v thick, for the weights %v", thicknesses, weights)
	}
	for i, a := range ribbons {
		for _, b := range ribbons[:i] {
			if a.start.X == b.start.X && (a.start.Y < b.start.Y) != (a.end.Y < b.end.Y) {
				t.Errorf("the ribbons %v and %v cross", a, b)
			}
		}
	}
}
