// Package export writes networks for other programs to open.
package export

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// GraphML writes a network for Gephi, Cytoscape, igraph and networkx.
//
// A node has its name, which Cytoscape and igraph show, and a label, which Gephi
// shows, both as text. The schema wants a node's id and an attribute's name to be
// NMTOKENs, so "job title" becomes job_title. An attribute is typed as a number or a
// boolean if all its known values are such, and is left out where it is unknown. One whose
// name is taken gets a suffix, as in label_2. A directed network has an edge for each arc.
func GraphML(w io.Writer, network graph.Network) error {
	out := writer{bufio.NewWriterSize(w, 1<<16)}
	ids := tokens(network.Names)
	out.put(xml.Header, `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`, "\n")
	out.keys(network)
	kind := "undirected"
	if network.Directed() {
		kind = "directed"
	}
	out.put(`  <graph id="G" edgedefault="`, kind, "\">\n")
	out.nodes(network.Nodes, ids)
	out.edges(network.Graph, ids)
	out.put("  </graph>\n</graphml>\n")
	return out.Flush()
}

// writer keeps its first error for Flush.
type writer struct{ *bufio.Writer }

func (w writer) put(parts ...string) {
	for _, part := range parts {
		_, _ = w.WriteString(part)
	}
}

func (w writer) keys(network graph.Network) {
	key := func(id, owner, name, kind string) {
		fmt.Fprintf(w, "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n", id, owner, name, kind)
	}
	key("label", "node", "label", "string")
	key("name", "node", "name", "string")
	names := make([]string, len(network.Attributes))
	for i, a := range network.Attributes {
		names[i] = a.Name
	}
	taken := map[string]bool{"label": true, "name": true}
	for i, token := range tokens(names) {
		name := token
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = token + "_" + strconv.Itoa(n)
		}
		taken[strings.ToLower(name)] = true
		key("a"+strconv.Itoa(i), "node", name, typeOf(network.Attributes[i]))
	}
	if network.Weight != nil {
		key("weight", "edge", "weight", "double")
	}
}

func (w writer) nodes(nodes graph.Nodes, ids []string) {
	labels := nodes.DisplayNames()
	for u, id := range ids {
		w.put(`    <node id="`, id, `"><data key="label">`, escaped(labels[u]), `</data>`)
		w.put(`<data key="name">`, escaped(nodes.Names[u]), `</data>`)
		for i, a := range nodes.Attributes {
			if a.Values[u] != "" {
				w.put(`<data key="a`, strconv.Itoa(i), `">`, escaped(a.Values[u]), `</data>`)
			}
		}
		w.put("</node>\n")
	}
}

func (w writer) edges(g *graph.Graph, ids []string) {
	edges := g.Edges()
	if g.Directed() {
		edges = g.Arcs()
	}
	var line []byte
	for e := range edges {
		line = append(line[:0], `    <edge source="`...)
		line = append(line, ids[e.U]...)
		line = append(line, `" target="`...)
		line = append(line, ids[e.V]...)
		if g.Weight == nil {
			line = append(line, "\"/>\n"...)
		} else {
			line = append(line, `"><data key="weight">`...)
			line = strconv.AppendFloat(line, e.W, 'g', -1, 64)
			line = append(line, "</data></edge>\n"...)
		}
		_, _ = w.Write(line)
	}
}

func escaped(text string) string {
	if !strings.ContainsFunc(text, func(c rune) bool { return c < ' ' || c > '~' || strings.ContainsRune(`<>&'"`, c) }) {
		return text
	}
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder does not fail
	return b.String()
}

// decimal matches numbers, but not codes such as 007 that a number would spoil.
var decimal = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)

// typeOf returns the narrowest GraphML type that holds every known value exactly.
func typeOf(a graph.Attribute) string {
	if strings.EqualFold(a.Name, "id") || strings.EqualFold(a.Name, "label") || strings.EqualFold(a.Name, "name") {
		return "string"
	}
	if isBoolean(a.Values) {
		return "boolean"
	}
	kind := "string"
	for _, value := range a.Values {
		if value == "" {
			continue
		}
		if n, err := strconv.ParseInt(value, 10, 32); err == nil && strconv.FormatInt(n, 10) == value {
			if kind == "string" {
				kind = "int"
			}
			continue
		}
		x, err := strconv.ParseFloat(value, 64)
		if err != nil || !decimal.MatchString(value) || math.Abs(x) >= 1<<53 && !strings.ContainsAny(value, ".eE") {
			return "string"
		}
		kind = "double"
	}
	return kind
}

// isBoolean reports whether there are known values, and each is true or false.
func isBoolean(values []string) bool {
	known := false
	for _, value := range values {
		if value != "" && value != "true" && value != "false" {
			return false
		}
		known = known || value != ""
	}
	return known
}
