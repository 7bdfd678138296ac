package report_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

var keepDir = flag.String("keep", "", "keep the sample report in this folder")

// awkward are names that would do something if they were taken for markup or code.
var awkward = []string{
	`<img src=x onerror="document.title='run'">`, `</script><script>document.title='run'</script>`,
	`"); document.title='run'; ("`, "O'Brien & Søn \\ \u2028 東京", "007", "=SUM(A1)", "__proto__",
}

type community struct {
	Method    string  `csv:"method"`
	Community string  `csv:"community"`
	Size      int     `csv:"size"`
	Rho       float64 `csv:"rho"`
	Verdict   string  `csv:"verdict"`
	P         float64 `csv:"p_value"`
	Leaders   string  `csv:"leaders"`
}

// communities returns n rows whose sizes are 1 to n, scrambled. The first has no ρ.
func communities(n int) []community {
	rows := make([]community, n)
	for i := range rows {
		size := i*7919%n + 1
		rows[i] = community{
			[]string{"leiden", "infomap"}[i%2], fmt.Sprint(i + 1), size, math.Sqrt(float64(size)) / 9,
			[]string{"hub-led", "chance", "uniform"}[i%3], 1 / float64(size), fmt.Sprintf("member %d;member %d", i, i+n),
		}
	}
	for i, name := range awkward {
		rows[i].Leaders = name
	}
	rows[0].Rho = math.NaN()
	return rows
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sample writes the files of an invented report into dir, with so many communities.
func sample(t testing.TB, dir string, n int) *report.Page {
	t.Helper()
	rows := communities(n)
	s := report.Section{
		Title: "Leaders in the sample",
		Findings: []string{
			"A third of the communities are led by hubs, whichever of the two methods finds them.",
			"ρ grows with size: every community of more than 81 members has ρ > 1. The largest is led by " + awkward[0] + ".",
		},
		Claims: []report.Claim{
			{Says: "Large communities tend to be leaders.", Measured: "Rank correlation of ρ with size: 1.00.", Criterion: "Positive for every method.", Verdict: report.Reproduced},
			{Says: "About 70% of communities are leaders, for every method but one.", Measured: "69 to 94% with ⟨k⟩.", Criterion: "Each share within 10 points of 70%.", Verdict: report.Partly},
			{Says: "Most of Infomap's are leaders.", Measured: "20%.", Criterion: "Over 50%.", Verdict: report.NotReproduced},
			{Says: "Whiskers vote alike.", Measured: "The data set is missing.", Criterion: "More co-votes at six scales of seven.", Verdict: report.NotRun},
		},
	}
	must(t, s.AddFigure(dir, report.Item{Name: "rho #1?", Title: "Fig. 1. ρ by size", Caption: "Each point is a community. Above the line, degrees vary more than by chance."}, &plots.Figure{
		Table: table.From(rows[:min(n, 300)]),
		Panels: []plots.Panel{{
			Facet: plots.Facet{Column: "method"}, X: plots.Axis{Label: "Size"}, Y: plots.Axis{Label: "ρ"},
			Layers: []plots.Layer{plots.HLine{Y: 1}, plots.Points{X: "size", Y: "rho", By: "verdict"}},
		}},
	}))
	must(t, s.AddTable(dir, report.Item{Name: "first", Title: "Table 1. The first communities", Caption: "In the order found."}, table.From(rows[:len(awkward)])))
	must(t, s.AddCommunities(dir, report.Item{Name: "all", Title: "Every community", Caption: "Select a heading to sort."}, table.From(rows)))
	must(t, s.Save(dir, "sample"))
	loaded, err := report.LoadSection(filepath.Join(dir, "sample"+report.SectionSuffix))
	must(t, err)
	if !reflect.DeepEqual(loaded, s) {
		t.Errorf("saved %+v, loaded %+v", s, loaded)
	}
	return &report.Page{
		Title: "A sample", Description: "Invented numbers, in every part that a report can have.", Sections: []report.Section{loaded},
		Skipped: []report.Skipped{{What: "Votes", Why: "The run was offline.", Supply: "Put votes.zip in data/raw/.", Lost: []string{"Fig. 2a", "Fig. 2b"}}},
		Failed:  []report.Failure{{Task: "detect " + awkward[1], Error: "needs about 90 GB of memory", Lost: []string{"Fig. 3"}}},
		Provenance: report.Provenance{
			Version: "1.0.0", ConfigName: "sample.yaml", Config: "experiment: leaders\n# " + awkward[1] + "\n", Seeds: []uint64{1, 2},
			Inputs:    []report.Input{{Network: "sample", File: "edges.csv", SHA256: strings.Repeat("0f", 32), Bytes: 12345}},
			Citations: []report.Citation{{For: "Sample", Text: "Invented for this test.", URL: "javascript:document.title='run'"}},
		},
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

func TestPages(t *testing.T) {
	results := cmp.Or(*keepDir, t.TempDir())
	dir := filepath.Join(results, "my config")
	page := sample(t, dir, 1000)
	must(t, atomicfile.Write(filepath.Join(dir, report.PageFile), page.WriteHTML))
	summaries := []report.Summary{page.Summary(), {Title: "Nothing yet", Folder: "my config"}}
	summaries[0].Folder = "my config"
	must(t, atomicfile.Write(filepath.Join(results, report.PageFile), func(w io.Writer) error { return report.WriteIndex(w, summaries) }))

	html, index := read(t, dir, report.PageFile), read(t, results, report.PageFile)
	var order []string
	for _, m := range regexp.MustCompile(`<section id="(\w+)"`).FindAllStringSubmatch(html, -1) {
		order = append(order, m[1])
	}
	if got := strings.Join(order, " "); got != "findings figures claims communities skipped failed provenance" {
		t.Errorf("the sections are %s", got)
	}
	for _, markup := range []string{"<img src=x", "<script>document", `"javascript:`} {
		if strings.Contains(html+index, markup) {
			t.Errorf("a user's %s is in a page as markup", markup)
		}
	}
	if strings.Count(index, "<article") != 2 || !strings.Contains(index, "1 not reproduced") || !strings.Contains(index, "A third of the") {
		t.Errorf("the index should list two pages, with findings and claims:\n%s", index)
	}

	unescape := strings.NewReplacer("%20", " ", "%23", "#", "%3F", "?")
	for folder, text := range map[string]string{dir: html, results: index} {
		links := regexp.MustCompile(`(?:href|src)="(\.[^"#]*)`).FindAllStringSubmatch(text, -1)
		for _, m := range links {
			if _, err := os.Stat(filepath.Join(folder, unescape.Replace(m[1]))); err != nil {
				t.Errorf("broken link: %v", err)
			}
		}
		if len(links) < 5 {
			t.Errorf("only %d links in %s", len(links), folder)
		}
	}

	var again bytes.Buffer
	must(t, page.WriteHTML(&again))
	if again.String() != html {
		t.Error("the same page gave other bytes")
	}
}

func ExampleWriteClaimsMarkdown() {
	claims := []report.Claim{{Says: "VAR_rand <= ⟨k⟩", Measured: "|A ∩ B| = 0", Criterion: "at every\npoint", Verdict: report.Partly}}
	if err := report.WriteClaimsMarkdown(os.Stdout, claims); err != nil {
		fmt.Println(err)
	}
	// Output:
	// | The paper says | We measure | Criterion | Verdict |
	// |---|---|---|---|
	// | VAR\_rand &lt;= ⟨k⟩ | \|A ∩ B\| = 0 | at every point | **partly** |
}

// The page has twenty each of figures, tables and community tables, and eighty claims.
func BenchmarkPage(b *testing.B) {
	page := sample(b, b.TempDir(), 100)
	for range 19 {
		page.Sections = append(page.Sections, page.Sections[0])
	}
	for b.Loop() {
		must(b, page.WriteHTML(io.Discard))
	}
}
