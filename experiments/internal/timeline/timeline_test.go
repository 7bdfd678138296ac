package timeline

import (
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/pipeline/stages/classify/follow"
)

func TestTheAnswerGivesTheCountsAndTheMethodsThatDiffer(t *testing.T) {
	by := func(method string, p history.Persistence) outcome {
		return outcome{method, follow.Summary{Persistence: p, Tested: true}}
	}
	all := history.Contrast{Leaders: 20, Again: 18, Members: 400, Risen: 2}
	lasting := history.Persistence{Cases: 24, Absent: 4, All: all, Finding: history.Lasting}
	for p, want := range map[history.Persistence][]string{
		{}:                    {"no window before the last has a leader"},
		{Cases: 3, Absent: 3}: {"every leader is absent"},
		lasting:               {"18 of 20 cases", "2 of 400 cases", "leaves out 4 cases"},
	} {
		text := by("Leiden", p).evidence("firm")
		if slices.ContainsFunc(want, func(part string) bool { return !strings.Contains(text, part) }) {
			t.Errorf("%q lacks some of %q", text, want)
		}
	}
	text := dissent([]outcome{by("Leiden", lasting), by("Infomap", lasting), by("CPM", history.Persistence{Finding: history.Fleeting})})
	if !strings.Contains(text, "CPM the answer is “No.”") || strings.Contains(text, "Infomap") {
		t.Error(text)
	}
}

func TestEventsAmongUntestedCommunitiesComeWithAWarning(t *testing.T) {
	for _, c := range []struct {
		method         string
		tested, warned bool
	}{{"Leiden", true, false}, {"Leiden", false, true}, {"known: team", false, false}} {
		text := howCommunitiesChange("firm", outcome{c.method, follow.Summary{Tested: c.tested, Turnover: []history.Turnover{{Standing: 3}}}})
		if strings.Contains(text, "no test of support") != c.warned {
			t.Errorf("%+v: %s", c, text)
		}
	}
}

func TestABlockIsNamedByItsLeaders(t *testing.T) {
	roles := []history.Role{
		{Label: "Ann", Window: 1, Community: "2", Part: history.Leader, Degree: 5},
		{Label: "Bo", Window: 1, Community: "2", Part: history.Leader, Degree: 9},
		{Label: "Bo", Window: 2, Community: "1", Part: history.Leader, Degree: 9},
		{Label: "Ann", Window: 2, Community: "2", Part: history.Member, Degree: 5},
	}
	communities := []history.Community{{Window: 1, Name: "2"}, {Window: 2, Name: "1"}, {Window: 2, Name: "2"}}
	var labels []string
	for _, row := range flowRows(communities, nil, roles) {
		labels = append(labels, row.Label)
	}
	if want := []string{"2: Bo +1", "1: Bo", "2"}; !slices.Equal(labels, want) {
		t.Errorf("the blocks are named %q, want %q", labels, want)
	}
}

func TestALineageIsDrawnWholeOrNotAtAll(t *testing.T) {
	var communities []history.Community
	for lineage := range 2 * maxBlocks { // the sizes' order is reversed in the second window
		communities = append(communities,
			history.Community{Window: 1, Lineage: lineage, Size: 1000 - 2*lineage},
			history.Community{Window: 2, Lineage: lineage, Size: 100 + lineage})
	}
	if drawn := largestLineages(communities); !slices.Equal(drawn, communities[:2*maxBlocks]) {
		t.Errorf("drawn are %v", drawn)
	}
}

func TestLeadersThatShareALabelKeepTheirOwnRows(t *testing.T) {
	roles := []history.Role{{Node: "1", Label: "Kim"}, {Node: "2", Label: "Kim"}, {Node: "2", Label: "Kim"}}
	first, labels, all := firstLeaders(roles)
	if !slices.Equal(labels, []string{"Kim", "Kim (2)"}) || all != 2 || first[2].Label != "Kim (2)" {
		t.Errorf("got %v, %v and %d", first, labels, all)
	}
}
