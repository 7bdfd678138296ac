package study

import (
	"math"
	"strings"
	"testing"
)

func TestTheAnswerComparesTheTwoGroupingsThatItNames(t *testing.T) {
	row := func(label string, share float64) groupingRow {
		return groupingRow{pooled: pooled{tally: tally{Communities: 10, Share: share}}, Label: label}
	}
	rows := []groupingRow{row("Leiden", 0.7), row("CPM", 0.4), row("OSLOM", 1)}
	others := difference{A: "Leiden", B: "OSLOM", Measure: hubLedShare, Q: 1}
	for q, want := range map[float64]string{0.5: "OSLOM is 25 percentage points above that of CPM", math.NaN(): "too few"} {
		extremes := difference{A: "OSLOM", B: "CPM", Measure: hubLedShare, Value: 0.25, Q: q}
		text := sideBySide{}.answer([]difference{others, extremes}, rows).Text
		if !strings.Contains(text, want) || strings.Contains(text, "Leiden") {
			t.Errorf("q = %v: %s", q, text)
		}
	}
}
