package study

import (
	"math"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/dynamics/baseline"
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

func TestTheWindowsOfASeriesCountAsOneNetwork(t *testing.T) {
	var rows []networkRow
	for _, origin := range []string{"firm", "firm", "firm", "club"} {
		rows = append(rows, networkRow{Grouping: "Leiden", origin: origin, scales: map[baseline.Difference]int{baseline.Above: 1}})
	}
	for _, text := range []string{comparisonTable{}.compareCommunities(rows), compareCores(rows)} {
		if !strings.Contains(text, "2 networks") {
			t.Error(text)
		}
	}
}
