package multilevel

import "slices"

// groups lists the nodes of each label, in rising order.
type groups struct {
	sorted []int32
	// first is where each label's nodes begin in sorted, and position where each node is.
	first, position []int32
}

// sort lists the nodes by their labels, which are not negative.
func (s *groups) sort(label []int32) {
	s.first = zeroed(s.first, int(slices.Max(label))+2)
	s.sorted = sized(s.sorted, len(label))
	s.position = sized(s.position, len(label))
	next := s.first[1:] // where a label's next node goes, and in the end the next label's first
	for _, c := range label {
		next[c]++
	}
	offsets(next)
	for u, c := range label {
		s.position[u] = next[c]
		s.sorted[next[c]] = int32(u)
		next[c]++
	}
}

func (s *groups) count() int { return len(s.first) - 1 }

func (s *groups) members(label int) []int32 { return s.sorted[s.first[label]:s.first[label+1]] }

// extract makes g the subgraph of whole on the given nodes, as a graph in its own
// right. Their positions are consecutive.
func (g *level[W]) extract(whole *level[W], nodes, position []int32) {
	n, first := len(nodes), position[nodes[0]]
	room := 0
	for _, u := range nodes {
		room += int(whole.degree(u))
	}
	g.begin, g.end = sized(g.begin, n), sized(g.end, n)
	g.mass, g.out = sized(g.mass, n), sized(g.out, n)
	g.to = sized(g.to, room)
	if whole.weight == nil {
		g.weight = nil
	} else {
		g.weight = sized(g.weight, room)
	}
	kept := 0
	for i, u := range nodes {
		g.begin[i] = uint32(kept)
		for j := whole.begin[u]; j < whole.end[u]; j++ {
			v := position[whole.to[j]] - first
			g.to[kept] = v
			if whole.weight != nil {
				g.weight[kept] = whole.weight[j]
			}
			kept += one(within(v, n))
		}
		g.end[i] = uint32(kept)
		g.out[i] = g.strength(g.row(int32(i)))
		g.mass[i] = g.out[i]
	}
	g.arcs = kept
}
