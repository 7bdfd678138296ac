package cores

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// DepthTable holds rows of DepthRow.
const DepthTable = "depths.csv"

// The roles of a node.
const (
	Leader = "leader"
	Member = "other member"
)

// DepthRow says how deep in one model's core some nodes of like degree lie. The
// depth is that of linkage.Forest.Depths.
type DepthRow struct {
	Model string `csv:"model"`
	Role  string `csv:"role"`
	// Class is the same for degrees within a factor of about √2.
	Class  int     `csv:"degree_class"`
	Nodes  int     `csv:"nodes"`
	Degree float64 `csv:"mean_degree"`
	Depth  float64 `csv:"median_depth"`
	Low    float64 `csv:"lower_quartile"`
	High   float64 `csv:"upper_quartile"`
}

// Depth sets the leaders of some communities beside their other members. A node
// that leads any community is a leader.
type Depth struct {
	Forests
	// Degrees is a nullstage.DegreesFile.
	Degrees task.Input
}

// Run writes DepthTable.
func (d Depth) Run(_ context.Context, job *task.Job) error {
	giant, results, err := d.load(job)
	if err != nil {
		return err
	}
	var measured nullstage.Measured
	if err := task.Load(job, d.Degrees, &measured); err != nil {
		return err
	}
	roles := make([]string, giant.N())
	assign := func(nodes []int32, role string) {
		for _, whole := range nodes {
			if u, ok := slices.BinarySearch(giant.Kept, whole); ok && roles[u] != Leader {
				roles[u] = role
			}
		}
	}
	for _, c := range measured.Communities {
		assign(c.Members, Member)
		assign(classify.Leaders(c), Leader)
	}
	var rows []DepthRow
	for _, result := range results {
		depths := result.Forest.Depths()
		for _, role := range []string{Member, Leader} {
			var classes [64]struct{ degrees, depths []float64 }
			for u := range int32(giant.N()) {
				if k := uint64(giant.Degree(u)); roles[u] == role {
					class := &classes[bits.Len64(k*k)]
					class.degrees, class.depths = append(class.degrees, float64(k)), append(class.depths, depths[u])
				}
			}
			for i, class := range classes {
				slices.Sort(class.depths)
				if class.depths != nil {
					at := func(p float64) float64 { return stat.Quantile(p, stat.Empirical, class.depths, nil) }
					rows = append(rows, DepthRow{result.Model.String(), role, i, len(class.depths), stat.Mean(class.degrees, nil), at(0.5), at(0.25), at(0.75)})
				}
			}
		}
	}
	return task.WriteRows(job, DepthTable, rows)
}

// Lead returns how much deeper one model's leaders lie than other members of
// their degree class, as a mean over the leaders that have any, and their number.
func Lead(rows []DepthRow, model string) (lead float64, leaders int) {
	for _, l := range rows {
		for _, m := range rows {
			if l.Model == model && m.Model == model && l.Role == Leader && m.Role == Member && l.Class == m.Class {
				lead, leaders = lead+float64(l.Nodes)*(l.Depth-m.Depth), leaders+l.Nodes
			}
		}
	}
	if leaders == 0 {
		return math.NaN(), 0
	}
	return lead / float64(leaders), leaders
}
