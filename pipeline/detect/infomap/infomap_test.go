package infomap

import (
	"math"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

var topLevel = detect.Setting{Key: hierarchical.Key, Value: 1}

func TestMultilevelContract(t *testing.T) { detecttest.Contract(t, Method, topLevel) }

// The references are Infomap 2.9.2's best of ten multilevel trials.
func TestMultilevelCodeLengths(t *testing.T) {
	for name, want := range map[string]float64{"power": 4.7534, "pgp": 5.8652, "hepth": 7.2434} {
		t.Run(name, func(t *testing.T) {
			got := detecttest.Run(t, Method, detecttest.Network(t, name), topLevel)
			detecttest.CheckWithin(t, "the code length", got.Measures[0].Value, want, 0.005*want)
		})
	}
}

// Eight groups form a ring, and each has four 5-cliques with one edge between every
// two. The length of that tree is summed by hand, as entropies.
func TestMultilevelFindsNestedGroups(t *testing.T) {
	g := graphtest.Where(160, func(u, v int) bool {
		cliqueU, cliqueV := u/5%4, v/5%4
		sameGroup := u/20 == v/20
		bridge := sameGroup && u%5 == cliqueV && v%5 == cliqueU
		ring := u%20 == 4 && v == u+25 || u == 9 && v == 144
		return u/5 == v/5 || bridge || ring
	})
	codebook := func(rates ...float64) (bits float64) {
		total := 0.0
		for _, rate := range rates {
			total += rate
		}
		for _, rate := range rates {
			bits += rate * math.Log2(total/rate)
		}
		return bits
	}
	root := codebook(2, 2, 2, 2, 2, 2, 2, 2)
	group := codebook(2, 4, 4, 3, 3)
	cliques := 2*codebook(4, 5, 5, 5, 5, 4) + 2*codebook(3, 5, 5, 5, 4, 4)
	got := detecttest.Run(t, Method, g, topLevel)
	detecttest.CheckWithin(t, "the code length", got.Measures[0].Value, (root+8*(group+cliques))/float64(2*g.M()), 1e-9)
	if len(got.Cover) != 8 || len(got.Cover[0]) != 20 {
		t.Errorf("the top level is %v", got.Cover)
	}
}
