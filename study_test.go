package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/programtest"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/table"
)

// writeSchool writes a network of ten groups of 30. Five are teams, whose first member
// is linked to all the others and is staff, as a tenth of the others are. Five are clubs,
// without a leader. Everybody has an age and a coin, which mean nothing.
func writeSchool(t *testing.T, dir, name string, random *rand.Rand) {
	t.Helper()
	const size = 30
	edges, nodes := "source,target\n", "node,team,club,role,coin,age\n"
	id := func(u int) string {
		if u == 0 {
			return "ann;=1+1"
		}
		return fmt.Sprint("n", u)
	}
	for u := range 10 * size {
		group := u / size
		leads := group < 5 && u%size == 0
		for v := u + 1; v < (group+1)*size; v++ {
			if leads || random.Float64() < 0.25 {
				edges += id(u) + "," + id(v) + "\n"
			}
		}
		team, club, role := fmt.Sprint("t", group), "", "pupil"
		if group >= 5 {
			team, club = "", fmt.Sprint("c", group)
		}
		if leads || random.IntN(10) == 0 {
			role = "staff"
		}
		nodes += fmt.Sprintf("%s,%s,%s,%s,%c,%d\n", id(u), team, club, role, "HT"[random.IntN(2)], 18+random.IntN(50))
	}
	must(t, os.WriteFile(filepath.Join(dir, name+"-edges.csv"), []byte(edges), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, name+"-nodes.csv"), []byte(nodes), 0o666))
}

func rowsIn[Row any](t *testing.T, path ...string) []Row {
	t.Helper()
	rows, err := table.LoadRows[Row](filepath.Join(path...))
	must(t, err)
	return rows
}

func TestAStudyFindsWhatWasPlanted(t *testing.T) {
	dir, random := t.TempDir(), seeded.Stream(1)
	config := "experiment: leaders\ndefaults: {communities: [team, club]}\nmethods: [{name: leiden, resolution: [1, 2]}]\nseeds: 1..2\n" +
		"leaders: {traits: [role, coin, age], rewire: 2}\nfigures: {show: [groupings, leader-traits], formats: [svg]}\nnetworks:\n"
	for i := range 6 {
		writeSchool(t, dir, fmt.Sprint("school", i), random)
		config += fmt.Sprintf("- {source: ../school%d-edges.csv, attributes: ../school%[1]d-nodes.csv}\n", i)
	}
	succeed(t, command(withConfig(t, dir, config), "run"))
	results := filepath.Join(dir, "results", "test")

	t.Run("teams are more often led than clubs", func(t *testing.T) {
		type row struct {
			A       string  `csv:"a"`
			B       string  `csv:"b"`
			Measure string  `csv:"measure"`
			Value   float64 `csv:"difference"`
			Q       float64 `csv:"q_value"`
		}
		first := rowsIn[row](t, results, "grouping-differences.csv")[0]
		if first.A != "team" || first.B != "club" || first.Measure != "hub_led_share" || first.Value < 0.9 || first.Q > 0.05 {
			t.Errorf("the first difference is %+v", first)
		}
		if summary := contentOf(t, results, "summary.json"); !strings.Contains(summary, "points above that of club") {
			t.Errorf("the page does not say so: %s", summary)
		}
	})

	t.Run("leaders are staff, and nothing else", func(t *testing.T) {
		type row struct {
			Grouping  string  `csv:"grouping"`
			Attribute string  `csv:"attribute"`
			Value     string  `csv:"value"`
			Leaders   float64 `csv:"leaders"`
			Low       float64 `csv:"ratio_low"`
			Q         float64 `csv:"q_value"`
		}
		var values []string
		for _, r := range rowsIn[row](t, results, "leader-traits.csv") {
			if r.Grouping != "team" {
				continue
			}
			values = append(values, r.Value)
			if (r.Q <= 0.05) != (r.Attribute == "role") || r.Value == "staff" && (r.Leaders < 30 || r.Low < 4) {
				t.Errorf("%+v", r)
			}
		}
		if want := []string{"pupil", "staff", "H", "T", "(rank)"}; !slices.Equal(values, want) {
			t.Errorf("the values are %q, want %q", values, want)
		}
	})

	t.Run("the methods paragraph cites only what references.bib has", func(t *testing.T) {
		keys := regexp.MustCompile(`@(\w+)`).FindAllStringSubmatch(contentOf(t, results, "methods.txt"), -1)
		for _, key := range keys {
			if !strings.Contains(contentOf(t, results, "references.bib"), "{"+key[1]+",") {
				t.Errorf("references.bib lacks %s", key[1])
			}
		}
		if len(keys) != 3 {
			t.Errorf("it cites %v, and not just Leiden, the paper and Coterie", keys)
		}
	})

	// Each network has 2 known groupings of 5, and 4 runs of Leiden, which find the 10 groups.
	const want = "36 24 300 5 ann;'=1+1\n"
	read := func(t *testing.T, program string, args ...string) {
		t.Helper()
		cmd := exec.Command(program, args...)
		cmd.Dir = results
		if got := succeed(t, cmd); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	t.Run("R reads the tables", func(t *testing.T) {
		programtest.Need(t, "Rscript")
		script := filepath.Join(dir, "read.R")
		must(t, os.WriteFile(script, []byte(`runs <- read.csv("runs.csv"); members <- read.csv("members/school0-edges/known-team.csv")
			stopifnot(is.logical(members$leader), is.logical(read.csv("leader-traits.csv")$by_rank), is.numeric(read.csv("leader-traits.csv")$ratio))
			leaders <- subset(members, leader == TRUE)
			writeLines(paste(nrow(runs), nrow(subset(runs, resolution >= 1 & objective > 0)), nrow(read.csv("run-communities.csv")), nrow(leaders), leaders$node[1]))`), 0o666))
		read(t, "Rscript", script)
	})
	t.Run("pandas reads the tables", func(t *testing.T) {
		python := cmp.Or(os.Getenv("COTERIE_TEST_PYTHON"), "python3")
		programtest.Need(t, python)
		if exec.Command(python, "-c", "import pandas").Run() != nil && os.Getenv("CI") != "true" {
			t.Skip("pandas is not installed")
		}
		read(t, python, "-c", `import pandas as pd
runs, members, traits = (pd.read_csv(name) for name in ("runs.csv", "members/school0-edges/known-team.csv", "leader-traits.csv"))
assert members.leader.dtype == bool and traits.by_rank.dtype == bool and traits.ratio.dtype == float
leaders = members[members.leader]
print(len(runs), len(runs.query("resolution >= 1 and objective > 0")), len(pd.read_csv("run-communities.csv")), len(leaders), leaders.node.iloc[0])`)
	})
}
