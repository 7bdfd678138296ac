package main

import (
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/stages/classify/census"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// page is what a run's leaders experiment found.
type page struct {
	dir      string
	findings []foundInGrouping
	answers  map[report.Question]report.Answer
}

// foundInGrouping is a row of findings.csv.
type foundInGrouping struct {
	Method       string  `csv:"method"`
	Communities  int     `csv:"communities"`
	Supported    float64 `csv:"supported"`
	BeyondChance bool    `csv:"beyond_chance"`
	HubLed       int     `csv:"hub_led"`
	Degree       string  `csv:"degree"`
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

	return readPage(t, dir, "net")
}

func readPage(t *testing.T, dir, config string) page {
	t.Helper()
	p := page{dir: filepath.Join(dir, "results", config), answers: map[report.Question]report.Answer{}}
	var err error
	p.findings, err = table.LoadRows[foundInGrouping](filepath.Join(p.dir, "findings.csv"))
	must(t, err)
	must(t, filepath.WalkDir(filepath.Join(dir, "data", "cache"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, report.SectionSuffix) {
			return err
		}
		section, err := report.LoadSection(path)
		for _, answer := range section.Answers {
			p.answers[answer.Question] = answer
		}
		return err
	}))
	return p
}

// wantMention checks that an answer has some numbers or names, whatever its wording.
func (p page) wantMention(t *testing.T, question report.Question, facts ...string) {
	t.Helper()
	text := p.answers[question].Gist + " " + p.answers[question].Text
	for _, fact := range facts {
		if !strings.Contains(text, fact) {
			t.Errorf("%s %s\nwant a mention of %s", question, text, fact)
		}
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
	for _, network := range []struct{ name, edges string }{
		{"Erdős–Rényi", drawEdges(2400, func() (int, int) { return random.IntN(600), random.IntN(600) })},
		{"configuration model", configurationModel(random, 600)},
		{"two-mode", drawEdges(2400, func() (int, int) { return random.IntN(100), 100 + random.IntN(500) })},
		{"tree", randomTree(random, 600)},
	} {
		t.Run(network.name, func(t *testing.T) {
			p := initAndRun(t, network.edges, "methods: [leiden, infomap, cpm]")
			for _, f := range p.findings {
				if f.BeyondChance || f.HubLed > 0 {
					t.Errorf("found in noise: %+v", f)
				}
			}
			p.wantMention(t, report.AreCommunitiesDense, "None found")
			p.wantMention(t, report.WhoLeads, "Only a supported community")
		})
	}
}

func TestHubsOfUntestedCommunitiesComeWithAWarning(t *testing.T) {
	p := initAndRun(t, configurationModel(rand.New(rand.NewPCG(1, 1)), 600), "methods: [leiden]\nleaders: {rewire: 0}")
	p.wantMention(t, report.WhoLeads, report.Untested)
	if text := initAndRun(t, plantedStars(), "methods: [leiden]").answers[report.WhoLeads].Text; strings.Contains(text, report.Untested) {
		t.Errorf("supported communities get the warning: %s", text)
	}
}

// CPM has one supported community in the karate club, which is no more than chance gives.
func TestAMethodThatDoesNotCountAsYesIsNamed(t *testing.T) {
	dir := withConfig(t, t.TempDir(), "experiment: leaders\nnetworks: [karate]\nmethods: [leiden, cpm]\nleaders: {min_size: 5}\nfigures: {show: leader-degrees}")
	succeed(t, command(dir, "run", "--strict"))
	readPage(t, dir, "test").wantMention(t, report.AreCommunitiesDense, "1 of 2 methods", "With CPM, so few")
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
	if want := (foundInGrouping{"Leiden", 12, 12, true, 12, "all"}); p.findings[0] != want {
		t.Errorf("got %+v, want %+v", p.findings[0], want)
	}
	p.wantMention(t, report.AreCommunitiesDense, "Yes", "12")
	p.wantMention(t, report.WhoLeads, "“hub0”")
}

func TestFindingsSayWhichDegreeWasUsed(t *testing.T) {
	for degree, hubLed := range map[string]int{"in": 12, "out": 0} {
		p := initAndRun(t, plantedStars(), "methods: [leiden]\nleaders: {degree: "+degree+"}", "--directed")
		if f := p.findings[0]; f.Degree != degree || f.HubLed != hubLed {
			t.Errorf("by %s-degree: %+v", degree, f)
		}
		p.wantMention(t, report.WhoLeads, degree+"-degree")
	}
}

func TestACompleteNetworkHasNoLeadersByDegree(t *testing.T) {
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
	if p.findings[0].HubLed > 0 {
		t.Errorf("got %+v", p.findings[0])
	}
	p.wantMention(t, report.WhoLeads, "min_weight", "degree: strength")
}

// runStars runs a config on plantedStars, and on a file groups.csv that has its twelve
// groups and ten more of one node each.
func runStars(t *testing.T, config string) (dir string) {
	t.Helper()
	dir = withConfig(t, t.TempDir(), "networks: [{name: net, source: ../net.txt, communities: ../groups.csv}]\n"+config)
	groups := "node,community\n"
	for group := range 12 {
		groups += fmt.Sprintf("hub%d,g%[1]d\n", group)
		for u := 1; u < 30; u++ {
			groups += fmt.Sprintf("g%d-%d,g%[1]d\n", group, u)
		}
	}
	for u := 30; u < 40; u++ {
		groups += fmt.Sprintf("g0-%d,alone%[1]d\n", u)
	}
	must(t, os.WriteFile(filepath.Join(dir, "net.txt"), []byte(plantedStars()), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "groups.csv"), []byte(groups), 0o666))
	succeed(t, command(dir, "run", "--strict"))
	return dir
}

func TestMinSizeAppliesToKnownCommunities(t *testing.T) {
	for minSize, want := range map[int]int{10: 12, 1: 22} {
		dir := runStars(t, fmt.Sprintf("experiment: leaders\nmethods: []\nleaders: {min_size: %d}\nfigures: {show: verdict-shares}", minSize))
		if f := readPage(t, dir, "test").findings[0]; f.Communities != want || f.HubLed != 12 {
			t.Errorf("min_size %d: %+v", minSize, f)
		}
		for file, column := range map[string]string{"verdict-shares.csv": "of", "known-leaders.csv": "communities"} {
			written, err := table.Load(filepath.Join(dir, "results", "test", file))
			must(t, err)
			if counts, _ := written.Floats(column); len(counts) == 0 || counts[0] != float64(want) {
				t.Errorf("min_size %d: %s counts %v communities", minSize, file, counts)
			}
		}
	}
}

// At so high a resolution CPM leaves the stars in pieces below min_size, and names nobody.
func TestLeadersAreCountedByMethodAndNotBySetting(t *testing.T) {
	dir := runStars(t, "experiment: leaders\nseeds: 1..3\nfigures: {show: leader-degrees}\n"+
		"methods: [{name: leiden, resolution: [0.8, 1, 1.2]}, infomap, {name: cpm, resolution: 0.9}]")
	leaders, err := table.LoadRows[census.Leader](filepath.Join(dir, "results", "test", "leaders.csv"))
	must(t, err)
	hubs := 0
	for _, l := range leaders {
		if !strings.HasPrefix(l.Node, "hub") {
			continue
		}
		hubs++
		if l.MethodsNaming != 2 || l.Methods != 3 || l.SeedsNaming != 3 || l.Seeds != 3 || l.Inside != float64(l.Size-1) {
			t.Errorf("got %+v", l)
		}
	}
	if hubs != 12 {
		t.Errorf("%d of the 12 hubs are listed", hubs)
	}
	readPage(t, dir, "test").wantMention(t, report.HowSureAreLeaders, "3 methods", "3 seeds")
}

func TestShowChoosesTheFiguresAndTheWork(t *testing.T) {
	for show, want := range map[string][]string{
		"main":                      {"core-overlap-net", "leader-degrees-net", "network-map-net", "rho-by-size-exact"},
		"[spectra, verdict-shares]": {"spectra-net", "verdict-shares"},
	} {
		dir := runStars(t, "experiment: [leaders, flows]\nmethods: [leiden]\nflows: {runs: 16, rewire: 0}\nfigures: {formats: svg, show: "+show+"}")
		figures, err := filepath.Glob(filepath.Join(dir, "results", "test", "*.svg"))
		must(t, err)
		for _, name := range want {
			if !slices.Contains(figures, filepath.Join(dir, "results", "test", name+".svg")) {
				t.Errorf("show: %s lacks %s", show, name)
			}
		}
		if len(figures) > 6 || show != "main" && len(figures) != len(want) {
			t.Errorf("show: %s gives %q", show, figures)
		}
		plan, err := command(dir, "ls").Output()
		must(t, err)
		if strings.Contains(string(plan), "spectrum-") != slices.Contains(want, "spectra-net") {
			t.Errorf("show: %s has the tasks\n%s", show, plan)
		}
		if _, answered := readPage(t, dir, "test").answers[report.WhatIsTheCore]; !answered {
			t.Errorf("show: %s loses the answer on the core", show)
		}
	}
	refusal, err := command(withConfig(t, t.TempDir(), "experiment: leaders\nnetworks: [karate]\nfigures:\n  show: [extreme]"), "run").CombinedOutput()
	if err == nil || !strings.Contains(string(refusal), ":4:") || !strings.Contains(string(refusal), "extremes") {
		t.Errorf("a misspelt figure gives %s", refusal)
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
