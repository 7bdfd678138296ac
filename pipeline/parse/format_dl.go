package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var dlOpening = regexp.MustCompile(`(?i)^\s*dl[\s,]+((n|nr|nc|nm)[\s=]+\d|format[\s=]+[a-z]|labels\s*(:|embedded))`)

func showsDL(in *input) bool { return dlOpening.Match(in.opening()) }

// dlReader reads UCINET's data language: a header of keywords, then a matrix,
// a half matrix, a list of edges or a list of neighbours.
type dlReader struct {
	*draft
	text []byte
	at   int
	// The rows and columns are the same nodes, unless the network has two modes.
	row, column *dlMode
	// Of the relations, one is chosen, from 1, or 0 for all. current is the one being read.
	matrices, chosen, current int
	relations                 dlMode
	layout                    string
	noDiagonal                bool
}

// dlMode is a set of nodes, numbered from offset+1.
type dlMode struct {
	size, offset int
	labels       []string
	embedded     bool // the data gives labels in place of numbers
	numberOf     map[string]int
}

func readDL(in *input, d *draft) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	r := &dlReader{draft: d, text: text, row: &dlMode{}, column: &dlMode{}, matrices: 1, layout: "fullmatrix"}
	if err = r.header(); err == nil {
		err = r.data()
	}
	if err == nil {
		err = r.label()
	}
	return in.at(lineAt(text, r.at), err)
}

// token returns the next word, or nil at the end of the file or, if inLine is
// set, of the line. In the header = and : divide words too.
func (r *dlReader) token(inHeader, inLine bool) []byte {
	divides := func(c byte) bool { return c <= ' ' || c == ',' || inHeader && (c == '=' || c == ':') }
	for ; r.at < len(r.text) && divides(r.text[r.at]); r.at++ {
		if inLine && r.text[r.at] == '\n' {
			return nil
		}
	}
	if r.at == len(r.text) {
		return nil
	}
	from := r.at
	if r.text[from] == '"' {
		if i := bytes.IndexAny(r.text[from+1:], "\"\n"); r.text[from+1+i] == '"' {
			r.at += i + 2
			return r.text[from+1 : from+1+i]
		}
	}
	for !divides(r.text[r.at]) {
		r.at++
	}
	return r.text[from:r.at]
}

func (r *dlReader) keyword() string { return strings.ToLower(string(r.token(true, false))) }

var (
	dlLayouts = map[string]string{
		"fm": "fullmatrix", "full": "fullmatrix", "uh": "upperhalf", "lh": "lowerhalf", "el1": "edgelist1", "el2": "edgelist2",
		"edgelist": "edgelist1", "nl1": "nodelist1", "nl2": "nodelist2", "nodelist": "nodelist1",
	}
	dlEmbedded   = regexp.MustCompile(`(?i)^[ \t:=]*embedded\b`)
	dlNextClause = regexp.MustCompile(`(?i)^[\s,]*(data[ \t]*[:\n]|(row|col|column|matrix|level)[ \t]+labels\b|labels[ \t]*(:|embedded)|(format|diagonal)[ \t]*=)`)
)

func (r *dlReader) ahead() []byte { return r.text[r.at:min(len(r.text), r.at+80)] }

func (r *dlReader) header() error {
	modes, square := []*dlMode{r.row, r.column}, false
	for {
		switch word := r.keyword(); word {
		case "":
			return errors.New("the file ends before its data: line; it is cut short")
		case "dl":
		case "n", "nr", "nc", "nm":
			if err := r.claim(r.keyword(), lineAt(r.text, r.at)); err != nil {
				return err
			}
			square = square || word == "n"
			*map[string]*int{"n": &r.row.size, "nr": &r.row.size, "nc": &r.column.size, "nm": &r.matrices}[word] = r.claimed
		case "format":
			r.layout = r.keyword()
			r.layout = cmp.Or(dlLayouts[r.layout], r.layout)
		case "diagonal":
			r.noDiagonal = r.keyword() == "absent"
		case "row":
			modes = []*dlMode{r.row}
		case "col", "column":
			modes = []*dlMode{r.column}
		case "matrix", "level":
			modes = []*dlMode{&r.relations}
		case "labels":
			r.labels(modes)
			modes = []*dlMode{r.row, r.column}
		case "data":
			if r.text[r.at] == ':' || bytes.HasPrefix(r.text[r.at:], []byte(" :")) {
				r.at += bytes.IndexByte(r.text[r.at:], ':') + 1
			}
			return cmp.Or(r.settle(square), r.chooseRelation())
		default:
			return fmt.Errorf("%s is not a DL keyword that Coterie knows; the data must follow a line that says `data:`", quote(word))
		}
	}
}

func (r *dlReader) labels(modes []*dlMode) {
	embedded := dlEmbedded.Match(r.ahead())
	var labels []string
	if embedded {
		r.keyword()
	} else if r.text[r.at] == ':' {
		r.at++
	}
	for !embedded && !dlNextClause.Match(r.ahead()) {
		label := r.token(false, false)
		if label == nil {
			break
		}
		labels = append(labels, string(label))
	}
	for _, m := range modes {
		m.embedded = m.embedded || embedded
		if !embedded {
			m.labels = labels
		}
	}
}

// settle decides, at the end of the header, whether the network has one mode or two.
func (r *dlReader) settle(square bool) error {
	row, column := r.row, r.column
	if row.size == 0 || !square && column.size == 0 {
		return errors.New("the header does not give the number of nodes, as n= or as nr= and nc=")
	}
	r.claimed = row.size
	sameLabels := row.labels == nil || column.labels == nil || slices.Equal(row.labels, column.labels)
	if square || row.size == column.size && sameLabels && !strings.HasSuffix(r.layout, "2") {
		column.size = row.size
		if row.labels == nil {
			row.labels = column.labels
		}
		column.labels = nil
	} else {
		column.offset, r.claimed = row.size, row.size+column.size
		r.report.TwoMode = true
	}
	r.noIDs = row.embedded && row.labels == nil
	for _, m := range []*dlMode{row, column} {
		if m.labels != nil && len(m.labels) != m.size {
			return fmt.Errorf("the header gives %s for %s", counted(len(m.labels), "label"), counted(m.size, "node"))
		}
		m.numberOf = map[string]int{}
		for i, label := range m.labels {
			m.numberOf[label] = i + 1
			m.numberOf[strings.ToLower(label)] = cmp.Or(m.numberOf[strings.ToLower(label)], i+1)
		}
	}
	return r.checkClaim()
}

// chooseRelation refuses several relations, such as liking and disliking, unless a setting chooses among them.
func (r *dlReader) chooseRelation() error {
	r.chosen, r.current = findColumn(r.relations.labels, r.in.Relation)+1, 1
	if r.matrices == 1 || r.in.Relation == "all" || 0 < r.chosen && r.chosen <= r.matrices {
		return nil
	}
	return r.in.errorf(0, "the file has %s; set `relation: 1` to read the first, or `relation: all` to unite them", strings.TrimSpace(counted(r.matrices, "relation")+" "+quoteFew(r.relations.labels)))
}

// take records a link or a matrix's entry, if it is of the chosen relation.
func (r *dlReader) take(u, v key, w float64, undirected bool) {
	if r.chosen == 0 || r.chosen == r.current {
		r.cell(u, v, w, undirected)
	}
}

func (r *dlReader) twoMode() bool { return r.column.offset > 0 }

// vertex returns the node that a word of the data names.
func (r *dlReader) vertex(m *dlMode, text []byte) (key, error) {
	embedded := m.embedded
	if !r.twoMode() {
		m = r.row
	}
	n, ok := natural(text)
	if embedded {
		n, ok = m.numberOf[string(text)]
		if !ok { // UCINET ignores the case of labels
			n, ok = m.numberOf[strings.ToLower(string(text))]
		}
		if !ok && len(m.labels) < m.size {
			m.labels = append(m.labels, string(text))
			n, ok = len(m.labels), true
			m.numberOf[strings.ToLower(string(text))] = n
		}
		if !ok {
			return 0, fmt.Errorf("the label %s makes more than the header's %s", quote(text), counted(m.size, "node"))
		}
	}
	if !ok || n < 1 || n > m.size {
		return 0, fmt.Errorf("expected a node from 1 to %d, as the header says, but found %s", m.size, quote(text))
	}
	return key(m.offset + n), nil
}

func (r *dlReader) data() error {
	switch r.layout {
	case "edgelist1", "edgelist2", "nodelist1", "nodelist2":
		return r.lists(strings.HasPrefix(r.layout, "node"))
	case "fullmatrix", "upperhalf", "lowerhalf":
		r.matrix = r.layout == "fullmatrix" && (r.matrices == 1 || r.chosen > 0) && !r.twoMode()
		for ; r.current <= r.matrices; r.current++ {
			if err := r.grid(); err != nil {
				return err
			}
		}
		if r.token(false, false) != nil {
			return errors.New("the matrix has more entries than the header allows")
		}
		return nil
	}
	return fmt.Errorf("the DL format %s is not one that Coterie reads", quote(r.layout))
}

func (r *dlReader) lists(ofNeighbours bool) error {
	var others [][]byte
	for first := r.token(false, false); first != nil; first = r.token(false, false) {
		if string(first) == "!" {
			r.current++
			continue
		}
		others = others[:0]
		for text := r.token(false, true); text != nil; text = r.token(false, true) {
			others = append(others, text)
		}
		u, err := r.vertex(r.row, first)
		w := 1.0
		switch {
		case ofNeighbours || err != nil:
		case len(others) == 0 && !r.row.embedded:
			err = errOneEnd
		case len(others) > 1:
			w, err = r.in.weight(others[1])
			others = others[:1]
		}
		for i := 0; i < len(others) && err == nil; i++ {
			var v key
			v, err = r.vertex(r.column, others[i])
			r.take(u, v, w, r.twoMode())
		}
		if err = cmp.Or(err, r.in.ctx.Err(), r.in.hold(0)); err != nil {
			return err
		}
	}
	return nil
}

var errDLCut = errors.New("the matrix has fewer entries than the header says; the file is cut short")

// heading returns the node of a matrix's row or column i, reading its label if that is embedded.
func (r *dlReader) heading(m *dlMode, i int) (key, error) {
	if !m.embedded {
		return key(m.offset + i + 1), nil
	}
	if text := r.token(false, false); text != nil {
		return r.vertex(m, text)
	}
	return 0, errDLCut
}

func (r *dlReader) grid() error {
	var across []key
	for j := range r.column.size {
		v, err := r.heading(r.column, j)
		if err != nil {
			return err
		}
		across = append(across, v)
	}
	start := r.at
	for i := range r.row.size {
		u, err := r.heading(r.row, i)
		if err = cmp.Or(err, r.in.ctx.Err(), r.in.hold(0)); err != nil {
			return err
		}
		from, to := 0, len(across)
		switch r.layout {
		case "upperhalf":
			from = i
		case "lowerhalf":
			to = min(to, i+1)
		}
		for j := from; j < to; j++ {
			if j == i && r.noDiagonal {
				continue
			}
			text := r.token(false, false)
			if text == nil {
				return errDLCut
			}
			w, err := r.in.entry(text)
			if err != nil {
				return err
			}
			r.take(u, across[j], w, r.layout != "fullmatrix" || r.twoMode())
		}
	}
	if r.at == start && r.matrices > 1 {
		return errors.New("the matrices have no entries")
	}
	return nil
}

// label gives the nodes their labels. A node that the header counts but the
// data never names needs one that is unlike the others.
func (r *dlReader) label() error {
	for _, m := range []*dlMode{r.row, r.column} {
		for i := 1; len(m.labels) > 0 && len(m.labels) < m.size; i++ {
			m.labels = append(m.labels, "unnamed "+strconv.Itoa(m.offset+i))
		}
		for i, label := range m.labels {
			if err := r.setNumbered(key(m.offset+i+1), labelAttribute, label); err != nil {
				return err
			}
		}
	}
	return nil
}
