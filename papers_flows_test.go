package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/plots/report"
)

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
