package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/plots/report"
)

func TestOnlyTheClaimsAreReplaced(t *testing.T) {
	results := t.TempDir()
	run := report.Page{Sections: []report.Section{{Claims: []report.Claim{{Says: "Most lead.", Measured: "75% do."}}}}}
	if err := atomicfile.Write(filepath.Join(results, "a", report.SummaryFile), run.WriteSummary); err != nil {
		t.Fatal(err)
	}
	const before, after = "Before.\n<!-- claims of a -->\n", "<!-- end of claims -->\n| A | table of the text's own |\n"
	once, err := withClaims(before+"| stale |\n"+after, results)
	if err != nil || !strings.HasPrefix(once, before) || !strings.HasSuffix(once, after) ||
		strings.Contains(once, "stale") || !strings.Contains(once, "| Most lead. | 75% do. |") {
		t.Errorf("got %v and\n%s", err, once)
	}
	twice, err := withClaims(once, results)
	if twice != once {
		t.Errorf("a second refresh gave %v and\n%s", err, twice)
	}
	if _, err := withClaims(before+"Text that must not be lost.\n"+before+after, results); err == nil {
		t.Error("claims without an end were accepted")
	}
}
