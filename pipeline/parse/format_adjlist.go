package parse

import "slices"

// Nothing in its content tells an adjacency list from a list of weighted edges.
func showsAdjacencyList(in *input) bool { return in.hint() == "adjlist" }

// readAdjacencyList reads networkx's adjacency list: each row is a node and then
// any number of its neighbours.
func readAdjacencyList(in *input, d *draft) error {
	d.matrix = true
	return in.eachRow(in.sample().dialect, 1, func(fields [][]byte, _ int) error {
		d.linkNeighbours(fields)
		return nil
	})
}

// linkNeighbours links the first of some names to each of the others. It passes over empty ones.
func (d *draft) linkNeighbours(names [][]byte) {
	names = slices.DeleteFunc(names, func(name []byte) bool { return len(name) == 0 })
	u := d.add(names[0])
	for _, name := range names[1:] {
		d.link(u, d.add(name), 1, false)
	}
}
