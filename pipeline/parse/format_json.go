package parse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var jsonOpening = regexp.MustCompile(`^\s*(\{\s*"|\[\s*\{\s*"(data|group)")`)

func showsJSON(in *input) bool { return jsonOpening.Match(in.opening()) }

// nodeLink is the JSON of networkx, D3 and graphology. Cytoscape nests the same under elements, or has one list there.
type nodeLink struct {
	Directed            *bool
	Options             struct{ Type string }
	Nodes, Links, Edges []record
	Elements, Adjacency json.RawMessage
}

// record is a node or an edge.
type record map[string]json.RawMessage

// flatten lifts the keys that Cytoscape and graphology nest, but for those that the record has itself.
func (r record) flatten() {
	for _, name := range []string{"data", "attributes"} {
		var inner record
		if raw, nested := r[name]; nested && json.Unmarshal(raw, &inner) == nil && inner != nil {
			delete(r, name)
			if name == "attributes" {
				maps.Copy(inner, r)
			}
			maps.Copy(r, inner)
		}
	}
}

// text returns a value as text, which is empty for null and for a missing key.
func (r record) text(name string) (text string) {
	raw := r[name]
	if len(raw) == 0 || json.Unmarshal(raw, &text) == nil {
		return text
	}
	var compact bytes.Buffer // the layout of a list must not matter
	_ = json.Compact(&compact, raw)
	return wholeNumber(compact.String())
}

// pythonNumber matches the numbers that Python writes and JSON lacks, and passes over strings.
var pythonNumber = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|NaN|-?Infinity`)

// readNodeLink reads node-link JSON.
func readNodeLink(in *input, d *draft) error {
	const bytesPerByte = 20 // that the records take
	text, err := in.all()
	if err = cmp.Or(err, in.hold(bytesPerByte*len(text))); err != nil {
		return err
	}
	if bytes.Contains(text, []byte("NaN")) || bytes.Contains(text, []byte("Infinity")) {
		text = pythonNumber.ReplaceAllFunc(text, func(match []byte) []byte {
			switch match[0] {
			case '"':
				return match
			case 'N':
				return []byte("null")
			}
			return fmt.Appendf(nil, "%q", match)
		})
	}
	var file nodeLink
	if bytes.TrimSpace(text)[0] == '[' {
		text = fmt.Appendf(nil, `{"elements":%s}`, text)
	}
	err = json.Unmarshal(text, &file)
	first, _ := firstLine(text) // is whole by itself in JSON Lines
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok && !json.Valid(first) {
		return in.errorf(lineAt(text, int(fault.Offset)), "the JSON is damaged or cut short: %v", err)
	}
	if cmp.Or(err, file.takeElements()) != nil || file.Nodes == nil || file.Links == nil && file.Edges == nil || file.Adjacency != nil {
		return in.errorf(0, "the file is JSON, but not node-link JSON, which has a list of nodes and one of links or edges")
	}
	ids, links := []string{"id", "key", "name"}, slices.Concat(file.Links, file.Edges)
	if all(file.Nodes, func(r record) bool { return r["key"] != nil && r["id"] == nil }) {
		ids = ids[1:] // graphology's, whose attributes may have an id
	}
	for _, r := range slices.Concat(file.Nodes, links) {
		r.flatten()
	}
	keyOf, err := declareRecords(d, file.Nodes, links, ids)
	if err != nil {
		return in.at(0, err)
	}
	kind := fold(strings.TrimSpace(file.Options.Type))
	d.directed = file.Directed != nil && *file.Directed || kind == "directed" || kind == "mixed"
	return in.at(0, linkRecords(d, links, keyOf, file.Directed != nil && !*file.Directed || kind == "undirected"))
}

// takeElements moves Cytoscape's elements to the lists of nodes and edges.
func (file *nodeLink) takeElements() error {
	if file.Elements == nil {
		return nil
	}
	var elements []record
	if bytes.TrimSpace(file.Elements)[0] == '{' {
		return json.Unmarshal(slices.Clone(file.Elements), file)
	}
	err := json.Unmarshal(file.Elements, &elements)
	file.Edges = []record{}
	for _, r := range elements {
		group := r.text("group")
		delete(r, "group")
		if r.flatten(); group == "edges" || group == "" && r["source"] != nil && r["target"] != nil {
			file.Edges = append(file.Edges, r)
		} else {
			file.Nodes = append(file.Nodes, r)
		}
	}
	return err
}

// declareRecords declares the nodes, and returns each under what the links call it. That is its id,
// key or name, or else its position, as in D3. A file that could mean either is refused.
func declareRecords(d *draft, nodes, links []record, ids []string) (map[string]key, error) {
	id := cmp.Or(filter(ids, func(name string) bool { return all(nodes, func(r record) bool { return r.text(name) != "" }) })...)
	byName, byPosition := map[string]key{}, map[string]key{}
	for i, r := range nodes {
		name := cmp.Or(r.text(id), strconv.Itoa(i))
		k := d.add([]byte(name))
		byName[name], byPosition[strconv.Itoa(i)] = k, k
		declared, err := d.declare(k)
		for _, attribute := range slices.Sorted(maps.Keys(r)) {
			if value := r.text(attribute); err == nil && attribute != id && value != "" && r[attribute][0] != '{' {
				err = d.set(declared, attribute, value)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	fits := func(keyOf map[string]key) bool {
		return all(links, func(r record) bool { _, _, known := r.ends(keyOf); return known })
	}
	isNumber := func(raw []byte) bool { return len(raw) > 0 && raw[0] != '"' }
	// Ids are meant as such if they are of the same type as the links' ends, as networkx writes them.
	sameType := id != "name" && len(nodes) > 0 && len(links) > 0 && isNumber(nodes[0][id]) == isNumber(links[0]["source"])
	switch {
	case sameType || !fits(byPosition) || len(links) == 0 || maps.Equal(byName, byPosition):
		return byName, nil
	case fits(byName):
		return nil, fmt.Errorf("the links may give each node's %s or its position; give every node an id, and use those in the links", id)
	}
	return byPosition, nil
}

func (r record) ends(keyOf map[string]key) (u, v key, known bool) {
	u, knownU := keyOf[cmp.Or(r.text("source"), r.text("from"))]
	v, knownV := keyOf[cmp.Or(r.text("target"), r.text("to"))]
	return u, v, knownU && knownV
}

func linkRecords(d *draft, links []record, keyOf map[string]key, undirected bool) (err error) {
	weighted := false
	for i, r := range links {
		u, v, known := r.ends(keyOf)
		if !known {
			return fmt.Errorf("link %d runs from %s to %s, and the file does not declare both as ids; links by position need nodes without numbered ids", i+1, quote(r.text("source")), quote(r.text("target")))
		}
		best, weight := "", 1.0
		for name := range r {
			if cmp.Or(cmp.Compare(d.in.weightRank([]byte(name)), d.in.weightRank([]byte(best))), cmp.Compare(best, name)) > 0 {
				best = name
			}
		}
		if best != "" {
			if weight, err = d.in.weight(bytes.Trim(r[best], `"`)); err != nil {
				return fmt.Errorf("link %d: %w", i+1, err)
			}
			weighted = true
		}
		d.directed = d.directed || r.text("directed") == "true"
		d.link(u, v, weight, undirected || r.text("undirected") == "true" || r.text("directed") == "false")
	}
	return d.noSuchWeight(weighted)
}
