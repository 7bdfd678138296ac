package parse_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/parse"
)

var layoutCount = flag.Int("layouts", 600, "how many random layouts to try")

// madeColumn is a column of a made-up table.
type madeColumn struct {
	heading string
	cell    func(row int) string
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomTable writes a random graph in a random layout. It returns the text, the
// weight of each edge, and whether the layout is
// an ordinary one: the ends, perhaps a weight, and nothing else.
func randomTable(r *rand.Rand) (text string, want map[[2]string]float64, ordinary bool) {
	n := pick(r, 12, 20, 40, 40, 150, 150, 900)
	offset := pick(r, 0, 1, 1, 100, 5000)
	prefix := pick(r, "", "", "", "n", "Person ")
	name := func(u int) string { return fmt.Sprint(prefix, u+offset) }
	pairs := randomPairs(r, n, int(float64(n)*pick(r, 1.5, 2, 3.5)))
	headings := pick(r, [2]string{"source", "target"}, [2]string{"From", "To"}, [2]string{"giver", "taker"}, [2]string{"node1", "node2"})
	asFloat := pick(r, "", "", "", ".0")
	if prefix != "" {
		asFloat = ""
	}
	columns := []madeColumn{
		{headings[0], func(i int) string { return name(pairs[i][0]) }},
		{headings[1], func(i int) string { return name(pairs[i][1]) + asFloat }},
	}
	want = map[[2]string]float64{}
	weights := make([]float64, len(pairs))
	draw := pick(r, nil, func() float64 { return float64(1 + r.IntN(9)) }, func() float64 { return float64(1+r.IntN(400)) / 100 })
	for i, p := range pairs {
		weights[i] = 1
		if draw != nil {
			weights[i] = draw()
		}
		want[pairOf(name(p[0]), name(p[1]))] = weights[i]
	}
	if draw != nil {
		columns = append(columns, madeColumn{"weight", func(i int) string { return fmt.Sprint(weights[i]) }})
	}
	plain := len(columns)
	headed := r.IntN(2) == 0
	for range r.IntN(3) {
		columns = addColumn(r, columns, plain, headed)
	}
	return writeTable(r, columns, len(pairs), headed), want, len(columns) == plain
}

func pairOf(a, b string) [2]string { return [2]string{min(a, b), max(a, b)} }

func weightsByPair(r *parse.Result) map[[2]string]float64 {
	weights := map[[2]string]float64{}
	for e := range r.Edges() {
		weights[pairOf(r.Names[e.U], r.Names[e.V])] = e.W
	}
	return weights
}

func randomPairs(r *rand.Rand, n, m int) (pairs [][2]int) {
	seen := map[[2]int]bool{}
	lowFirst := r.IntN(2) == 0
	for len(pairs) < m {
		u, v := r.IntN(n), r.IntN(n)
		if sorted := [2]int{min(u, v), max(u, v)}; u != v && !seen[sorted] {
			seen[sorted] = true
			pairs = append(pairs, [2]int{u, v})
			if lowFirst {
				pairs[len(pairs)-1] = sorted
			}
		}
	}
	if r.IntN(2) == 0 {
		slices.SortFunc(pairs, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	}
	return pairs
}

// addColumn adds a column that is no part of the graph. Without a header, nothing
// could tell plain numbers just after the ends from weights, so those go first.
func addColumn(r *rand.Rand, columns []madeColumn, plain int, headed bool) []madeColumn {
	start, step := pick(r, 0, 1, 900000), pick(r, 1, 1, 3)
	numbers := []madeColumn{
		{pick(r, "", "id"), func(i int) string { return fmt.Sprint(start + i*step) }},
		{"t", func(i int) string { return fmt.Sprint(start + 20*(i/step)) }},
		{"layer", func(int) string { return fmt.Sprint(1 + r.IntN(step)) }},
	}
	others := []madeColumn{
		{"stamp", func(int) string { return fmt.Sprint(1_500_000_000 + r.IntN(1e7)) }},
		{"seen", func(int) string { return fmt.Sprintf("2024-%02d-%02d", 1+r.IntN(12), 1+r.IntN(28)) }},
		{"kind", func(int) string { return pick(r, "work", "kin", "club") }},
		{"origin_db", func(int) string { return "survey" }},
	}
	c := pick(r, slices.Concat(numbers, others)...)
	numeric := slices.ContainsFunc(numbers, func(n madeColumn) bool { return n.heading == c.heading })
	if r.IntN(2) == 0 || c.heading == "" || numeric && !headed && plain == 2 {
		return append([]madeColumn{c}, columns...)
	}
	return append(columns, c)
}

func writeTable(r *rand.Rand, columns []madeColumn, rows int, headed bool) string {
	separator := pick(r, ",", ";", "\t", " ", "|")
	quoteAll := r.IntN(4) == 0
	var text strings.Builder
	for i := -1; i < rows; i++ {
		var cells []string
		for _, c := range columns {
			cell := c.heading
			if i >= 0 {
				cell = c.cell(i)
			}
			if quoteAll || separator == " " && (cell == "" || strings.Contains(cell, " ")) {
				cell = `"` + cell + `"`
			}
			cells = append(cells, cell)
		}
		if i >= 0 || headed {
			text.WriteString(strings.Join(cells, separator) + "\n")
		}
	}
	return text.String()
}

func TestARandomLayoutGivesItsGraphOrARefusal(t *testing.T) {
	refused, ordinaries, ordinaryRefused := 0, 0, 0
	path := save(t, "a.txt", "")
	for seed := range uint64(*layoutCount) {
		text, want, ordinary := randomTable(rand.New(rand.NewPCG(seed, 13)))
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if ordinary {
			ordinaries++
		}
		read, err := parse.ReadFile(t.Context(), path, parse.Options{Jobs: 1})
		if err == nil {
			if !maps.Equal(weightsByPair(read), want) {
				t.Errorf("seed %d: read another graph, %s, from %d rows of\n%.150s", seed, read.Report.Columns, len(want), text)
			}
			continue
		}
		refused++
		for _, o := range offered(err) {
			if _, err := parse.ReadFile(t.Context(), path, o); err != nil && o.Header == "" {
				t.Errorf("seed %d: a reading on offer fails: %v", seed, err)
			}
		}
		if ordinary {
			ordinaryRefused++
		}
	}
	t.Logf("refused %d of %d layouts, and %d of the %d ordinary ones", refused, *layoutCount, ordinaryRefused, ordinaries)
	if 3*refused > *layoutCount || 100*ordinaryRefused > ordinaries {
		t.Error("too many were refused")
	}
}

// outcomes reads rows as they come, shuffled, and sorted by their last cell, and returns the distinct outcomes.
func outcomes(t *testing.T, r *rand.Rand, rows [][3]int) []string {
	var got []string
	for _, reorder := range []func(){
		func() {},
		func() { r.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] }) },
		func() { slices.SortFunc(rows, func(a, b [3]int) int { return b[2] - a[2] }) },
	} {
		reorder()
		var text strings.Builder
		for _, row := range rows {
			fmt.Fprintln(&text, row[0], row[1], row[2])
		}
		read, err := parse.ReadFile(t.Context(), save(t, "a.txt", text.String()), parse.Options{})
		if err != nil {
			got = append(got, "refused")
		} else {
			got = append(got, read.Report.Columns)
		}
	}
	return slices.Compact(got)
}

func TestWeightsAmongTheIDsAreToldFromTimesAndRowNumbersInAnyOrder(t *testing.T) {
	const asWeighted = "from column 1 to column 2, weighted by column 3"
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 15))
		n := pick(r, 34, 34, 77, 77, 300, 1500)
		var weighted, timed, indexed [][3]int
		for i, p := range randomPairs(r, n, 3*n) {
			weighted = append(weighted, [3]int{p[0], p[1], 1 + r.IntN(n)})
			timed = append(timed, [3]int{20 * (i / 2), p[0], p[1]})
			indexed = append(indexed, [3]int{i, p[0], p[1]})
		}
		if got := outcomes(t, r, weighted); !slices.Equal(got, []string{asWeighted}) {
			t.Errorf("seed %d: weights gave %q", seed, got)
		}
		for _, rows := range [][][3]int{timed, indexed} {
			if got := outcomes(t, r, rows); len(got) > 1 || got[0] == asWeighted {
				t.Errorf("seed %d: times or row numbers gave %q", seed, got)
			}
		}
	}
}
