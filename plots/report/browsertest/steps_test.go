package browsertest_test

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/programtest"
)

func TestBackAndBookmarksKeepTheView(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		r.choose(communities, "method", "known: team")
		r.choose(communities, "verdict", "hub-led")
		r.write(communities, "size>20")
		r.click(communities+" th button", "size")
		sameView := func() {
			r.Helper()
			r.sees(rowNames, "council", "Twin_Peaks", "optics")
			await(r, every(communities+" :is(input, select)")+".map(e => e.value)", []string{"size>20", "", "known: team", "hub-led"})
		}
		sameView()

		r.click("#network-1 summary", "Lab")
		r.click("#network-1 a[data-figure] img", "")
		await(r, every("dialog[open] img")+".length", 1)
		r.back()
		r.sees("dialog[open]")
		sameView()

		r.click("#network-1 figure .files a", "SVG")
		await(r, "document.documentElement.tagName", "svg")
		r.back()
		sameView()

		r.open("lab", evaluate[string](r, "location.search"))
		sameView()
	})
}

func TestFilters(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", teams)
		for _, step := range []struct {
			filter string
			want   []string
		}{
			{"edges>1,000", []string{"council"}},
			{"verdict=hub-led size>11", []string{"council", "Twin_Peaks", "optics", "stores"}},
			{"zoe", []string{"optics"}},
			{"size >= 12 and size <= 20 and type=leader", []string{"stores"}},
			{`leader="council 7"`, []string{"council"}},
			{`leader="smith, john"`, []string{"stores"}},
			{"council 6", []string{"council"}},
			{"leader=smi", []string{"stores"}},
			{"leader=89", nil},
			{"node 315", []string{"Twin_Peaks"}},
			{"self-organizing size>3", []string{"ring", "clique"}},
			{"leaders>2, ρ>1", []string{"council"}},
			{"community=twin peaks", []string{"Twin_Peaks"}},
			{"verdict!=hub-led size>3", []string{"ring", "clique"}},
			{"community=trio5", []string{"trio5"}},
			{"mean_degree>10", []string{"council"}},
		} {
			r.write(communities, step.filter)
			r.sees(rowNames, step.want...)
		}
		for filter, reason := range map[string]string{
			"colour=red":  "there is no column “colour”",
			"size>big":    "“big” is not a number",
			"rho>0,5":     "“0,5” is not a number",
			"size>":       "“size>” needs a value",
			"verdict=hub": "on this page, verdict is one of",
			"verdict>2":   "verdict is text",
			"zoe or ring": "a row must meet every condition",
		} {
			r.write(communities, filter)
			want := "Not understood: " + reason
			await(r, fmt.Sprintf("%s[0].textContent.slice(0, %q.length)", every(status), want), want)
		}
	})
}

func TestNextShowsTheTopAndKeepsTheFocus(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", teams)
		total := len(cells(r.T, "lab/communities.csv", "community"))
		r.click(communities+" .pager button", "Next")
		for _, rows := range []string{"26 to 50", "51 to 65", "51 to 65"} {
			r.sees(status, fmt.Sprintf("%s of 65, filtered from %d", rows, total))
			r.seesInView(rowNames)
			r.sees(":focus", "Next")
			r.press(enter)
		}

		r.open("lab", teams)
		r.click(communities+" button", "More rows")
		r.sees(status, fmt.Sprintf("26 to 50 of 65, filtered from %d", total))
		r.seesInView(rowNames)
		r.sees(":focus", "Next")
	})
}

func TestClosingTakesBackTheSteps(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("large", "")
		r.open("lab", teams)
		closeView := func() {
			r.click("dialog button", "Close")
			await(r, "location.search.includes('figure=') || location.search.includes('in=')", false)
		}
		r.click("#network-1 summary", "Lab")
		for range 3 {
			r.click("#network-1 a[data-figure] img", "")
			closeView()
		}
		r.click(rowNames+" a", "optics")
		r.click("dialog td a", "Zoë")
		r.sees("dialog h2", "Node “Zoë” of Lab")
		closeView()
		r.back()
		await(r, "location.pathname.endsWith('/large/index.html')", true)

		r.open("lab", "?in=lab&by=known-team&group=optics")
		r.click("dialog td a", "Zoë")
		r.sees("dialog h2", "Node “Zoë” of Lab")
		closeView()
		r.sees("dialog[open]")
	})
}

func TestBackKeepsThePlaceAndTheFocus(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		const places = "[scrollY, document.querySelector('dialog').scrollTop].map(Math.round)"
		r.open("lab", teams)
		for _, step := range []struct{ links, name, title string }{
			{rowNames + " a", "council", "Community “council” of Lab (known: team)"},
			{"dialog td a", "council 110", "Node “council 110” of Lab"},
		} {
			await(r, every(step.links)+".length", 25)
			evaluate[any](r, fmt.Sprintf("%s.find(a => a.textContent === %q).scrollIntoView({block: 'center'})", every(step.links), step.name))
			before := evaluate[[]int](r, places)
			r.click(step.links, step.name)
			r.sees("dialog h2", step.title)
			r.back()
			r.sees(":focus", step.name)
			await(r, places, before)
			r.press(enter)
			r.sees("dialog h2", step.title)
		}
	})
}

// outside lists the texts of a selector's elements that reach beyond the sides of their frame.
func outside(selector, frame string) string {
	return every(selector) + fmt.Sprintf(`.filter(e => {
		const [box, frame] = [e, e.closest(%q)].map(e => e.getBoundingClientRect());
		return box.left < Math.max(frame.left, 0) - 1 || box.right > Math.min(frame.right, innerWidth) + 1;
	}).map(e => e.outerHTML)`, frame)
}

func TestPhone(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.resize(390, 844)
		r.open("lab", teams)
		r.seesCell(communities, "community", "council")
		r.click("#network-1 summary", "Lab")
		await(r, "document.documentElement.scrollWidth <= 390", true)

		// A figure's least type is 6 points, and should be over 9 pixels.
		const pixelsToAPoint = ".map(img => img.clientWidth / img.getAttribute('width'))"
		await(r, "6 * Math.min(..."+every("#network-1 figure img")+pixelsToAPoint+") > 9", true)

		r.click(communities+" th button", "q")
		await(r, every(communities+" .scroll")+"[0].scrollLeft > 390", true)
		r.seesInView(rowNames)

		r.open("lab", "?in=lab&by=known-team&group="+url.QueryEscape(longName+" lab"))
		for _, figure := range []string{".spread", ".graph"} {
			await(r, every("dialog "+figure+" text")+fmt.Sprintf(".map(e => e.textContent).join('').includes(%q)", longName), true)
		}
		await(r, outside("dialog svg text", "svg"), []string{})
		await(r, outside("dialog h2, dialog td:first-child a, dialog dd", "dialog"), []string{})

		r.open("lab", "?in=lab&by=known-team&group=Twin_Peaks")
		for _, figure := range []string{".spread", ".graph"} {
			boxes := every("dialog "+figure+" text") + ".filter(e => ['889', '315'].includes(e.textContent)).map(e => e.getBoundingClientRect())"
			await(r, "(([a, b]) => Math.abs(a.x - b.x) > a.width + 12 || Math.abs(a.y - b.y) > 12)("+boxes+")", true)
		}
	})
}

func TestAFigureIsWholeOnADesktopOrWhenEnlarged(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("parts", "")
		await(r, every("#figure-comparison img")+".map(img => img.width > 900)", []bool{true})
		await(r, outside("#figure-comparison img", ".picture"), []string{})

		r.resize(390, 844)
		const figure = "#figure-rho-by-size-exact"
		parts := evaluate[[]string](r, every(figure+" img")+".map(img => img.src)")
		files := evaluate[[]string](r, every(figure+" .files a")+".map(a => a.href)")
		if len(parts) < 2 {
			r.Fatalf("the figure's parts are %q", parts)
		}
		r.open("parts", "?figure=rho-by-size-exact")
		await(r, every("dialog[open] img")+".map(img => img.src)", parts)
		await(r, every("dialog .files a")+".map(a => a.href)", files)
		await(r, fmt.Sprintf("(caption => caption.length > 50 && %s[0].textContent.endsWith(caption))(%s[0].textContent)",
			every(figure+" figcaption"), every("dialog figcaption")), true)
		await(r, outside("dialog img", "dialog"), []string{})
	})
}

// printed returns the text of the page on A4 paper, as Poppler reads it.
func printed(r reader) string {
	r.Helper()
	var pdf struct{ Data []byte }
	r.do("browsingContext.print", object{"page": object{"width": 21, "height": 29.7}}, &pdf)
	return string(programtest.Poppler(r.T, pdf.Data, "pdftotext", "-layout", "-", "-"))
}

func TestPrintHasEveryColumnAndRow(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		total := len(cells(r.T, "lab/communities.csv", "community"))
		r.sees(status, fmt.Sprintf("1 to 25 of %d", total))
		text := printed(r)
		for _, want := range []string{
			`optics +Lab +known: +30 +hub-led +Zoë +29 .* leader .* all\n`,
			`trio57 +Lab +known: +3 +uniform +none`,
			fmt.Sprintf("1 to %d of %[1]d", total),
		} {
			if !regexp.MustCompile(strings.ReplaceAll(want, "known: +", "known:( team)? +")).MatchString(text) {
				r.Errorf("the printed page lacks %s among %q", want, regexp.MustCompile(`(?m)^.*(optics|trio57) +Lab.*$`).FindAllString(text, -1))
			}
		}
		if headings := len(regexp.MustCompile(`community +network +method`).FindAllString(text, -1)); headings < 2 {
			r.Errorf("the headings are on %d of the table's sheets", headings)
		}
		r.sees(status, fmt.Sprintf("1 to 25 of %d", total))

		r.open("lab", "?in=lab&by=known-team&group=council")
		r.seesCell("dialog", "node", "council 0")
		text = printed(r)
		if rows := len(regexp.MustCompile(`council \d+ +\d+ +(yes|no) `).FindAllString(text, -1)); rows != 200 || strings.Contains(text, "Provenance") {
			r.Errorf("an open community should print its 200 members and nothing else; it printed %d", rows)
		}
	})
}

func TestFiguresPrintBeforeTheLongTables(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("large", "?communities.filter=g59")
		r.sees(status, "1 to 25 of 111, filtered from 11,000 Look up the node “g59” instead")
		lastFigure := evaluate[string](r, every("figcaption strong")+".at(-1).textContent")
		text := printed(r)
		rows := regexp.MustCompile(`(?m)^\s*g59\d* `).FindAllStringIndex(text, -1)
		if figure := strings.LastIndex(text, lastFigure); len(rows) != 111 || figure < 0 || figure > rows[0][0] {
			r.Errorf("%d rows were printed, and %q at %d of %d", len(rows), lastFigure, figure, len(text))
		}
	})
}
