package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/table"
)

// testdata/format-2 has a config, and tables that the second release wrote for it.
func TestFormat2StillOpens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format-2")))
	must(t, os.CopyFS(dir, os.DirFS("docs/tutorial")))
	succeed(t, command(dir, "run"))

	t.Run("every table is read to its last row", func(t *testing.T) {
		must(t, filepath.WalkDir(filepath.Join(dir, "tables"), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			stored, err := table.Load(path)
			if err == nil && len(stored.Rows) != strings.Count(contentOf(t, path), "\n")-1 {
				t.Errorf("%s gives %d rows", path, len(stored.Rows))
			}
			return err
		}))
	})

	type row struct {
		Network string  `csv:"network"`
		Method  string  `csv:"method"`
		Rho     float64 `csv:"rho"`
	}
	stored, err := table.LoadRows[row](filepath.Join(dir, "tables", "communities.csv"))
	must(t, err)
	for _, c := range []struct{ network, method, arguments string }{
		{"club", "Leiden", "club-edges.csv --communities tables/members/club/leiden.csv"},
		{"club", "OSLOM, runs 2", "club-edges.csv --communities tables/members/club/oslom-runs-2.csv"},
		{"club", "known: Faction", "club-edges.csv --communities tables/members/club/known-faction.csv"},
		{"club", "Leiden", "club-edges.csv --attributes tables/members/club/nodes.csv --attribute leiden_community"},
		{"advice", "Leiden", "advice.csv --directed --degree in --communities tables/members/advice/leiden.csv"},
	} {
		t.Run("the same ρ from "+c.arguments, func(t *testing.T) {
			out, err := command(dir, strings.Fields("classify "+c.arguments)...).Output()
			must(t, err)
			again, err := table.Read(strings.NewReader(string(out)), 100)
			must(t, err)
			got, err := again.Floats("rho")
			must(t, err)
			var want []float64
			for _, r := range stored {
				if r.Network == c.network && r.Method == c.method {
					want = append(want, r.Rho)
				}
			}
			if len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("ρ is %v, and was %v", got, want)
			}
		})
	}
}
