package dynamics

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
)

// DefaultShares are the shares of the nodes in the core at the default scales.
var DefaultShares = []float64{0.02, 0.1, 0.25, 0.4, 0.6, 0.8, 0.95}

// Scales says where to cut the forests, finest first. The zero value stands for
// DefaultShares.
type Scales struct {
	// Shares puts each scale at the least μ whose core holds that share of the nodes.
	Shares []float64
	// Mu gives each scale's μ itself, for each Model.
	Mu [][2]float64
}

// Check reports the first scale that is out of range.
func (s Scales) Check() error {
	if len(s.Shares) > 0 && len(s.Mu) > 0 {
		return errors.New("`shares` and `mu` both set the scales: give one of them")
	}
	for _, share := range s.Shares {
		if !(share > 0 && share <= 1) {
			return fmt.Errorf("a share of the nodes must be above 0 and at most 1, not %g", share)
		}
	}
	for _, pair := range s.Mu {
		for _, mu := range pair {
			if !(mu > 0 && mu <= 2) {
				return fmt.Errorf("`mu` is a value of 1 − s, so it must be above 0 and at most 2, not %g", mu)
			}
		}
	}
	return nil
}

// cut cuts one model's forest at every scale.
func (s Scales) cut(r *Result) ([]linkage.Cut, error) {
	var cuts []linkage.Cut
	for _, share := range s.Shares {
		mu, resolved := r.Forest.Threshold(share)
		if !resolved {
			return nil, r.tooLong(fmt.Sprintf("the core of %.3g%% of the nodes forms among differences smaller than round-off", 100*share))
		}
		cuts = append(cuts, r.Forest.Cut(mu))
	}
	for _, pair := range s.Mu {
		if pair[r.Model] < r.Forest.Floor {
			return nil, r.tooLong(fmt.Sprintf("round-off reaches %.2g, which is more than `mu` = %g", r.Forest.Floor, pair[r.Model]))
		}
		cuts = append(cuts, r.Forest.Cut(pair[r.Model]))
	}
	return cuts, nil
}

// ScaleRow compares the two models at one scale.
type ScaleRow struct {
	Scale                   int     `csv:"scale"`
	MuConservative          float64 `csv:"mu_conservative"`
	MuNonConservative       float64 `csv:"mu_nonconservative"`
	CoreConservative        int     `csv:"core_conservative"`
	CoreNonConservative     int     `csv:"core_nonconservative"`
	Overlap                 float64 `csv:"overlap"`
	WhiskersConservative    int     `csv:"whiskers_conservative"`
	WhiskersNonConservative int     `csv:"whiskers_nonconservative"`
	OverlapChance           float64 `csv:"overlap_chance"`

	WhiskerNodesConservative    int     `csv:"whisker_nodes_conservative"`
	WhiskerNodesNonConservative int     `csv:"whisker_nodes_nonconservative"`
	MedianDegreeConservative    float64 `csv:"median_degree_conservative"`
	MedianDegreeNonConservative float64 `csv:"median_degree_nonconservative"`
	TimeConservative            float64 `csv:"time_conservative"`
	TimeNonConservative         float64 `csv:"time_nonconservative"`
	// A repeated scale has the same communities as the one before.
	RepeatedConservative    bool `csv:"repeated_conservative"`
	RepeatedNonConservative bool `csv:"repeated_nonconservative"`
	// Share is the share of the nodes that was asked for; NaN if μ was given.
	Share float64 `csv:"share"`
}

// Comparison is the two models' communities at each scale.
type Comparison struct {
	Rows []ScaleRow
	// Cuts holds, for each Model, a cut for each row.
	Cuts [2][]linkage.Cut
}

// Compare cuts the forests that were simulated on g. A scale that lies in
// round-off is an ErrTooLong.
func Compare(g *graph.Graph, results Results, scales Scales) (*Comparison, error) {
	err := scales.Check()
	if err != nil {
		return nil, err
	}
	if len(scales.Shares)+len(scales.Mu) == 0 {
		scales.Shares = DefaultShares
	}
	var c Comparison
	for model, r := range results {
		if c.Cuts[model], err = scales.cut(r); err != nil {
			return nil, err
		}
	}
	for k, a := range c.Cuts[Conservative] {
		b := c.Cuts[NonConservative][k]
		row := ScaleRow{
			Scale: k + 1, Share: math.NaN(),
			MuConservative: a.Mu, MuNonConservative: b.Mu,
			CoreConservative: len(a.Core), CoreNonConservative: len(b.Core),
			WhiskersConservative: len(a.Whiskers), WhiskersNonConservative: len(b.Whiskers),
			WhiskerNodesConservative: linkage.WhiskerNodes(a), WhiskerNodesNonConservative: linkage.WhiskerNodes(b),
			MedianDegreeConservative: medianDegree(g, a.Core), MedianDegreeNonConservative: medianDegree(g, b.Core),
			TimeConservative: results[Conservative].Time, TimeNonConservative: results[NonConservative].Time,
			RepeatedConservative: c.repeats(Conservative, k), RepeatedNonConservative: c.repeats(NonConservative, k),
		}
		row.Overlap, row.OverlapChance = linkage.Overlap(g.N(), a.Core, b.Core)
		if len(scales.Shares) > 0 {
			row.Share = scales.Shares[k]
		}
		c.Rows = append(c.Rows, row)
	}
	return &c, nil
}

func (c *Comparison) repeats(model Model, k int) bool {
	if k == 0 {
		return false
	}
	a, b := c.Cuts[model][k-1], c.Cuts[model][k]
	return slices.Equal(a.Core, b.Core) && slices.EqualFunc(a.Whiskers, b.Whiskers, slices.Equal)
}

func medianDegree(g *graph.Graph, nodes []int32) float64 {
	degrees := make([]float64, len(nodes))
	for i, u := range nodes {
		degrees[i] = float64(g.Degree(u))
	}
	return median(degrees)
}

// DistinctWhiskerNodes counts the nodes that are in a whisker at any scale.
func (c *Comparison) DistinctWhiskerNodes(model Model) int {
	return linkage.WhiskerNodes(c.Cuts[model]...)
}

// MemberRow puts a node in a community.
type MemberRow struct {
	Model string `csv:"model"`
	Scale int    `csv:"scale"`
	// Community is "core", or "whisker-1", "whisker-2" and so on by falling size.
	Community string `csv:"community"`
	Node      string `csv:"node"`
}

// Members yields the members of every core and whisker, under the given names.
func (c *Comparison) Members(names []string) iter.Seq[MemberRow] {
	return func(yield func(MemberRow) bool) {
		for _, model := range Models {
			for k, cut := range c.Cuts[model] {
				for i, members := range append(graph.Cover{cut.Core}, cut.Whiskers...) {
					row := MemberRow{Model: model.String(), Scale: k + 1, Community: "core"}
					if i > 0 {
						row.Community = fmt.Sprint("whisker-", i)
					}
					for _, u := range members {
						row.Node = names[u]
						if !yield(row) {
							return
						}
					}
				}
			}
		}
	}
}

// CohesionRow gives the cohesiveness of the whiskers at one scale. It is NaN for
// a model that has none there.
type CohesionRow struct {
	Measure         string  `csv:"measure"`
	Scale           int     `csv:"scale"`
	Conservative    float64 `csv:"conservative"`
	NonConservative float64 `csv:"nonconservative"`
}

// Cohesiveness returns a row for each scale, for a measure such as
// linkage.ByAttribute or linkage.ByCoVotes.
func (c *Comparison) Cohesiveness(name string, measure linkage.Measure) []CohesionRow {
	rows := make([]CohesionRow, len(c.Rows))
	for k := range rows {
		rows[k] = CohesionRow{name, k + 1, c.Cuts[Conservative][k].Cohesiveness(measure), c.Cuts[NonConservative][k].Cohesiveness(measure)}
	}
	return rows
}

// OverlapRow is one point of the curve of overlap over core size.
type OverlapRow struct {
	Share               float64 `csv:"share"`
	CoreConservative    int     `csv:"core_conservative"`
	CoreNonConservative int     `csv:"core_nonconservative"`
	Overlap             float64 `csv:"overlap"`
	OverlapChance       float64 `csv:"overlap_chance"`
}

// OverlapCurve matches the cores at the shares 1/points, 2/points, … 1. A core
// that lies in round-off has size 0, and its overlap is NaN.
func OverlapCurve(results Results, points int) []OverlapRow {
	rows := make([]OverlapRow, points)
	for k := range rows {
		share := float64(k+1) / float64(points)
		var cores [2][]int32
		for model, r := range results {
			if mu, resolved := r.Forest.Threshold(share); resolved {
				cores[model] = r.Forest.Core(mu)
			}
		}
		overlap, chance := linkage.Overlap(results[0].Forest.N(), cores[0], cores[1])
		rows[k] = OverlapRow{share, len(cores[Conservative]), len(cores[NonConservative]), overlap, chance}
	}
	return rows
}
