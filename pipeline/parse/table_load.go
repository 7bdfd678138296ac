package parse

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/coterie/coterie/internal/parallel"
)

// cells is the rows of a table, or one worker's share of them, with a key for each cell.
type cells struct {
	nameTable
	runs  []run
	limit int // the most cells kept of a row
	size  int // the number of rows
	// narrowest is the fewest cells that a row has, and widest the row with the most, without its text.
	narrowest int
	widest    row
	echoes    int // rows that repeat the top one, as a header does where two files were joined
	remarks
}

// empty is the key of an empty cell, since that is the first name of every table.
const empty = ^key(0)

// run is rows of one width on successive lines. A record is a run of one row.
type run struct {
	line, width int
	keys        []key
	// numbers has the values of the measured columns, whose keys from 0 up are places in it.
	numbers []float64
}

// key returns a record's cell in a column, which may be nil.
func (r *run) key(c *column) key {
	if c == nil || c.at >= len(r.keys) {
		return empty
	}
	return r.keys[c.at]
}

// records yields each row of the table, always in the same variable.
func (c *cells) records() iter.Seq[*run] {
	return func(yield func(*run) bool) {
		var r run
		for _, r = range c.runs {
			for keys := r.keys; len(keys) > 0; keys = keys[r.width:] {
				if r.keys = keys[:r.width]; !yield(&r) {
					return
				}
				r.line++
			}
		}
	}
}

// bytesPerCell is about the peak that a cell takes on its way into a graph.
const bytesPerCell = 12

// load reads the first cells of every row below the top one, and settles the table.
// Workers take turns to read a block, and parse side by side.
func (t *sheet) load(limit int) error {
	in := t.in
	if t.headed && t.separator != blanks && in.comments() == auto {
		t.tagWidth = len(t.header)
	}
	in.quoted = t.separator != blanks
	t.cells = newLoader(t, limit).cells
	first := t.top.line + 1 + strings.Count(strings.Join(t.top.cells, ""), "\n")
	workers := make([]*loader, min(in.Jobs, 8, 1+len(in.head)/(blockSize/8)*8))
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
	err := parallel.For(in.ctx, len(workers), len(workers), func(_, i int) {
		workers[i] = newLoader(t, limit)
		for b := take(block{}, nil); len(b.text) > 0; {
			b = take(b, workers[i].read(b.from(first)))
		}
	})
	if err != nil || fault != nil {
		return cmp.Or(err, fault)
	}
	above := rowScanner{dialect: t.dialect, block: block{in.head, 1}}
	for above.line < t.top.line {
		above.row()
	}
	t.tagged = above.tagged
	for _, w := range workers {
		t.join(&w.cells)
	}
	return t.settle()
}

// join takes in other rows, and rewrites their keys.
func (c *cells) join(other *cells) {
	if len(c.texts) == 1 {
		c.nameTable = other.nameTable
	} else if len(other.texts) > 1 {
		keys := mapped(other.texts, func(name string) key { return c.key([]byte(name)) })
		for _, r := range other.runs {
			for i, k := range r.keys {
				if k < 0 {
					r.keys[i] = keys[^k]
				}
			}
		}
	}
	c.runs, c.tagged = append(c.runs, other.runs...), append(c.tagged, other.tagged...)
	slices.SortFunc(c.runs, func(a, b run) int { return cmp.Compare(a.line, b.line) })
	slices.SortFunc(c.tagged, func(a, b taggedLine) int { return cmp.Compare(a.line, b.line) })
	c.size += other.size
	c.echoes += other.echoes
	c.comments += other.comments
	c.narrowest = min(c.narrowest, other.narrowest)
	if cmp.Or(cmp.Compare(other.widest.width, c.widest.width), cmp.Compare(c.widest.line, other.widest.line)) > 0 {
		c.widest = other.widest
	}
}

// addTop adds the top row, once it is known to be no header.
func (t *sheet) addTop() {
	w := newLoader(t, t.limit)
	for range 1 + t.echoes {
		w.add(mapped(t.top.cells, func(cell string) []byte { return []byte(cell) }), t.top.line, t.top.width)
	}
	t.join(&w.cells)
	for _, c := range t.columns {
		c.survey(w.runs)
	}
}

// loader is one worker's state.
type loader struct {
	cells
	sheet   *sheet
	uses    []use
	missing []string // those that a setting gives, which may be numbers
	spare   []key
	// plain marks the bytes of a cell that need no second look.
	plain [256]bool
}

func newLoader(t *sheet, limit int) *loader {
	w := &loader{cells: cells{limit: limit, narrowest: math.MaxInt}, sheet: t, missing: t.in.missing()}
	w.uses = mapped(t.columns, func(c *column) use { return c.use })
	w.key(nil)
	for c := byte('!'); c <= '~'; c++ {
		w.plain[c] = c != t.separator && strings.IndexByte(`"#%/([{`, c) < 0
	}
	return w
}

func (w *loader) read(b block) error {
	s := rowScanner{dialect: w.sheet.dialect, block: b, remarks: w.remarks}
	top, runs, names := w.sheet.top.cells, len(w.runs), len(w.texts)
	mayEcho := !looksNumeric(top[0]) && slices.ContainsFunc(top, isText)
	w.spare = make([]key, 0, min(bytes.Count(b.text, newline)*min(len(top), w.limit), len(b.text)))
	for s.next() {
		if mayEcho && slices.EqualFunc(s.fields, top, func(f []byte, cell string) bool { return string(f) == cell }) {
			w.echoes++
			continue
		}
		w.add(s.fields, s.rowLine, s.width)
		if s.width == len(s.fields) && s.line == s.rowLine+1 && w.missing == nil {
			w.plainRows(&s, mayEcho)
		}
	}
	w.remarks = s.remarks
	held := 0
	for _, r := range w.runs[runs:] {
		held += 128 + bytesPerCell*len(r.keys) + 24*len(r.numbers)
	}
	for _, name := range w.texts[names:] {
		held += bytesPerNode + len(name)
	}
	return cmp.Or(w.sheet.in.at(s.rowLine, s.err), w.sheet.in.hold(held))
}

// add takes one row of any form.
func (w *loader) add(fields [][]byte, line, width int) {
	w.size++
	w.narrowest = min(w.narrowest, width)
	if len(fields) > w.widest.width {
		w.widest = row{line: line, width: len(fields)}
	}
	width = min(width, w.limit)
	last := len(w.runs) - 1
	if last < 0 || w.spare != nil || w.runs[last].width != width || w.runs[last].line+len(w.runs[last].keys)/width != line {
		if keys := w.spare; keys == nil && last >= 0 { // the new run takes the room that the last has left
			keys = w.runs[last].keys
			w.runs[last].keys, w.spare = slices.Clip(keys), keys[len(keys):]
		}
		w.runs, w.spare = append(w.runs, run{line: line, width: width, keys: w.spare}), nil
	}
	r := &w.runs[len(w.runs)-1]
	for at := range width {
		r.keys = append(r.keys, w.cell(r, at, field(fields, at)))
	}
}

func (w *loader) use(at int) use {
	if at >= len(w.uses) {
		return named
	}
	return w.uses[at]
}

// cell returns the key of a cell's text.
func (w *loader) cell(r *run, at int, text []byte) key {
	switch use := w.use(at); {
	case use == skipped || len(text) == 0 || w.missing != nil && slices.Contains(w.missing, string(text)):
		return empty
	case use == measured:
		if isDict(text) {
			text = dictWeight(text, cmp.Or(w.sheet.in.Weight, "weight"))
		}
		if x, ok := number(text); ok && !mayGroupThousands(text) {
			r.numbers = append(r.numbers, x)
			return key(len(r.numbers) - 1)
		}
	}
	return w.key(text)
}

// plainRows takes rows for as long as they are as wide as the last, and each cell is
// a plain word or number. That is all that most large files hold. It leaves any
// other row to the scanner, which would read these the same way.
func (w *loader) plainRows(s *rowScanner, mayEcho bool) {
	r, text := &w.runs[len(w.runs)-1], s.text
	keys, last, topFirst := r.keys, s.width-1, w.sheet.top.cells[0]
	// The rows of a file mostly have the separator that the next one has.
	separator := s.separator
	if line, _, _ := bytes.Cut(text, newline); separator == blanks && bytes.IndexByte(line, '\t') >= 0 {
		separator = '\t'
	}
	for {
		for at := 0; at <= last; at++ {
			ender := separator
			if at == last {
				ender = '\n'
			}
			if len(text) <= 8 {
				return
			}
			k, n := leadingInteger(text)
			if n == 0 || text[n] != ender || w.use(at) != named {
				for w.plain[text[n]] {
					n++
				}
				if n == 0 || text[n] != ender || at == 0 && mayEcho && string(text[:n]) == topFirst {
					return
				}
				if at < r.width {
					k = w.cell(r, at, text[:n])
				}
			}
			if text = text[n+1:]; at < r.width {
				keys = append(keys, k)
			}
		}
		r.keys, s.text = keys, text
		s.line++
		w.size++
	}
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

// field returns a row's text in a column, which is empty past its end.
func field(fields [][]byte, column int) []byte {
	if column >= len(fields) {
		return nil
	}
	return fields[column]
}
