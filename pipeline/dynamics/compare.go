package dynamics

import (
	"errors"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
)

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
	// Stability is the Jaccard index of the cores that the two halves of the starts
	// give. It is NaN with one start, or no core.
	StabilityConservative    float64 `csv:"stability_conservative"`
	StabilityNonConservative float64 `csv:"stability_nonconservative"`
	RunsConservative         int     `csv:"runs_conservative"`
	RunsNonConservative      int     `csv:"runs_nonconservative"`
}

// ModelScale is the columns of a ScaleRow that belong to one model.
type ModelScale struct {
	Mu, MedianDegree, Stability  float64
	Core, Whiskers, WhiskerNodes int
	Runs                         int
	Repeated                     bool
}

// Of returns one model's columns.
func (r ScaleRow) Of(model Model) ModelScale {
	if model == Conservative {
		return ModelScale{
			r.MuConservative, r.MedianDegreeConservative, r.StabilityConservative,
			r.CoreConservative, r.WhiskersConservative, r.WhiskerNodesConservative,
			r.RunsConservative, r.RepeatedConservative,
		}
	}
	return ModelScale{
		r.MuNonConservative, r.MedianDegreeNonConservative, r.StabilityNonConservative,
		r.CoreNonConservative, r.WhiskersNonConservative, r.WhiskerNodesNonConservative,
		r.RunsNonConservative, r.RepeatedNonConservative,
	}
}

// Stable reports whether other starts would give much the same core.
func (m ModelScale) Stable() bool { return m.Stability >= StableFrom }

// Stable reports whether the scale is stable in both models.
func (r ScaleRow) Stable() bool { return r.Of(Conservative).Stable() && r.Of(NonConservative).Stable() }

// Half is what half of the starts give at one scale.
type Half struct {
	Overlap float64
	// WhiskerNodes has a count for each Model.
	WhiskerNodes [2]int
}

// Comparison is the two models' communities at each scale.
type Comparison struct {
	// Nodes is the size of the network.
	Nodes int
	Rows  []ScaleRow
	// Cuts holds, for each Model, a cut for each row.
	Cuts [2][]linkage.Cut
	// Halves holds, for each row, what the even starts and the odd ones give.
	Halves [][2]Half
}

// Compare cuts the forests that were simulated on g. A scale that lies in
// round-off is an ErrTooLong.
func Compare(g *graph.Graph, results Results, scales Scales) (*Comparison, error) {
	if err := errors.Join(scales.Check(), results.check(g)); err != nil {
		return nil, err
	}
	scales = scales.orDefault()
	c := &Comparison{Nodes: g.N()}
	var halves [2][][2]half
	for model, r := range results {
		if err := scales.resolve(r.Facts, &r.Forest); err != nil {
			return nil, err
		}
		for _, mu := range scales.thresholds(r.Model, &r.Forest) {
			c.Cuts[model] = append(c.Cuts[model], r.Forest.Cut(mu))
		}
		halves[model] = scales.halves(r)
	}
	for k := range c.Cuts[Conservative] {
		a, b := halves[Conservative][k], halves[NonConservative][k]
		row := c.row(g, results, k)
		row.StabilityConservative = stability(g.N(), a)
		row.StabilityNonConservative = stability(g.N(), b)
		if len(scales.Shares) > 0 {
			row.Share = scales.Shares[k]
		}
		c.Rows = append(c.Rows, row)

		var pair [2]Half
		for side := range pair {
			pair[side].Overlap, _ = linkage.Overlap(g.N(), a[side].core, b[side].core)
			pair[side].WhiskerNodes = [2]int{a[side].whiskerNodes, b[side].whiskerNodes}
		}
		c.Halves = append(c.Halves, pair)
	}
	return c, nil
}

func (results Results) check(g *graph.Graph) error {
	for model, r := range results {
		if r == nil || r.Model != Model(model) || r.Forest.N() != g.N() {
			return errors.New("the results are not those of SimulateBoth on this graph")
		}
	}
	return nil
}

func (c *Comparison) row(g *graph.Graph, results Results, k int) ScaleRow {
	a, b := c.Cuts[Conservative][k], c.Cuts[NonConservative][k]
	row := ScaleRow{
		Scale: k + 1, Share: math.NaN(),
		MuConservative: a.Mu, MuNonConservative: b.Mu,
		CoreConservative: len(a.Core), CoreNonConservative: len(b.Core),
		WhiskersConservative: len(a.Whiskers), WhiskersNonConservative: len(b.Whiskers),
		WhiskerNodesConservative: linkage.WhiskerNodes(g.N(), a), WhiskerNodesNonConservative: linkage.WhiskerNodes(g.N(), b),
		MedianDegreeConservative: medianDegree(g, a.Core), MedianDegreeNonConservative: medianDegree(g, b.Core),
		TimeConservative: results[Conservative].Time, TimeNonConservative: results[NonConservative].Time,
		RepeatedConservative: c.repeats(Conservative, k), RepeatedNonConservative: c.repeats(NonConservative, k),
		RunsConservative: results[Conservative].Runs, RunsNonConservative: results[NonConservative].Runs,
	}
	row.Overlap, row.OverlapChance = linkage.Overlap(g.N(), a.Core, b.Core)
	return row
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
	return quantile.Median(degrees)
}

// DistinctWhiskerNodes counts the nodes that are in a whisker at any scale.
func (c *Comparison) DistinctWhiskerNodes(model Model) int {
	return linkage.WhiskerNodes(c.Nodes, c.Cuts[model]...)
}

// OverlapRow is one point of the curve of overlap over core size.
type OverlapRow struct {
	Share               float64 `csv:"share"`
	CoreConservative    int     `csv:"core_conservative"`
	CoreNonConservative int     `csv:"core_nonconservative"`
	Overlap             float64 `csv:"overlap"`
	OverlapChance       float64 `csv:"overlap_chance"`
}

const curvePoints = 100

// OverlapCurve matches the cores at the shares 1%, 2%, … 100%. A core
// that lies in round-off has size 0, and its overlap is NaN.
func OverlapCurve(results Results) []OverlapRow {
	rows := make([]OverlapRow, curvePoints)
	for k := range rows {
		share := float64(k+1) / curvePoints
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
