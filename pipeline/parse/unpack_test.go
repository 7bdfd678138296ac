package parse_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/parse"
)

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.String()
}

// zipped takes each member's name and then its content.
func zipped(members ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(members); i += 2 {
		member, _ := w.Create(members[i])
		_, _ = member.Write([]byte(members[i+1]))
	}
	_ = w.Close()
	return out.String()
}

// The files in testdata were made by Info-ZIP, bzip2 and GNU tar.
func TestPackedFiles(t *testing.T) {
	const content = "a b\nb c\n"
	two := save(t, "two.zip", zipped("x/edges.txt", content, "x/other.txt", "1 2\n"))
	for _, c := range []struct {
		path    string
		options parse.Options
		refusal string
	}{
		{path: "testdata/edges.txt.bz2"},
		{path: "testdata/konect.tar.bz2"},
		{path: "testdata/locked.zip", options: parse.Options{Password: "secret"}},
		{path: "testdata/locked.zip", refusal: "password"},
		{path: "testdata/locked.zip", options: parse.Options{Password: "wrong"}, refusal: "password"},
		{path: save(t, "no-ending", gzipped(content))},
		{path: save(t, "mac.zip", zipped("__MACOSX/._edges.txt", "\x00\x05", "edges.txt.gz", gzipped(content)))},
		{path: two, options: parse.Options{Member: "edges.txt"}},
		{path: save(t, "two.zip", zipped("2019.txt", content, "2020.txt", "1 2\n")), refusal: "member"},
		{path: save(t, "deep.gz", gzipped(gzipped(gzipped(gzipped(gzipped(content)))))), refusal: "4"},
	} {
		read, err := parse.ReadFile(t.Context(), c.path, c.options)
		switch {
		case c.refusal != "":
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s: got %v, want a word on %s", c.path, err, c.refusal)
			}
		case err != nil:
			t.Error(err)
		case edges(read) != "a-b:1 b-c:1":
			t.Errorf("%s: got %s", c.path, edges(read))
		}
	}
}

// The memory would run out long before the limit if the rows were kept meanwhile.
func TestACompressedFilePastTheLimitIsRefusedInLittleMemory(t *testing.T) {
	member := gzipped(strings.Repeat("1 2\n", 1<<20))
	_, err := parse.ReadFile(t.Context(), save(t, "a.gz", strings.Repeat(member, 257)), parse.Options{Memory: 150e6})
	if err == nil || !strings.Contains(err.Error(), "unpacks") {
		t.Errorf("got %v", err)
	}
	read, err := parse.ReadFile(t.Context(), save(t, "a.gz", strings.Repeat(member, 5)), parse.Options{})
	if err != nil || read.Report.Rows != 5<<20 {
		t.Errorf("a file within the limit: %v", err)
	}
}

func TestTheTextsInASheetsOwnCellsCountTowardsMemory(t *testing.T) {
	row := "<row><c><v>1</v></c><c><v>2</v></c><c><is><t>" + strings.Repeat("z", 10_000) + "</t></is></c></row>"
	book := zipped("xl/workbook.xml", `<w><sheet name="s" id="r"/></w>`, "xl/_rels/workbook.xml.rels", `<r id="r" target="s"/>`, "xl/s", "<s>"+strings.Repeat(row, 2000)+"</s>")
	if got := outcome(t, "a.xlsx", book, parse.Options{Memory: 15e6}); !matches(got, "refused: memory") {
		t.Errorf("got %s", got)
	}
}

func TestAnArchiveThatClaimsTooMuchIsRefusedUnread(t *testing.T) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: "edges.txt", Method: zip.Deflate, UncompressedSize64: 3 << 30}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	if _, err := parse.ReadFile(t.Context(), save(t, "a.zip", out.String()), parse.Options{}); err == nil || !strings.Contains(err.Error(), "unpacks") {
		t.Errorf("got %v", err)
	}
}
