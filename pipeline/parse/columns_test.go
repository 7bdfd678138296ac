package parse_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ulikunitz/xz"
	"github.com/xuri/excelize/v2"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// outcome spells a network as edges does, or gives the error.
func outcome(t *testing.T, name, content string, o parse.Options) string {
	read, err := parse.ReadFile(t.Context(), save(t, name, content), o)
	if err != nil {
		return "refused: " + err.Error()
	}
	return fmt.Sprintf("%d: %s", read.N(), edges(read))
}

func matches(got, want string) bool {
	cause, refused := strings.CutPrefix(want, "refused: ")
	return got == want || refused && strings.HasPrefix(got, "refused: ") && strings.Contains(got, cause)
}

func TestWhatCellsHold(t *testing.T) {
	for _, c := range []struct {
		content, want string
		options       parse.Options
	}{
		{content: "from,to\nAnn,Bo\nCyd,NaN\nNULL,Dee\n", want: "4: Ann-Bo:1"},
		{content: "from,to\nnull,void\n", want: "2: null-void:1", options: parse.Options{Missing: "none"}},
		{content: "from,to\n1,2\n3,-99\n", want: "3: 1-2:1", options: parse.Options{Missing: "-99"}},
		{content: "from,to\nNY,CA\nTX,NA\n", want: "refused: missing"},
		{content: "from,to,weight\nAnn,Bo,2\nTotal,,2\n", want: "2: Ann-Bo:2"},
		{content: "1.0e+00 2.0e+00\n2.0e+00 1e+05\n", want: "3: 1-2:1 2-100000:1"},
		{content: "from,to\n007,7\n7.0,8\n", want: "4: 007-7:1 8-7.0:1"},
		{content: "from,to\n1.23457E+17,5\n", want: "refused: rounded"},
		{content: "from,to\nAnn Lee,Ren\u00e9\nRene\u0301,Bo\nBo,Ann\u00a0Lee\n", want: "3: Ann Lee-Bo:1 Ann Lee-René:1 Bo-René:1"},
		{content: "1,2,5\n2,3,\n", want: "refused: line 2"},
		{content: ",0,1,2\n0,0,1,5\n1,1,7,6\n2,0,7,2\n3,7,8,2\n4,8,9,1\n5,1,9,3\n6,0,9,3\n", want: "5: 0-1:5 0-7:2 0-9:3 1-7:6 1-9:3 7-8:2 8-9:1"},
		{content: "  (0, 1)\t4\n  (0, 2)\t5\n  (1, 0)\t4\n", want: "refused: mmwrite"},
		{content: "<Compressed Sparse Row sparse array of dtype 'int64'\n\twith 2 stored elements and shape (2, 2)>\n  Coords\tValues\n  (0, 1)\t4\n", want: "refused: SciPy"},
		{content: ",,from,to,weight\n,,1,2,4\n,,2,3,5\n,,1,3,2\n", want: "3: 1-2:4 1-3:2 2-3:5"},
		{content: "0,1\n1,2\n2,3\n3,4\n4,5\n5,6\n6,7\n7,8\n8,1\n", want: "refused: pandas"},
		{content: "1 2 180\n2 3 40\n3 4 0\n4 5 260\n5 6 100\n6 7 20\n7 8 320\n8 1 140\n", want: "refused: times"},
		{content: "1,0,a,b\n2,1,b,c\n3,2,c,a\n4,3,c,d\n5,4,d,e\n6,5,e,f\n7,6,f,d\n8,7,f,a\n", want: "refused: `from: 3` `to: 4`"},
		{content: "(0, 1)\n(1, 2)\n", want: "refused: brackets"},
		{content: "9 9\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 8\n1 8\n1 3\n", want: "refused: numbers of nodes and edges"},
		{content: "userId,movieId\n1,1\n1,2\n", want: "3: movieId:1-userId:1:1 movieId:2-userId:1:1"},
		{content: "1,1\n1,2\n", want: "3: left:1-right:1:1 left:1-right:2:1", options: parse.Options{TwoMode: new(true)}},
		{content: "userId,movieId\n1,1\n1,2\n", want: "2: 1-2:1", options: parse.Options{TwoMode: new(false)}},
		{content: "1 2\n#2 3\n#a comment\n2 4\n", want: "3: 1-2:1 2-4:1"},
		{content: "\x93NUMPY\x01\x00", want: "refused: NumPy"},
		{content: "\x00\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00A\x00", want: "refused: version 4"},
		{content: "MATLAB 7.3 MAT-file" + strings.Repeat(" ", 105) + "\x00\x02IM", want: "refused: 7.3"},
		{content: `{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":1,"target":0,"value":3}]}`, want: "2: a-b:3"},
		{content: `{"elements":{"nodes":[{"data":{"id":"a"}},{"data":{"id":"b"}}],"edges":[{"data":{"source":"a","target":"b"}}]}}`, want: "2: a-b:1"},
		{content: `{"nodes":[{"id":1}],"links":[{"source":1,"target":2}]}`, want: "refused: does not declare"},
	} {
		if got := outcome(t, "a.csv", c.content, c.options); !matches(got, c.want) {
			t.Errorf("%q: got %s, want %s", c.content, got, c.want)
		}
	}
}

// The names that show # to be no comment mark may lie anywhere, even far down the file.
func TestNamesWithAHashAreNoticedInAnyOrder(t *testing.T) {
	lines := []string{"#tag u1\n", "#rare u2\n", "u3 #tag\n"}
	for u := range 600 {
		lines = append(lines, fmt.Sprintf("u%d u%d\n", u, u+1))
	}
	r := rand.New(rand.NewPCG(3, 0))
	for range 30 {
		if got := outcome(t, "a.txt", strings.Join(lines, ""), parse.Options{}); !matches(got, "refused: `comments: no`") {
			t.Fatalf("got %.100s", got)
		}
		if read := mustRead(t, save(t, "a.txt", strings.Join(lines, "")), parse.Options{Comments: "no"}); counts(read) != "603/603/603" {
			t.Fatalf("got %s", counts(read))
		}
		r.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	}
}

// In the first rows of a large sorted list, the first column hardly varies, as a layer would not.
func TestTheWholeFileSettlesWhatItsFirstRowsLeaveOpen(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	var sorted, layered strings.Builder
	for u := range 2000 {
		for step := 1; step <= 10; step++ {
			fmt.Fprintln(&sorted, u, (u+step*step*17)%2000, 1+r.IntN(2000))
			fmt.Fprintln(&layered, u/500, r.IntN(90_000), r.IntN(90_000))
		}
	}
	if read := mustRead(t, save(t, "a.txt", sorted.String()), parse.Options{}); read.N() != 2000 || read.Weight == nil {
		t.Errorf("got %s", counts(read))
	}
	if got := outcome(t, "a.txt", layered.String(), parse.Options{}); !matches(got, "refused: `from: 2` `to: 3`") {
		t.Errorf("got %.100s", got)
	}
}

func TestCommunitiesAsToolsWriteThem(t *testing.T) {
	nodes := graph.Nodes{Names: strings.Fields("a b c d e")}
	const two = "[[0 1 2] [3 4]]"
	for content, want := range map[string]string{
		"['a', 'b', 'c']\n['d', 'e']\n":                                two,
		"frozenset({'a', 'b', 'c'})\nfrozenset({'d', 'e'})\n":          two,
		"Community 0: a b c\nCommunity 1: d e\n":                       two,
		"c1 a b c\nc2 d e\n":                                           two,
		"community,members\n0,\"['a', 'b', 'c']\"\n1,\"['d', 'e']\"\n": two,
		"louvain,who\n0,a\n0,b\n0,c\n1,d\n1,e\n":                       two,
		"node,side\na,-1\nb,-1\nc,-1\nd,1\ne,1\n":                      two,
		"node,cluster\na,0.0\nb,-1.0\nc,NaN\nd,\ne,0.0\n":              "[[0 4]]",
		"node,degree,louvain\na,1,0\nb,2,0\n":                          "refused: `to: 3`",
		"0,1,2\na,b,c\nd,e,\n":                                         "refused: `format: cmty` `header: yes`",
		"a a a a b\n":                                                  "refused: repeats itself",
		",0,1,2\n0,a,b,c\n1,d,e,\n":                                    "refused: `format: cmty` `to: 1` `header: yes`",
		"node,community\na,0;1\nb,0\nc,1\n":                            "[[0 1] [0 2]]",
	} {
		read, _, err := parse.ReadCommunities(t.Context(), save(t, "a.txt", content), nodes, parse.Options{})
		got := fmt.Sprint(read.Cover.Canonical())
		if err != nil {
			got = "refused: " + err.Error()
		}
		if !matches(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestVotesPassOverTimesAndRowNumbers(t *testing.T) {
	nodes := graph.Nodes{Names: strings.Fields("1 2 3")}
	for content, want := range map[string]string{
		"1246573330,3,8\n1246573331,1,9\n":         "[[1] [] [0]]",
		",who,what\n0,3,8\n1,1,9\n2,3,NA\n":        "[[1] [] [0]]",
		"story,stars,voter\n8,5,3\n9,2.0,1\n":      "[[1] [] [0]]",
		"0,1\n0,8\n3,9\n":                          "refused: pandas",
		"1,1\n1,2\n1,3\n2,1\n2,2\n2,3\n1,1\n2,2\n": "refused: `from: 2` `to: 1`",
		"0,3,8\n1,1,9\n2,1,9\n3,1,9\n4,1,9\n":      "refused: `from",
	} {
		votes, _, err := parse.ReadVotes(t.Context(), save(t, "a.csv", content), nodes, parse.Options{})
		got := fmt.Sprint(votes)
		if err != nil {
			got = "refused: " + err.Error()
		}
		if !matches(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func TestAWorkbookGivesItsValuesAndItsNodes(t *testing.T) {
	book := excelize.NewFile()
	day := func(d int) time.Time { return time.Date(2024, 1, d, 0, 0, 0, 0, time.UTC) }
	for sheet, rows := range map[string][][]any{
		"Edges": {{"Source", "Target", "Weight", "When"}, {1, 2, 0.123456, day(2)}, {2, 3, 2, day(4)}},
		"Nodes": {{"Id", "Label"}, {1, "Ada"}, {2, "Bo"}, {3, "Cy"}, {4, "Di"}},
	} {
		_, _ = book.NewSheet(sheet)
		for i, row := range rows {
			_ = book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row)
		}
	}
	twoDecimals, _ := book.NewStyle(&excelize.Style{NumFmt: 2})
	_ = book.SetColStyle("Edges", "C", twoDecimals)
	content, _ := book.WriteToBuffer()
	whole, windows, err := parse.ReadWindows(t.Context(), save(t, "a.xlsx", content.String()), parse.Options{Time: "when"}, parse.Windows{"2"})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%d %s %v", whole.N(), edges(whole), windows[0].Span); got != "4 Ada-Bo:0.123456 Bo-Cy:2 {2024-01-02 2024-01-03}" {
		t.Errorf("got %s", got)
	}
}

func TestXZ(t *testing.T) {
	var packed bytes.Buffer
	w, _ := xz.NewWriter(&packed)
	_, _ = w.Write([]byte("a b\nb c\n"))
	_ = w.Close()
	if got := outcome(t, "a", packed.String(), parse.Options{}); got != "3: a-b:1 b-c:1" {
		t.Errorf("got %s", got)
	}
	for cut := 8; cut < packed.Len(); cut++ {
		if got := outcome(t, "a", packed.String()[:cut], parse.Options{}); got != "3: a-b:1 b-c:1" && !matches(got, "refused: ") {
			t.Errorf("cut at %d, got %s", cut, got)
		}
	}
}

func TestADeclaredSizeMustFitInMemory(t *testing.T) {
	for name, content := range map[string]string{
		"a.net":   "*Vertices 10000000\n*Edges\n1 2\n",
		"a.mtx":   "%%MatrixMarket matrix coordinate real general\n10000000 10000000 1\n1 2 1\n",
		"a.graph": "10000000 1\n2\n1\n",
		"a.dl":    "dl n=10000000 format=edgelist1\ndata:\n1 2\n",
		"b.dl":    "dl nr=1500000 nc=1500000 format=edgelist2\ndata:\n1 2\n",
	} {
		if got := outcome(t, name, content, parse.Options{Memory: 200e6}); !matches(got, "refused: the limit is 200 MB") {
			t.Errorf("%s: got %.100s", name, got)
		}
	}
}

// A < within a comment or CDATA must not end one of the pieces that are decoded apart.
func TestLongGraphMLWithCommentsAndLatin1(t *testing.T) {
	var text strings.Builder
	text.WriteString(`<?xml version="1.0" encoding="ISO-8859-1"?><graphml><key id="k" for="node" attr.name="note"/><graph>`)
	for u := range 3000 {
		fmt.Fprintf(&text, "<!-- <node id='no'/> --><node id='%d'><data key='k'><![CDATA[<b>]]>R&D \xe9</data></node>\n", u)
	}
	read := mustRead(t, save(t, "a.xml", text.String()+"</graph></graphml>"), parse.Options{})
	if got := read.Attributes[0].Communities().Names; read.N() != 3000 || fmt.Sprint(got) != "[<b>R&D é]" {
		t.Errorf("got %d nodes, with the values %q", read.N(), got)
	}
}

func TestMembersThatReadLikeHeadingsStayMembers(t *testing.T) {
	nodes := graph.Nodes{Names: strings.Fields("Ann Bo Child1 Child2 Cy Di")}
	read, _, err := parse.ReadCommunities(t.Context(), save(t, "a.txt", "Child1 Child2 Cy\nAnn Bo Di\n"), nodes, parse.Options{})
	if got := fmt.Sprint(read.Cover); err != nil || got != "[[2 3 4] [0 1 5]]" {
		t.Errorf("got %s and %v", got, err)
	}
}
