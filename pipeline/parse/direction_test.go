package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
)

// arcs spells a directed network as "a>b b>c", and any other as "undirected".
func arcs(r *parse.Result) string {
	if !r.Directed() {
		return "undirected"
	}
	var parts []string
	for a := range r.Arcs() {
		parts = append(parts, r.Names[a.U]+">"+r.Names[a.V])
	}
	return strings.Join(parts, " ")
}

func TestDirection(t *testing.T) {
	const gml = `graph [ %s node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 ] edge [ source 2 target 1 ] edge [ source 3 target 2 ] ]`
	const graphML = `<graphml><graph edgedefault="%s"><node id="1"/><node id="2"/><node id="3"/>
		<edge source="1" target="2"/><edge source="2" target="1"/><edge source="3" target="2"/></graph></graphml>`
	const list, want = "1 2\n2 1\n3 2\n", "1>2 2>1 3>2"
	for _, c := range []struct {
		content  string
		directed *bool
		want     string
		hint     bool
	}{
		{content: fmt.Sprintf(gml, "directed 1"), want: want},
		{content: fmt.Sprintf(gml, "directed 1"), directed: new(false), want: "undirected"},
		{content: fmt.Sprintf(gml, ""), want: "undirected"},
		{content: fmt.Sprintf(gml, ""), directed: new(true), want: want},
		{content: fmt.Sprintf(graphML, "directed"), want: want},
		{content: fmt.Sprintf(graphML, "undirected"), want: "undirected"},
		{content: strings.Replace(fmt.Sprintf(graphML, "undirected"), `source="3"`, `directed="1" source="3"`, 1), want: want},
		{content: "from,to,directed\n1,2,0\n3,2,1\n", want: want},
		{content: "*Vertices 3\n*Arcs\n3 2\n*Edges\n1 2\n", want: want},
		{content: "*Vertices 3\n*Arcs\n1 2\n2 1\n", want: "undirected"},
		{content: "% asym unweighted\n" + list, want: want},
		{content: "# Directed graph (each unordered pair of nodes is saved once)\n" + list, want: want},
		{content: list, want: "undirected", hint: true},
		{content: list, directed: new(true), want: want},
		{content: "1 2\n3 2\n", want: "undirected"},
	} {
		read := mustRead(t, save(t, "a", c.content), parse.Options{Directed: c.directed})
		hint := strings.Contains(strings.Join(read.Report.Notes(), " "), "`directed: true`")
		if arcs(read) != c.want || hint != c.hint || read.M() > 2 {
			t.Errorf("%q: got %s and the notes %q, want %s", c.content, arcs(read), read.Report.Notes(), c.want)
		}
	}
}

// The counts are SNAP's.
func TestWikiVoteKeepsItsArcs(t *testing.T) {
	read := mustRead(t, graphtest.Dataset(t, "directed/wiki-Vote.txt.gz"), parse.Options{Directed: new(true)})
	if got := strings.Count(arcs(read), ">"); got != 103689 || read.M() != 100762 {
		t.Errorf("got %d arcs in %d pairs", got, read.M())
	}
}

func TestMinWeight(t *testing.T) {
	const correlations = ",a,b,c\na,1,-0.9,0.5\nb,-0.9,1,0.2\nc,0.5,0.2,1\n"
	for _, c := range []struct {
		content, want string
		options       parse.Options
	}{
		{correlations, "a-c:0.5 b-c:0.2", parse.Options{MinWeight: new(0.0)}},
		{correlations, "a-c:0.5", parse.Options{MinWeight: new(0.5)}},
		{"1 2\n2 1\n2 3\n", "1-2:2", parse.Options{MinWeight: new(2.0), Merge: "sum"}},
		{"1 2 5\n2 1 1\n2 3 4\n3 2 4\n", "2-3:4", parse.Options{MinWeight: new(2.0), Mutual: true}},
	} {
		if read := mustRead(t, save(t, "a.csv", c.content), c.options); edges(read) != c.want || read.N() != 3 {
			t.Errorf("%q: got %s on %d nodes, want %s", c.content, edges(read), read.N(), c.want)
		}
	}
	for _, least := range []*float64{nil, new(0.6), new(-1.0)} {
		if _, err := parse.ReadFile(t.Context(), save(t, "a.csv", correlations), parse.Options{MinWeight: least}); err == nil || !strings.Contains(err.Error(), "min_weight") {
			t.Errorf("got %v, want a word on min_weight", err)
		}
	}
}

func TestReverseArcsAreNotCalledMerged(t *testing.T) {
	read := mustRead(t, save(t, "a.txt", "1 2\n2 1\n2 3\n2 3\n3 4\n"), parse.Options{Directed: new(true)})
	const want = "[Merged 1 repeated arc. Kept both arcs of 1 pair linked both ways; each is one of the network's edges, but two of a community's by in- or out-degree.]"
	if got := fmt.Sprint(read.Report.Notes()); got != want {
		t.Errorf("got %s", got)
	}
}

func TestASNAPFileNeedsNoNote(t *testing.T) {
	if notes := mustRead(t, graphtest.Dataset(t, "large/email-Enron.txt.gz"), parse.Options{}).Report.Notes(); len(notes) > 0 {
		t.Errorf("got %q", notes)
	}
}
