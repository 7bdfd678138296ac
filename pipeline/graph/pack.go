package graph

import "github.com/coterie/coterie/pipeline/pack"

// Pack saves or loads the graph.
func (g *Graph) Pack(s *pack.Stream) {
	pack.Numbers(s, &g.Start)
	pack.Numbers(s, &g.Adj)
	pack.Numbers(s, &g.Weight)
}

// Pack saves or loads the names and attributes.
func (d *Nodes) Pack(s *pack.Stream) {
	pack.Strings(s, &d.Names)
	pack.Each(s, &d.Attributes, func(a *Attribute) {
		pack.String(s, &a.Name)
		pack.Strings(s, &a.Values)
	})
}

// Pack saves or loads the communities.
func (c *Communities) Pack(s *pack.Stream) {
	pack.Strings(s, &c.Names)
	pack.Each(s, (*[][]int32)(&c.Cover), func(members *[]int32) { pack.Numbers(s, members) })
}
