package parse

import (
	"cmp"
	"fmt"
)

// readGEXF reads Gephi's format. Hierarchies are flattened, and times ignored.
func readGEXF(in *input, d *draft) error {
	return readXMLGraph(in, d, "gexf", func(g *xmlGraph) error {
		if !g.x.at("graph") {
			return nil
		}
		r := gexfReader{g, g.x.has("defaultedgetype", "directed")}
		return g.x.children(r.section)
	})
}

type gexfReader struct {
	*xmlGraph
	arcsByDefault bool
}

func (r gexfReader) section() error {
	switch x := r.x; {
	case x.at("attributes"):
		ofEdges := x.has("class", "edge")
		return r.list("attribute", func() error {
			return r.declareAttribute(cmp.Or(x.attribute("title"), x.attribute("id")), !ofEdges, ofEdges)
		})
	case x.at("nodes"):
		return r.list("node", func() error {
			row, err := r.startNode()
			if err != nil {
				return err
			}
			return r.values(func(id, value string) error { return r.setValue(row, id, value) })
		})
	case x.at("edges"):
		return r.list("edge", func() error {
			arc := x.has("type", "directed") || x.attribute("type") == "" && r.arcsByDefault
			r.directed = r.directed || arc
			return r.readEdge(!arc, r.values)
		})
	}
	return nil
}

// list reads the children of a name, and holds them to any count that is stated.
func (r gexfReader) list(name string, read func() error) error {
	stated, counts := natural(r.x.attribute("count"))
	n := 0
	err := r.x.children(func() error {
		if !r.x.at(name) {
			return nil
		}
		n++
		return read()
	})
	if err == nil && counts && n < stated && len(r.declared) != stated {
		return fmt.Errorf("the list says that it holds %s, but it ends after %d", counted(stated, name), n)
	}
	return err
}

// values reads the children of a node or an edge.
func (r gexfReader) values(take func(id, value string) error) error {
	x := r.x
	return x.children(func() error {
		if !x.at("attvalues") {
			return r.section()
		}
		return r.list("attvalue", func() error {
			return take(cmp.Or(x.attribute("for"), x.attribute("id")), x.attribute("value")) // version 1.0 says id
		})
	})
}
