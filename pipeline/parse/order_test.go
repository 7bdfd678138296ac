package parse_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// readingOf spells how a table was read, and the network or only the cause of the refusal.
func readingOf(t *testing.T, header string, lines []string, jobs int) (how, network string) {
	read, err := parse.ReadFile(t.Context(), save(t, "a.csv", header+strings.Join(lines, "")), parse.Options{Name: "a.csv", Jobs: jobs})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "The table starts")
		return cause, ""
	}
	return fmt.Sprint(read.Report.Columns, read.Directed(), read.Report.TwoMode), edges(read) + arcs(read)
}

// Each table is plain but for a few rows that settle how it is read. Those rows may stand
// anywhere, among few others or many.
func TestNeitherOrderNorLengthChangesHowATableIsRead(t *testing.T) {
	for _, c := range []struct {
		name, header, row string
		telling           []string
		want              string // among the edges, or in the refusal
	}{
		{"text among numbers", "", "%d,%d\n", []string{"1E3,1000\n", "x,1E3\n", "1,x\n"}, "1000-1E3:1"},
		{"floats among numbers", "", "%d,%d\n", []string{"1.0,1e6\n"}, "1-1000000:1"},
		{"one weight", "", "%d %d\n", []string{"1 999999 2.5\n"}, "1-999999:2.5"},
		{"one fraction", "", "%d,%d,1\n", []string{"1,999999,0.5\n"}, "1-999999:0.5"},
		{"one arc", "Source,Target,Type\n", "%d,%d,Undirected\n", []string{"999999,1,Directed\n"}, "999999>1"},
		{"one id of both kinds", "userId,movieId\n", "1%05d,2%05d\n", []string{"7,7\n"}, "movieId:7-userId:7:1"},
		{"one doubtful id", "recipe_id,spice_id\n", "1%05d,2%05d\n", []string{"7,8\n", "8,9\n"}, "one kind of node or two"},
		{"one more column", "", "%d %d 1\n", []string{"1 2 1 7\n"}, "from 3 to 4 cells"},
		{"one decimal comma", "from;to;weight\n", "%d;%d;1,500\n", []string{"1;999999;0,5\n"}, "1-999999:0.5"},
	} {
		r := rand.New(rand.NewPCG(22, 0))
		var hows []string
		for _, length := range []int{30, 1500, 30_000} {
			lines := slices.Clone(c.telling)
			for _, p := range randomPairs(r, length/3, length) {
				lines = append(lines, fmt.Sprintf(c.row, 1+p[0], 1+p[1]))
			}
			how, network := readingOf(t, c.header, lines, 1)
			if !strings.Contains(how+network, c.want) {
				t.Errorf("%s in %d rows: got %s %.80s, want %s", c.name, length, how, network, c.want)
			}
			for jobs, reorder := range []func([]string){
				slices.Reverse[[]string], slices.Sort[[]string],
				func(lines []string) {
					r.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
				},
			} {
				reorder(lines)
				if againHow, again := readingOf(t, c.header, lines, 1+jobs); againHow != how || again != network {
					t.Errorf("%s in %d rows: one order gave %s, and another %s", c.name, length, how, againHow)
				}
			}
			hows = append(hows, how)
		}
		if len(slices.Compact(hows)) > 1 {
			t.Errorf("%s: the lengths gave %q", c.name, hows)
		}
	}
}

func TestARandomLayoutIsReadAlikeInAnyOrder(t *testing.T) {
	for seed := range uint64(*layoutCount / 3) {
		r := rand.New(rand.NewPCG(seed, 23))
		text, _, _ := randomTable(r)
		header, lines := "", slices.Collect(strings.Lines(text))
		if first := strings.ToLower(lines[0]); strings.Contains(first, "source") || strings.Contains(first, "from") || strings.Contains(first, "giver") || strings.Contains(first, "node1") {
			header, lines = lines[0], lines[1:]
		}
		how, network := readingOf(t, header, lines, 1)
		r.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		if againHow, again := readingOf(t, header, lines, 1); againHow != how || again != network {
			t.Errorf("seed %d: one order gave %s, and another %s", seed, how, againHow)
		}
	}
}

// The separator, the titles and a matrix's shape come from the first rows. So one order may be
// refused where another is read, but no two may give different networks.
func TestTheFirstRowsNeverChooseAmongNetworks(t *testing.T) {
	for _, c := range []struct{ header, row, odd, last, format string }{
		{"", "n%d,n%d,a;b\n", "n1,n2,a;b;c\n", "", ""},
		{"", "Lee, %d;Ma, %d\n", "Lee, 1;Ma, 2;kin\n", "", ""},
		{"", "%d,%d\n", "y,3\nx,1\n", "y,4\nx,2\n", ""},
		{"", "n%d pp n%d\n", "New York\tpp\tn1\n", "", "sif"},
		{"who,p,q,r\n", "n%d_%d,0,1,1\n", "z,0,2,0\n", "", ""},
		{",p,q,r\n", "n%d_%d,0,1,1\n", "q,0,1,0\n", "", ""},
		{",p,q,r\n", "n%d_%d,0,1,1\n", "q,0,1,0\n", "", "matrix"},
	} {
		var plain strings.Builder
		for i := range 10_000 {
			fmt.Fprintf(&plain, c.row, i/100, i%100)
		}
		rows := plain.String() + c.last
		options := parse.Options{Format: c.format}
		if c.format == "matrix" {
			options.TwoMode = new(true)
		}
		first, last := outcome(t, "a", c.header+c.odd+rows, options), outcome(t, "a", c.header+rows+c.odd, options)
		if first != last && !strings.HasPrefix(first, "refused") && !strings.HasPrefix(last, "refused") {
			t.Errorf("%q gave %.80s at the top, and %.80s at the end", c.odd, first, last)
		}
	}
}

func TestNodesAreInTheOrderOfTheirNames(t *testing.T) {
	r := rand.New(rand.NewPCG(24, 0))
	for _, starts := range [][]string{{"user_"}, {"1", "00", "a", "the same long start ", "é"}} {
		name := func() string { return fmt.Sprint(starts[r.IntN(len(starts))], r.Uint64()>>r.IntN(64)) }
		text := "from,to\n"
		for range 1000 {
			text += name() + "," + name() + "\n"
		}
		read, err := parse.ReadFile(t.Context(), save(t, "a.csv", text), parse.Options{})
		if err != nil || !slices.IsSortedFunc(read.Names, graph.CompareNames) {
			t.Errorf("names that start with %q are out of order, or unread: %v", starts, err)
		}
	}
}
