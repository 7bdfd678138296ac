package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/table"
)

const moreInputs = "pipeline/parse/testdata/more"

// observed runs a row's command, and spells its result as expected.tsv does. It returns the message of a refusal.
func observed(t *testing.T, args []string) (facts []string, refusal string) {
	if args[0] == "info" {
		args = append(slices.Clone(args), "--json")
	}
	var message bytes.Buffer
	cmd := command(moreInputs, args...)
	cmd.Stderr = &message
	out, err := cmd.Output()
	if err != nil {
		return nil, strings.ReplaceAll(message.String(), args[1], "")
	}
	joined := func(name string, numbers []float64) string {
		return name + "=" + strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ";")
	}
	if args[0] == "classify" {
		path := filepath.Join(t.TempDir(), "rows.csv")
		must(t, os.WriteFile(path, out, 0o666))
		rows, err := table.Load(path)
		must(t, err)
		sizes, err := rows.Floats("size")
		must(t, err)
		return []string{joined("sizes", slices.Sorted(slices.Values(sizes)))}, ""
	}
	var info struct {
		Nodes, Edges, Arcs int
		Weight             float64 `json:"total_weight"`
		Windows            []struct{ Edges float64 }
	}
	must(t, json.Unmarshal(out, &info))
	var windows []float64
	for _, w := range info.Windows {
		windows = append(windows, w.Edges)
	}
	counts := fmt.Sprintf("nodes=%d edges=%d arcs=%d total_weight=%g", info.Nodes, info.Edges, info.Arcs, info.Weight)
	return append(strings.Fields(counts), joined("windows", windows)), ""
}

// Each command gives what the file's generator put in it, or the refusal that its row allows.
// Each reading that a refusal offers must work as printed, and one of them must be the right one.
func TestWorkbooksTimesListsAndTwoModeTables(t *testing.T) {
	rows := strings.Split(strings.TrimSpace(contentOf(t, filepath.Join(moreInputs, "expected.tsv"))), "\n")[1:]
	for _, row := range rows {
		cells := strings.Split(row, "\t")
		args, want, allowed := strings.Fields(cells[0]), cells[1], cells[2]
		isRight := func(facts []string) bool {
			return !slices.ContainsFunc(strings.Fields(want), func(fact string) bool { return !slices.Contains(facts, fact) })
		}
		facts, refusal := observed(t, args)
		if refusal == "" && !isRight(facts) || refusal != "" && (allowed == "-" || !regexp.MustCompile(allowed).MatchString(refusal)) {
			t.Errorf("%s: got %v %s, want %s or a refusal like %s", cells[0], facts, refusal, want, allowed)
		}
		offers := regexp.MustCompile(`(?m)^  For .*, set (.*)$`).FindAllStringSubmatch(refusal, -1)
		found := want == "-" || offers == nil
		for _, offer := range offers {
			facts, again := observed(t, slices.Concat(args, strings.Fields(offer[1])))
			if again != "" {
				t.Errorf("%s %s, which was on offer: %s", cells[0], offer[1], again)
			}
			found = found || isRight(facts)
		}
		if !found {
			t.Errorf("%s: no reading on offer gives %s: %s", cells[0], want, refusal)
		}
	}
}
