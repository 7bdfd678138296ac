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

func columnNames(t *table.Table) (names []string) {
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return names
}

// withdrawn are the columns that the changelog takes away.
var withdrawn = []string{"share_rewired", "communities_rewired"}

// testdata/format-1 has a config, and the tables that the first release wrote for it.
func TestFormat1StillOpens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/format-1")))
	must(t, os.CopyFS(dir, os.DirFS("docs/tutorial")))
	succeed(t, command(dir, "run"))
	load := func(path ...string) *table.Table {
		loaded, err := table.Load(filepath.Join(dir, filepath.Join(path...)))
		must(t, err)
		return loaded
	}

	t.Run("every table keeps its columns", func(t *testing.T) {
		must(t, fs.WalkDir(os.DirFS(filepath.Join(dir, "tables")), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(name, "leader-depth-") { // not drawn, since these networks have no leaders
				return err
			}
			now, err := table.Load(filepath.Join(dir, "results", "club", name))
			if err != nil {
				t.Error(err)
				return nil
			}
			for _, column := range columnNames(load("tables", name)) {
				if !slices.Contains(columnNames(now), column) && !slices.Contains(withdrawn, column) {
					t.Errorf("%s has lost the column %s", name, column)
				}
			}
			return nil
		}))
	})

	t.Run("a stored table of members gives the same ρ", func(t *testing.T) {
		out, err := command(dir, "classify", "club-edges.csv", "--communities", "tables/members/club/leiden.csv").Output()
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, "again.csv"), out, 0o666))
		got, err := load("again.csv").Floats("rho")
		must(t, err)
		type row struct {
			Network string  `csv:"network"`
			Set     string  `csv:"method"`
			Rho     float64 `csv:"rho"`
		}
		stored, err := table.LoadRows[row](filepath.Join(dir, "tables", "communities.csv"))
		must(t, err)
		var want []float64
		for _, r := range stored {
			if r.Network == "Club" && r.Set == "Leiden" {
				want = append(want, r.Rho)
			}
		}
		if len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("ρ is %v, and was %v", got, want)
		}
	})
}
