package browsertest_test

import (
	"bytes"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestBackAndBookmarksKeepTheView(t *testing.T) {
	r := open(t, "lab", "")
	r.choose(communities, "method", "known: team")
	r.choose(communities, "verdict", "hub-led")
	r.write(communities, "size>20")
	r.click(communities+" th button", "size")
	sameView := func() {
		t.Helper()
		r.sees(rowNames, "council", "optics")
		await(r, every(communities+" :is(input, select)")+".map(e => e.value)", []string{"size>20", "", "known: team", "hub-led"})
	}
	sameView()

	r.click("a[data-figure] img", "")
	await(r, every("dialog[open] img")+".length", 1)
	r.back()
	r.sees("dialog[open]")
	sameView()

	r.click("figure .files a", "SVG")
	await(r, "document.documentElement.tagName", "svg")
	r.back()
	sameView()

	r = open(t, "lab", evaluate[string](r, "location.search"))
	sameView()
}

func TestFilters(t *testing.T) {
	r := open(t, "lab", teams)
	for _, step := range []struct {
		filter string
		want   []string
	}{
		{"edges>1,000", []string{"council"}},
		{"verdict=hub-led", []string{"council", "optics", "stores"}},
		{"size≥12", []string{"council", "optics", "ring", "stores"}},
		{"zoe", []string{"optics"}},
		{"size <= 20 and type=leader", []string{"stores"}},
		{`leader="smith, john"`, []string{"stores"}},
		{"leaders>1, ρ>1", []string{"council"}},
		{"verdict!=hub-led size>3", []string{"clique", "ring"}},
		{"community=trio5", []string{"trio5"}},
	} {
		r.write(communities, step.filter)
		r.sees(rowNames, step.want...)
	}
	for filter, reason := range map[string]string{
		"colour=red":     "there is no column “colour”",
		"size>big":       "“big” is not a number",
		"rho>0,5":        "“0,5” is not a number",
		"size>":          "“size>” needs a value",
		"verdict=hubled": "on this page, verdict is one of",
		"verdict>2":      "verdict is text",
		"zoe or ring":    "a row must meet every condition",
	} {
		r.write(communities, filter)
		want := "Not understood: " + reason
		await(r, fmt.Sprintf("%s[0].textContent.slice(0, %q.length)", every(status), want), want)
	}
}

func TestNextShowsTheTopAndKeepsTheFocus(t *testing.T) {
	r := open(t, "lab", teams)
	total := len(cells(t, "lab/communities.csv", "community"))
	r.click(communities+" .pager button", "Next")
	for _, rows := range []string{"26 to 50", "51 to 65", "51 to 65"} {
		r.sees(status, fmt.Sprintf("%s of 65, filtered from %d", rows, total))
		r.seesInView(rowNames)
		r.sees(":focus", "Next")
		r.press(kb.Enter)
	}

	r = open(t, "lab", teams)
	r.click(communities+" button", "More rows")
	r.sees(status, fmt.Sprintf("26 to 50 of 65, filtered from %d", total))
	r.seesInView(rowNames)
	r.sees(":focus", "Next")
}

func TestPhone(t *testing.T) {
	r := open(t, "lab", "", chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile))
	r.seesCell(communities, "community", "clique")
	await(r, "document.documentElement.scrollWidth", 390)

	// A figure's least type is 6 points, and should be over 9 pixels.
	const pixelsToAPoint = ".map(img => img.clientWidth / img.getAttribute('width'))"
	least := evaluate[float64](r, "Math.min(..."+every(".picture img")+pixelsToAPoint+")")
	r.click(".picture", "")
	await(r, "document.querySelector('dialog').open", true)
	tapped := evaluate[float64](r, every("dialog img")+pixelsToAPoint+"[0]")
	if 6*least < 9 || tapped <= least {
		t.Errorf("figures have %.2f pixels to the point, and %.2f when tapped", least, tapped)
	}
	r.click("dialog button", "Close")

	r.click(communities+" th button", "q") // the last column
	await(r, every(communities+" .scroll")+"[0].scrollLeft > 390", true)
	r.seesInView(rowNames)
}

// printed returns the text of the page on A4 paper, as Poppler reads it.
func printed(r reader) string {
	r.Helper()
	needProgram(r.T, "pdftotext")
	pdf, err := chromedp.Run(r.tab, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	must(r.T, err)
	reading := exec.Command("pdftotext", "-layout", "-", "-")
	reading.Stdin = bytes.NewReader(pdf)
	text, err := reading.Output()
	must(r.T, err)
	return string(text)
}

func TestPrintHasEveryColumnAndRow(t *testing.T) {
	r := open(t, "lab", "")
	total := len(cells(t, "lab/communities.csv", "community"))
	r.sees(status, fmt.Sprintf("1 to 25 of %d", total))
	text := printed(r)
	for _, want := range []string{
		`optics +Lab +known: +30 +hub-led +Zoë +29 .* ≤ 1.0e-12 +≤ \d\.\de-1\d +all\n`,
		`trio59 +Lab +known: +3 +uniform +none`,
		fmt.Sprintf("1 to %d of %[1]d", total),
	} {
		if !regexp.MustCompile(strings.ReplaceAll(want, "known: +", "known:( team)? +")).MatchString(text) {
			t.Errorf("the printed page lacks %s", want)
		}
	}
	if headings := len(regexp.MustCompile(`community +network +method`).FindAllString(text, -1)); headings < 2 {
		t.Errorf("the headings are on %d of the table's sheets", headings)
	}
	r.sees(status, fmt.Sprintf("1 to 25 of %d", total))

	r = open(t, "lab", "?in=lab&by=known-team&group=council")
	r.seesCell("dialog", "node", "council 0")
	text = printed(r)
	if rows := len(regexp.MustCompile(`council \d+ +\d+ +(yes|no) `).FindAllString(text, -1)); rows != 200 || strings.Contains(text, "Provenance") {
		t.Errorf("an open community should print its 200 members and nothing else; it printed %d", rows)
	}
}
