package consensus_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/surprise"
	"github.com/coterie/coterie/pipeline/detect/scluster"
	"github.com/coterie/coterie/pipeline/detect/uvcluster"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

var methods = []*detect.Method{scluster.Method, uvcluster.Method}

func Example() {
	for _, m := range []*detect.Method{scluster.Method, uvcluster.Method} {
		result, err := m.Detect(context.Background(), graphtest.Bow(), detect.Request{Seed: 1})
		if err != nil {
			panic(err)
		}
		fmt.Printf("%s: %v, S = %.4f\n", m.Label, result.Cover, result.Measures[0].Value)
	}
	// Output:
	// SCluster: [[0 1 2] [3 4 5]], S = 2.8543
	// UVCluster: [[0 1 2] [3 4 5]], S = 2.8543
}

func iterations(T float64) detect.Setting { return detect.Setting{Key: "iterations", Value: T} }

func TestContract(t *testing.T) {
	for _, m := range methods {
		t.Run(m.Name, func(t *testing.T) { detecttest.Contract(t, m, iterations(500)) })
	}
}

// The references here and below are the sparse prototype's, in
// testdata/reference/peers.csv. It comes within 3% of Jerarca's Surprise on the
// graphs that Jerarca can finish.
func TestSurpriseAndLeaderShares(t *testing.T) {
	for _, c := range []struct {
		method                      *detect.Method
		network                     string
		surprise, exact, meanDegree float64
	}{
		{scluster.Method, "power", 12887, 36, 14},
		{scluster.Method, "pgp", 48928, 94, 75},
		{scluster.Method, "hepth", 42172, 94, 72},
		{uvcluster.Method, "power", 12639, 23, 10},
		{uvcluster.Method, "pgp", 47217, 90, 74},
		{uvcluster.Method, "hepth", 41571, 94, 69},
	} {
		t.Run(c.method.Name+" on "+c.network, func(t *testing.T) {
			g := detecttest.Network(t, c.network)
			result := detecttest.Run(t, c.method, g)
			S := surprise.OfPartition(g, result.Cover.Labels(g.N()))
			detecttest.CheckWithin(t, "Surprise", S, c.surprise, 0.03*c.surprise)
			detecttest.CheckWithin(t, "the Surprise reported", result.Measures[0].Value, S, 0)
			detecttest.CheckLeaderShares(t, g, result.Cover, detecttest.Shares{Exact: c.exact, MeanDegree: c.meanDegree}, 10)
		})
	}
}

// The references were run at T = 1,000.
func TestRecoversLFRCommunities(t *testing.T) {
	for _, c := range []struct {
		method      *detect.Method
		mixing, nmi float64
	}{
		{scluster.Method, 0.3, 0.9704},
		{scluster.Method, 0.6, 0.7742},
		{uvcluster.Method, 0.3, 0.9360},
		{uvcluster.Method, 0.6, 0.7363},
	} {
		g, truth := detecttest.LFR(t, c.mixing)
		nmi := detecttest.NMI(g, detecttest.Run(t, c.method, g, iterations(1000)).Cover, truth)
		detecttest.CheckNoWorse(t, fmt.Sprintf("%s's NMI at μ = %g", c.method.Label, c.mixing), nmi, c.nmi, 0.02)
	}
}

// The peak is below the total allocated, so an estimate above that total is safe.
func TestMemoryEstimateIsSafeAndNear(t *testing.T) {
	for _, m := range methods {
		for name, g := range map[string]*graph.Graph{
			"star": graphtest.Star(700), "path": graphtest.Path(3000), "groups": graphtest.Planted(50, 20, 3, 1, 1),
		} {
			r := detect.Request{Seed: 1, Jobs: 2, Settings: []detect.Setting{iterations(4000)}}
			used, estimate := detecttest.Allocated(t, m, g, r), m.Memory(g, r)
			if estimate < used || estimate > 4*used {
				t.Errorf("%s on the %s: estimated %d bytes and allocated %d", m.Name, name, estimate, used)
			}
		}
	}
}

func BenchmarkMethods(b *testing.B) {
	for _, m := range methods {
		for _, network := range []string{"power", "pgp", "hepth"} {
			b.Run(m.Name+"/"+network, func(b *testing.B) {
				g := detecttest.Network(b, network)
				for b.Loop() {
					if _, err := m.Detect(b.Context(), g, detect.Request{Seed: 1, Jobs: 2}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
