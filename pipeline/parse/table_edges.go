package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// edgeMaker turns the rows of a table into the links of a draft.
type edgeMaker struct {
	*layout
	d *draft
	// nodes has the draft's key for each of the table's texts at either end, or 0 until it is met.
	nodes    [2][]key
	weights  map[key]float64
	numbers  decimals
	halfRows int // those that lack an end
}

// addEdges empties the table into a draft.
func (l *layout) addEdges(d *draft, undirected bool) error {
	m := &edgeMaker{layout: l, d: d, weights: map[key]float64{}, numbers: decimals{mark: l.in.decimal()}}
	d.texts = make([]string, 0, min(len(l.texts), len(l.from.texts)+len(l.to.texts)))
	m.nodes[0] = make([]key, len(l.texts))
	m.nodes[1] = m.nodes[0]
	if l.sides[0] != "" {
		m.nodes[1] = make([]key, len(l.texts))
	}
	m.numbers.point.decimal = l.weight != nil && (l.weight.hasPoint || l.hasDicts())
	bothWays := l.directions(d)
	for _, c := range []*column{l.from, l.to} {
		for k := range c.values.keys() {
			if k >= 0 && l.sides[0] == "" {
				d.integers.add(k)
			}
		}
	}
	// Most large files are plain numbers and nothing else.
	isPlain := func(c *column) bool { return c == nil || c.texts == nil && !c.gaps }
	plain := isPlain(l.from) && isPlain(l.to) && isPlain(l.weight) && l.sides[0] == "" && bothWays == nil && l.in.timeline == nil
	for _, r := range l.runs {
		if r.width <= max(l.from.at, l.to.at) {
			return l.in.errorf(r.line, "expected an edge in columns %d and %d, but splitting at %s gives %s; the line may be cut short, or `separator` wrong",
				l.from.at+1, l.to.at+1, separatorName(l.separator), counted(r.width, "cell"))
		}
		if plain && len(r.keys) >= longRun && (l.weight == nil || l.weight.low > 0) {
			d.flush()
			d.batches, d.rows = append(d.batches, l.plainArcs(r, undirected)), d.rows+len(r.keys)/r.width
			continue
		}
		d.overwrite(r.keys, undirected)
		for keys := r.keys; len(keys) > 0; keys = keys[r.width:] {
			r.keys = keys[:r.width]
			if err := m.add(&r, undirected || bothWays != nil && bothWays[r.key(l.direction)]); err != nil {
				return l.in.at(r.line, err)
			}
			r.line++
		}
	}
	l.runs = nil
	if l.comments > 0 {
		d.assume("Skipped %s among the edges.", counted(l.comments, "comment line"))
	}
	if m.halfRows > 0 && d.rows == 0 {
		return l.in.errorf(l.top.line, "every row lacks one end of its edge; check `from` and `to`")
	}
	if m.halfRows > 0 {
		d.assume("Made no edge of %s with an end that is empty, NA, #REF! or the like (`missing: none` takes NA for a name).", counted(m.halfRows, "row"))
	}
	return cmp.Or(m.numbers.settle(l.in, l.separator), d.noSuchWeight(l.weight != nil))
}

// plainArcs makes links, in the place of their cells, of rows whose ends are plain integers and whose weights are positive.
func (l *layout) plainArcs(r run, undirected bool) graph.Arcs {
	rows, from, to := len(r.keys)/r.width, l.from.at, l.to.at
	arcs := graph.Arcs{Ends: r.keys[:2*rows], Undirected: undirected}
	if w := l.weight; w != nil && (w.low != 1 || w.high != 1) {
		arcs.Weight = make([]float64, rows)
		for i := range arcs.Weight {
			arcs.Weight[i] = w.number(r.keys[i*r.width:], r.numbers)
		}
	}
	for i := 0; i < rows && (r.width > 2 || from > 0); i++ {
		arcs.Ends[2*i], arcs.Ends[2*i+1] = r.keys[i*r.width+from], r.keys[i*r.width+to]
	}
	return arcs
}

// directions reads Gephi's column Type, or one that says whether each edge is directed.
// It returns the values that mark an edge as running both ways.
func (l *layout) directions(d *draft) map[key]bool {
	if l.direction == nil {
		return nil
	}
	arc, edge := "directed", "undirected|mutual"
	if !l.direction.headed("type", "edgetype") {
		arc, edge = arc+"|true|t|yes|y|1|wahr|vrai", edge+"|false|f|no|n|0|falsch|faux"
	}
	isArc, isEdge := regexp.MustCompile("^("+arc+")$"), regexp.MustCompile("^("+edge+")$")
	bothWays := map[key]bool{}
	for k := range l.direction.values.keys() {
		d.directed = d.directed || isArc.MatchString(fold(l.name(k)))
		bothWays[k] = isEdge.MatchString(fold(l.name(k)))
	}
	if !d.directed {
		return nil
	}
	return bothWays
}

// add takes one row.
func (m *edgeMaker) add(r *run, undirected bool) (err error) {
	u, v, w := r.keys[m.from.at], r.keys[m.to.at], 1.0
	if m.from.lacks(u) || m.to.lacks(v) {
		m.halfRows++
		if !m.from.lacks(u) && !isTotal(m.name(u)) {
			_, err = m.node(u, 0)
		} else if !m.to.lacks(v) {
			_, err = m.node(v, 1)
		}
		return err
	}
	if u, err = m.node(u, 0); err != nil {
		return err
	} else if v, err = m.node(v, 1); err != nil {
		return err
	}
	// A list without a header may leave a weight out, which an empty cell does not.
	if m.weight != nil && m.weight.at < max(len(m.header), r.width) {
		if w, err = m.weigh(r); err != nil {
			return err
		}
	}
	if m.in.timeline != nil && w != 0 {
		err = m.in.timeline.add(r, u, v, w, undirected)
	}
	m.d.link(u, v, w, undirected)
	return err
}

// node makes sure that the draft has the node in a cell at one end, and returns its key there.
func (m *edgeMaker) node(k key, end int) (key, error) {
	switch {
	case k >= 0 && m.sides[end] == "":
		return k, nil
	case k < 0 && m.nodes[end][^k] != 0:
		return m.nodes[end][^k], nil
	}
	name := m.name(k)
	switch {
	case strings.Contains(name, "\n"):
		return 0, errors.New("a quote opens here and the name runs on to another line")
	case strings.Contains(name, "E+") && roundedID.MatchString(name):
		return 0, fmt.Errorf("a spreadsheet has rounded the id %s; format the column as text, and export it again", quote(name))
	}
	node := ^key(len(m.d.texts))
	if m.sides[end] == "" && m.in.nodeTable == nil { // the table has told the names apart, and none will be looked up
		m.d.texts = append(m.d.texts, name)
	} else {
		node = m.d.add([]byte(m.sides[end] + name))
	}
	if k < 0 {
		m.nodes[end][^k] = node
	}
	return node, nil
}

func (m *edgeMaker) weigh(r *run) (float64, error) {
	k := r.key(m.weight)
	switch {
	case k >= 0:
		w := m.weight.number(r.keys, r.numbers)
		if w < 0 {
			return w, m.in.weightFault(fmt.Append(nil, w), w, true)
		}
		return w, nil
	case k == empty:
		return 0, errors.New("the weight is empty; fill it in, or set `weight: none` to ignore weights")
	}
	if w, met := m.weights[k]; met {
		return w, nil
	}
	text := []byte(m.name(k))
	if string(text) == "{}" {
		return 1, nil
	}
	w, ok := m.numbers.number(text, r.line)
	m.weights[k] = w
	if !ok && r.line == m.top.line {
		return 0, fmt.Errorf("%w; if this line is a header, set `header: yes`", m.in.weightFault(text, w, ok))
	}
	return w, m.in.weightFault(text, w, ok)
}

// dictWeight returns the text of a number in a Python dict, or {} if the key is not there. It
// returns a dict that is cut short as it is. NumPy writes its numbers as np.float64(2.5).
func dictWeight(dict []byte, name string) []byte {
	if dict[len(dict)-1] != '}' {
		return dict
	}
	depth := 0
	for at := 0; at < len(dict); at++ {
		switch c := dict[at]; c {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '\'', '"':
			from := at + 1
			for at = from; at < len(dict)-1 && dict[at] != c; at++ {
				if dict[at] == '\\' {
					at++
				}
			}
			if depth != 1 || at+1 >= len(dict) || dict[at+1] != ':' || !is(dict[from:at], name) {
				continue
			}
			value := dict[at+2:]
			value = value[:bytes.IndexAny(value, ",}")]
			return bytes.Trim(value[bytes.IndexByte(value, '(')+1:], ` )'"`)
		}
	}
	return []byte("{}")
}
