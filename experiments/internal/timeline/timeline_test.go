package timeline

import (
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/pipeline/stages/classify/follow"
)

func TestTheAnswerGivesTheCountsThatDecide(t *testing.T) {
	none := history.Contrast{P: 1}
	all := history.Contrast{Leaders: 20, Again: 18, Members: 400, Risen: 2, P: 1e-20}
	strong := history.Contrast{Leaders: 15, Again: 14, Members: 30, Risen: 1, Expected: 0.5, P: 1e-6}
	weak := history.Contrast{Leaders: 12, Again: 11, Members: 12, Risen: 10, Expected: 10, P: 0.5}
	for _, c := range []struct {
		history.Persistence
		want []string
	}{
		{history.Persistence{All: none, Finding: history.TooFew}, []string{"Too few to tell.", "no window before the last has a leader"}},
		{history.Persistence{Cases: 3, Absent: 1, Outside: 2, All: none, Finding: history.TooFew}, []string{"Too few to tell.", "1 is absent and 2 are in no supported community"}},
		{history.Persistence{Cases: 20, All: all, Finding: history.Recurring}, []string{"They do lead again, but it cannot be told", "18 of 20 cases", "2 of 400"}},
		{
			history.Persistence{Cases: 24, Absent: 4, All: all, Alike: strong, AlikeInBoth: strong, Finding: history.Lasting},
			[]string{"Yes,", "4 are absent", "14 of 15 lead again, against 0.5 expected (p < 0.001)"},
		},
		{
			history.Persistence{Cases: 20, All: all, Alike: strong, AlikeInBoth: weak, Finding: history.LikeDegree},
			[]string{"No more than", "11 of 12 lead again, against 10 expected (p = 0.5)"},
		},
		{history.Persistence{Cases: 12, All: weak, Finding: history.Fleeting}, []string{"No.", "no more often than chance gives (p = 0.5)"}},
	} {
		text := doLeadersLast("firm", []outcome{{"Leiden", follow.Summary{Persistence: c.Persistence, Tested: true}}})
		if !strings.HasPrefix(text, c.want[0]) || slices.ContainsFunc(c.want, func(part string) bool { return !strings.Contains(text, part) }) {
			t.Errorf("%q lacks some of %q", text, c.want)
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
