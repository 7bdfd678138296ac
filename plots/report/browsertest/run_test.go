// Package browsertest_test runs Coterie on invented networks, and uses the pages in
// Chromium and Firefox as a reader does: by mouse and keyboard, on a phone, and on paper.
package browsertest_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

// awkward are names that would do something if they were taken for markup or code.
var awkward = []string{
	`<img src=x onerror="document.title='run'">`, `</script><script>document.title='run'</script>`,
	`"); document.title='run'; ("`, `O'Brien & Søn \ 東京 #1?`, "007", "=SUM(A1)", "__proto__",
}

const labConfig = `
experiment: [leaders, flows]
title: The lab
networks:
  - {name: lab, label: Lab, source: lab.csv, attributes: teams.csv, communities: team}
  - karate
  - {name: votes, label: Votes, source: votes.csv, directed: true, attributes: voters.csv, communities: year}
  - dolphins # not to be had offline
seeds: 1..3
flows: {eigenvalues: 0, runs: 20}
figures: {formats: [svg]}
`

const largeConfig = `
experiment: leaders
networks:
  - {name: large, source: large.csv, attributes: groups.csv, communities: group}
methods: []
leaders: {rewire: 0}
figures: {formats: [svg]}
`

// partsConfig has a figure too low for one part, and one wider than the page.
const partsConfig = `
experiment: leaders
networks: [karate, polbooks, football]
leaders: {rewire: 0}
figures: {formats: [svg], rho-by-size: {width: 50mm, height: 50mm}, comparison: {width: 300mm}}
`

// largeNodes are in stars of ten, which are more than a table prints unfiltered.
const largeNodes = 110_000

// invented is a network in which every node is in one group.
type invented struct{ edges, groups [][]string }

func (n *invented) tie(a, b string) { n.edges = append(n.edges, []string{a, b}) }

// group adds the given members, and numbered ones up to size.
func (n *invented) group(name string, size int, members ...string) []string {
	for len(members) < size {
		members = append(members, name+" "+strconv.Itoa(len(members)))
	}
	for _, member := range members {
		n.groups = append(n.groups, []string{member, name})
	}
	return members
}

// star ties each of the first few members to all that follow it.
func (n *invented) star(members []string, centres int) {
	for i, centre := range members[:centres] {
		for _, other := range members[i+1:] {
			n.tie(centre, other)
		}
	}
}

func (n *invented) ring(members []string) {
	for i, member := range members {
		n.tie(member, members[(i+1)%len(members)])
	}
}

const longName = "The Right Honourable Maximiliana Wolfeschlegelsteinhausenbergerdorff of Llanfairpwllgwyngyll"

// lab has 65 teams whose verdicts follow from their shapes. The larger stars
// hang on Zoë, so that the flows reach them.
func lab() (n invented) {
	n.star(n.group("optics", 30, "Zoë", "Tyrion-Lannister", "BoiseState"), 1)
	n.star(n.group("stores", 20, append([]string{"Smith, John"}, awkward...)...), 1)
	n.star(n.group("council", 200), 8) // 8·192 + 28 = 1,564 edges
	n.star(n.group("clique", 4), 4)
	n.ring(n.group("ring", 12))
	n.star(n.group("Twin_Peaks", 40, "889", "315"), 2)
	n.star(n.group(longName+" lab", 11, longName), 1)
	for i := range 58 {
		n.ring(n.group(fmt.Sprint("trio", i), 3))
	}
	for _, other := range []string{"Smith, John", "council 0", "clique 0"} {
		n.tie("Zoë", other)
	}
	return n
}

// votes has "Ann", who casts 19 votes and gets one back, and "Bo", who gets 19.
func votes() (n invented) {
	voters := n.group("2008", 20, "Ann", "Bo")
	n.star(voters, 1)
	for _, voter := range voters[2:] {
		n.tie(voter, "Bo")
	}
	n.tie("Bo", "Ann")
	return n
}

func large() (n invented) {
	for i := range largeNodes / 10 {
		n.star(n.group(fmt.Sprint("g", i), 10), 1)
	}
	return n
}

func writeCSV(path string, header []string, rows [][]string) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(csv.NewWriter(f).WriteAll(append([][]string{header}, rows...)), f.Close())
}

// workDir holds the program, its inputs and its results.
var workDir string

// runCoterie builds the program, and runs the configs.
var runCoterie = sync.OnceValue(func() error {
	in := func(name string) string { return filepath.Join(workDir, name) }
	ends := []string{"source", "target"}
	small := lab()
	directed := votes()
	big := large()
	err := errors.Join(
		writeCSV(in("lab.csv"), ends, small.edges),
		writeCSV(in("teams.csv"), []string{"node", "team"}, small.groups),
		writeCSV(in("votes.csv"), ends, directed.edges),
		writeCSV(in("voters.csv"), []string{"node", "year"}, directed.groups),
		writeCSV(in("large.csv"), ends, big.edges),
		writeCSV(in("groups.csv"), []string{"node", "group"}, big.groups),
		os.WriteFile(in("lab.yaml"), []byte(labConfig), 0o666),
		os.WriteFile(in("parts.yaml"), []byte(partsConfig), 0o666),
		os.WriteFile(in("large.yaml"), []byte(largeConfig), 0o666))
	if err != nil {
		return err
	}
	build := exec.Command("go", "build", "-o", in("coterie.exe"), "../../..")
	run := exec.Command(in("coterie.exe"), "run", "lab.yaml", "large.yaml", "parts.yaml")
	run.Dir = workDir
	run.Env = append(os.Environ(), "COTERIE_OFFLINE=1", "COTERIE_MIRROR=")
	for _, command := range []*exec.Cmd{build, run} {
		if out, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", command, err, out)
		}
	}
	return nil
})

// results returns the path of a file that the run wrote.
func results(t *testing.T, path string) string {
	t.Helper()
	must(t, runCoterie())
	return filepath.Join(workDir, "results", path)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMain(m *testing.M) {
	var err error
	workDir, err = os.MkdirTemp("", "coterie-report")
	if err != nil {
		panic(err)
	}
	m.Run()
	for _, b := range browsers {
		b.stop()
	}
	_ = os.RemoveAll(workDir) // the system's tidying will take what is left
}
