package parse_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// The networks are small enough to be read by eye.
func TestIncidenceSurveysRelationsAndJSON(t *testing.T) {
	const survey = "when,name,class,first,second\n2024-01-01,a,x,b,c\n2024-01-01,b,x,c,\n2024-01-02,c,y,NA,a\n"
	const years = "who,2001,2002,2003\na,1,0,0\nb,0,1,1\nc,0,0,1\nd,1,0,0\n"
	const tallTitle = `<s><row><c><v>Friends</v></c></row><row r="3"><c><v>from</v></c><c><v>to</v></c></row>
		<row><c><v>a</v></c><c><v>b</v></c></row><mergeCell ref="A1:B2"/></s>`
	const relations = "dl n=2 nm=2 format=edgelist1\nlevel labels:\nlikes,hates\ndata:\n1 2 3\n!\n1 2 5\n"
	for _, c := range []struct {
		content, want string
		options       parse.Options
	}{
		{content: ",x,y\na,2,\nb,1,3\nc,0,1\n", want: "5: a-x:2 b-x:1 b-y:3 c-y:1"},
		{content: ",V1,V2\na,0,1\nb,1,0\n", want: "refused: square"},
		{content: ",x,y\na,2,\nb,1,3\nTotal,3,3\n", want: "refused: Total"},
		{content: ",x,y\na,2,\nb,1,3\nAll,3,3\n", want: "refused: All"},
		{content: "who,p,q,r\na,x,,X\nb,,x,\n", want: "5: a-p:1 a-r:1 b-q:1"},
		{content: ",a,b,c\na,False,True,False\nb,True,False,True\nc,False,True,False\n", want: "3: a-b:1 b-c:1"},
		{content: "\"x\" \"y\"\n\"a\" 2 0\n\"b\" 1 3\n\"c\" 0 1\n", want: "5: a-x:2 b-x:1 b-y:3 c-y:1"},
		{content: years, want: "refused: `format: matrix` `two_mode: true` `header: yes`"},
		{content: years, want: "refused: `header: yes`", options: parse.Options{Format: "matrix", TwoMode: new(true)}},
		{content: years, want: "7: 2001-a:1 2001-d:1 2002-b:1 2003-b:1 2003-c:1", options: parse.Options{Format: "matrix", TwoMode: new(true), Header: "yes"}},
		{content: "from,to,to\na,b,c\nb,c,d\nc,a,b\nd,a,c\n", want: "refused: `format: adjlist`"},
		{content: "a1f,b2e\na9c,b7d\nb7d,a3e\n", want: "5: a1f-b2e:1 a3e-b7d:1 a9c-b7d:1"},
		{content: "{\"source\":1,\"target\":2}\n{\"source\":2,\"target\":3}\n", want: "refused: not node-link JSON"},
		{content: zipped("xl/workbook.xml", `<w><sheet name="s" id="r"/></w>`, "xl/_rels/workbook.xml.rels", `<r id="r" target="s"/>`, "xl/s", tallTitle), want: "2: a-b:1"},
		{content: "id,x,y,z\n1,1,0,0\n2,0,1,1\n", want: "5: 1-x:1 2-y:1 2-z:1"},
		{content: "site,x,y,z\na,2,0,0\nb,0,1,3\nc,1,0,0\n", want: "refused: `format: matrix` `two_mode: true`"},
		{content: "1 0 1\n0 1 1\n1 1 0\n0 0 1\n", want: "refused: `format: matrix` `two_mode: true`"},
		{content: "1 0 1\n0 1 0\n", want: "5: column:1-row:1:1 column:2-row:2:1 column:3-row:1:1", options: parse.Options{Format: "matrix", TwoMode: new(true)}},
		{content: "id,friend1,friend2\n1,2,3\n2,3,4\n3,1,4\n4,2,1\n", want: "refused: `format: adjlist`"},
		{content: survey, want: "refused: `format: adjlist` `from: 2` `to: 4` `header: yes`"},
		{content: survey, want: "3: a-b:1 a-c:1 b-c:1", options: parse.Options{Format: "adjlist", Source: "2", Target: "4", Header: "yes"}},
		{content: "a b {'size': 2}\nb c {}\n", want: "refused: no edge has", options: parse.Options{Weight: "length"}},
		{content: "a b {'size': 2}\nb c {}\n", want: "3: a-b:1 b-c:1"},
		{content: "Source,Target,Weight\na,b,\nb,c,\n", want: "3: a-b:1 b-c:1"},
		{content: ",,weight\na,b,2\nb,c,3\n", want: "3: a-b:2 b-c:3"},
		{content: relations, want: "refused: hates"},
		{content: relations, want: "2: 1-2:3", options: parse.Options{Relation: "likes"}},
		{content: relations, want: "2: 1-2:5", options: parse.Options{Relation: "2"}},
		{content: `[{"data":{"id":"a"}},{"data":{"id":"b","source":"web"}},{"data":{"source":"a","target":"b"}}]`, want: "2: a-b:1"},
		{content: `{"nodes":[{"id":"a","x":-Infinity},{"id":"NaN"}],"links":[{"source":0,"target":1}]}`, want: "2: NaN-a:1"},
		{content: `{"nodes":[{"name":"2"},{"name":"0"},{"name":"1"}],"links":[{"source":0,"target":1}]}`, want: "refused: position"},
		{content: `{"nodes":[{"key":"a"},{"key":"b"},{"key":"c"}],"edges":[{"source":"a","target":"b","attributes":{"source":"c"}}]}`, want: "3: a-b:1"},
		{content: `<graphml><graph><node id="a"/><node id="b"><edge source="a" target="b"/></graph></graphml>`, want: "refused: damaged"},
		{content: "\x01\x02\x00\x03\xff\x00\x00", want: "refused: binary"},
		{content: "a\x00 \x00b\x00\n\x00", want: "refused: UTF-16"},
		{content: gzipped(strings.Repeat("a", 65<<20)), want: "refused: line 1: the line is longer"},
		{content: zipped("xl/workbook.xml", "<workbook/>"), want: "refused: the workbook is empty"},
	} {
		if got := outcome(t, "a", c.content, c.options); !matches(got, c.want) {
			t.Errorf("%.200q: got %s, want %s", c.content, got, c.want)
		}
	}
}

func TestListsGiveOverlappingCommunities(t *testing.T) {
	for values, want := range map[string]string{
		`["New York","Rome"]/['Rome']/[]`: "[New York Rome] [[0] [0 1]]",
		"('a', 'b')/('a',)/(0, 1]":        "[(0, 1] a b] [[2] [0 1] [0]]",
		"a;b/b|c/a":                       "[a b c] [[0 2] [0 1] [1]]",
		"a, b/a/b":                        "[a b] [[0 1] [0 2]]",
		"Paris, TX/Paris/Waco, TX":        "[Paris Paris, TX Waco, TX] [[1] [0] [2]]",
	} {
		c := graph.Attribute{Values: strings.Split(values, "/")}.Communities()
		if got := fmt.Sprint(c.Names, c.Cover); got != want {
			t.Errorf("%s: got %s, want %s", values, got, want)
		}
	}
}

func TestTheFilesOfASeriesNameTheirNodesAlike(t *testing.T) {
	const content = "*Vertices 3\n1 Ann\n2 Bo\n3 Bo\n*Edges\n1 2\n1 3\n"
	if got := outcome(t, "a.net", content, parse.Options{ByLabel: true}); got != "3: Ann-Bo (2):1 Ann-Bo (3):1" {
		t.Errorf("got %s", got)
	}
}

// workbookOf returns a workbook of one sheet, with one shared text.
func workbookOf(shared, rows string) string {
	return zipped(
		"xl/workbook.xml", `<workbook><sheets><sheet name="s" id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="1" Target="s.xml"/></Relationships>`,
		"xl/sharedStrings.xml", "<sst><si><t>"+shared+"</t></si></sst>",
		"xl/styles.xml", `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/><numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/></numFmts>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>`,
		"xl/s.xml", "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
}

func TestANumberFormatTellsADurationFromAWeight(t *testing.T) {
	for style, want := range []string{"2: 1-2:0.5", "2: 1-2:1", "2: 1-2:0.5"} {
		if got := outcome(t, "a.xlsx", workbookOf("", fmt.Sprintf(`<row><c><v>1</v></c><c><v>2</v></c><c s="%d"><v>0.5</v></c></row>`, style)), parse.Options{}); got != want {
			t.Errorf("style %d: got %s, want %s", style, got, want)
		}
	}
}

func TestAChangedBitNeverGivesAnotherGraph(t *testing.T) {
	whole := []byte(contentOf(t, "testdata/more/merged_cells.xlsx"))
	want := outcome(t, "a.xlsx", string(whole), parse.Options{})
	for at := 0; at < len(whole); at += 13 {
		whole[at] ^= 4
		if got := outcome(t, "a.xlsx", string(whole), parse.Options{}); got != want && !matches(got, "refused: ") {
			t.Errorf("with byte %d changed, got %s", at, got)
		}
		whole[at] ^= 4
	}
}

func TestReadingIsHeldToItsMemory(t *testing.T) {
	o := parse.Options{Memory: 20e6}
	for name, content := range map[string]string{
		"rows":  gzipped(strings.Repeat("1 2\n", 2e6)),
		"Pajek": gzipped("*Vertices 2\n*Edges\n" + strings.Repeat("1 2\n", 2e6)),
		"GML":   gzipped("graph [" + strings.Repeat(" ", 30e6) + "]"),
		"cells": workbookOf("", strings.Repeat("<row><c><v>1</v></c><c><v>2</v></c></row>", 2e5)),
	} {
		if got := outcome(t, "a", content, o); !matches(got, "refused: the limit is 20 MB") {
			t.Errorf("%s: got %.100s", name, got)
		}
	}
	shared := workbookOf(strings.Repeat("x", 20_000), strings.Repeat(`<row><c><v>1</v></c><c t="s"><v>0</v></c></row>`, 2000))
	if read := mustRead(t, save(t, "a.xlsx", shared), o); read.M() != 1 {
		t.Errorf("a text that many rows share gave %s", counts(read))
	}
	if read := mustRead(t, "testdata/more/stray_cell.xlsx", o); read.M() != 100 {
		t.Errorf("a stray cell gave %s", counts(read))
	}
}

func TestReadingAWorkbookStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := parse.ReadFile(ctx, "testdata/more/stray_cell.xlsx", parse.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
