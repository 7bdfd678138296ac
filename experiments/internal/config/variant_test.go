package config

import (
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
)

func TestLabelsNeverStandForTwoVariants(t *testing.T) {
	weak := []sweep{{detect.Param{Key: "weak_memberships", Kind: detect.Switch}, []float64{1}}}
	swept := []sweep{{detect.Param{Key: "resolution"}, []float64{1, 2}}}
	for name, c := range map[string]struct {
		methods []Method
		want    []string
	}{
		"no label": {
			[]Method{{Name: "svi", sweeps: weak}},
			[]string{"svi-weak_memberships-true: SVI, weak memberships"},
		},
		"the plain label": {
			[]Method{{Name: "svi", Label: "SVI", sweeps: weak}},
			[]string{"svi: SVI"},
		},
		"a label that is taken": {
			[]Method{{Name: "svi", Label: "SVI", sweeps: weak}, {Name: "svi"}},
			[]string{"svi-weak_memberships-true: SVI, weak memberships", "svi: SVI"},
		},
		"a sweep": {
			[]Method{{Name: "leiden", Label: "Ours", sweeps: swept}},
			[]string{"leiden-resolution-1: Ours, resolution 1", "leiden-resolution-2: Ours, resolution 2"},
		},
	} {
		var got []string
		for _, v := range (&Config{Methods: c.methods}).Variants() {
			got = append(got, v.Name+": "+v.Label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
