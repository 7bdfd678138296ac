package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/programtest"
)

// journalConfig yields every kind of table, at its widest, and most kinds of figure.
const journalConfig = `
experiment: [leaders, flows]
networks: [karate, football, polbooks]
methods: [leiden, infomap, {name: cpm, resolution: 0.25}]
seeds: 1..2
leaders: {null_model: [exact, simulation, mean-degree, fixed-edges], samples: [500, 1000]}
figures: {formats: pdf}
`

func TestResultsAreReadyForAJournal(t *testing.T) {
	dir := withConfig(t, t.TempDir(), journalConfig)
	succeed(t, command(dir, "run"))
	t.Run("tables", func(t *testing.T) { checkTables(t, dir) })
	t.Run("figures", func(t *testing.T) {
		figures, err := filepath.Glob(filepath.Join(dir, "results", "*", "*.pdf"))
		if err != nil || len(figures) < 20 {
			t.Fatalf("%d figures (%v)", len(figures), err)
		}
		mediaBox := regexp.MustCompile(`/MediaBox \[0 0 (\S+ \S+)\]`)
		for _, file := range figures {
			var width, height float64
			_, err := fmt.Sscan(mediaBox.FindStringSubmatch(contentOf(t, file))[1], &width, &height)
			if err != nil || width/72*25.4 > 183.01 || height/72*25.4 > 170.01 {
				t.Errorf("%s is %v by %v points (%v)", filepath.Base(file), width, height, err)
			}
		}
		for name, want := range map[string]string{"rho-by-size-exact": "ρ", "network-map-football": "community 1"} {
			pdf, err := os.ReadFile(filepath.Join(dir, "results", "test", name+".pdf"))
			must(t, err)
			if text := programtest.Poppler(t, pdf, "pdftotext", "-", "-"); !strings.Contains(string(text), want) {
				t.Errorf("Poppler does not find %q in %s", want, name)
			}
		}
	})
}

// checkTables compiles every LaTeX table of the results in dir.
func checkTables(t *testing.T, dir string) {
	t.Helper()
	folders, err := filepath.Glob(filepath.Join(dir, "results", "*"))
	must(t, err)
	count := 0
	for _, folder := range folders {
		tables, err := filepath.Glob(filepath.Join(folder, "*.tex"))
		must(t, err)
		body := ""
		for _, file := range tables {
			table := contentOf(t, file)
			if !strings.Contains(table, `\label{tab:`+strings.TrimSuffix(filepath.Base(file), ".tex")+"}") || !strings.Contains(table, `\caption{`) {
				t.Errorf("%s lacks its caption or label", file)
			}
			body += table + "\\clearpage\n"
		}
		if tables == nil {
			continue
		}
		count += len(tables)
		if faults := programtest.LaTeXFaults(t, "10pt", body); faults != nil {
			t.Errorf("the tables of %s: %q", filepath.Base(folder), faults)
		}
	}
	if count < 3 {
		t.Errorf("only %d tables", count)
	}
}
