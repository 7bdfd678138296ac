package classify

import (
	"fmt"
	"strings"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// NamedLeaders is the most leaders that a Row names.
const NamedLeaders = 5

// Row is a row of the communities table.
type Row struct {
	Community  string  `csv:"community"`
	Size       int     `csv:"size"`
	Edges      int     `csv:"edges"`
	MeanDegree float64 `csv:"mean_degree"`
	VarReal    float64 `csv:"var_real"`
	VarRand    float64 `csv:"var_rand"`
	Rho        float64 `csv:"rho"`
	Type       Type    `csv:"type"`
	// OlderType is the type by OlderRule.
	OlderType Type `csv:"type_older_rule"`
	// PLower and QLower test for even degrees, as PValue and QValue do for uneven ones.
	PLower      float64          `csv:"p_lower"`
	QLower      float64          `csv:"q_lower"`
	PMethod     nullmodel.Method `csv:"p_method"`
	LeaderCount int              `csv:"leader_count"`
	Verdict     Verdict          `csv:"verdict"`
	PValue      float64          `csv:"p_value"`
	QValue      float64          `csv:"q_value"`
	// Leaders names the first NamedLeaders leaders, separated by semicolons.
	Leaders string `csv:"leaders"`
}

// Table classifies the communities of one network. The rows of null and the
// names run beside them, and nodes names the graph's nodes.
func Table(communities []nullmodel.Community, null []nullmodel.Row, names, nodes []string) ([]Row, error) {
	if len(null) != len(communities) || len(names) != len(communities) {
		return nil, fmt.Errorf("there are %d communities, but %d null-model rows and %d names", len(communities), len(null), len(names))
	}
	upper, lower := make([]float64, len(null)), make([]float64, len(null))
	for i, row := range null {
		if row.Shape != communities[i].Shape {
			return nil, fmt.Errorf("the null-model row of community %q was made for another community", names[i])
		}
		upper[i], lower[i] = row.PValue, row.PLower
	}
	qUpper, qLower := QValues(upper), QValues(lower)
	rows := make([]Row, len(communities))
	for i, c := range communities {
		leaders := Leaders(c)
		var named []string
		for _, u := range leaders[:min(len(leaders), NamedLeaders)] {
			named = append(named, nodes[u])
		}
		rho, kind := BaselineRho(null[i].Baseline)
		rows[i] = Row{
			Community: names[i], Size: c.Size, Edges: c.Edges, MeanDegree: c.MeanDegree(),
			VarReal: c.Variance(), VarRand: null[i].VarRand, Rho: rho, Type: kind, OlderType: OlderRule(c.Shape),
			PValue: upper[i], QValue: qUpper[i], PLower: lower[i], QLower: qLower[i], PMethod: null[i].Method,
			Verdict:     verdict(null[i], qUpper[i], qLower[i], len(leaders)),
			LeaderCount: len(leaders), Leaders: strings.Join(named, ";"),
		}
	}
	return rows, nil
}
