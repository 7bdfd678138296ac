package table_test

import (
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/table"
)

type row struct {
	Node  string  `csv:"node"`
	Size  int     `csv:"size"`
	Rho   float64 `csv:"rho"`
	Leads bool    `csv:"leads"`
}

func TestFormulasAreWrittenAsText(t *testing.T) {
	var out strings.Builder
	rows := []row{{"=1+1", -1, -0.5, true}, {"@a", 0, math.NaN(), false}, {"-7", 0, 1e6, false}, {"-a,b", 0, 1e-9, false}}
	if err := table.Write(&out, slices.Values(rows)); err != nil {
		t.Fatal(err)
	}
	want := "node,size,rho,leads\n'=1+1,-1,-0.5,TRUE\n'@a,0,,FALSE\n-7,0,1000000,FALSE\n\"'-a,b\",0,1e-09,FALSE\n"
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestEveryNameOfAListIsWrittenAsText(t *testing.T) {
	for cell, want := range map[string]string{
		"ann;=1+1":     "ann;'=1+1",
		"@a; +b;-7;c":  "'@a;' +b;-7;c",
		"ann\n=1+1":    "\"ann\n'=1+1\"",
		`ann;"=1+1"`:   `"ann;'""=1+1"""`,
		"ann;bob;1=1;": "ann;bob;1=1;",
	} {
		var out strings.Builder
		if err := table.WriteCells(&out, []table.Column{{Name: "leaders"}}, slices.Values([][]string{{cell}})); err != nil {
			t.Fatal(err)
		}
		if got := out.String(); got != "leaders\n"+want+"\n" {
			t.Errorf("%q is written as %q, want %q", cell, got, want)
		}
	}
}

func TestBooleansAreReadInEitherCase(t *testing.T) {
	read, err := table.Read(strings.NewReader("node,size,rho,leads\na,1,1,true\nb,1,1,TRUE\nc,1,1,false\nd,1,1,FALSE\n"), 0)
	if err != nil {
		t.Fatal(err)
	}
	got, err := table.Rows[row](read)
	want := []row{{"a", 1, 1, true}, {"b", 1, 1, true}, {"c", 1, 1, false}, {"d", 1, 1, false}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestRowsReadBackExactly(t *testing.T) {
	random, letters := seeded.Stream(1), []rune("=+-@' \t\n\",;07aρ")
	rows := []row{{Node: "007", Rho: math.NaN()}}
	for range 2000 {
		name := make([]rune, random.IntN(5))
		for i := range name {
			name[i] = letters[random.IntN(len(letters))]
		}
		rows = append(rows, row{string(name), random.Int(), math.Float64frombits(random.Uint64()), random.IntN(2) == 0})
	}
	path := filepath.Join(t.TempDir(), "rows.csv")
	if err := atomicfile.Write(path, func(w io.Writer) error { return table.From(rows).WriteCSV(w) }); err != nil {
		t.Fatal(err)
	}
	got, err := table.LoadRows[row](path)
	if diff := cmp.Diff(rows, got, cmpopts.EquateNaNs()); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
