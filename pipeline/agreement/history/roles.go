package history

import (
	"cmp"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Part is what a node is in a window that has it.
type Part string

// The parts. A node is Outside if it is in no community that could have a leader:
// its own are unsupported, or have fewer than MinSize members.
const (
	Leader  Part = "leader"
	Member  Part = "member"
	Outside Part = "outside"
)

// Role is one node in one window.
type Role struct {
	Node   string `csv:"node"`
	Label  string `csv:"label"`
	Window int    `csv:"window"`
	Part   Part   `csv:"role"`
	// Community is empty and Degree is NaN for a node that is Outside. The degree
	// is in the whole window, and is the one that chose the leaders, or their strength.
	Community string  `csv:"community"`
	Degree    float64 `csv:"whole_degree"`
	// WindowsLed is over the whole series.
	WindowsLed int `csv:"windows_led"`
}

// roles orders the nodes by the windows that they lead in, and then by their degrees there.
func (s *series) roles() []Role {
	led := make([]int, len(s.names))
	degrees := make([]float64, len(s.names))
	for _, w := range s.windows {
		for _, p := range w.places {
			if p.part == Leader {
				led[p.node]++
				degrees[p.node] += p.degree
			}
		}
	}
	byNode := make([][]Role, len(s.names))
	var leaders []int32
	for i, w := range s.windows {
		for _, p := range w.places {
			if led[p.node] == 0 {
				continue
			}
			role := Role{Node: s.names[p.node], Label: s.labels[p.node], Window: i + 1, Part: p.part, Degree: math.NaN(), WindowsLed: led[p.node]}
			if p.part != Outside {
				role.Community = w.rows[p.community].Community
				role.Degree = p.degree
			}
			if byNode[p.node] == nil {
				leaders = append(leaders, p.node)
			}
			byNode[p.node] = append(byNode[p.node], role)
		}
	}
	slices.SortFunc(leaders, func(u, v int32) int {
		return cmp.Or(led[v]-led[u], cmp.Compare(degrees[v], degrees[u]), graph.CompareNames(s.names[u], s.names[v]))
	})
	var roles []Role
	for _, u := range leaders {
		roles = append(roles, byNode[u]...)
	}
	return roles
}
