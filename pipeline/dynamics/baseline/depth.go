package baseline

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
)

// Role is what a node is in its communities. The zero Role is none.
type Role string

// The roles of a node.
const (
	Leader Role = "leader"
	Member Role = "other member"
)

// DepthRow says how deep in one model's core some nodes of like degree lie. The
// depth is that of linkage.Forest.Depths.
type DepthRow struct {
	Model string `csv:"model"`
	Role  Role   `csv:"role"`
	// Class is the same for degrees within a factor of about √2.
	Class  int     `csv:"degree_class"`
	Nodes  int     `csv:"nodes"`
	Degree float64 `csv:"mean_degree"`
	Depth  float64 `csv:"median_depth"`
	Low    float64 `csv:"lower_quartile"`
	High   float64 `csv:"upper_quartile"`
}

// DepthContrast sets the mean depth of leaders beside that of other members of
// their degree classes. Its Scale is 0, since depth spans them all.
type DepthContrast struct {
	Contrast
	// Leaders counts those whose class has other members, of AllLeaders.
	Leaders    int `csv:"leaders"`
	AllLeaders int `csv:"all_leaders"`
}

// leastDepth is the least spread of a depth. Within a class, leaders still have
// somewhat the higher degrees.
const leastDepth = 0.05

// degreeClass is the nodes of one role and of like degree.
type degreeClass struct{ degrees, depths []float64 }

// LeaderDepths compares leaders with other members of like degree in g, given each
// node's depth in one model's core and its role. The depths count as stable if most
// of the scales are.
func LeaderDepths(
	g *graph.Graph, model dynamics.Model, depths []float64, roles []Role, scales []dynamics.ScaleRow,
) ([]DepthRow, DepthContrast, error) {
	if len(depths) != g.N() || len(roles) != g.N() {
		return nil, DepthContrast{}, fmt.Errorf("there are %d depths and %d roles for %d nodes", len(depths), len(roles), g.N())
	}
	classes := map[Role]*[64]degreeClass{Member: {}, Leader: {}}
	for u, role := range roles {
		if classes[role] != nil {
			k := uint64(g.Degree(int32(u)))
			class := &classes[role][bits.Len64(k*k)]
			class.degrees = append(class.degrees, float64(k))
			class.depths = append(class.depths, depths[u])
		}
	}
	var rows []DepthRow
	for _, role := range []Role{Member, Leader} {
		for i, class := range classes[role] {
			if class.depths == nil {
				continue
			}
			slices.Sort(class.depths)
			rows = append(rows, DepthRow{
				model.String(), role, i, len(class.depths), stat.Mean(class.degrees, nil),
				quantile.Median(class.depths), quantile.Of(0.25, class.depths), quantile.Of(0.75, class.depths),
			})
		}
	}
	stable := 0
	for _, row := range scales {
		if row.Of(model).Stable() {
			stable++
		}
	}
	c := depthContrast(classes[Leader][:], classes[Member][:])
	c.Model = model.String()
	c.Contrast = c.decide(2*stable > len(scales))
	return rows, c, nil
}

// depthContrast weighs each class by its l leaders. Were they drawn at random from
// the class, with its m other members and its variance σ², the sum of their excess
// depths would have the variance σ²·l·(1 + l/m).
func depthContrast(leaders, members []degreeClass) DepthContrast {
	c := DepthContrast{Contrast: Contrast{Measure: "depth of leaders"}}
	var variance float64
	for i, class := range leaders {
		l, m := float64(len(class.depths)), float64(len(members[i].depths))
		c.AllLeaders += len(class.depths)
		if l == 0 || m == 0 {
			continue
		}
		c.Leaders += len(class.depths)
		c.Value += l * stat.Mean(class.depths, nil)
		c.Baseline += l * stat.Mean(members[i].depths, nil)
		variance += stat.Variance(slices.Concat(class.depths, members[i].depths), nil) * l * (1 + l/m)
	}
	c.Value /= float64(c.Leaders)
	c.Baseline /= float64(c.Leaders)
	c.Spread = max(leastDepth, deviations*math.Sqrt(variance)/float64(c.Leaders))
	return c
}
