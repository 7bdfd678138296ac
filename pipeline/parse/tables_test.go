package parse_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const clean, want = "source,target,weight\nAnn,Bo,1.5\nBo,Cé,2\nCé,Ann,0.25\n", "Ann-Bo:1.5 Ann-Cé:0.25 Bo-Cé:2"
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(replace(",", "\t", "\n", "\r\n"))
	for name, content := range map[string]string{
		"clean": clean, "byte order mark": "\ufeff" + clean, "UTF-16": utf16, "CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"),
		"decimal commas": replace(",", ";", ".", ","), "spaces": replace(",", "  "), "spaces after commas": replace(",", ", "), "pipes": replace(",", "|"),
		"a title": "Our lab in 2026\n\n" + clean, "a title with empty cells": "Our lab,,\n,,\n" + clean, "Excel's hint": "sep=;\n" + replace(",", ";"),
		"empty rows": replace("\n", "\n,,\n\n"), "capitals": replace("source,target,weight", "SOURCE,Target,Weight"),
		"other headings": replace("source,target,weight", "Person A,Person B,Strength"), "no header": replace("source,target,weight\n", ""),
		"a comment for a header": "# " + clean, "trailing commas": replace("\n", ",\n"), "quotes": replace("Ann", `"Ann"`, "1.5", `"1.5"`),
		"columns in another order": "weight,target,source\n1.5,Bo,Ann\n2,Cé,Bo\n0.25,Ann,Cé\n",
		"pandas' index":            ",source,target,weight\n0,Ann,Bo,1.5\n1,Bo,Cé,2\n2,Cé,Ann,0.25\n",
		"R's row names":            "\"from\" \"to\" \"weight\"\n\"1\" \"Ann\" \"Bo\" 1.5\n\"2\" \"Bo\" \"Cé\" 2\n\"3\" \"Cé\" \"Ann\" 0.25\n",
		"a matrix":                 ";Ann;Bo;Cé\nAnn;0;1,5;0,25\nBo;1,5;0;2\nCé;0,25;2;0\n",
		"half a matrix":            ",Ann,Bo,Cé\nAnn,,1.5,0.25\nBo,,,2\nCé,,,\n",
	} {
		if read, err := parse.ReadFile(t.Context(), save(t, "lab.csv", content), parse.Options{}); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if edges(read) != want {
			t.Errorf("%s: got %s", name, edges(read))
		}
	}
}

func TestOptions(t *testing.T) {
	const content = "when,a,b,hours\n7,x,y,1\n8,y,x,3\n9,y,z,5\n9,p,q,1\n"
	for want, o := range map[string]parse.Options{
		"p-q:1 x-y:3 y-z:5": {Weight: "HOURS"},
		"p-q:1 x-y:4 y-z:5": {Weight: "4", Merge: "sum"},
		"x-y:2":             {Weight: "hours", Merge: "mean", Mutual: true},
		"x-y:1 y-z:1":       {Weight: "none", Giant: true},
	} {
		o.Source, o.Target = "a", "3"
		if got := edges(mustRead(t, save(t, "a.csv", content), o)); got != want {
			t.Errorf("%+v: got %s, want %s", o, got, want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	read := mustRead(t, save(t, "a.csv", "from,to\n007,7\n1e3,1000\nN,=A1\n"), parse.Options{})
	if got := strings.Join(read.Names, " "); read.N() != 6 || !strings.Contains(got, "007") || !strings.Contains(got, "1e3") {
		t.Errorf("got %s", got)
	}
}

func TestBadFilesNameTheirLineAndCause(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"a.txt", "", "empty"},
		{"a.txt", "1 2\n2 3\n3\n3 4\n", "a.txt: line 3: "},
		{"a.txt", "1 2 1\n2 3 inf\n", "a.txt: line 2: .*weight"},
		{"a.csv", "from,to\nJos\xe9,Ann\n", "a.csv: line 2: .*encoding"},
		{"a.net", "*Vertices 2\n*Edges\n1 3\n", "a.net: line 3: .*3"},
		{"a.graph", "3 5\n2\n1 3\n2\n", "5 edges"},
		{"a.mtx", "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n", "2 entries"},
		{"a.gml", "graph [ node [ id 1 ]\n edge [ source 1 target 2 ] ]", "a.gml: line 2: .*2"},
		{"a.gml", "graph [ node [ id 1 ]\n edge\u00a0 [ source 1 target 1 ] ]", "a.gml: line 2: .*key"},
		{"a.dl", "dl n=2 format=edgelist1\ndata:\n1 5\n", "a.dl: line 3: "},
		{"a.net", "*Vertices 2000000000\n", "limit is 100,000,000"},
		{"a.mtx", "%%MatrixMarket matrix coordinate real general\n90000000 90000000 1\n1 2 1\n", "90,000,000"},
		{"a.gml", "graph [" + strings.Repeat(" a [", 1000), "100"},
		{"a.graphml", "<graphml>" + strings.Repeat("<a>", 1000), "100"},
	} {
		if _, err := parse.ReadFile(t.Context(), save(t, c.name, c.content), parse.Options{}); err == nil || !regexp.MustCompile(c.want).MatchString(err.Error()) {
			t.Errorf("%.40q: got %v, want %s", c.content, err, c.want)
		}
	}
}

func TestSideFiles(t *testing.T) {
	nodes := graph.Nodes{Names: []string{"1", "2", "3", "4", "5"}}
	for name, c := range map[string]struct{ content, want string }{
		"a.cmty": {"1 2 3\n3 4\n", "[[0 1 2] [2 3]]"},
		"a.csv":  {"Node;Community\r\n1;a\r\n2;a\r\n3;a\r\n\r\n3;b\r\n4;b\r\n", "[[0 1 2] [2 3]]"},
		"b.csv":  {"community,node\nb,4\na,1\na,2\n", "[[0 1] [3]]"},
		"a.clu":  {"*Vertices 5\n1\n1\n2\n2\n2\n", "[[0 1] [2 3 4]]"},
		"b.clu":  {"# v2.9.2\n# node_id module flow\n1 1 0.2\n2 1 0.2\n3 2 0.6\n", "[[0 1] [2]]"},
	} {
		if got, _, err := parse.ReadCommunities(t.Context(), save(t, name, c.content), nodes, parse.Options{}); err != nil || fmt.Sprint(got.Cover) != c.want {
			t.Errorf("%s: got %v and %v, want %s", name, got.Cover, err, c.want)
		}
	}
	if _, _, err := parse.ReadCommunities(t.Context(), save(t, "a.csv", "node,community\nx,1\ny,1\n"), nodes, parse.Options{}); err == nil {
		t.Error("the communities of another network were accepted")
	}
	attributes, match, err := parse.ReadAttributes(t.Context(), save(t, "a.csv", "Staff\n\nID,Dept\n2,Sales\n1,\"R, D\"\n3,Sales\n9,Gone\n"), nodes, parse.Options{})
	if got := fmt.Sprintf("%q %d %d", attributes, match.Unknown, match.Unlisted); err != nil || got != `[{"Dept" ["R, D" "Sales" "Sales" "" ""]}] 1 2` {
		t.Errorf("got %s and %v", got, err)
	}
}

func TestAHeaderShowsTheSeparatorAboveNamesOfSeveralNumbers(t *testing.T) {
	nodes := graph.Nodes{Names: []string{"2008 2", "2008 3", "Ann"}}
	got, _, err := parse.ReadAttributes(t.Context(), save(t, "a.csv", "node,year\nAnn,7\n2008 2,8\n2008 3,9\n"), nodes, parse.Options{})
	if fmt.Sprint(got) != "[{year [8 9 7]}]" {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestOtherSpellingsOfAName(t *testing.T) {
	read := mustRead(t, save(t, "a.csv", "from,to\nAnn Lee,Ren\u00e9\nRen\u00e9,C\nC,c\n"), parse.Options{})
	if notes := strings.Join(read.Report.Notes(), " "); read.N() != 4 || !strings.Contains(notes, `"C" and "c"`) {
		t.Errorf("%d nodes, with the notes %s", read.N(), notes)
	}
	got, match, err := parse.ReadCommunities(t.Context(), save(t, "b.csv", "node,group\nANN\u00a0LEE,x\nRene\u0301,x\nc,y\n"), read.Nodes, parse.Options{})
	if err != nil || fmt.Sprint(got.Cover) != "[[0 2] [3]]" || !strings.Contains(strings.Join(match.Notes(), " "), "Matched 1 name") {
		t.Errorf("got %v, %v and %v", got.Cover, match.Notes(), err)
	}
}
