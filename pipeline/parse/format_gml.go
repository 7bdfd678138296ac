package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

var (
	gmlGraph   = regexp.MustCompile(`(?i)(^|\s)graph\s*(#.*\s*)*\[`)
	gmlOpening = regexp.MustCompile(`(?i)^(creator\s+"|graph$)`)
)

func showsGML(in *input) bool {
	line, rest := firstLine(in.head)
	if len(line) == 0 || line[0]|0x20 < 'a' || line[0]|0x20 > 'z' {
		return false
	}
	line, rest = line[:min(len(line), 2048)], rest[:min(len(rest), 2048)]
	return gmlGraph.Match(bytes.Join([][]byte{line, rest}, newline)) || in.hint() == "gml" && gmlOpening.Match(line)
}

// gmlReader reads the Graph Modelling Language: keys, each followed by a
// number, a string, or a list of more of the same in brackets.
type gmlReader struct {
	*draft
	text     []byte
	at       int
	declares bool // the graph has the key directed
	weighted bool
}

func readGML(in *input, d *draft) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	g := &gmlReader{draft: d, text: text}
	if err := g.file(); err != nil {
		return in.at(lineAt(text, g.at), err)
	}
	// The key that says whether edges are directed may come after them.
	d.flush()
	for i := range d.batches {
		d.batches[i].Undirected = !g.directed && (g.declares || in.Directed == nil)
	}
	return cmp.Or(d.requireDeclared(func(at int) int { return lineAt(text, at-1) }), d.noSuchWeight(g.weighted))
}

var errGMLCut = errors.New("the file ends before the graph block is closed; it is cut short")

// gmlBreak marks the bytes that end a bare token.
var gmlBreak = [256]bool{' ': true, '\t': true, '\n': true, '[': true, ']': true, '"': true}

// token returns the next token, a string with its quotes, or nil at the end.
func (g *gmlReader) token() []byte {
	text, at := g.text, g.at
	for ; at < len(text); at++ {
		if c := text[at]; c == '#' {
			at += bytes.IndexByte(text[at:], '\n')
		} else if c > ' ' {
			break
		}
	}
	g.at = at
	if at == len(text) {
		return nil
	}
	end := at + 1
	switch text[at] {
	case '[', ']':
	case '"':
		end = g.stringEnd(end)
		if end < 0 {
			return nil
		}
	default:
		for !gmlBreak[text[end]] {
			end++
		}
	}
	g.at = end
	return text[at:end]
}

// stringEnd returns the position after a string's closing quote, or -1. GML has
// no backslash escapes, but some writers use \" all the same.
func (g *gmlReader) stringEnd(at int) int {
	for {
		i := bytes.IndexByte(g.text[at:], '"')
		if i < 0 {
			return -1
		}
		at += i + 1
		if g.text[at-2] != '\\' {
			return at
		}
		if rest := g.text[at:]; bytes.IndexByte(rest[:min(bytes.IndexByte(rest, '\n'), 1024)], '"') < 0 {
			return at
		}
	}
}

// pair returns the next key and value of a list, or a nil key at its end. The
// value of a nested list is its opening bracket.
func (g *gmlReader) pair() (name, value []byte, err error) {
	name = g.token()
	if name == nil {
		return nil, nil, errGMLCut
	}
	switch c := name[0]; {
	case c == ']':
		return nil, nil, nil
	case c == '[' || c == '"' || c <= '9' || bytes.Contains(name, []byte("\u00a0")):
		return nil, nil, fmt.Errorf("expected a GML key, but found %s", quote(name))
	}
	value = g.token()
	if value == nil {
		return nil, nil, errGMLCut
	}
	if value[0] == ']' {
		return nil, nil, fmt.Errorf("the key %s has no value", quote(name))
	}
	return name, value, nil
}

// skip passes over the rest of a value.
func (g *gmlReader) skip(value []byte) error {
	for depth := 0; ; value = g.token() {
		switch {
		case value == nil:
			return errGMLCut
		case value[0] == '[':
			depth++
			if depth > maxDepth {
				return fmt.Errorf("lists nest deeper than the limit of %d", maxDepth)
			}
		case value[0] == ']':
			depth--
		}
		if depth == 0 {
			return nil
		}
	}
}

// is reports whether a key or tag has a name, in any letter case.
func is(text []byte, name string) bool {
	return len(text) == len(name) && (string(text) == name || strings.EqualFold(string(text), name))
}

// gmlText returns the text of a value.
func gmlText(value []byte) []byte {
	if value[0] != '"' {
		return value
	}
	value = value[1 : len(value)-1]
	if bytes.IndexByte(value, '\\') >= 0 {
		value = bytes.ReplaceAll(value, []byte(`\"`), []byte(`"`))
	}
	if bytes.IndexByte(value, '&') >= 0 {
		value = entity.ReplaceAllFunc(value, func(e []byte) []byte { return []byte(html.UnescapeString(string(e))) })
	}
	return value
}

var entity = regexp.MustCompile(`&#?\w+;`)

func (g *gmlReader) file() error {
	found := false
	for {
		before := g.at
		next := g.token()
		if next == nil && found {
			return nil
		}
		if next == nil {
			return errors.New("the file has no graph block, which GML needs")
		}
		g.at = before
		name, value, err := g.pair()
		switch {
		case err != nil:
		case name == nil:
			err = errors.New("this ] closes nothing")
		case is(name, "graph") && value[0] == '[':
			if found {
				return errSecondGraph
			}
			found, err = true, g.graph()
		case is(name, "node") || is(name, "edge"):
			err = fmt.Errorf("this %s lies outside the graph block; check the brackets above", name)
		default:
			err = g.skip(value)
		}
		if err != nil {
			return err
		}
	}
}

func (g *gmlReader) graph() error {
	for items := 0; ; items++ {
		name, value, err := g.pair()
		switch {
		case name == nil:
			return err
		case is(name, "edge") && value[0] == '[':
			err = g.edge()
		case is(name, "node") && value[0] == '[':
			err = g.vertex()
		case is(name, "directed"):
			g.declares = true
			g.directed = string(gmlText(value)) == "1" || is(gmlText(value), "true")
		default:
			err = g.skip(value)
		}
		if err == nil && items%4096 == 0 {
			err = cmp.Or(g.in.ctx.Err(), g.in.hold(0))
		}
		if err != nil {
			return err
		}
	}
}

// scalars visits the keys of a node or edge whose values are not lists.
func (g *gmlReader) scalars(visit func(name, value []byte)) error {
	for {
		name, value, err := g.pair()
		switch {
		case name == nil:
			return err
		case value[0] != '[':
			visit(name, gmlText(value))
		case is(name, "node") || is(name, "edge"):
			err = fmt.Errorf("this %s starts inside another node or edge; a ] is missing above", name)
		default:
			err = g.skip(value)
		}
		if err != nil {
			return err
		}
	}
}

// vertex reads a node. A key that comes again gives a list, which networkx starts with a mark if it has one item.
func (g *gmlReader) vertex() error {
	var id []byte
	var names []string
	values := map[string][]string{}
	err := g.scalars(func(name, value []byte) {
		if is(name, "id") && id == nil {
			id = value
		} else if !is(value, "nan") && !is(value, "_networkx_list_start") { // nan is igraph's unknown number
			names = append(names, string(name))
			values[string(name)] = append(values[string(name)], string(value))
		}
	})
	if err != nil || len(id) == 0 {
		return cmp.Or(err, errNoID)
	}
	row, err := g.declare(g.add(id))
	for _, name := range slices.Compact(names) {
		err = cmp.Or(err, g.set(row, name, strings.Join(values[name], ";")))
	}
	return err
}

func (g *gmlReader) edge() error {
	var source, target, weight []byte
	start, best, weightAt := g.at, 0, 0
	err := g.scalars(func(name, value []byte) {
		switch {
		case is(name, "source") && source == nil:
			source = value
		case is(name, "target") && target == nil:
			target = value
		case g.in.weightRank(name) > best:
			weight, best, weightAt = value, g.in.weightRank(name), g.at
		}
	})
	if err != nil || len(source) == 0 || len(target) == 0 {
		return cmp.Or(err, errNoEnds)
	}
	w := 1.0
	if best > 0 {
		if w, err = g.in.weight(weight); err != nil {
			g.at = weightAt
			return err
		}
		g.weighted = true
	}
	g.link(g.endpoint(source, start), g.endpoint(target, start), w, false)
	return nil
}
