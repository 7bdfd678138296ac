package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
)

// xmlGraph is what the readers of GraphML and GEXF share: both declare
// attributes under ids, perhaps with defaults, and then list nodes and edges.
type xmlGraph struct {
	*draft
	x          *xmlScanner
	nodeKeys   map[string]string // the name of each node attribute, by id
	defaults   [][2]string       // the names and values that every node starts with
	weightKeys map[string]int    // the rank of each edge attribute as the weight, by id
	bestRank   int
	weight     float64 // of an edge that gives none
	graphs     int
}

func readXMLGraph(in *input, d *draft, root string, child func(*xmlGraph) error) error {
	g := &xmlGraph{draft: d, nodeKeys: map[string]string{}, weightKeys: map[string]int{}, weight: 1}
	err := readXML(in, root, func(x *xmlScanner) error {
		g.x = x
		return x.children(func() error {
			if is(x.name, "graph") {
				g.graphs++
				if g.graphs > 1 {
					return errors.New("a second graph starts here; save each in a file of its own")
				}
			}
			return child(g)
		})
	})
	if err != nil {
		return err
	}
	return cmp.Or(d.requireDeclared(g.x.text), d.noSuchWeight(g.bestRank > 0))
}

// declareAttribute reads the declaration just started, of an attribute of nodes, edges or both.
func (g *xmlGraph) declareAttribute(name string, ofNodes, ofEdges bool) error {
	id, rank := string(g.x.attribute("id")), 0
	if ofNodes {
		g.nodeKeys[id] = name
	}
	if ofEdges {
		rank = g.in.weightRank([]byte(name))
		g.weightKeys[id] = rank
		if rank > g.bestRank {
			g.bestRank, g.weight = rank, 1
		}
	}
	return g.x.children(func() error {
		if !is(g.x.name, "default") {
			return nil
		}
		value, err := g.x.content("")
		value = bytes.TrimSpace(value)
		if err != nil || len(value) == 0 {
			return err
		}
		if ofNodes {
			g.defaults = append(g.defaults, [2]string{name, string(value)})
		}
		if rank > 0 && rank == g.bestRank {
			g.weight, err = g.in.weight(value)
		}
		return err
	})
}

// startNode declares the node just started, and returns its row.
func (g *xmlGraph) startNode() (int, error) {
	id := g.x.attribute("id")
	if len(id) == 0 {
		return 0, errors.New("the node has no id")
	}
	row, err := g.declare(g.key(id))
	for _, d := range g.defaults {
		err = cmp.Or(err, g.set(row, d[0], d[1]))
	}
	if label := g.x.attribute(labelAttribute); len(label) > 0 {
		err = cmp.Or(err, g.set(row, labelAttribute, string(label)))
	}
	return row, err
}

// setValue gives a node a value of the attribute with an id.
func (g *xmlGraph) setValue(row int, id, value []byte) error {
	name, declared := g.nodeKeys[string(id)]
	if !declared {
		name = string(id)
	}
	if len(value) == 0 || name == "" || string(value) == "NaN" { // igraph's way to write an unknown number
		return nil
	}
	return g.set(row, name, string(value))
}

// readEdge reads the edge just started. Its children pass their attributes to
// the function that values is given.
func (g *xmlGraph) readEdge(undirected bool, values func(take func(id, value []byte) error) error) (err error) {
	source, target := g.x.attribute("source"), g.x.attribute("target")
	if len(source) == 0 || len(target) == 0 {
		return errors.New("the edge lacks a source or a target")
	}
	u, v, w := g.endpoint(source, g.x.start), g.endpoint(target, g.x.start), g.weight
	if text := g.x.attribute("weight"); len(text) > 0 {
		if rank := g.in.weightRank([]byte("weight")); rank > 0 {
			g.bestRank = max(g.bestRank, rank)
			if w, err = g.in.weight(bytes.TrimSpace(text)); err != nil {
				return err
			}
		}
	}
	err = values(func(id, value []byte) (err error) {
		rank, declared := g.weightKeys[string(id)]
		if !declared {
			rank = g.in.weightRank(id)
		}
		value = bytes.TrimSpace(value)
		if rank > 0 && rank >= g.bestRank && len(value) > 0 {
			g.bestRank = rank
			w, err = g.in.weight(value)
		}
		return err
	})
	g.link(u, v, w, undirected)
	return err
}

// readGraphML reads GraphML. Graphs nested in nodes are flattened.
func readGraphML(in *input, d *draft) error {
	return readXMLGraph(in, d, "graphml", func(g *xmlGraph) error {
		switch x := g.x; {
		case is(x.name, "key"):
			name := string(x.attribute("attr.name"))
			if is(x.attribute("yfiles.type"), "nodegraphics") {
				name = labelAttribute
			}
			owner := cmp.Or(string(x.attribute("for")), "all")
			return g.declareAttribute(cmp.Or(name, string(x.attribute("id"))), owner == "node" || owner == "all", owner == "edge" || owner == "all")
		case is(x.name, "graph"):
			return g.graphMLGraph()
		}
		return nil
	})
}

func (g *xmlGraph) graphMLGraph() error {
	x := g.x
	undirected := is(x.attribute("edgedefault"), "undirected")
	g.directed = g.directed || is(x.attribute("edgedefault"), "directed")
	return x.children(func() error {
		switch {
		case is(x.name, "edge"):
			directed := x.attribute("directed")
			g.directed = g.directed || is(directed, "true")
			return g.readEdge(is(directed, "false") || undirected && !is(directed, "true"), g.graphMLData)
		case is(x.name, "node"):
			row, err := g.startNode()
			if err != nil {
				return err
			}
			return g.graphMLData(func(id, value []byte) error { return g.setValue(row, id, value) })
		case is(x.name, "hyperedge"):
			return fmt.Errorf("a hyperedge joins any number of nodes, and Coterie reads only edges between two")
		}
		return nil
	})
}

// graphMLData reads the children of a node or an edge.
func (g *xmlGraph) graphMLData(take func(id, value []byte) error) error {
	return g.x.children(func() error {
		switch {
		case is(g.x.name, "data"):
			id := g.x.attribute("key")
			value, err := g.x.content("NodeLabel") // where yEd keeps a label
			if err != nil {
				return err
			}
			return take(id, value)
		case is(g.x.name, "graph"):
			return g.graphMLGraph()
		}
		return nil
	})
}
