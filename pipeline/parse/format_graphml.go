package parse

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
)

// xmlGraph is what the readers of GraphML and GEXF share: both declare
// attributes under ids, perhaps with defaults, and then list nodes and edges.
type xmlGraph struct {
	*draft
	x          *xmlWalker
	nodeKeys   map[string]string // the name of each node attribute, by id
	defaults   [][2]string       // the names and values that every node starts with
	weightKeys map[string]int    // the rank of each edge attribute as the weight, by id
	bestRank   int
	weight     float64 // of an edge that gives none
	graphs     int
}

func readXMLGraph(in *input, d *draft, root string, child func(*xmlGraph) error) error {
	g := &xmlGraph{draft: d, nodeKeys: map[string]string{}, weightKeys: map[string]int{}, weight: 1}
	err := readXML(in, root, func(x *xmlWalker) error {
		g.x = x
		return x.children(func() error {
			if x.at("graph") {
				g.graphs++
				if g.graphs > 1 {
					return errSecondGraph
				}
			}
			return child(g)
		})
	})
	if err != nil {
		return err
	}
	return cmp.Or(d.requireDeclared(func(line int) int { return line }), d.noSuchWeight(g.bestRank > 0))
}

// declareAttribute reads the declaration just started, of an attribute of nodes, edges or both.
func (g *xmlGraph) declareAttribute(name string, ofNodes, ofEdges bool) error {
	id, rank := g.x.attribute("id"), 0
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
		if !g.x.at("default") {
			return nil
		}
		value, err := g.x.content("")
		value = strings.TrimSpace(value)
		if err != nil || len(value) == 0 {
			return err
		}
		if ofNodes {
			g.defaults = append(g.defaults, [2]string{name, value})
		}
		if rank > 0 && rank == g.bestRank {
			g.weight, err = g.in.weight([]byte(value))
		}
		return err
	})
}

// startNode declares the node just started, and returns its row.
func (g *xmlGraph) startNode() (int, error) {
	id := g.x.attribute("id")
	if len(id) == 0 {
		return 0, errNoID
	}
	row, err := g.declare(g.add([]byte(id)))
	for _, d := range g.defaults {
		err = cmp.Or(err, g.set(row, d[0], d[1]))
	}
	if label := g.x.attribute(labelAttribute); len(label) > 0 {
		err = cmp.Or(err, g.set(row, labelAttribute, label))
	}
	return row, err
}

// setValue gives a node a value of the attribute with an id.
func (g *xmlGraph) setValue(row int, id, value string) error {
	name := cmp.Or(g.nodeKeys[id], id)
	if len(value) == 0 || name == "" || value == "NaN" { // igraph's way to write an unknown number
		return nil
	}
	return g.set(row, name, value)
}

// readEdge reads the edge just started. Its children pass their attributes to
// the function that values is given.
func (g *xmlGraph) readEdge(undirected bool, values func(take func(id, value string) error) error) (err error) {
	source, target := g.x.attribute("source"), g.x.attribute("target")
	if len(source) == 0 || len(target) == 0 {
		return errNoEnds
	}
	u, v, w := g.endpoint([]byte(source), g.x.line()), g.endpoint([]byte(target), g.x.line()), g.weight
	if text := g.x.attribute("weight"); len(text) > 0 {
		if rank := g.in.weightRank([]byte("weight")); rank > 0 {
			g.bestRank = max(g.bestRank, rank)
			if w, err = g.in.weight([]byte(strings.TrimSpace(text))); err != nil {
				return err
			}
		}
	}
	err = values(func(id, value string) (err error) {
		rank, declared := g.weightKeys[id]
		if !declared {
			rank = g.in.weightRank([]byte(id))
		}
		value = strings.TrimSpace(value)
		if rank > 0 && rank >= g.bestRank && len(value) > 0 {
			g.bestRank = rank
			w, err = g.in.weight([]byte(value))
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
		case x.at("key"):
			name := x.attribute("attr.name")
			if x.has("yfiles.type", "nodegraphics") {
				name = labelAttribute
			}
			owner := cmp.Or(x.attribute("for"), "all")
			return g.declareAttribute(cmp.Or(name, x.attribute("id")), owner == "node" || owner == "all", owner == "edge" || owner == "all")
		case x.at("graph"):
			return g.graphMLGraph()
		}
		return nil
	})
}

func (g *xmlGraph) graphMLGraph() error {
	x := g.x
	undirected := x.has("edgedefault", "undirected")
	g.directed = g.directed || x.has("edgedefault", "directed")
	return x.children(func() error {
		switch {
		case x.at("edge"):
			arc, err := strconv.ParseBool(x.attribute("directed"))
			g.directed = g.directed || arc
			return g.readEdge(!arc && (err == nil || undirected), g.graphMLData)
		case x.at("node"):
			row, err := g.startNode()
			if err != nil {
				return err
			}
			return g.graphMLData(func(id, value string) error { return g.setValue(row, id, value) })
		case x.at("hyperedge"):
			return errors.New("a hyperedge joins any number of nodes, and Coterie reads only edges between two")
		}
		return nil
	})
}

// graphMLData reads the children of a node or an edge.
func (g *xmlGraph) graphMLData(take func(id, value string) error) error {
	return g.x.children(func() error {
		switch {
		case g.x.at("data"):
			id := g.x.attribute("key")
			value, err := g.x.content("NodeLabel") // where yEd keeps a label
			if err != nil {
				return err
			}
			return take(id, value)
		case g.x.at("graph"):
			return g.graphMLGraph()
		}
		return nil
	})
}
