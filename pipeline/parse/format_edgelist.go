package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// readEdgeList reads one edge a row: SNAP, KONECT, NCOL and networkx lists, and
// CSV or TSV tables. Workers take turns to read a block, and parse side by side.
func readEdgeList(in *input, d *draft) error {
	stated := statedIn(in.sample().preamble)
	l, err := edgeLayout(in, d, stated)
	if err != nil {
		return err
	}
	d.report.Columns = l.describe()
	d.directed = stated.directed || l.declaresArcs()
	if in.timeline != nil {
		in.timeline.start(l.time)
	}
	in.quoted = l.separator != blanks
	workers := make([]*edgeReader, min(in.Jobs, 8))
	if in.whole {
		workers = workers[:1]
	}
	var turn sync.Mutex
	var fault error
	var faultLine int
	// take hands in a worker's fault, keeps the earliest, and gives it a block.
	take := func(b block, err error) block {
		turn.Lock()
		defer turn.Unlock()
		if err == nil && fault == nil {
			if b, err = in.nextBlock(b.text); err == nil {
				return b
			}
			b.line = in.line
		}
		if err != nil && (fault == nil || b.line < faultLine) {
			fault, faultLine = err, b.line
		}
		return block{}
	}
	err = parallel.For(in.ctx, len(workers), len(workers), func(_, i int) {
		w := newEdgeReader(l, stated.undirected)
		workers[i] = w
		for b := take(block{}, nil); len(b.text) > 0; {
			w.firstLine = min(w.firstLine, b.line)
			b = take(b, w.read(b.from(l.first)))
		}
	})
	if err != nil || fault != nil {
		return cmp.Or(err, fault)
	}
	d.check = func(r *Result, _ graph.Tally) error { return cmp.Or(stated.check(in, r), l.checkFirstRow(r)) }
	return l.gather(d, workers)
}

// gather joins what the workers read, and settles what needed the whole file.
func (l *layout) gather(d *draft, workers []*edgeReader) error {
	slices.SortFunc(workers, func(a, b *edgeReader) int { return cmp.Compare(a.firstLine, b.firstLine) })
	sum := newEdgeReader(l, workers[0].undirected)
	marked := filter(l.marked, func(r row) bool { return r.line < l.first })
	for _, w := range workers {
		d.take(&w.links)
		marked = append(marked, w.marked...)
		sum.numbers.point.add(w.numbers.point)
		sum.numbers.comma.add(w.numbers.comma)
		sum.scanner.comments += w.scanner.comments
		sum.halfRows += w.halfRows
		sum.weighted = sum.weighted || w.weighted
		sum.noWeight = min(sum.noWeight, w.noWeight)
	}
	slices.SortFunc(marked, func(a, b row) int { return cmp.Compare(a.line, b.line) })
	edges, err := l.markedEdges(d, marked)
	if err != nil {
		return err
	}
	for _, r := range edges {
		sum.scanner.rowLine, sum.scanner.width = r.line, r.width
		if err := sum.edge(fieldsOf(r.cells)); err != nil {
			return l.in.at(r.line, err)
		}
	}
	d.take(&sum.links)
	if sum.weighted && sum.noWeight < math.MaxInt {
		return l.in.errorf(sum.noWeight, "the weight is empty; fill it in, or set `weight: none` to ignore weights")
	}
	if comments := sum.scanner.comments - len(edges); comments > 0 {
		d.assume("Skipped %s among the edges.", counted(comments, "comment line"))
	}
	if sum.halfRows > 0 && d.rows == 0 {
		return l.in.errorf(l.first, "every row lacks one end of its edge; check `from` and `to`")
	}
	if sum.halfRows > 0 {
		d.assume("Made no edge of %s with an end that is empty, NA or the like (`missing: none` takes NA for a name).", counted(sum.halfRows, "row"))
	}
	return cmp.Or(l.checkNA(d), sum.numbers.settle(l.in, l.separator), d.noSuchWeight(sum.weighted), d.addNodeTable())
}

// describe says which columns are read as what.
func (l *layout) describe() string {
	text := fmt.Sprintf("from %v to %v", l.ends.a, l.ends.b)
	if 0 <= l.weight && l.weight < len(l.columns) {
		text += fmt.Sprintf(", weighted by %v", l.columns[l.weight])
	}
	if l.time != nil {
		text += fmt.Sprintf(", timed by %v", l.time)
	}
	return text
}

// declaresArcs reports whether the table has Gephi's column Type, and that calls every edge directed.
func (l *layout) declaresArcs() bool {
	return slices.ContainsFunc(l.columns, func(c *column) bool {
		return c.headed("type") && c.constant() && strings.EqualFold(c.cells[0], "directed")
	})
}

// edgeReader is one worker's state.
type edgeReader struct {
	*layout
	links
	undirected bool
	scanner    rowScanner
	numbers    decimals
	name       []byte
	weighted   bool  // a weight was seen
	halfRows   int   // those that lack an end
	marked     []row // lines such as "#topic user", left for later
	// firstLine is the first that it read, and noWeight the first whose weight is empty.
	firstLine, noWeight int
}

func newEdgeReader(l *layout, undirected bool) *edgeReader {
	w := &edgeReader{layout: l, undirected: undirected, firstLine: math.MaxInt, noWeight: math.MaxInt}
	w.numbers.mark = l.in.decimal()
	w.scanner.dialect = l.dialect
	w.scanner.isRow = func(r row) bool { return l.isRow(r) || hold(&w.marked, r) }
	return w
}

func (w *edgeReader) read(b block) error {
	s := &w.scanner
	plain := w.sides[0] == "" && w.in.Missing == ""
	pairs := plain && w.in.timeline == nil && w.ends.a.at == 0 && w.ends.b.at == 1
	triples := plain && w.in.timeline != nil && !w.in.timeline.dated && len(w.columns) == 3
	for s.block = b; len(s.text) > 0 && s.err == nil; {
		switch {
		case pairs && w.ends.a.kind == names && len(w.columns) == 2:
			w.wordRows()
		case pairs:
			w.integerRows()
		case triples:
			w.timedRows()
		}
		if len(s.text) > 0 && s.row() {
			s.err = w.edge(s.fields)
		}
	}
	return w.in.at(s.rowLine, s.err)
}

// edge takes one row of any form.
func (w *edgeReader) edge(fields [][]byte) error {
	a, b := w.ends.a, w.ends.b
	from, to := a.valueIn(fields), b.valueIn(fields)
	switch {
	case w.scanner.width <= max(a.at, b.at):
		return fmt.Errorf("expected an edge in columns %d and %d, but splitting at %s gives %s; the line may be cut short, or `separator` wrong",
			a.at+1, b.at+1, separatorName(w.separator), quoteFew(cellsOf(fields)))
	case w.headed && string(from) == a.heading && string(to) == b.heading && !looksNumeric(a.heading):
		return nil // the header again, where two files were joined
	case w.headed && len(fields) > len(w.header):
		return tooWide(len(fields), len(w.header))
	case w.scanner.line > w.scanner.rowLine+1 && (bytes.Contains(from, newline) || bytes.Contains(to, newline)):
		return errors.New("a quote opens here and the name runs on to another line")
	case from == nil || to == nil:
		w.halfRows++
		if from != nil && !is(from, "total") && !is(from, "sum") {
			w.end(from, w.sides[0])
		} else if to != nil {
			w.end(to, w.sides[1])
		}
		return nil
	}
	weight, err := w.weightIn(fields)
	if err != nil {
		return err
	}
	if w.in.timeline != nil && weight != 0 {
		at, err := w.in.timeline.read(field(fields, w.time.at), &w.numbers, w.scanner.rowLine)
		if err != nil {
			return err
		}
		w.stamp(at)
	}
	w.link(w.end(from, w.sides[0]), w.end(to, w.sides[1]), weight, w.undirected)
	return nil
}

// end makes sure that there is a node of a name, and returns its key.
func (w *edgeReader) end(name []byte, side string) key {
	if side != "" {
		w.name = append(append(w.name[:0], side...), name...)
		name = w.name
	}
	return w.add(name)
}

func (w *edgeReader) weightIn(fields [][]byte) (float64, error) {
	if w.weight < 0 {
		return 1, nil
	}
	if len(field(fields, w.weight)) == 0 {
		// A list without a header may leave a weight out, which an empty cell does not.
		if w.weight < max(len(w.header), w.scanner.width) {
			w.noWeight = min(w.noWeight, w.scanner.rowLine)
		}
		return 1, nil
	}
	text := fields[w.weight]
	if isDict(text) {
		if text[len(text)-1] != '}' {
			return 0, errors.New("the edge's attributes lack their closing }; the file may be cut short")
		}
		text = dictValue(text, cmp.Or(w.in.Weight, "weight"))
		if text == nil {
			return 1, nil
		}
		w.numbers.point.decimal = true
	}
	x, ok := w.numbers.number(text, w.scanner.rowLine)
	w.weighted = true
	if !ok && w.header == nil && w.rows == 0 {
		return 0, fmt.Errorf("%w; if this line is a header set `header: yes`, and if names hold spaces check `separator`", w.in.weightFault(text, x, ok))
	}
	return x, w.in.weightFault(text, x, ok)
}

// dictValue returns the text of a number in a Python dict, or nil if the key is
// not there. NumPy writes its numbers as np.float64(2.5).
func dictValue(dict []byte, name string) []byte {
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
			if depth != 1 || at+1 >= len(dict) || dict[at+1] != ':' || !strings.EqualFold(string(dict[from:at]), name) {
				continue
			}
			value := dict[at+2:]
			value = value[:bytes.IndexAny(value, ",}")]
			return append([]byte{}, bytes.Trim(value[bytes.IndexByte(value, '(')+1:], ` )'"`)...)
		}
	}
	return nil
}

func tooWide(fields, header int) error {
	return fmt.Errorf("the row has %d fields, but the header has %d; put quotes around a name or number that holds the `separator`", fields, header)
}
