package export

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// The allowed characters are those of NameChar in XML 1.0, fourth edition.
func TestNodeIDsAreDistinctTokens(t *testing.T) {
	names := []string{"Ann Lee", "Ann_Lee", "Ann/Lee", "Ann_Lee_2", "7", "a.b-c:d", "Zoë", "東京", "R&D", "🙂", "\x01", "\xff", ""}
	want := []string{"Ann_Lee_3", "Ann_Lee", "Ann_Lee_4", "Ann_Lee_2", "7", "a.b-c:d", "Zoë", "東京", "R_D", "_", "__2", "__3", "__4"}
	if got := tokens(names); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAttributeNamesAreDistinctTokens(t *testing.T) {
	network := graph.Network{Graph: graphtest.Bow(), Nodes: graph.Nodes{Names: strings.Fields("a b c d e f")}}
	for _, name := range []string{"job title", "job_title", "Label", "R&D (%)", "âge"} {
		network.Attributes = append(network.Attributes, graph.Attribute{Name: name, Values: network.Names})
	}
	var out strings.Builder
	if err := GraphML(&out, network); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, match := range regexp.MustCompile(`attr.name="([^"]*)"`).FindAllStringSubmatch(out.String(), -1) {
		got = append(got, match[1])
	}
	if want := []string{"label", "name", "job_title_2", "job_title", "Label_2", "R_D____", "âge"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
