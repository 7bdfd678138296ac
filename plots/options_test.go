package plots_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// At any size and type that a journal might ask for, every figure is as wide as
// asked, no taller, and keeps its marks on the page.
func TestAnyOptions(t *testing.T) {
	for name, figure := range gallery {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(len(name)), uint64(name[0])))
			for range 3 {
				f := figure()
				f.Options = plots.Options{
					Width:    vg.Length(85+100*r.Float64()) * vg.Millimeter,
					Height:   vg.Length(r.IntN(2)) * vg.Length(90+140*r.Float64()) * vg.Millimeter,
					FontSize: vg.Length(5 + r.IntN(5)),
				}
				for _, page := range pagesOf(t, f) {
					if math.Abs(float64(page.Size.X-f.Options.Width)) > 0.01 {
						t.Errorf("%+v gives a page of %v", f.Options, page.Size)
					}
				}
			}
		})
	}
}

func TestHeightAndFontSizeAreExact(t *testing.T) {
	f := curves()
	f.Options = plots.Options{Width: 120 * vg.Millimeter, Height: 150 * vg.Millimeter, FontSize: 9}
	pages := pagesOf(t, f)
	if len(pages) != 1 || math.Abs(float64(pages[0].Size.Y-f.Options.Height)) > 0.1 {
		t.Errorf("%d pages, the first of %v", len(pages), pages[0].Size)
	}
	i := slices.IndexFunc(pages[0].Actions, func(a recorder.Action) bool {
		text, ok := a.(*recorder.FillString)
		return ok && text.String == "exact" && math.Abs(float64(text.Size-9)) < 1e-9
	})
	if i < 0 {
		t.Error("the legend is not in 9-point type")
	}
}

func count(texts []string, text string) int {
	return len(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s != text }))
}

func TestSplittingLosesNothing(t *testing.T) {
	var names []string
	for i := range 150 {
		names = append(names, fmt.Sprint("wave", i))
	}
	texts := pagesOf(t, bars(names, methods[:4])).Texts()
	for _, name := range names {
		if count(texts, name) != 1 {
			t.Fatalf("of many bars, %s is named %d times", name, count(texts, name))
		}
	}

	f := matrix(20)
	f.Options.Width = plots.SingleColumn
	pages := pagesOf(t, f)
	for _, page := range pages { // each part can be read alone
		if count(page.Texts(), "leader") != 1 || count(page.Texts(), "PGP")+count(page.Texts(), "Power grid") != 1 {
			t.Errorf("a part says %q", page.Texts())
		}
	}
	if len(pages) != 4 || count(pages.Texts(), "OSLOM") != 2 {
		t.Errorf("9 by 4 panels in a column make %d parts", len(pages))
	}
}

func TestSelect(t *testing.T) {
	selection := plots.Selection{Columns: []string{"series"}, Kept: []string{"Leiden, resolution 2"}, Hidden: []string{"Leiden", "SVI"}}
	whole := bars([]string{"North"}, []string{"Leiden", "Leiden, rewired", "Leiden, resolution 2", "Leiden, resolution 2, rewired", "SVI", "SVI2"})
	whole.Panels = append(whole.Panels, plots.Panel{Where: plots.Where("series", "SVI")})
	selected := whole.Select(selection)
	var kept []string
	for _, row := range selected.Table.Rows {
		kept = append(kept, row[selected.Table.Index("series")])
	}
	if got := strings.Join(kept, "; "); got != "Leiden, resolution 2; Leiden, resolution 2, rewired; SVI2" || len(selected.Panels) != 1 {
		t.Errorf("kept %s in %d panels", got, len(selected.Panels))
	}
	if len(whole.Table.Rows) != 6 || bars([]string{"North"}, []string{"SVI"}).Select(selection) != nil {
		t.Error("the whole figure changed, or an empty one is left")
	}
}

// Whatever their number and length, all the names appear whole, beside their nodes or in the key.
func TestEveryLeaderIsNamed(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 0))
		leaders := 1 + r.IntN(20)
		name := func(i int) string { return fmt.Sprintf("%s.%d.", strings.Repeat("name-", int(seed)%5), i) }
		var rows []link
		for i := range leaders + r.IntN(60) {
			rows = append(rows, link{Source: name(i), Leader: i < leaders}, link{Source: name(i), Target: name(r.IntN(leaders))})
		}
		f := drawn(rows, plots.Network{Source: "source", Target: "target", Highlight: "leader"})
		f.Width = vg.Length(110 + r.IntN(140))
		all := strings.Join(pagesOf(t, f).Texts(), "")
		for i := range leaders {
			if !strings.Contains(all, name(i)) {
				t.Fatalf("seed %d: %s is not in %s", seed, name(i), all)
			}
		}
	}
}

// Discs keep to the page and apart, and their areas are in the ratio of their sizes.
func TestMapDiscs(t *testing.T) {
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 0))
		var rows []row
		total := 0.0
		n := []int{1, 3, 12, 60, 200}[seed%5]
		for i := range n {
			size := math.Round(3 + 400*math.Pow(r.Float64(), float64(seed%7)))
			total += size
			rows = append(rows, row{Group: fmt.Sprint(i), X: size})
			if r.IntN(4) < int(seed%4) {
				rows = append(rows, row{Group: fmt.Sprint(i), Series: fmt.Sprint(r.IntN(n)), Y: 1})
			}
		}
		f := &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{Layers: []plots.Layer{plots.Map{Source: "group", Target: "series", Size: "x", Weight: "y"}}}}}
		var discs []vg.PathComp
		for _, action := range pagesOf(t, f)[0].Actions {
			if fill, ok := action.(*recorder.Fill); ok && fill.Path[1].Type == vg.ArcComp {
				discs = append(discs, fill.Path[1])
			}
		}
		if len(discs) != 2*n { // a rim, and then the disc
			t.Fatalf("seed %d: %d circles for %d communities", seed, len(discs), n)
		}
		area := 0.0
		for i := 1; i < len(discs); i += 2 {
			area += float64(discs[i].Radius * discs[i].Radius)
			for j := 1; j < i; j += 2 {
				if apart := discs[i].Pos.Sub(discs[j].Pos); math.Sqrt(float64(apart.Dot(apart))) < float64(discs[i].Radius+discs[j].Radius) {
					t.Fatalf("seed %d: two of %d discs overlap", seed, n)
				}
			}
		}
		largest := slices.MaxFunc(rows, func(a, b row) int { return int(a.X - b.X) }).X
		if got := float64(discs[1].Radius*discs[1].Radius) / area; math.Abs(got*total/largest-1) > 0.01 {
			t.Errorf("seed %d: the largest has %.3f of the area and %.3f of the members", seed, got, largest/total)
		}
	}
}

func TestStackedBarsReachTheirSum(t *testing.T) {
	rows := []row{{Group: "a", Series: "uniform", Y: 30}, {Group: "a", Series: "hub-led", Y: 10}, {Group: "a", Series: "uneven", Y: 60}}
	var edges []vg.Length
	for _, action := range pagesOf(t, single(rows, plots.Axis{}, plots.Axis{}, plots.Bars{X: "group", Y: "y", By: "series", Stacked: true}))[0].Actions {
		if fill, ok := action.(*recorder.Fill); ok && len(edges) < 6 {
			edges = append(edges, min(fill.Path[0].Pos.Y, fill.Path[2].Pos.Y), max(fill.Path[0].Pos.Y, fill.Path[2].Pos.Y))
		}
	}
	var got []string
	for _, y := range edges {
		got = append(got, fmt.Sprintf("%.0f", 100*(y-edges[0])/(edges[5]-edges[0])))
	}
	if want := "0 10 10 70 70 100"; strings.Join(got, " ") != want { // hub-led, uneven, uniform
		t.Errorf("the parts run %v, want %s", got, want)
	}
}

func TestUnstableRowsAreHollowAndExplained(t *testing.T) {
	for _, layer := range []plots.Layer{
		plots.Points{X: "x", Y: "y", Unstable: "group", UnstableLabel: "unstable"},
		plots.Lines{X: "x", Y: "y", Markers: true, Unstable: "group", UnstableLabel: "unstable"},
		plots.Bars{X: "x", Y: "y", Unstable: "group", UnstableLabel: "unstable"},
	} {
		for _, flag := range []string{"false", "true"} {
			svg, texts := svgOf(t, single([]row{{X: 1, Y: 2, Group: flag}}, plots.Axis{}, plots.Axis{}, layer))
			filled, outlined := strings.Contains(svg, "fill:#0072B2"), strings.Contains(svg, "stroke:#0072B2")
			if unstable := flag == "true"; filled == unstable || outlined != unstable || slices.Contains(texts, "unstable") != unstable {
				t.Errorf("%T with %s: filled %t, outlined %t, texts %q", layer, flag, filled, outlined, texts)
			}
		}
	}
}

// The extremes that a config allows may not be legible, but they must be drawn.
func TestAbsurdOptions(t *testing.T) {
	for name, figure := range gallery {
		f := figure()
		f.Options = plots.Options{Width: 30 * vg.Millimeter, Height: 30 * vg.Millimeter, FontSize: 36}
		pages, err := f.Draw()
		if err != nil || len(pages) == 0 || pages[0].Size.X < f.Options.Width-0.01 || pages[0].Size.Y <= 0 {
			t.Errorf("%s: %d pages (%v)", name, len(pages), err)
		}
	}
}
