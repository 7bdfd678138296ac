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
// A node's name is its id, its label (which Gephi shows) and its name (which
// Cytoscape and igraph show), always as text. An attribute is typed as a number
// if all its known values are numbers, and is left out where it is unknown. One
// whose name is taken gets a suffix, as in label_2.
func GraphML(w io.Writer, network graph.Network) error {
	ids, err := nodeIDs(network.Names)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16) // it keeps its first error for Flush
	fmt.Fprint(out, xml.Header, `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="name" for="node" attr.name="name" attr.type="string"/>
`)
	taken := map[string]bool{"label": true, "name": true}
	for i, a := range network.Attributes {
		name := a.Name
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = a.Name + "_" + strconv.Itoa(n)
		}
		taken[strings.ToLower(name)] = true
		fmt.Fprintf(out, "  <key id=\"a%d\" for=\"node\" attr.name=\"%s\" attr.type=\"%s\"/>\n", i, escaped(name), typeOf(a))
	}
	if network.Weight != nil {
		fmt.Fprintln(out, `  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>`)
	}
	fmt.Fprintln(out, `  <graph id="G" edgedefault="undirected">`)
	var line []byte
	put := func(parts ...string) {
		for _, part := range parts {
			line = append(line, part...)
		}
	}
	end := func(closing string) {
		_, _ = out.Write(append(line, closing...))
		line = line[:0]
	}
	for u, id := range ids {
		put(`    <node id="`, id, `"><data key="label">`, id, `</data><data key="name">`, id, `</data>`)
		for i, a := range network.Attributes {
			if a.Values[u] != "" {
				put(`<data key="a`, strconv.Itoa(i), `">`, escaped(a.Values[u]), `</data>`)
			}
		}
		end("</node>\n")
	}
	for e := range network.Edges() {
		put(`    <edge source="`, ids[e.U], `" target="`, ids[e.V])
		if network.Weight == nil {
			end("\"/>\n")
			continue
		}
		put(`"><data key="weight">`)
		line = strconv.AppendFloat(line, e.W, 'g', -1, 64)
		end("</data></edge>\n")
	}
	fmt.Fprint(out, "  </graph>\n</graphml>\n")
	return out.Flush()
}

// nodeIDs escapes the names. XML cannot hold most control characters, which
// become U+FFFD; that must not make two nodes one.
func nodeIDs(names []string) ([]string, error) {
	ids := make([]string, len(names))
	altered := map[string]string{}
	for u, name := range names {
		ids[u] = escaped(name)
		if strings.Contains(ids[u], "\uFFFD") {
			if other, clash := altered[ids[u]]; clash {
				return nil, fmt.Errorf("nodes %q and %q differ only in characters that XML cannot hold", other, name)
			}
			altered[ids[u]] = name
		}
	}
	return ids, nil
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
