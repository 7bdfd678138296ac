package plots_test

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"flag"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

var galleryDir = flag.String("gallery", "", "keep the gallery's figures in this folder")

// svgOf returns a figure's first page as SVG, and the texts of all its pages.
func svgOf(t *testing.T, f *plots.Figure) (svg string, texts []string) {
	t.Helper()
	pages := pagesOf(t, f)
	var b strings.Builder
	if err := pages[0].WriteSVG(&b); err != nil {
		t.Fatal(err)
	}
	return b.String(), pages.Texts()
}

// pagesOf draws a figure. It fails if a page is larger than the figure may be,
// or if any mark lies off its page.
func pagesOf(t *testing.T, f *plots.Figure) plots.Pages {
	t.Helper()
	pages, err := f.Draw()
	if err != nil {
		t.Fatal(err)
	}
	const slack = 0.01
	for _, page := range pages {
		if page.Size.X > cmp.Or(f.Options.Width, plots.DoubleColumn)+slack || page.Size.Y > cmp.Or(f.Options.Height, plots.PageHeight)+slack {
			t.Fatalf("a page is %v points", page.Size)
		}
		turned := false
		for _, action := range page.Actions {
			var path vg.Path
			switch a := action.(type) {
			case *recorder.Fill:
				path = a.Path
			case *recorder.Stroke:
				path = a.Path
			case *recorder.FillString:
				path.Move(a.Point)
			case *recorder.Translate:
				path.Move(a.Point)
			case *recorder.Rotate:
				turned = true
			case *recorder.Pop:
				turned = false
			}
			for _, step := range path {
				at := step.Pos
				if onPage := at.X > -slack && at.Y > -slack && at.X < page.Size.X+slack && at.Y < page.Size.Y+slack; !onPage && !turned {
					t.Fatalf("%.200s lies off a page of %v", action.Call(), page.Size)
				}
			}
		}
	}
	return pages
}

func TestGallery(t *testing.T) {
	for name, figure := range gallery {
		t.Run(name, func(t *testing.T) {
			dir, f := t.TempDir(), figure()
			if *galleryDir != "" {
				dir = *galleryDir
			}
			pagesOf(t, f)
			_, err := f.Save(dir, name)
			if err != nil {
				t.Fatal(err)
			}
			saved, err := table.Load(filepath.Join(dir, name+".csv"))
			if err != nil || !slices.EqualFunc(saved.Rows, f.Table.Rows, slices.Equal) {
				t.Errorf("the CSV is not the figure's table (%v)", err)
			}
			svg, err := os.ReadFile(filepath.Join(dir, name+".svg"))
			if err != nil {
				t.Fatal(err)
			}
			for in := xml.NewDecoder(bytes.NewReader(svg)); ; {
				token, err := in.Token()
				if errors.Is(err, io.EOF) {
					break
				} else if err != nil {
					t.Fatalf("the SVG is not XML: %v", err)
				}
				if tag, ok := token.(xml.StartElement); ok && !slices.Contains([]string{"svg", "defs", "style", "path", "g", "text"}, tag.Name.Local) {
					t.Fatalf("a name became the element <%s>", tag.Name.Local)
				}
			}
		})
	}
}

func TestSameBytesWhenDrawnAtOnce(t *testing.T) {
	dirs, done := []string{t.TempDir(), t.TempDir()}, make(chan error)
	for _, dir := range dirs {
		go func() {
			_, err := hubs().Save(dir, "f")
			done <- err
		}()
	}
	if err := errors.Join(<-done, <-done); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"f.pdf", "f.svg", "f.png", "f.csv"} {
		a, errA := os.ReadFile(filepath.Join(dirs[0], file))
		b, errB := os.ReadFile(filepath.Join(dirs[1], file))
		if errA != nil || errB != nil || !bytes.Equal(a, b) {
			t.Errorf("%s differs between runs (%v, %v)", file, errA, errB)
		}
	}
}

func TestNetworkIgnoresRowOrder(t *testing.T) {
	f := hubs()
	f.Panels[0].Facet, f.Panels[0].Where = plots.Facet{}, plots.Where("panel", "26 members")
	want, _ := svgOf(t, f)
	slices.Reverse(f.Table.Rows)
	if got, _ := svgOf(t, f); got != want {
		t.Error("reversing the rows changed the drawing")
	}
}

func TestTexts(t *testing.T) {
	for _, c := range []struct {
		figure, text string
		count        int
	}{
		{"matrix", "data not available", 9},
		{"matrix", "Community size", 6}, // under each column that has data, on two pages
		{"matrix", "0", 9},              // the floor row, beside the first column only
		{"matrix", "UVCluster", 1},
		{"matrix", "ρ = 1", 2},
		{"curves", "rand", 4},
		{"curves", "D", 1},
		{"hubs", "member 0", 3},
		{"sparse", "≤ 0", 1},
		{"sparse", "data not available", 1},
		{"shares", "100%", 1},
		{"agreement", "–", 36},
		{"diagonals", "Western Athletic", 1},
	} {
		_, texts := svgOf(t, gallery[c.figure]())
		if got := len(slices.DeleteFunc(texts, func(s string) bool { return s != c.text })); got != c.count {
			t.Errorf("%s says %q %d times, want %d", c.figure, c.text, got, c.count)
		}
	}
}

func single(rows []row, x, y plots.Axis, layers ...plots.Layer) *plots.Figure {
	return &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{X: x, Y: y, Layers: layers}}}
}

func TestGapBreaksLine(t *testing.T) {
	rows := []row{{X: 5, Y: 2}, {X: 1, Y: 1}, {X: 2, Y: 3}, {X: 3, Y: nan}, {X: 4, Y: 1}}
	svg, _ := svgOf(t, single(rows, plots.Axis{}, plots.Axis{}, plots.Lines{X: "x", Y: "y"}))
	path := regexp.MustCompile(`d="([^"]*)"[^>]*stroke:#0072B2`).FindStringSubmatch(svg)[1]
	if steps := regexp.MustCompile(`[^ML]`).ReplaceAllString(path, ""); steps != "MLML" {
		t.Errorf("the line is %q, want two pieces of one segment", path)
	}
}

func TestMistakes(t *testing.T) {
	rows := []row{{Group: "a", Y: 1}, {Group: "a", Y: 2}}
	for want, layer := range map[string]plots.Layer{
		`no column "z"`:     plots.Points{X: "x", Y: "z"},
		`no column "kind"`:  plots.Lines{X: "x", Y: "y", By: "kind"},
		`no column "which"`: plots.Lines{X: "x", Y: "y", Where: plots.Where("x", "0").And("which", "1")},
		`no column ""`:      plots.Bars{X: "y", Y: "y", Low: "low"},
		`column "group"`:    plots.HeatMap{X: "x", Y: "y", Value: "group"},
		"different values":  plots.Bars{X: "group", Y: "y"},
		"Source and Target": plots.Network{Source: "group"},
	} {
		if _, err := single(rows, plots.Axis{}, plots.Axis{}, layer).Draw(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", layer, err, want)
		}
	}
}

// Whatever the numbers, every layer on every kind of axis stays on the page.
func TestAnyNumbers(t *testing.T) {
	odd := []float64{0, 1, -1, 1 + 1e-15, 1e-300, 5e-324, 1e300, -1e300, math.MaxFloat64, math.Inf(1), nan, 7, 0.3, 12345.678, 1e15}
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 0))
		pick := func() float64 { return odd[r.IntN(len(odd))] }
		axis := func() plots.Axis {
			return plots.Axis{Scale: plots.Scale(r.IntN(2)), Reverse: r.IntN(4) == 0, Percent: r.IntN(4) == 0}
		}
		rows := make([]row, r.IntN(4))
		for i := range rows {
			rows[i] = row{Group: awkwardNames[(int(seed)+i)%len(awkwardNames)], X: pick(), Y: pick(), Low: pick(), High: pick()}
		}
		layers := [][]plots.Layer{
			{plots.Points{X: "x", Y: "y", Text: "group"}, plots.Diagonal{}},
			{plots.Lines{X: "x", Y: "y"}, plots.Band{X: "x", Low: "low", High: "high"}, plots.HLine{Y: pick()}},
			{plots.Bars{X: "group", Y: "y", By: "group", Low: "low", High: "high", Baseline: "x", Text: "y"}},
			{plots.HeatMap{X: "group", Y: "x", Value: "y"}},
			{plots.ErrorBars{X: "y", Low: "low", High: "high", By: "x"}},
			{plots.Network{Source: "group", Target: "x", Directed: true}},
			{plots.Map{Source: "group", Target: "low", Size: "y", Weight: "high", Text: "group"}},
			{plots.Bars{X: "group", Y: "y", By: "group", Stacked: true, Text: "x"}},
		}
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			pagesOf(t, single(rows, axis(), axis(), layers[int(seed)%len(layers)]...))
		})
	}
}

func crowd(n int) *plots.Figure {
	return single(communities(random(), n, "", ""), plots.Axis{Label: "Community size", Scale: plots.Log}, plots.Axis{Label: "ρ", Scale: plots.Log},
		plots.Points{X: "x", Y: "y", By: "series"}, plots.HLine{Y: 1})
}

func TestCrowdStaysSmall(t *testing.T) {
	f := crowd(200_000)
	f.Table.Rows = append(f.Table.Rows, table.From([]row{{Series: "neither", X: 20, Y: 1}}).Rows...)
	svg, _ := svgOf(t, f)
	if len(svg) > 1<<20 {
		t.Errorf("the SVG has %d bytes", len(svg))
	}
	if strings.Index(svg, "fill:#444444;fill-opacity") < strings.LastIndex(svg, "fill:#0072B2;fill-opacity") {
		t.Error("the one point of a rare series is missing or buried")
	}
}

func BenchmarkSave(b *testing.B) {
	run := func(name string, figure func() *plots.Figure) {
		b.Run(name, func(b *testing.B) {
			f, dir := figure(), b.TempDir()
			if *galleryDir != "" {
				dir = *galleryDir
			}
			for b.Loop() {
				if _, err := f.Save(dir, name); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	for name, figure := range gallery {
		run(name, figure)
	}
	run("million", func() *plots.Figure { return crowd(1_000_000) })
}

// Values are computed at both ends of a curve and estimated between them.
func TestALineDoesNotBridgeAnotherPattern(t *testing.T) {
	var rows []row
	for i, group := range []string{"computed", "computed", "estimated", "estimated", "computed", "computed"} {
		rows = append(rows, row{Group: group, X: float64(i), Y: float64(i * i)})
	}
	svg, _ := svgOf(t, single(rows, plots.Axis{}, plots.Axis{}, plots.Lines{X: "x", Y: "y", DashBy: "group"}))
	if solid := regexp.MustCompile(`d="([^"]*)"[^>]*stroke:#0072B2`).FindStringSubmatch(svg); solid == nil || strings.Count(solid[1], "M") != 2 {
		t.Errorf("the computed values should be two lines: %q", solid)
	}
}
