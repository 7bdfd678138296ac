package baseline

import "github.com/coterie/coterie/pipeline/dynamics"

// ScaleRow is a scale beside its means over the rewired copies, which are NaN
// without any.
type ScaleRow struct {
	dynamics.ScaleRow
	OverlapRewired                     float64 `csv:"overlap_rewired"`
	WhiskersRewiredConservative        float64 `csv:"whiskers_rewired_conservative"`
	WhiskersRewiredNonConservative     float64 `csv:"whiskers_rewired_nonconservative"`
	WhiskerNodesRewiredConservative    float64 `csv:"whisker_nodes_rewired_conservative"`
	WhiskerNodesRewiredNonConservative float64 `csv:"whisker_nodes_rewired_nonconservative"`
	Copies                             int     `csv:"rewired_copies"`
}

// Rewired returns one model's mean numbers of whiskers, and of nodes in them, in the copies.
func (r ScaleRow) Rewired(model dynamics.Model) (whiskers, nodes float64) {
	if model == dynamics.Conservative {
		return r.WhiskersRewiredConservative, r.WhiskerNodesRewiredConservative
	}
	return r.WhiskersRewiredNonConservative, r.WhiskerNodesRewiredNonConservative
}

// Scales adds to each row the means of copies that were cut at the same scales.
func Scales(rows []dynamics.ScaleRow, copies []Copy) ([]ScaleRow, error) {
	if err := checkScales(len(rows), copies); err != nil {
		return nil, err
	}
	table := make([]ScaleRow, len(rows))
	for k, row := range rows {
		mean := func(measure func(dynamics.ScaleRow) float64) float64 {
			mean, _ := over(copies, func(c Copy) float64 { return measure(c.Scales[k]) })
			return mean
		}
		table[k] = ScaleRow{
			row,
			mean(func(r dynamics.ScaleRow) float64 { return r.Overlap }),
			mean(func(r dynamics.ScaleRow) float64 { return float64(r.WhiskersConservative) }),
			mean(func(r dynamics.ScaleRow) float64 { return float64(r.WhiskersNonConservative) }),
			mean(func(r dynamics.ScaleRow) float64 { return float64(r.WhiskerNodesConservative) }),
			mean(func(r dynamics.ScaleRow) float64 { return float64(r.WhiskerNodesNonConservative) }),
			len(copies),
		}
	}
	return table, nil
}

// OverlapRow is a point of the overlap curve beside its mean over the copies.
type OverlapRow struct {
	dynamics.OverlapRow
	OverlapRewired float64 `csv:"overlap_rewired"`
}

// OverlapCurve is dynamics.OverlapCurve beside that of the copies.
func OverlapCurve(results dynamics.Results, copies []Copy) (curve []OverlapRow) {
	for k, point := range dynamics.OverlapCurve(results) {
		mean, _ := over(copies, func(c Copy) float64 { return c.Curve[k].Overlap })
		curve = append(curve, OverlapRow{point, mean})
	}
	return curve
}
