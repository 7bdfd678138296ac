package classify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// namedLeaders is the most leaders that a Row names.
const namedLeaders = 5

// Row is a row of the communities table. Scripts rely on its first eight columns and
// its last four, so a new one goes between them.
type Row struct {
	Community  string  `csv:"community"`
	Size       int     `csv:"size"`
	Edges      int     `csv:"edges"`
	MeanDegree float64 `csv:"mean_degree"`
	VarReal    float64 `csv:"var_real"`
	VarRand    float64 `csv:"var_rand"`
	Rho        float64 `csv:"rho"`
	Type       Type    `csv:"type"`
	// OlderType is the type by the rule that ρ replaced: VAR_real > 1.
	OlderType Type `csv:"type_older_rule"`
	// PLower and QLower test for even degrees, as PValue and QValue do for uneven ones.
	PLower      float64          `csv:"p_lower"`
	QLower      float64          `csv:"q_lower"`
	PMethod     nullmodel.Method `csv:"p_method"`
	LeaderCount int              `csv:"leader_count"`
	// Support scores the community's density against the network's degrees. SupportP
	// and SupportQ test it, and are NaN for a community that is taken as given.
	Support  float64 `csv:"support"`
	SupportP float64 `csv:"support_p"`
	SupportQ float64 `csv:"support_q"`
	// LeaderP and LeaderQ test whether a member stands clear of the rest. Prominence is the top
	// degree over the usual highest one, and is near 1 at any size where nobody does.
	LeaderP    float64 `csv:"leader_p"`
	LeaderQ    float64 `csv:"leader_q"`
	Prominence float64 `csv:"prominence"`
	// Centralization runs from 0 for equal degrees to 1 for a star.
	Centralization float64 `csv:"centralization"`
	// Degree names the nullmodel.Degree that was used. If it is "in" or "out", Edges counts arcs.
	Degree  string  `csv:"degree"`
	Verdict Verdict `csv:"verdict"`
	PValue  float64 `csv:"p_value"`
	QValue  float64 `csv:"q_value"`
	// Leaders names the first namedLeaders leaders, separated by semicolons.
	Leaders string `csv:"leaders"`
}

// Table classifies the communities of one network. The rows of null and the
// names run beside them, and nodes names the graph's nodes.
func Table(communities []nullmodel.Community, null []nullmodel.Row, names, nodes []string) ([]Row, error) {
	if len(null) != len(communities) || len(names) != len(communities) {
		return nil, fmt.Errorf("there are %d communities, but %d null-model rows and %d names", len(communities), len(null), len(names))
	}
	tests := make([]nullmodel.Significance, len(null))
	upper, lower := make([]float64, len(null)), make([]float64, len(null))
	for i, c := range communities {
		if null[i].Shape != c.Shape {
			return nil, fmt.Errorf("the null-model row of community %q was made for another community", names[i])
		}
		if c.Size > 0 && int(slices.Max(c.Members)) >= len(nodes) {
			return nil, fmt.Errorf("community %q has a member beyond the %d named nodes", names[i], len(nodes))
		}
		tests[i] = null[i].Significance
		if c.ByStrength() {
			tests[i] = c.Scattered
		}
		upper[i], lower[i] = tests[i].PValue, tests[i].PLower
	}
	qUpper, qLower := nullmodel.QValues(upper), nullmodel.QValues(lower)
	rows := make([]Row, len(communities))
	for i := range communities {
		c := &communities[i]
		row := describe(c, null[i].Baseline, tests[i])
		row.Community = names[i]
		row.QValue, row.QLower = qUpper[i], qLower[i]
		row.Verdict = verdict(c, tests[i], row.QValue, row.QLower)
		leaders := Leaders(*c)
		row.LeaderCount, row.Leaders = len(leaders), firstNames(leaders, nodes)
		rows[i] = row
	}
	return rows, nil
}

// describe returns the part of a row that is copied or worked out from one community.
func describe(c *nullmodel.Community, baseline nullmodel.Baseline, test nullmodel.Significance) Row {
	row := Row{
		Size: c.Size, Edges: c.Edges, MeanDegree: c.MeanDegree(), Degree: c.Degree.String(),
		VarReal: c.Variance(), VarRand: baseline.VarRand, OlderType: olderRule(c.Shape), Centralization: centralization(c),
		PValue: test.PValue, PLower: test.PLower, PMethod: test.Method,
		LeaderP: c.Leaders.P, LeaderQ: c.Leaders.Q, Prominence: c.Leaders.Prominence,
		Support: c.Support.Score, SupportP: math.NaN(), SupportQ: math.NaN(),
	}
	row.Rho, row.Type = baselineRho(baseline)
	if c.Support.Tested {
		row.SupportP, row.SupportQ = c.Support.P, c.Support.Q
	}
	return row
}

func firstNames(leaders []int32, nodes []string) string {
	var named []string
	for _, u := range leaders[:min(len(leaders), namedLeaders)] {
		named = append(named, nodes[u])
	}
	return strings.Join(named, ";")
}
