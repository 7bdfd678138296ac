package export

import (
	"slices"
	"testing"
)

// The allowed characters are those of NameChar in XML 1.0, fourth edition.
func TestNodeIDsAreDistinctTokens(t *testing.T) {
	names := []string{"Ann Lee", "Ann_Lee", "Ann/Lee", "Ann_Lee_2", "7", "a.b-c:d", "Zoë", "東京", "R&D", "🙂", "\x01", "\xff", ""}
	want := []string{"Ann_Lee_3", "Ann_Lee", "Ann_Lee_4", "Ann_Lee_2", "7", "a.b-c:d", "Zoë", "東京", "R_D", "_", "__2", "__3", "__4"}
	if got := nodeIDs(names); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
