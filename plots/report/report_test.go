package report_test

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
	"github.com/coterie/coterie/plots/report/browse"
)

// markup is a name that would do something if it were taken for markup.
const markup = `</script><img src=x onerror="document.title='run'">`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func render(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text bytes.Buffer
	must(t, write(&text))
	return text.String()
}

// all returns the first group of each match.
func all(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func wantSame[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got)\n%s", what, diff)
	}
}

// figure returns a section's figure, without writing its files.
func figure(name, title string) []report.Figure {
	return []report.Figure{{Item: report.Item{Name: name, Title: title}, Parts: []report.Part{{Name: name, Picture: name + ".svg"}}}}
}

// sample writes the files of an invented report into dir.
func sample(t *testing.T, dir string) *report.Page {
	t.Helper()
	type row struct {
		Name string  `csv:"name"`
		Size int     `csv:"size"`
		Rho  float64 `csv:"rho"`
	}
	rows := table.From([]row{{markup, 3, 0.5}, {"b", 20, 2}})
	s := report.Section{
		Title:    markup,
		Answers:  []report.Answer{{Question: report.WhoLeads, Text: markup, Figure: "rho #1?"}},
		Findings: []string{markup},
	}
	must(t, s.AddFigure(dir, report.Item{Name: "rho #1?", Title: "Fig. 1: " + markup, Caption: markup}, &plots.Figure{
		Table:  rows,
		Panels: []plots.Panel{{Layers: []plots.Layer{plots.Points{X: "size", Y: "rho"}}}},
	}))
	must(t, s.AddTable(dir, report.Item{Name: "first", Title: "Table 1: The first"}, rows))
	must(t, s.AddClaims(dir, []report.Claim{{
		Says: markup, Measured: markup, Note: markup, Verdict: report.Partly, Figure: "first",
		Evidence: report.Evidence{Headings: []string{markup}, Rows: [][]string{{markup}}},
	}}))
	must(t, s.Save(dir, "sample"))
	loaded, err := report.LoadSection(filepath.Join(dir, "sample"+report.SectionSuffix))
	must(t, err)
	return &report.Page{
		Title: markup, Paper: markup, Sections: []report.Section{loaded},
		Skipped: []report.Skipped{{What: "Votes", URL: "javascript:alert(1)", Command: markup}},
		Failed:  []report.Failure{{Task: markup, Error: markup}},
		Provenance: report.Provenance{
			Config:    markup,
			Citations: []report.Citation{{For: "Sample", Text: markup, URL: "javascript:alert(1)", BibTeX: markup}},
		},
	}
}

func TestTextStaysTextAndLinksLead(t *testing.T) {
	results := t.TempDir()
	dir := filepath.Join(results, "my config")
	page := sample(t, dir)
	summary := page.Summary()
	summary.Folder = "my config"
	pages := map[string]string{
		dir:     render(t, page.WriteHTML),
		results: render(t, func(w io.Writer) error { return report.WriteIndex(w, []report.Summary{summary}) }),
	}
	for folder, text := range pages {
		must(t, os.WriteFile(filepath.Join(folder, report.PageFile), []byte(text), 0o666))
	}
	must(t, os.WriteFile(filepath.Join(dir, report.BibTeXFile), nil, 0o666))

	for folder, text := range pages {
		if strings.Contains(text, "<img src=x") || strings.Contains(text, `"javascript:`) {
			t.Errorf("a user's text is markup in %s", folder)
		}
		links := all(`(?:href|src)="([^"]+)"`, text)
		if len(links) < 10 {
			t.Errorf("only %d links in %s", len(links), folder)
		}
		for _, link := range links {
			address, err := url.Parse(link)
			must(t, err)
			if address.Scheme != "" || address.Fragment == "ZgotmplZ" { // html/template's mark for a refused address
				continue
			}
			target := []byte(text)
			if address.Path != "" {
				target, err = os.ReadFile(filepath.Join(folder, address.Path))
				must(t, err)
			}
			if address.Fragment != "" && !bytes.Contains(target, []byte(`id="`+address.Fragment+`"`)) {
				t.Errorf("%s leads nowhere", link)
			}
		}
	}
	wantSame(t, "a second rendering", render(t, page.WriteHTML), pages[dir])
}

func TestOrderOfReading(t *testing.T) {
	answer := func(q report.Question, network, text string) []report.Answer {
		return []report.Answer{{Question: q, Network: network, Text: text}}
	}
	sections := []report.Section{
		{Network: "A", Figures: figure("detail", "@detail-of-A"), Answers: answer(report.WhatIsTheCore, "", "@core-of-A")},
		{Figures: figure("shares", "@shares"), Answers: answer(report.AreCommunitiesDense, "A", "@real-in-A")},
		{Network: "A", Opening: true, Figures: figure("map", "@map-of-A")},
	}
	order := func(sections []report.Section) []string {
		return all(`>@([\w-]+)`, render(t, (&report.Page{Networks: []string{"B", "A"}, Sections: sections}).WriteHTML))
	}
	wantSame(t, "one network", order(sections), []string{"real-in-A", "core-of-A", "map-of-A", "detail-of-A", "shares"})

	sections = append(sections,
		report.Section{Network: "B", Answers: answer(report.WhoLeads, "", "@who-in-B")},
		report.Section{Opening: true, Figures: figure("both", "@comparison"), Answers: answer(report.HowNetworksCompare, "", "@compared")})
	wantSame(t, "two networks", order(sections),
		[]string{"compared", "comparison", "shares", "who-in-B", "real-in-A", "core-of-A", "map-of-A", "detail-of-A"})
}

func TestTermsAreDefinedWhereUsed(t *testing.T) {
	for text, want := range map[string][]string{
		"The core, the other core and two Whiskers at T = 2": {"core", "whisker", "time"},
		"A high-ρ community has ρ > 1, p = 0.1 and q = 0.2":  {"type", "rho", "p", "q"},
		"The non-conservative model":                         {"non-conservative"},
		"“core” leads email-Eu-core, scores and Hub city":    nil,
		"It isn’t so": nil,
		"p":           {"p"},
		"An edge has probability p = 0.1, so the variance is p(1 − p)": {"edge-probability"},
	} {
		page := &report.Page{Networks: []string{"Hub city"}, Sections: []report.Section{{Findings: []string{text}}}}
		html := render(t, page.WriteHTML)
		wantSame(t, text, all(`href="#term-([\w-]+)"`, html), want)
		wantSame(t, "definitions for "+text, len(all(`<dt id="term-([\w-]+)"`, html)), len(want))
	}
}

func TestAPapersLeaderIsAType(t *testing.T) {
	claim := report.Claim{Says: "Most communities are leaders.", Note: "The verdict is the same in noise.", Measured: "None has a leader."}
	html := render(t, (&report.Page{Sections: []report.Section{{Claims: []report.Claim{claim}}}}).WriteHTML)
	wantSame(t, "terms", all(`href="#term-([\w-]+)"`, html), []string{"type", "leader"})
}

func TestLargeNetworkLinksItsTables(t *testing.T) {
	index := &browse.Index{Name: "web", Label: "Web", Nodes: 5_000_000, Tables: []string{"members/web/nodes.csv"}}
	html := render(t, (&report.Page{Sections: []report.Section{{Network: "Web", Browse: index}}}).WriteHTML)
	for _, want := range []string{"Web has 5,000,000 nodes", "up to 2,000,000 nodes", `href="./members/web/nodes.csv"`} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
	if strings.Contains(html, `id="lookup"`) {
		t.Error("the page offers a search without data")
	}
}

func TestIndexCountsARepeatedClaimOnce(t *testing.T) {
	page := func(folder string, claims ...report.Claim) report.Summary {
		s := report.Summary{Title: folder, Folder: folder, Paper: "A paper", Claims: report.Tally(claims)}
		for _, c := range claims {
			s.Checked = append(s.Checked, report.Checked{Claim: c})
		}
		return s
	}
	a, b := report.Claim{Says: "A.", Verdict: report.Reproduced}, report.Claim{Says: "B.", Verdict: report.Reproduced}
	index := render(t, func(w io.Writer) error {
		return report.WriteIndex(w, []report.Summary{page("more-seeds", a), page("main", a, b)})
	})
	if !strings.Contains(index, ">2 reproduced<") || strings.Contains(index, ">3 reproduced<") || !strings.Contains(index, "more-seeds/index.html#claims") {
		t.Errorf("the totals should leave out the repeat, and the page link it:\n%s", index)
	}
}

func TestIndexSaysWhatReproduced(t *testing.T) {
	summary := func(folder, paper string, verdict report.Verdict, figures ...string) report.Summary {
		page := report.Page{Title: folder, Paper: paper}
		for _, number := range figures {
			page.Sections = append(page.Sections, report.Section{Figures: figure("f"+number, "Fig. "+number+": x")})
		}
		page.Sections = append(page.Sections, report.Section{Claims: []report.Claim{{Says: folder, Verdict: verdict, Figure: "f2"}}})
		s := page.Summary()
		s.Folder = folder
		return s
	}
	index := render(t, func(w io.Writer) error {
		return report.WriteIndex(w, []report.Summary{
			summary("empty", "One paper", report.NotRun),
			summary("late", "One paper", report.Reproduced, "4", "2"),
			summary("early", "One paper", report.Reproduced, "3A", "1"),
			summary("other", "Second paper", report.Partly, "1"),
		})
	})
	wantSame(t, "headings", all(`<h2>([^<]+)`, index), []string{"One paper", "Second paper", "Reports"})
	first := all(`(?s)id="paper-1"(.*?)</section>`, index)[0]
	wantSame(t, "totals", all(`<li class="badge[^>]*>([^<]+)`, first), []string{"2 reproduced", "1 not run"})
	wantSame(t, "figures", all(`Fig\. (\w+): x</a>`, first), []string{"1", "2", "3A", "4"})
	wantSame(t, "claims' links", all(`href="\./([^"]+)"[^>]*>(?:Evidence|Why|Fig\. 2)<`, first),
		[]string{"early/index.html#claim-1", "late/index.html#claim-1", "late/index.html#figure-f2", "empty/index.html#claim-1"})
	wantSame(t, "cards", all(`<div>\n<h3><a[^>]*>(\w+)`, index), []string{"late", "early", "other", "empty"})
	if !strings.Contains(index, "<dd>At least half of the cases") {
		t.Error("the index does not say what “partly” means")
	}
}

func ExampleNames() {
	fmt.Println(report.Names([]string{"1", "Smith, John"}, 363))
	fmt.Println(report.Names([]string{"34"}, 1))
	// Output:
	// “1”, “Smith, John” and 361 others
	// “34”
}

func ExampleWriteClaimsMarkdown() {
	_ = report.WriteClaimsMarkdown(os.Stdout, []report.Claim{
		{Says: "VAR_rand <= ⟨k⟩", Measured: "|A ∩ B| = 0", Verdict: report.Partly},
		{Says: "It beats chance.", Measured: "It does.", Verdict: report.Reproduced, Ours: true},
	})
	// Output:
	// | No. | The paper says | We find | Verdict |
	// | --- | --- | --- | --- |
	// | 1 | VAR\_rand &lt;= ⟨k⟩ | \|A ∩ B\| = 0 | **partly** |
	// | 2 | *Our own check:* It beats chance. | It does. | **reproduced** |
}
