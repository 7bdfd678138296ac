package parse_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// Tables of cells that each mean something to some reader reach corners that random bytes do not.
func TestNoTableOfOddCellsPanics(t *testing.T) {
	cells := strings.Fields(`0 1 2 3 -1 2.0 0.5 a b # #a %b NA "" " [1, 2] {} 1:2 a: source target weight node community id 2024-01-02 1500000000`)
	nodes := graph.Nodes{Names: []string{"1", "2", "3", "a", "b"}}
	path := save(t, "a.csv", "")
	for seed := range uint64(2 * *layoutCount) {
		r := rand.New(rand.NewPCG(seed, 14))
		separator, width := pick(r, ",", " ", "\t"), 1+r.IntN(4)
		var text strings.Builder
		for range 1 + r.IntN(pick(r, 3, 12)) {
			for range width + pick(r, 0, 0, 0, -1, 1) {
				text.WriteString(pick(r, pick(r, cells...), pick(r, cells[:4]...)) + separator)
			}
			text.WriteString(pick(r, "", pick(r, cells...)) + "\n")
		}
		if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
			t.Fatal(err)
		}
		o := pick(r, parse.Options{}, parse.Options{}, parse.Options{Header: "yes"}, parse.Options{Target: "1"}, parse.Options{Comments: "no"},
			parse.Options{Format: "matrix"}, parse.Options{Format: "adjlist"}, parse.Options{TwoMode: new(true)}, parse.Options{Format: "cmty"}, parse.Options{End: "4"})
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%q with %+v: %v", text.String(), o, cause)
				}
			}()
			_, _ = parse.ReadFile(t.Context(), path, o)
			_, _, _ = parse.ReadAttributes(t.Context(), path, nodes, o)
			_, _, _ = parse.ReadCommunities(t.Context(), path, nodes, o)
			_, _, _ = parse.ReadVotes(t.Context(), path, nodes, o)
			o.Time = "3"
			_, _, _ = parse.ReadWindows(t.Context(), path, o, parse.Windows{"2"})
		}()
	}
}
