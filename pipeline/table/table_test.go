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
	want := "node,size,rho,leads\n'=1+1,-1,-0.5,true\n'@a,0,,false\n-7,0,1000000,false\n\"'-a,b\",0,1e-09,false\n"
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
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
