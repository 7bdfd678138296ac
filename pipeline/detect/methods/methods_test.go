package methods

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

// The other four methods meet the contract, and their peers, in their own packages.
var tested = []string{"bgll", "leiden", "rb", "cpm", "infomap", "oslom"}

func method(name string) *detect.Method {
	m, _ := Find(name)
	return m.Method
}

func TestContract(t *testing.T) {
	for _, name := range tested {
		t.Run(name, func(t *testing.T) { detecttest.Contract(t, method(name)) })
	}
}

// The values are those of each method's peer in testdata/reference/peers.csv, on
// Power, PGP and Ca-HepTh: NetworKit's PLM, igraph's Leiden and its scan of 19
// resolutions, Infomap 2.9.2's best of ten, and OSLOM 2.
func TestObjectivesAndLeaderSharesMatchThePeers(t *testing.T) {
	type shares = [3]detecttest.Shares
	pair := func(exact, meanDegree float64) detecttest.Shares {
		return detecttest.Shares{Exact: exact, MeanDegree: meanDegree}
	}
	for name, want := range map[string]struct {
		// objective is negated where less is better.
		objective          [3]float64
		absolute, relative float64
		shares             shares
	}{
		"bgll":    {[3]float64{0.9355, 0.8823, 0.7682}, 0.003, 0, shares{pair(44, 38), pair(100, 89), pair(98, 94)}},
		"leiden":  {[3]float64{0.9385, 0.8859, 0.7777}, 0.003, 0, shares{}},
		"rb":      {[3]float64{12979, 42098, 41470}, 0, 0.01, shares{pair(36, 15), pair(98, 84), pair(97, 83)}},
		"cpm":     {[3]float64{13096, 50541, 43658}, 0, 0.01, shares{pair(36, 16), pair(99, 92), pair(98, 82)}},
		"infomap": {[3]float64{-5.589, -6.291, -7.348}, 0, -0.003, shares{pair(38, 20), pair(95, 79), pair(99, 84)}},
		"oslom":   {shares: shares{pair(45, 27), pair(98, 86), pair(98, 90)}},
	} {
		for i, network := range []string{"power", "pgp", "hepth"} {
			t.Run(name+"/"+network, func(t *testing.T) {
				g := detecttest.Network(t, network)
				got := detecttest.Run(t, method(name), g)
				if objective := want.objective[i]; objective != 0 {
					detecttest.CheckNoWorse(t, got.Measures[0].Name, math.Copysign(got.Measures[0].Value, objective), objective, want.absolute+want.relative*objective)
				}
				if want.shares != (shares{}) {
					detecttest.CheckLeaderShares(t, g, got.Cover, want.shares[i], 10)
				}
			})
		}
	}
}

// The values are the same peers' NMI at μ = 0.3 and 0.6.
func TestRecoversLFRCommunities(t *testing.T) {
	want := map[string][2]float64{
		"bgll": {0.980, 0.906}, "leiden": {0.981, 0.908}, "rb": {1, 1}, "cpm": {1, 0.984}, "infomap": {1, 1}, "oslom": {1, 0.995},
	}
	for i, mixing := range []float64{0.3, 0.6} {
		g, truth := detecttest.LFR(t, mixing)
		for _, name := range tested {
			detecttest.CheckNoWorse(t, fmt.Sprintf("%s's NMI at μ = %g", name, mixing), detecttest.NMI(g, detecttest.Run(t, method(name), g).Cover, truth), want[name][i], 0.02)
		}
	}
}

// In a clique whose weights are heavy within two halves, only the weights tell the halves apart.
func TestWeightsCountJustWhereAMethodSaysSo(t *testing.T) {
	var edges []graph.Edge
	for e := range graphtest.CliqueRing(2, 12).Edges() {
		if e.U/6 == e.V/6 {
			e.W = 1000
		}
		edges = append(edges, e)
	}
	g := graph.MustFromEdges(24, edges)
	for _, m := range All {
		var settings []detect.Setting
		if m.Name == "rb" || m.Name == "cpm" { // Surprise, which would choose the resolution, counts edges
			settings = []detect.Setting{{Key: "resolution", Value: 0.9}}
		}
		with, without := detecttest.Run(t, m.Method, g, settings...).Cover, detecttest.Run(t, m.Method, g.Unweighted(), settings...).Cover
		if same := reflect.DeepEqual(with, without); same == m.Weighted {
			t.Errorf("%s finds %v with weights, and %v without", m.Name, with, without)
		}
	}
}

// Two nodes belong to both of two cliques, among others that give chance a meaning.
func TestOSLOMFindsOverlap(t *testing.T) {
	g := graphtest.Where(120, func(u, v int) bool { return u/12 == v/12 || u >= 10 && u < 12 && v < 24 })
	cover := detecttest.Run(t, method("oslom"), g).Cover
	if in := slices.DeleteFunc(cover, func(c []int32) bool { return !slices.Contains(c, 11) }); len(in) != 2 || len(in[0]) != 14 || len(in[1]) != 12 {
		t.Errorf("node 11 is in %v", in)
	}
}
