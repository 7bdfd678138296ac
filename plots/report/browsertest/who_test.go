package browsertest_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/table"
)

const (
	communities = "#communities"
	status      = communities + " [role=status]"
	rowNames    = communities + " td:first-child"
	// teams is the end of an address that shows only the lab's known communities.
	teams = "?communities.method=known:+team"
)

// cells returns one column of the rows of a published table that hold the given cells.
func cells(t *testing.T, path, column string, having ...string) (found []string) {
	t.Helper()
	rows, err := table.Load(results(t, path))
	must(t, err)
	for _, row := range rows.Rows {
		if slices.Equal(row[:len(having)], having) {
			found = append(found, row[rows.Index(column)])
		}
	}
	if found == nil {
		t.Fatalf("%s has no row that starts with %v", path, having)
	}
	return found
}

func TestLookUpANode(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		r.choose("#lookup", "network", "Karate")
		r.write("#lookup", "9")
		r.sees("#lookup h4", "Node “9” of Karate")
		r.sees("#lookup .chip", "node 19", "node 29")
		leiden := cells(r.T, "lab/members/karate/nodes.csv", "leiden_community", "9")[0]
		r.sees("#lookup [aria-label=Communities] td:nth-child(2)", leiden, "Officer")
		depth, err := strconv.ParseFloat(cells(r.T, "lab/members/karate/nodes.csv", "depth_conservative", "9")[0], 64)
		must(r.T, err)
		r.seesCell("#lookup [aria-label^=Cores]", "depth", strconv.FormatFloat(depth, 'f', 3, 64))

		r.open("lab", "")
		r.write("#lookup", "zoe")
		r.sees("#lookup h4", "Node “Zoë” of Lab")
		r.sees("#lookup [aria-label=Communities] td:nth-child(3)", "yes", "yes")
		r.sees("#lookup [aria-label=Communities] td:nth-child(4)", "3 of 3", "–")
		r.write("#lookup", "nobody")
		r.sees("#lookup [role=status]", "No node or community has “nobody” in its name.")
	})
}

func TestSearchIgnoresHowANameIsSpelt(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		for _, step := range [][2]string{
			{"Tyrion Lannister", "Tyrion-Lannister"}, {"Boise State", "BoiseState"}, {"node 889", "889"},
			{"LANNISTER, tyrion", "Tyrion-Lannister"}, {"john smith", "Smith, John"}, {"“315”", "315"},
		} {
			r.write("#lookup", step[0])
			r.sees("#lookup h4", "Node “"+step[1]+"” of Lab")
		}
		r.write("#lookup", "community twin peaks")
		r.sees("#lookup [role=status]", "Found 0 nodes and 1 community.")
		r.click("#lookup .chip", "Twin_Peaks")
		r.sees("dialog h2", "Community “Twin_Peaks” of Lab (known: team)")
	})
}

func TestTheTableOpensOnTheLargestOfTheFirstMethod(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		r.seesCell(communities, "method", "Leiden")
		r.open("lab", teams)
		await(r, every(rowNames)+".slice(0, 4).map(td => td.textContent)", []string{"council", "Twin_Peaks", "optics", "stores"})
	})
}

func TestANetworksLinkShowsItsRows(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "?communities.filter=optics&communities.network=Lab")
		r.click("#network-2 summary", "Karate")
		r.click("#network-2 a[href$='#communities']", "")
		await(r, "[...new Set("+every(communities+" td:nth-child(2)")+".map(td => td.textContent))]", []string{"Karate"})
		r.seesInView(communities + " h3")
		r.back()
		r.sees(rowNames, "optics")
		r.seesInView("#network-2 a[href$='#communities']")
	})
}

// The page must draw what the table of members says.
func TestACommunityShowsItsSpread(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "?in=karate&by=leiden&group=1")
		const members = "lab/members/karate/leiden.csv"
		await(r, every("dialog .spread circle")+".reverse().map(c => c.textContent)", cells(r.T, members, "node", "1"))
		heights := evaluate[[]float64](r, every("dialog .spread circle")+".reverse().map(c => c.cy.baseVal.value)")
		line := evaluate[[]float64](r, "[...document.querySelector('dialog polyline').points].map(p => p.y)")
		zero := evaluate[float64](r, "document.querySelector('dialog .grid').y1.baseVal.value")
		degrees := cells(r.T, members, "degree", "1")
		top, err := strconv.ParseFloat(degrees[0], 64)
		must(r.T, err)
		read := func(drawn []float64) (values []string) {
			for _, y := range drawn {
				values = append(values, fmt.Sprint(math.Abs(math.Round(top*(zero-y)/(zero-heights[0])))))
			}
			return values
		}
		if got, want := read(heights), degrees; !slices.Equal(got, want) {
			r.Errorf("the members are drawn at %v, want %v", got, want)
		}
		if got, want := read(line), cells(r.T, members, "expected", "1"); !slices.Equal(got, want) {
			r.Errorf("the line is drawn at %v, want %v", got, want)
		}
	})
}

func TestFilterPointsToTheNodes(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "?network=karate")
		r.write(communities, "9")
		r.click(status+" a", "Look up the node “9”")
		r.sees("#lookup h4", "Node “9” of Karate")
		r.seesInView("#lookup input")
	})
}

func TestOpenACommunity(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", teams)
		r.click(rowNames+" a", "optics")
		r.sees("dialog h2", "Community “optics” of Lab (known: team)")
		r.sees("dialog td:first-child", cells(r.T, "lab/members/lab/known-team.csv", "node", "optics")[:25]...)
		for heading, want := range map[string]string{"rank": "1", "leads": "yes", "degree inside": "29", "degree": "32", "team": "optics"} {
			r.seesCell("dialog", heading, want)
		}
		await(r, every("dialog .graph circle")+".length", 30)
		await(r, every("dialog .graph g line")+".length", 29)
		await(r, every("dialog .graph .leads circle")+".map(c => c.textContent)", []string{"Zoë"})

		r.click("dialog .graph circle", "Zoë")
		r.sees("dialog h2", "Node “Zoë” of Lab")
		r.back()
		r.sees("dialog h2", "Community “optics” of Lab (known: team)")
		r.press(escape)
		r.sees("dialog[open]")
		r.sees(":focus", "optics")
	})
}

func TestDirectionShows(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "?communities.network=Votes")
		r.seesCell(communities, "degree used", "in")
		r.seesCell(communities, "arcs", "38")
		r.click(rowNames+" a", "2008")
		for heading, want := range map[string]string{"node": "Bo", "in-degree inside": "19", "in-degree": "19", "out-degree": "1"} {
			r.seesCell("dialog", heading, want)
		}
		await(r, every("dialog [marker-start]")+".length + "+every("dialog [marker-end]")+".length", 19+18+1)
		r.write("dialog", "year>2000 out>1")
		r.sees("dialog td:first-child", "Ann")
	})
}

func TestOpenCoresAndWhiskers(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		for _, kind := range []string{"core", "whisker"} {
			r.open("lab", "?cores.network=Karate&cores.model=conservative&cores.kind="+kind)
			r.click("#cores td:first-child a", kind)
			await(r, "document.querySelector('dialog').open", true)
			scale := strings.TrimPrefix(evaluate[string](r, "new URLSearchParams(location.search).get('by')"), "conservative-scale-")
			name := evaluate[string](r, "new URLSearchParams(location.search).get('group')")
			want := cells(r.T, "lab/members/karate/cores-and-whiskers.csv", "node", "conservative", scale, name)
			slices.Sort(want)
			stability, err := strconv.ParseFloat(cells(r.T, "lab/scales-karate.csv", "stability_conservative", scale)[0], 64)
			must(r.T, err)
			await(r, "document.querySelector('dialog .facts').textContent.includes('unstable')", stability < 0.8)
			await(r, every("dialog .graph circle")+".map(c => c.textContent).sort()", want)
			await(r, every("dialog td:first-child")+".map(c => c.textContent).sort()", want)
		}
	})
}

func TestRowsSayWhatTheyRestOn(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", teams)
		for team, want := range map[string]map[string]string{
			// Of the C(66, 12) graphs with 12 nodes and 12 edges, 34,944,085 are regular (OEIS A001205).
			"ring":    {"verdict": "uniform", "test of": "evenness", "p": "7.1e-6", "type": "low-ρ", "leaders": "none"},
			"clique":  {"verdict": "uniform", "test of": "clique", "p": "–"},
			"council": {"verdict": "hub-led", "test of": "leader", "type": "high-ρ", "edges": "1,564"},
		} {
			r.write(communities, "community="+team)
			for heading, cell := range want {
				r.seesCell(communities, heading, cell)
			}
		}
		r.write(communities, "council")
		r.sees(communities+" .total", "… 8 in all")
		r.write(communities, "stores")
		r.sees(communities+" .chip", "Smith, John")
	})
}

func TestTermsOpenInPlace(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		r.click(communities+" th a[href='#term-q']", "?")
		r.sees(".definition strong", "q")
		r.seesInView(".definition")
		r.press(escape)
		r.sees(".definition")
		undefined := every("a.term") + ".map(a => a.hash).filter(hash => !document.querySelector(hash))"
		for _, ending := range []string{"?find=9", "?in=karate&by=leiden&group=1", "?in=karate&by=conservative-scale-7&group=core"} {
			r.open("lab", ending)
			await(r, every("dialog[open] td, .node td")+".length > 0", true)
			await(r, undefined, []string{})
		}
	})
}

func TestNamesStayText(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "?in=lab&by=known-team&group=stores")
		for _, name := range awkward {
			r.click("dialog td a", name)
			r.sees("dialog h2", "Node “"+name+"” of Lab")
			await(r, every("dialog img, dialog script")+".length", 0)
			r.back()
			r.sees("dialog h2", "Community “stores” of Lab (known: team)")
		}
		await(r, "document.title", "The lab · Coterie")
	})
}

func TestLargeNetworkLoadsInPieces(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		loaded := every("script[src]") + ".map(s => s.src.split('/').pop())"
		r.open("large", "")
		r.sees(status, "1 to 25 of 11,000")
		await(r, loaded+".filter(name => !name.startsWith('groups'))", []string{})

		r.write("#lookup", "g5999 7")
		r.sees("#lookup h4", "Node “g5999 7” of large")
		r.click("#lookup td a", "g5999")
		r.seesCell("dialog", "node", "g5999 0")
		if pieces := evaluate[int](r, loaded+".filter(name => name.startsWith('members')).length"); pieces > 3 {
			r.Errorf("%d pieces of members were loaded for one search", pieces)
		}
	})
}

func TestSkippedDataHasALinkAndACommand(t *testing.T) {
	inEachBrowser(t, func(r reader) {
		r.open("lab", "")
		address := evaluate[string](r, "document.querySelector('#skipped a').href")
		command := evaluate[string](r, "document.querySelector('#skipped pre').textContent")
		if !strings.HasPrefix(command, "curl ") || !strings.HasSuffix(command, " "+address+"\ncoterie run lab.yaml") {
			r.Errorf("the command for %s is\n%s", address, command)
		}
	})
}
