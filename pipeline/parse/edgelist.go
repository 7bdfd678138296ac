package parse

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// readEdgeList reads one edge a row: SNAP, KONECT, NCOL and networkx lists, and
// CSV or TSV tables. Workers take turns to read a block, and parse side by side.
func readEdgeList(in *input, d *draft) error {
	l, err := edgeLayout(in, d)
	if err != nil {
		return err
	}
	stated := statedIn(in.sample().preamble)
	d.directed, d.report.TwoMode = stated.directed, stated.twoMode
	if stated.twoMode {
		d.assume("The network is bipartite and numbers its two sides apart, so names start with left: or right:.")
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
		w := &edgeReader{layout: l, in: in, stated: stated, scanner: rowScanner{dialect: l.dialect}, numbers: decimals{mark: in.decimal()}}
		workers[i] = w
		for b := take(block{}, nil); len(b.text) > 0; {
			b = take(b, w.read(b.from(l.first)))
		}
	})
	if err = cmp.Or(err, fault); err != nil {
		return err
	}
	numbers, comments, found := decimals{mark: in.decimal()}, 0, false
	for _, w := range workers {
		d.take(&w.links)
		numbers.point.add(w.numbers.point)
		numbers.comma.add(w.numbers.comma)
		comments, found = comments+w.scanner.comments, found || w.weighted
	}
	if comments > 0 {
		d.assume("Skipped %s among the edges.", counted(comments, "comment line"))
	}
	d.check = func(r *Result, _ graph.Tally) error { return cmp.Or(stated.check(in, r), l.checkFirstRow(in, r)) }
	return cmp.Or(numbers.settle(in, l.separator), d.noSuchWeight(found))
}

// edgeReader is one worker's state.
type edgeReader struct {
	*layout
	links
	in       *input
	stated   statement
	scanner  rowScanner
	numbers  decimals
	weighted bool // a weight was seen
	name     []byte
}

func (w *edgeReader) read(b block) error {
	s := &w.scanner
	pairs := w.from == 0 && w.to == 1 && !w.stated.twoMode
	for s.block = b; len(s.text) > 0 && s.err == nil; {
		if pairs {
			w.integerRows()
			if len(s.text) == 0 {
				break
			}
		}
		if s.row() {
			s.err = w.edge(s.fields)
		}
	}
	return w.in.at(s.rowLine, s.err)
}

// integerRows takes rows for as long as they are two plain integers and
// perhaps a plain weight, which is all that most large files hold.
func (w *edgeReader) integerRows() {
	text, lines := w.scanner.text, 0
	separates := func(c byte) bool { return c == w.separator || c == '\t' && w.separator == blanks }
	for len(text) >= 24 {
		u, i := leadingInteger(text)
		if i == 0 || !separates(text[i]) {
			break
		}
		v, j := leadingInteger(text[i+1:])
		end, weight := i+1+j, 1.0
		if j == 0 {
			break
		}
		if text[end] != '\n' {
			if !separates(text[end]) || w.weight != 2 || w.most == 2 {
				break
			}
			cell := text[end+1:]
			cell = cell[:bytes.IndexByte(cell, '\n')]
			if len(cell) > 24 || slices.ContainsFunc(cell, func(c byte) bool { return c <= ' ' || c == w.separator }) {
				break
			}
			var ok bool
			weight, ok = w.numbers.number(cell, w.scanner.line+lines)
			if !ok || weight < 0 {
				break
			}
			end, w.weighted = end+1+len(cell), true
		}
		w.integers.add(u)
		w.integers.add(v)
		w.link(u, v, weight, w.stated.undirected)
		text, lines = text[end+1:], lines+1
	}
	w.scanner.text, w.scanner.line = text, w.scanner.line+lines
}

// leadingInteger reads up to eight digits at once. It returns their value and
// their count, which is 0 if there are none or the first is a needless zero.
func leadingInteger(text []byte) (key, int) {
	const ones = 0x0101010101010101
	x := binary.LittleEndian.Uint64(text) ^ '0'*ones
	// A byte is a digit if it is now below 10: adding 0x76 leaves its top bit clear.
	n := bits.TrailingZeros64((x|(x+0x76*ones))&(0x80*ones)) / 8
	if n > 1 && byte(x) == 0 {
		return 0, 0
	}
	x <<= 64 - 8*n
	x = (x*10 + x>>8) & 0x00ff00ff00ff00ff
	x = (x*100 + x>>16) & 0x0000ffff0000ffff
	return key(x*10000 + x>>32), n
}

// edge takes one row of any form.
func (w *edgeReader) edge(fields [][]byte) error {
	if len(fields) <= max(w.from, w.to) {
		return fmt.Errorf("expected an edge in columns %d and %d, but splitting at %s gives %s; the line may be cut short, or `separator` wrong",
			w.from+1, w.to+1, separatorName(w.separator), shownRow(fields))
	}
	from, to := fields[w.from], fields[w.to]
	switch {
	case len(w.header) > max(w.from, w.to) && string(from) == w.header[w.from] && string(to) == w.header[w.to] && w.most > 0:
		return nil // the header again, where two files were joined
	case len(from) == 0 || len(to) == 0:
		return fmt.Errorf("one end of the edge is empty in %s", shownRow(fields))
	case w.most > 0 && len(fields) > w.most:
		return tooWide(len(fields), w.most)
	case w.scanner.line > w.scanner.rowLine+1 && (bytes.Contains(from, newline) || bytes.Contains(to, newline)):
		return errors.New("a quote opens here and the name runs on to another line")
	}
	weight, err := w.weightIn(fields)
	if err == nil {
		w.link(w.end(from, "left:"), w.end(to, "right:"), weight, w.stated.undirected)
	}
	return err
}

func (w *edgeReader) end(name []byte, side string) key {
	if w.stated.twoMode {
		w.name = append(append(w.name[:0], side...), name...)
		name = w.name
	} else if w.width > 0 {
		name = unescaped(name)
	}
	k := w.key(name)
	w.node(k)
	return k
}

func (w *edgeReader) weightIn(fields [][]byte) (float64, error) {
	if w.weight < 0 || w.weight >= len(fields) || len(fields[w.weight]) == 0 {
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

func shownRow(fields [][]byte) string {
	cells := make([]string, len(fields))
	for i, f := range fields {
		cells[i] = string(f)
	}
	return some(cells)
}

// checkFirstRow looks again at a first row that may be a header, now that the
// whole file shows whether its names occur anywhere else.
func (l *layout) checkFirstRow(in *input, r *Result) error {
	if l.doubted == nil {
		return nil
	}
	from, to := l.doubted.cell(l.from), l.doubted.cell(l.to)
	for _, name := range []string{from, to} {
		if u, found := slices.BinarySearchFunc(r.Names, name, graph.CompareNames); !found || r.Degree(int32(u)) != 1 || from == to {
			return nil
		}
	}
	if l.separator == blanks && !looksNumeric(to) {
		r.Report.Assumed = append(r.Report.Assumed, fmt.Sprintf(
			"Read line %d as an edge, though %s and %s have no other; if it is a header, set `header: yes`.", l.doubted.line, shown(from), shown(to)))
		return nil
	}
	return in.errorf(l.doubted.line, "%s and %s are in no other edge, so this line may be a header; set `header` to yes or no", shown(from), shown(to))
}

// statement is what the comments at the top of a SNAP or KONECT file say.
type statement struct {
	directed, undirected, twoMode bool
	edges, line                   int // the number of edges and where it is stated, or 0
}

var (
	konectKind   = regexp.MustCompile(`^%\s*(sym|asym|bip)\s+\w+$`)
	konectCounts = regexp.MustCompile(`^%\s*(\d+)\s+\d+\s+\d+$`)
	snapKind     = regexp.MustCompile(`(?i)^#\s*(directed|undirected) graph\b`)
	snapCounts   = regexp.MustCompile(`^#\s*Nodes:\s*\d+\s+Edges:\s*(\d+)$`)
)

func statedIn(preamble []string) (s statement) {
	counts := snapCounts
	for i, line := range preamble {
		if m := konectKind.FindStringSubmatch(line); m != nil {
			s.directed = m[1] == "asym"
			s.undirected = !s.directed
			s.twoMode = m[1] == "bip"
			counts = konectCounts
		} else if m := snapKind.FindStringSubmatch(line); m != nil {
			s.directed = strings.EqualFold(m[1], "directed")
			s.undirected = !s.directed
		} else if m := counts.FindStringSubmatch(line); m != nil && s.line == 0 {
			s.edges, _ = natural(m[1])
			s.line = i + 1
		}
	}
	return s
}

// check holds a file to its stated count, which may be of rows or of distinct edges.
func (s statement) check(in *input, r *Result) error {
	switch rows := r.Report.Rows; {
	case s.line == 0:
	case rows < s.edges:
		return in.errorf(s.line, "the header says %s, but the file ends after %d; it is cut short, or this comment is out of date", counted(s.edges, "edge"), rows)
	case r.M() > s.edges:
		return in.errorf(s.line, "the header says %s, but the file holds %d; correct or remove this comment", counted(s.edges, "edge"), r.M())
	}
	return nil
}
