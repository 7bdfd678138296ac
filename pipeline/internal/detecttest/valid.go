package detecttest

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// validate returns an error unless the result is one that m may give on g: a
// canonical cover of distinct communities, each within a component, that omits
// or repeats nodes only if m says that it does, and finite measures.
func validate(m *detect.Method, g *graph.Graph, result detect.Result) error {
	component := g.Components().Labels(g.N())
	memberships := make([]int, g.N())
	for i, members := range result.Cover {
		if len(members) == 0 || members[0] < 0 || int(members[len(members)-1]) >= g.N() {
			return fmt.Errorf("community %v is not a set of the %d nodes", members, g.N())
		}
		if i > 0 && slices.Equal(members, result.Cover[i-1]) {
			return fmt.Errorf("community %v appears twice", members)
		}
		for j, u := range members {
			if j > 0 && u <= members[j-1] {
				return fmt.Errorf("community %v repeats node %d", members, u)
			}
			if component[u] != component[members[0]] {
				return fmt.Errorf("nodes %d and %d share a community but no path joins them", members[0], u)
			}
			memberships[u]++
		}
	}
	for u, count := range memberships {
		if count == 0 && !m.Partial || count > 1 && !m.Overlapping {
			return fmt.Errorf("node %d is in %d communities", u, count)
		}
	}
	for _, measure := range result.Measures {
		if math.IsNaN(measure.Value) || math.IsInf(measure.Value, 0) {
			return fmt.Errorf("%s is %g", measure.Name, measure.Value)
		}
	}
	return nil
}
