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
)

var jsonOpening = regexp.MustCompile(`^\s*\{\s*"`)

func showsJSON(in *input) bool { return jsonOpening.Match(in.opening()) }

// nodeLink is the JSON of networkx and D3. Cytoscape nests the same under elements.
type nodeLink struct {
	Directed     *bool
	Nodes        []record
	Links, Edges []record
	Elements     *nodeLink
	Adjacency    json.RawMessage
}

// record is a node or an edge.
type record map[string]json.RawMessage

// flatten lifts the keys that Cytoscape and graphology nest.
func (r record) flatten() {
	for _, name := range []string{"data", "attributes"} {
		var inner record
		if raw, nested := r[name]; nested && json.Unmarshal(raw, &inner) == nil {
			delete(r, name)
			maps.Copy(r, inner)
		}
	}
}

// text returns a value as text, which is empty for null and for a missing key.
func (r record) text(name string) string {
	raw := r[name]
	if len(raw) == 0 || string(raw) == "null" {
		return ""
	}
	var text string
	if raw[0] == '"' && json.Unmarshal(raw, &text) == nil {
		return text
	}
	if raw[0] == '[' { // a tuple, whose layout must not matter
		return string(bytes.Join(bytes.Fields(raw), nil))
	}
	return string((&column{kind: integers}).value(raw))
}

// pythonNaN matches what Python writes for a missing number, which JSON lacks.
var pythonNaN = regexp.MustCompile(`(":\s*)NaN(\s*[,}])`)

// readNodeLink reads node-link JSON.
func readNodeLink(in *input, d *draft) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	if bytes.Contains(text, []byte("NaN")) {
		text = pythonNaN.ReplaceAll(text, []byte("${1}null$2"))
	}
	var file nodeLink
	err = json.Unmarshal(text, &file)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return in.errorf(lineAt(text, int(fault.Offset)), "the JSON is damaged or cut short: %v", err)
	}
	lists := cmp.Or(file.Elements, &file)
	if err != nil || lists.Nodes == nil || lists.Links == nil && lists.Edges == nil || file.Adjacency != nil {
		return in.errorf(0, "the file is JSON, but not node-link JSON, which has a list of nodes and one of links or edges")
	}
	links := slices.Concat(lists.Links, lists.Edges)
	for _, r := range slices.Concat(lists.Nodes, links) {
		r.flatten()
	}
	keyOf, err := declareRecords(d, lists.Nodes, links)
	if err != nil {
		return in.at(0, err)
	}
	d.directed = file.Directed != nil && *file.Directed
	return in.at(0, linkRecords(d, links, keyOf, file.Directed != nil && !*file.Directed))
}

// declareRecords declares the nodes, and returns each under what the links call
// it: its id, key or name, or else its position, as in D3.
func declareRecords(d *draft, nodes, links []record) (map[string]key, error) {
	isID := func(name string) bool { return all(nodes, func(r record) bool { return r.text(name) != "" }) }
	id := cmp.Or(filter([]string{"id", "key", "name"}, isID)...)
	byName, byPosition := map[string]key{}, map[string]key{}
	for i, r := range nodes {
		name := strconv.Itoa(i)
		if id != "" {
			name = r.text(id)
		}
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
	namesNode := func(r record) bool { _, found := byName[cmp.Or(r.text("source"), r.text("from"))]; return found }
	if slices.ContainsFunc(links, namesNode) {
		return byName, nil
	}
	return byPosition, nil
}

func linkRecords(d *draft, links []record, keyOf map[string]key, undirected bool) error {
	weighted := false
	for i, r := range links {
		u, knownU := keyOf[cmp.Or(r.text("source"), r.text("from"))]
		v, knownV := keyOf[cmp.Or(r.text("target"), r.text("to"))]
		if !knownU || !knownV {
			return fmt.Errorf("link %d runs from %s to %s, and the file does not declare both", i+1, quote(r.text("source")), quote(r.text("target")))
		}
		best, weight := "", 1.0
		for name := range r {
			if cmp.Or(cmp.Compare(d.in.weightRank([]byte(name)), d.in.weightRank([]byte(best))), cmp.Compare(best, name)) > 0 {
				best = name
			}
		}
		if best != "" {
			var err error
			if weight, err = d.in.weight(bytes.Trim(r[best], `"`)); err != nil {
				return fmt.Errorf("link %d: %w", i+1, err)
			}
			weighted = true
		}
		d.link(u, v, weight, undirected)
	}
	return d.noSuchWeight(weighted)
}
