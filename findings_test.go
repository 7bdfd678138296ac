package main

import (
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/plots/report"
)

// page is what a run's leaders experiment says: its answers on detected
// communities by question, and every sentence.
type page struct {
	answers   map[report.Question]string
	sentences string
	// captions has the titles and captions of the figures.
	captions string
}

// initAndRun takes an edge list through init and run, as a new user does. The
// settings replace the config's list of methods.
func initAndRun(t *testing.T, edges, settings string, initFlags ...string) page {
	t.Helper()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "net.txt"), []byte(edges), 0o666))
	succeed(t, command(dir, append([]string{"init", "net.txt"}, initFlags...)...))
	config := contentOf(t, dir, "configs", "net.yaml")
	config = regexp.MustCompile(`(?m)^experiment:.*`).ReplaceAllString(config, "experiment: leaders")
	config = regexp.MustCompile(`(?m)^methods:.*`).ReplaceAllString(config, settings)
	must(t, os.WriteFile(filepath.Join(dir, "configs", "net.yaml"), []byte(config), 0o666))
	succeed(t, command(dir, "run", "net", "--strict"))

	p := page{answers: map[report.Question]string{}}
	must(t, filepath.WalkDir(filepath.Join(dir, "data", "cache"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, report.SectionSuffix) {
			return err
		}
		section, err := report.LoadSection(path)
		for _, answer := range section.Answers {
			text := strings.TrimSpace(answer.Gist + " " + answer.Text)
			p.answers[answer.Question] = text
			p.sentences += text + "\n"
		}
		for _, figure := range section.Figures {
			p.captions += figure.Title + ". " + figure.Caption + "\n"
		}
		p.sentences += strings.Join(section.Findings, "\n") + "\n"
		return err
	}))
	return p
}

func (p page) wantAnswer(t *testing.T, question report.Question, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(p.answers[question]) {
		t.Errorf("%s %s\nwant a match of %s", question, p.answers[question], pattern)
	}
}

// drawEdges lists so many edges, each from one call of draw.
func drawEdges(count int, draw func() (u, v int)) string {
	var text strings.Builder
	for range count {
		u, v := draw()
		fmt.Fprintf(&text, "n%d n%d\n", u, v)
	}
	return text.String()
}

// configurationModel pairs at random the ends of degrees with a power-law tail.
func configurationModel(random *rand.Rand, nodes int) string {
	var ends []int
	for u := range nodes {
		for range min(100, int(3/math.Pow(1-random.Float64(), 1/1.5))) {
			ends = append(ends, u)
		}
	}
	random.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	return drawEdges(len(ends)/2, func() (int, int) {
		pair := ends[:2]
		ends = ends[2:]
		return pair[0], pair[1]
	})
}

// randomTree links each node to an earlier one.
func randomTree(random *rand.Rand, nodes int) string {
	last := 0
	return drawEdges(nodes-1, func() (int, int) {
		last++
		return last, random.IntN(last)
	})
}

func TestRandomNetworksYieldNoFinding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	claimsAFinding := regexp.MustCompile(`Yes|Perhaps|It depends|(more|fewer) than the degrees|led by|(\d|all|both) (is|are) supported|closest match`)
	for _, network := range []struct{ name, edges string }{
		{"Erdős–Rényi", drawEdges(2400, func() (int, int) { return random.IntN(600), random.IntN(600) })},
		{"configuration model", configurationModel(random, 600)},
		{"two-mode", drawEdges(2400, func() (int, int) { return random.IntN(100), 100 + random.IntN(500) })},
		{"tree", randomTree(random, 600)},
	} {
		t.Run(network.name, func(t *testing.T) {
			p := initAndRun(t, network.edges, "methods: [leiden, infomap, cpm]")
			p.wantAnswer(t, report.AreCommunitiesReal, `^No, by all 3 methods\. .* none is supported`)
			p.wantAnswer(t, report.WhoLeads, `none has leaders`)
			p.wantAnswer(t, report.MoreThanDegrees, `^No finding\.`)
			if claim := claimsAFinding.FindString(p.sentences); claim != "" {
				t.Errorf("the page says %q:\n%s", claim, p.sentences)
			}
		})
	}
}

// plantedStars has twelve groups, the first of 40 nodes and the others of 30. In
// each, all point to the first node and to two more at random.
func plantedStars() string {
	random := rand.New(rand.NewPCG(2, 2))
	var text strings.Builder
	for group := range 12 {
		size := 30
		if group == 0 {
			size = 40
		}
		for u := 1; u < size; u++ {
			fmt.Fprintf(&text, "g%d-%d hub%d\n", group, u, group)
			for range 2 {
				fmt.Fprintf(&text, "g%d-%d g%d-%d\n", group, u, group, 1+random.IntN(size-1))
			}
		}
		fmt.Fprintf(&text, "g%d-1 g%d-2\n", group, (group+1)%12)
	}
	return text.String()
}

func TestPlantedHubsAreFoundAndNamed(t *testing.T) {
	p := initAndRun(t, plantedStars(), "methods: [leiden]")
	p.wantAnswer(t, report.AreCommunitiesReal, `^Yes\. Leiden finds 12 communities of at least 10 members, and all are supported`)
	p.wantAnswer(t, report.WhoLeads, `of at least 10 members from Leiden, all are hub-led.* with 40 members, is led by node “hub0”`)
	p.wantAnswer(t, report.MoreThanDegrees, `100% \(12 of 12, interval 76% to 100%\), and in rewired copies \d+% \(\d+ of \d+`)
	if words := regexp.MustCompile(`(?i)leader[- ](communit|like)|share of leaders`).FindString(p.sentences + p.captions); words != "" {
		t.Errorf("the page says %q, though a leader there is a node", words)
	}
}

func TestFindingsSayWhichDegreeWasUsed(t *testing.T) {
	p := initAndRun(t, plantedStars(), "methods: [leiden]", "--directed")
	p.wantAnswer(t, report.WhoLeads, `by in-degree.*led by node “hub0”`)
	p = initAndRun(t, plantedStars(), "methods: [leiden]\nleaders: {degree: out}", "--directed")
	p.wantAnswer(t, report.WhoLeads, `none is hub-led, by out-degree`)
}

func TestACompleteNetworkHasNoFindings(t *testing.T) {
	var edges strings.Builder
	for v := range 24 {
		for u := range v {
			weight := 1
			if u%2 == v%2 {
				weight = 9
			}
			fmt.Fprintf(&edges, "n%d n%d %d\n", u, v, weight)
		}
	}
	p := initAndRun(t, edges.String(), "methods: [leiden]")
	p.wantAnswer(t, report.WhoLeads, `degrees say nothing\. Set min_weight`)
	if strings.Contains(p.sentences, "%") {
		t.Errorf("the page gives a share:\n%s", p.sentences)
	}
}

func TestPanelsOfKnownCommunitiesShareOneKindOfAxis(t *testing.T) {
	var many strings.Builder
	for node := 1; node <= 34; node++ {
		fmt.Fprintf(&many, "%d,g%d\n", node, node%17)
	}
	for networks, wantNames := range map[string]bool{
		"[karate, football]": true,
		"[{dataset: karate, communities: many.csv}, football]": false,
	} {
		dir := withConfig(t, t.TempDir(), "experiment: leaders\nmethods: []\nnetworks: "+networks+"\n")
		must(t, os.WriteFile(filepath.Join(dir, "configs", "many.csv"), []byte("node,community\n"+many.String()), 0o666))
		succeed(t, command(dir, "run", "--strict"))
		svg := contentOf(t, dir, "results/test/variances.svg")
		if strings.Contains(svg, "Big Ten (11)") != wantNames || strings.Contains(svg, "Community size") == wantNames {
			t.Errorf("%s: every axis should have names, or every axis sizes", networks)
		}
	}
}
