package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// Cover is a set of communities, each a list of nodes in rising order. A node
// may be in several communities, or in none.
type Cover [][]int32

// FromLabels returns the canonical cover in which nodes of equal label share a
// community. A negative label means no community.
func FromLabels(label []int32) Cover {
	if slices.ContainsFunc(label, func(c int32) bool { return int(c) >= len(label) }) {
		label = renumbered(label)
	}
	size := make([]int32, len(label))
	for _, c := range label {
		if c >= 0 {
			size[c]++
		}
	}
	var cover Cover
	place := make([]int32, len(label)) // one more than the label's position in cover
	free := make([]int32, len(label))
	for u, c := range label {
		if c < 0 {
			continue
		}
		if place[c] == 0 {
			cover = append(cover, free[:0:size[c]])
			free = free[size[c]:]
			place[c] = int32(len(cover))
		}
		cover[place[c]-1] = append(cover[place[c]-1], int32(u))
	}
	slices.SortFunc(cover, largestFirst)
	return cover
}

// renumbered returns labels that group the nodes alike, and are below len(label).
func renumbered(label []int32) []int32 {
	first := map[int32]int32{} // the first node with each label
	small := slices.Clone(label)
	for u, c := range label {
		if _, seen := first[c]; !seen {
			first[c] = int32(u)
		}
		if c >= 0 {
			small[u] = first[c]
		}
	}
	return small
}

// Check reports the first member that is no node of a graph on n nodes, or that
// comes out of order or twice. Canonical puts members in order.
func (c Cover) Check(n int) error {
	for i, members := range c {
		for j, u := range members {
			if u < 0 || int(u) >= n {
				return fmt.Errorf("community %d has the member %d, outside the nodes 0 to %d", i+1, u, n-1)
			}
			if j > 0 && u <= members[j-1] {
				return fmt.Errorf("community %d lists %d after %d, but its members must rise", i+1, u, members[j-1])
			}
		}
	}
	return nil
}

// Canonical sorts c in place and returns it without empty communities or repeated
// members. Members rise, and communities go from largest to smallest, equal sizes by members.
func (c Cover) Canonical() Cover {
	c = slices.DeleteFunc(c, func(members []int32) bool { return len(members) == 0 })
	for i, members := range c {
		slices.Sort(members)
		c[i] = slices.Compact(members)
	}
	slices.SortFunc(c, largestFirst)
	return c
}

func largestFirst(a, b []int32) int {
	if len(a) != len(b) {
		return cmp.Compare(len(b), len(a))
	}
	return slices.Compare(a, b)
}

// Labels returns, for each of n nodes, the position of the first community
// that holds it, or -1 if none does. Members from n up are passed over.
func (c Cover) Labels(n int) []int32 {
	label := slices.Repeat([]int32{-1}, n)
	for i, members := range slices.Backward(c) {
		for _, u := range members {
			if 0 <= u && int(u) < n {
				label[u] = int32(i)
			}
		}
	}
	return label
}

// Memberships finds the communities that hold a node.
type Memberships struct {
	start       []int
	communities []int32
}

// Memberships indexes the cover by its members, which must be below n.
func (c Cover) Memberships(n int) Memberships {
	start := make([]int, n+2)
	for _, members := range c {
		for _, u := range members {
			start[u+2]++
		}
	}
	for u := range n {
		start[u+2] += start[u+1]
	}
	communities := make([]int32, start[n+1])
	for i, members := range c {
		for _, u := range members {
			communities[start[u+1]] = int32(i)
			start[u+1]++
		}
	}
	return Memberships{start, communities}
}

// Of returns the positions of the communities that hold u, in rising order.
// The caller must not change them.
func (m Memberships) Of(u int32) []int32 { return m.communities[m.start[u]:m.start[u+1]] }

// Communities is a cover whose communities have names.
type Communities struct {
	Names []string
	Cover Cover
}

// Numbered names the communities of c 1, 2, 3 and so on.
func (c Cover) Numbered() Communities {
	names := make([]string, len(c))
	for i := range names {
		names[i] = strconv.Itoa(i + 1)
	}
	return Communities{names, c}
}

// WithoutUnassigned drops the community called -1, which is how clustering tools
// mark the nodes that they put in none. Beside just a 1 it is one of two signs, and stays.
func (c Communities) WithoutUnassigned() Communities {
	at := slices.IndexFunc(c.Names, func(name string) bool { return name == "-1" || name == "-1.0" })
	if at < 0 || len(c.Names) == 2 && slices.Contains([]string{"1", "1.0", "+1"}, c.Names[1-at]) {
		return c
	}
	return Communities{slices.Delete(slices.Clone(c.Names), at, at+1), slices.Delete(slices.Clone(c.Cover), at, at+1)}
}

// Within returns the communities as they are in the subgraph on the given nodes,
// which must be in rising order. Those left empty are dropped.
func (c Communities) Within(nodes []int32) Communities {
	var within Communities
	for i, members := range c.Cover {
		var kept []int32
		for _, u := range members {
			if at, found := slices.BinarySearch(nodes, u); found {
				kept = append(kept, int32(at))
			}
		}
		if kept != nil {
			within.Names, within.Cover = append(within.Names, c.Names[i]), append(within.Cover, kept)
		}
	}
	return within
}
