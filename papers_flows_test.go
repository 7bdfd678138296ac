package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/plots/report"
)

// The sample is served on loopback under the full data's settings.
func TestDiggPathOnItsSample(t *testing.T) {
	folder := graphtest.Dataset(t, "digg2009")
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	source := func(name string) string {
		return fmt.Sprintf("{url: '%s/%s', sha256: %x}", server.URL, name, sha256.Sum256([]byte(contentOf(t, folder, name))))
	}
	config := strings.Replace(contentOf(t, "configs/flows-digg.yaml"), "networks: [digg]", fmt.Sprintf(
		"networks: [{dataset: digg, label: A sample, source: %s, expect: {rows: 127556}, votes: {source: %s, from: 2, to: 3, rows: 222030}}]",
		source("digg_friends_subset.csv.gz"), source("digg_votes_subset.csv.gz")), 1)
	dir := withConfig(t, t.TempDir(), config)
	run := command(dir, "run", "--strict")
	run.Env = append(os.Environ(), "COTERIE_OFFLINE=0") // every URL of this config is the server's
	succeed(t, run)
	hasFigures(t, dir, "test/fig-1a-spectra-digg", "test/fig-1b-core-overlap-digg", "test/fig-2a-whiskers-digg", "test/fig-2b-co-votes-digg")
	for _, claim := range claimsOf(t, dir, "test") {
		if claim.Verdict == report.NotRun {
			t.Errorf("%q was not run", claim.Says)
		}
	}
	// An independent calculation found this.
	wantVerdicts(t, dir, "test", map[string]report.Verdict{"The overlap of the two cores falls": report.Reproduced})
}

// flowFindings runs the flows experiment on g, with each node in a group of 20, and returns the
// report's answer to “what is the core?” and the measures that lie above or below their baselines.
func flowFindings(t *testing.T, g *graph.Graph) (answer report.Answer, findings []string) {
	t.Helper()
	dir := withConfig(t, t.TempDir(), "experiment: flows\nnetworks: [{source: ../net.txt, attributes: ../nodes.csv, cohesiveness: group}]")
	edges, nodes := new(bytes.Buffer), bytes.NewBufferString("node,group\n")
	for e := range g.Edges() {
		fmt.Fprintln(edges, e.U, e.V)
	}
	for u := range g.N() {
		fmt.Fprintf(nodes, "%d,g%d\n", u, u/20)
	}
	must(t, os.WriteFile(filepath.Join(dir, "net.txt"), edges.Bytes(), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "nodes.csv"), nodes.Bytes(), 0o644))
	succeed(t, command(dir, "run"))
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, report.SectionSuffix) {
			return err
		}
		section, err := report.LoadSection(path)
		if strings.HasPrefix(section.Title, "Cores and whiskers") {
			for _, differences := range section.Tables {
				for _, row := range differences.Rows {
					findings = append(findings, row[0]+" "+row[4])
				}
			}
			for _, a := range section.Answers {
				answer = a
			}
		}
		return err
	}))
	return answer, findings
}

func TestARandomGraphYieldsNoFlowsFinding(t *testing.T) {
	answer, findings := flowFindings(t, graphtest.Random(600, 0.015, 1))
	if !strings.HasPrefix(answer.Gist, "None") || findings != nil {
		t.Errorf("got %q and %q", answer, findings)
	}
	answer, findings = flowFindings(t, graphtest.Planted(30, 20, 12, 1, 1))
	if answer.Gist != "" || !slices.Contains(findings, "group above") {
		t.Errorf("planted groups gave %q and %q", answer, findings)
	}
}
