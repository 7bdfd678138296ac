package plots_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// The gallery has a figure of every kind, drawn from invented numbers. To see it:
//
//	go test ./plots -run Gallery -gallery /some/folder
var gallery = map[string]func() *plots.Figure{
	"curves": curves, "diagonals": diagonals, "matrix": func() *plots.Figure { return matrix(400) }, "shares": shares,
	"cores": cores, "spectrum": spectrum, "agreement": agreement, "pairs": pairs, "hubs": hubs, "names": names, "sparse": sparse,
	"stacks": stacks, "counted": counted, "arrows": arrows, "alluvial": alluvial,
	"map-3": func() *plots.Figure { return communityMap(3) }, "map-30": func() *plots.Figure { return communityMap(30) },
	"map-1000": func() *plots.Figure { return communityMap(1000) },
}

var (
	methods  = []string{"bgll", "rb", "cpm", "scluster", "uvcluster", "oslom", "svi", "infomap", "copra"}
	networks = []string{"US airports", "Ca-HepTh", "PGP", "Power grid"}
	models   = []string{"conservative", "non-conservative"}
	nan      = math.NaN()
)

// row serves every figure but the networks.
type row struct {
	Panel  string  `csv:"panel"`
	Group  string  `csv:"group"`
	Series string  `csv:"series"`
	X      float64 `csv:"x"`
	Y      float64 `csv:"y"`
	Low    float64 `csv:"low"`
	High   float64 `csv:"high"`
	Other  float64 `csv:"other"`
}

func random() *rand.Rand { return rand.New(rand.NewPCG(7, 7)) }

func curves() *plots.Figure {
	var rows []row
	for i, n := range []float64{10, 100, 1000, 10000} {
		for step := 1.0; step <= 10; step++ {
			k := step * []float64{0.5, 2, 3, 4}[i]
			exact := k * (1 - k/(n-1)) * (n - 2) / n
			rows = append(rows, row{Panel: "N = " + plots.FormatNumber(n), X: k, Y: exact * 1.003, Other: exact})
		}
	}
	return &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{{
		Facet: plots.Facet{Column: "panel"},
		X:     plots.Axis{Label: "Mean degree ⟨k⟩"}, Y: plots.Axis{Label: "VAR" + plots.Sub("rand"), Include: []float64{0}},
		Layers: []plots.Layer{
			plots.Lines{X: "x", Y: "x", Label: "VAR = ⟨k⟩", Style: plots.Style{Colour: "mean-degree", Dash: plots.Dashed}},
			plots.Lines{X: "x", Y: "other", Label: "exact"},
			plots.Points{X: "x", Y: "y", Label: "simulation", Style: plots.Style{Hollow: true}},
		},
	}}}
}

// communities returns sizes in x, and values of ρ in y, some of them zero.
func communities(r *rand.Rand, n int, panel, group string) []row {
	rows := make([]row, n)
	for i := range rows {
		size := math.Round(10 * math.Exp(0.8*r.ExpFloat64()))
		rho, kind := math.Sqrt(size/12)*math.Exp(0.6*r.NormFloat64()), "leader"
		if r.IntN(25) == 0 {
			rho = 0
		}
		if rho < 1 {
			kind = "self-organizing"
		}
		rows[i] = row{Panel: panel, Group: group, Series: kind, X: size, Y: rho, Other: rho * size / 5, Low: size / 5}
	}
	return rows
}

func diagonals() *plots.Figure {
	rows := communities(random(), 50, "", "")
	rows[3].Group, rows[8].Group, rows[20].Group = "Conference USA", "Independents", "Western Athletic"
	rand, actual := plots.Axis{Label: "VAR" + plots.Sub("rand"), Scale: plots.Log}, plots.Axis{Label: "VAR" + plots.Sub("real"), Scale: plots.Log}
	return &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{
		{Title: "By simulation", Subtitle: "M = 1,000", X: rand, Y: actual, Layers: []plots.Layer{
			plots.Diagonal{Label: "ρ = 1"}, plots.Points{X: "low", Y: "other", By: "series", Text: "group"},
		}},
		{Title: "By size", X: plots.Axis{Label: "Community size"}, Y: plots.Axis{Label: "ρ"}, Layers: []plots.Layer{
			plots.HLine{Y: 1, Label: "ρ = 1"}, plots.Points{X: "x", Y: "y", By: "series"},
		}},
		{Title: "Digg", Where: plots.Where("panel", "absent")},
	}}
}

// matrix has 36 panels of up to so many points.
func matrix(points int) *plots.Figure {
	var rows []row
	r := random()
	for _, method := range methods {
		for _, network := range networks[1:] {
			rows = append(rows, communities(r, 1+r.IntN(points), network, method)...)
		}
	}
	return &plots.Figure{Table: table.From(rows), ShareX: plots.AcrossColumn, ShareY: plots.AcrossAll, Panels: []plots.Panel{{
		Facet: plots.Facet{Column: "panel", Values: []string{"Ca-HepTh", "PGP", "Power grid", "US airports"}}, FacetRows: plots.Facet{Column: "group"},
		X: plots.Axis{Label: "Community size", Scale: plots.Log}, Y: plots.Axis{Label: "ρ", Scale: plots.Log},
		Layers: []plots.Layer{plots.Points{X: "x", Y: "y", By: "series"}, plots.HLine{Y: 1, Label: "ρ = 1"}},
	}}}
}

func bars(groups, series []string) *plots.Figure {
	var rows []row
	r := random()
	for _, group := range groups {
		for _, name := range series {
			y := 0.1 + 0.8*r.Float64()
			rows = append(rows, row{Group: group, Series: name, Y: y, Low: y - 0.05, High: y + 0.06, Other: y * r.Float64()})
		}
	}
	rows[len(rows)/2] = row{Group: rows[len(rows)/2].Group, Series: rows[len(rows)/2].Series, Low: nan, High: nan, Other: nan}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		Y: plots.Axis{Label: "Leader communities", Percent: true, Include: []float64{1}},
		Layers: []plots.Layer{plots.Bars{
			X: "group", Y: "y", By: "series", Low: "low", High: "high", IntervalLabel: "range of 10 seeds", Baseline: "other", BaselineLabel: "rewired",
		}},
	}}}
}

func shares() *plots.Figure { return bars(networks, methods) }

var awkwardNames = []string{
	"Сеть соавторства Новосибирска", "Δίκτυο φίλων", "شبكة الأصدقاء", "רשת חברים", "東京の鉄道", "Réseau d’amitié à São Tomé",
	"a_very_long_file_name_exported_from_the_lab_server_2019_final_v2", "a_very_long_file_name_exported_from_the_lab_server_2019_final_v3",
	`<script>alert("x")</script>`, `$\rho$ & 100% #1_{a}`, "=SUM(A1)", "tab\tand\x00nul\xff",
}

func names() *plots.Figure {
	groups := append([]string{}, awkwardNames...)
	for len(groups) < 20 {
		groups = append(groups, fmt.Sprint("wave ", len(groups)))
	}
	return bars(groups, []string{"leiden", "leiden resolution=0.5", "my own partition"})
}

func cores() *plots.Figure {
	var rows []row
	for i, share := range []float64{0.02, 0.1, 0.25, 0.4, 0.6, 0.8, 0.95} {
		for m, model := range models {
			rows = append(rows, row{Panel: "sizes", Group: strconv.Itoa(i + 1), Series: model, Y: math.Round(6370*share) + 40*float64(m)})
			cohesion := 0.7 - 0.3*share + 0.1*float64(m)
			if m == 0 && (i == 3 || i > 4) {
				cohesion = nan
			}
			rows = append(rows, row{Panel: "cohesion", Series: model, X: float64(i + 1), Y: cohesion, Low: cohesion - 0.03, High: cohesion + 0.03})
		}
	}
	for x := 0.01; x < 1; x += 0.01 {
		rows = append(rows, row{Panel: "overlap", X: x, Y: x * x, Low: x * x * (0.8 + 0.2*x), High: x * x * (1.2 - 0.2*x), Other: x})
	}
	scale := plots.Axis{Label: "Scale, finest first"}
	return &plots.Figure{Table: table.From(rows), Letters: true, Note: "A scale without whiskers has no value.", Panels: []plots.Panel{
		{Title: "Cores", Where: plots.Where("panel", "sizes"), X: scale, Y: plots.Axis{Label: "Nodes in the core"},
			Layers: []plots.Layer{plots.Bars{X: "group", Y: "y", By: "series", Text: "y"}}},
		{Title: "Overlap", Where: plots.Where("panel", "overlap"), X: plots.Axis{Label: "Core size", Percent: true}, Y: plots.Axis{Label: "Overlap", Percent: true},
			Layers: []plots.Layer{
				plots.Band{X: "x", Low: "low", High: "high", Label: "overlap"}, plots.Lines{X: "x", Y: "y", Label: "overlap"},
				plots.Lines{X: "x", Y: "other", Label: "chance", Style: plots.Style{Dash: plots.Dashed}},
			}},
		{Title: "Dorm", Where: plots.Where("panel", "cohesion"), X: scale, Y: plots.Axis{Label: "Cohesiveness"}, Layers: []plots.Layer{
			plots.ErrorBars{X: "x", Low: "low", High: "high", By: "series"}, plots.Lines{X: "x", Y: "y", By: "series", Markers: true},
		}},
		{Title: "Cores, on a log axis", Where: plots.Where("panel", "sizes"), X: scale, Y: plots.Axis{Label: "Nodes", Scale: plots.Log},
			Layers: []plots.Layer{plots.Bars{X: "group", Y: "y", By: "series", Style: plots.Style{Hollow: true}}}},
	}}
}

func spectrum() *plots.Figure {
	var rows []row
	for m, model := range models {
		for rank := range 6000 {
			y, source := []float64{0.178, 43}[m]*math.Pow(float64(rank), []float64{0.8, 0.15}[m]), "estimate"
			if rank < 30 {
				source = "Lanczos"
			}
			rows = append(rows, row{Series: model, Group: source, X: float64(rank + 1), Y: y})
		}
	}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		X: plots.Axis{Label: "Rank", Scale: plots.Log, Reverse: true}, Y: plots.Axis{Label: "Eigenvalue λ", Scale: plots.Log},
		Layers: []plots.Layer{plots.Lines{X: "x", Y: "y", By: "series", DashBy: "group"}},
	}}}
}

func agreement() *plots.Figure {
	var rows []row
	r := random()
	for _, network := range networks {
		for _, a := range methods {
			for _, b := range methods {
				y := 0.2 + 0.8*r.Float64()
				if a == b {
					y = nan
				}
				rows = append(rows, row{Panel: network, Group: a, Series: b, Y: y})
			}
		}
	}
	return &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{{
		Facet:  plots.Facet{Column: "panel"},
		Layers: []plots.Layer{plots.HeatMap{X: "series", Y: "group", Value: "y", Shade: plots.Axis{Label: "NMI", Include: []float64{0, 1}}}},
	}}}
}

// sparse has the axes that hold next to nothing, or extreme values.
func sparse() *plots.Figure {
	rows := []row{
		{Panel: "one point", X: 3, Y: 0.5}, {Panel: "only zero"}, {Panel: "only gaps", X: 1, Y: nan},
		{Panel: "tiny", X: 1e-17, Y: 1e-32}, {Panel: "tiny", X: 3e-12, Y: 1},
		{Panel: "huge", X: 1, Y: 2e9}, {Panel: "huge", X: 4e7, Y: 9e9},
		{Panel: "negative", X: -2, Y: -1}, {Panel: "negative", X: 2, Y: 40},
		{Panel: "narrow", X: 1.0001, Y: 0.98}, {Panel: "narrow", X: 1.0004, Y: 1.04},
		{Panel: "a decade", X: 0, Y: 1.4}, {Panel: "a decade", X: 1, Y: 8.5},
	}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		Facet: plots.Facet{Column: "panel"}, X: plots.Axis{Label: "μ"}, Y: plots.Axis{Label: "1 − s", Scale: plots.Log},
		Layers: []plots.Layer{plots.Points{X: "x", Y: "y"}},
	}}}
}

type link struct {
	Panel  string `csv:"panel"`
	Source string `csv:"source"`
	Target string `csv:"target"`
	Group  string `csv:"group"`
	Leader bool   `csv:"leader"`
}

func pairs() *plots.Figure {
	var rows []link
	add := func(panel, group string, leaders int, joined func(i, j int) bool) {
		name := func(i int) string { return fmt.Sprint(group[:1], i) }
		for i := range 14 {
			rows = append(rows, link{Panel: panel, Source: name(i), Group: group, Leader: i < leaders})
			for j := range i {
				if joined(i, j) {
					rows = append(rows, link{Panel: panel, Source: name(i), Target: name(j)})
				}
			}
		}
	}
	add("Sparse", "Two hubs\n⟨k⟩ = 3.6, VAR = 13.7", 2, func(_, j int) bool { return j < 2 })
	add("Sparse", "Regular\n⟨k⟩ = 4, VAR = 0", 0, func(i, j int) bool { return i-j <= 2 || i-j >= 12 })
	add("Dense", "Clique\n⟨k⟩ = 11.3, VAR = 8.8", 0, func(i, j int) bool { return i < 13 || j == 0 })
	add("Dense", "Wheel\n⟨k⟩ = 3.7, VAR = 7.1", 1, func(i, j int) bool { return j == 0 || i-j == 1 || i-j == 12 })
	rows = append(rows, link{Panel: "Sparse", Source: "T5", Target: "R3"}, link{Panel: "Dense", Source: "C13", Target: "W4"})
	return drawn(rows, plots.Network{Source: "source", Target: "target", Group: "group", Highlight: "leader", HighlightLabel: "leader", Text: "target"})
}

func hubs() *plots.Figure {
	var rows []link
	r := random()
	for _, size := range [][2]int{{26, 2}, {120, 1}, {400, 4}} {
		panel, ends := fmt.Sprint(size[0], " members"), []string{"member 0"}
		for i := range size[0] {
			name := fmt.Sprint("member ", i)
			rows = append(rows, link{Panel: panel, Source: name, Leader: i < 4})
			for k := 0; k < size[1] && i < size[0]-2; k++ { // the last two are isolated
				other := ends[r.IntN(len(ends))]
				rows, ends = append(rows, link{Panel: panel, Source: name, Target: other}), append(ends, name, other)
			}
		}
	}
	return drawn(rows, plots.Network{Source: "source", Target: "target", Highlight: "leader", HighlightLabel: "leader"})
}

func drawn(rows []link, layer plots.Network) *plots.Figure {
	return &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{{Facet: plots.Facet{Column: "panel"}, Layers: []plots.Layer{layer}}}}
}

var verdicts = []string{"hub-led", "uneven", "uniform", "chance", "too-small", "unsupported"}

type countRow struct {
	Network  string  `csv:"network"`
	Method   string  `csv:"method"`
	Verdict  string  `csv:"verdict"`
	Share    float64 `csv:"share"`
	Low      float64 `csv:"low"`
	High     float64 `csv:"high"`
	Count    string  `csv:"count"`
	Rewired  float64 `csv:"rewired"`
	Unstable bool    `csv:"unstable"`
}

func stacks() *plots.Figure {
	var rows []countRow
	for _, method := range methods[:5] {
		for i, share := range []float64{0.4, 0.05, 0.2, 0.15, 0, 0.2} {
			rows = append(rows, countRow{Method: method, Verdict: verdicts[(i+len(method))%6], Share: share, Count: fmt.Sprint(40 * share)})
		}
	}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		Y:      plots.Axis{Label: "Communities", Percent: true},
		Layers: []plots.Layer{plots.Bars{X: "method", Y: "share", By: "verdict", Stacked: true, Text: "count"}},
	}}}
}

func counted() *plots.Figure {
	var rows []countRow
	r := random()
	for _, network := range networks {
		for _, method := range methods {
			n := 10 + r.IntN(80)
			share := float64(n) / 95
			rows = append(rows, countRow{network, method, "", share, share - 0.08, share + 0.05, fmt.Sprint(n, "/95"), r.Float64(), r.IntN(9) == 0})
		}
	}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		Y: plots.Axis{Label: "Hub-led", Percent: true, Include: []float64{1}},
		Layers: []plots.Layer{plots.Bars{
			X: "network", Y: "share", By: "method", Low: "low", High: "high", IntervalLabel: "95% interval", Text: "count",
			Baseline: "rewired", BaselineLabel: "rewired", Unstable: "unstable", UnstableLabel: "too few to tell",
		}},
	}}}
}

// arrows has a drawing whose leaders' names fit, and one in which they cannot.
func arrows() *plots.Figure {
	var rows []link
	r := random()
	for panel, leaders := range []int{2, 30} {
		name := func(i int) string { return fmt.Sprintf("blog-number-%d.example.org", i) }
		size := 15 + 3*leaders
		for i := range size {
			rows = append(rows, link{Panel: fmt.Sprint(panel), Source: name(i), Leader: i < leaders})
			for range 2 {
				rows = append(rows, link{Panel: fmt.Sprint(panel), Source: name(i), Target: name(r.IntN(leaders + 1))})
			}
		}
	}
	return drawn(rows, plots.Network{Source: "source", Target: "target", Highlight: "leader", HighlightLabel: "leader", Directed: true})
}

func communityMap(n int) *plots.Figure {
	type mapRow struct {
		Source  string `csv:"source"`
		Target  string `csv:"target"`
		Size    int    `csv:"size"`
		Verdict string `csv:"verdict"`
		Leader  string `csv:"leader"`
	}
	var rows []mapRow
	r := random()
	for i := range n {
		disc := mapRow{Source: fmt.Sprint(i), Size: 5 + 3000/(i+2), Verdict: verdicts[i%6]}
		if i < 60 && i%3 == 0 {
			disc.Verdict, disc.Leader = "hub-led", fmt.Sprint("Leader number ", i)
		}
		rows = append(rows, disc, mapRow{Source: disc.Source, Target: fmt.Sprint(r.IntN(i/2 + 1)), Size: 1 + r.IntN(disc.Size)})
	}
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		Layers: []plots.Layer{plots.Map{Source: "source", Target: "target", Size: "size", Weight: "size", By: "verdict", Text: "leader"}},
	}}}
}
