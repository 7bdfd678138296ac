package plots_test

import (
	"fmt"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

func ExampleFigure() {
	type share struct {
		Network string  `csv:"network"`
		Method  string  `csv:"method"`
		Share   float64 `csv:"share"`
	}
	figure := plots.Figure{
		Table: table.From([]share{{"North", "bgll", 0.9}, {"North", "infomap", 0.7}, {"South", "bgll", 0.4}, {"South", "infomap", 0.2}}),
		Panels: []plots.Panel{{
			Y:      plots.Axis{Label: "Leaders", Percent: true, Include: []float64{1}},
			Layers: []plots.Layer{plots.Bars{X: "network", Y: "share", By: "method"}},
		}},
	}
	// figure.Save(dir, "shares") would write shares.pdf, .svg, .png and .csv.
	sheet, err := figure.Draw()
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(sheet.Texts())
	// Output: [North South 0% 20% 40% 60% 80% 100% Leaders BGLL Infomap]
}
