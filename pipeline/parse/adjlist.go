package parse

// Nothing in its content tells an adjacency list from a list of weighted edges.
func showsAdjacencyList(in *input) bool { return in.hint() == "adjlist" }

// readAdjacencyList reads networkx's adjacency list: each row is a node and then
// any number of its neighbours.
func readAdjacencyList(in *input, d *draft) error {
	d.matrix = true
	return in.eachRow(in.sample().dialect, 1, func(fields [][]byte, _ int) error {
		var u key
		first := true
		for _, name := range fields {
			if len(name) == 0 {
				continue
			}
			v := d.key(name)
			d.node(v)
			if first {
				u, first = v, false
			} else {
				d.link(u, v, 1, false)
			}
		}
		return nil
	})
}
