package parse

import (
	"bytes"
	"errors"
)

// dialect is how a table's lines divide into fields.
type dialect struct {
	separator byte
	// A line such as "#topic user" is a row if tags is set, or if it has tagWidth fields.
	// Any other line that starts with a comment mark is a comment, unless literal is set.
	tags, literal bool
	tagWidth      int
}

// remarks is what a scanner met of lines that start with a comment mark.
type remarks struct {
	comments int
	tagged   []taggedLine
}

// taggedLine is a line such as "#topic user", which was taken as a row or not.
type taggedLine struct {
	block
	taken bool
}

// rowScanner divides a block into rows, passing over empty ones and comments.
// It follows RFC 4180, but trims the blanks around a field and takes a stray
// quote as text.
type rowScanner struct {
	dialect
	block   // what is left
	fields  [][]byte
	width   int // counts the empty fields at the end too
	rowLine int // where the row in fields starts
	remarks
	err error
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// next reads a row into s.fields, which never ends in an empty field.
func (s *rowScanner) next() bool {
	for len(s.text) > 0 && s.err == nil {
		if s.row() {
			return true
		}
	}
	return false
}

// row consumes a line, or more if a quoted field runs on, and reports whether it was a row.
func (s *rowScanner) row() bool {
	s.rowLine, s.fields = s.line, s.fields[:0]
	s.line++
	at := 0
	for isBlank(s.text[at]) && s.text[at] != s.separator || s.text[at] == ' ' {
		at++
	}
	if c := s.text[at]; (c == '#' || c == '%' || c == '/' && s.text[at+1] == '/') && s.skipComment(at) {
		return false
	}
	if s.separator == blanks {
		s.splitBlanks(at)
	} else {
		s.splitAt(at)
	}
	s.width = len(s.fields)
	for len(s.fields) > 0 && len(s.fields[len(s.fields)-1]) == 0 {
		s.fields = s.fields[:len(s.fields)-1]
	}
	return len(s.fields) > 0 && s.err == nil
}

// skipComment passes over a line with a comment mark at a position, unless the mark begins a name.
func (s *rowScanner) skipComment(at int) bool {
	line, rest, _ := bytes.Cut(s.text, newline)
	mark, after := s.text[at], s.text[at+1]
	tagged := after > ' ' && after != mark && after != s.separator
	taken := s.tagWidth > 0 && bytes.Count(line, []byte{s.separator}) >= s.tagWidth-1
	if s.literal || tagged && s.tags {
		return false
	}
	if tagged {
		s.tagged = append(s.tagged, taggedLine{block{bytes.Clone(s.text[:len(line)+1]), s.rowLine}, taken})
	}
	if tagged && taken {
		return false
	}
	s.text = rest
	s.comments++
	return true
}

// closers pairs the marks that hold a field together in spite of blanks: quotes,
// and the brackets of a Python tuple or list.
var closers = [256]byte{'"': '"', '(': ')', '[': ']'}

func (s *rowScanner) splitBlanks(at int) {
	end := at + bytes.IndexByte(s.text[at:], '\n')
	line := s.text[:end]
	s.text = s.text[end+1:]
	closable := true // false once a search has failed, which keeps the work linear
	for at < end {
		from, c := at, line[at]
		switch {
		case isBlank(c):
			at++
			continue
		case c == '#' && len(s.fields) >= 2 && (!s.tags || at+1 == end || isBlank(line[at+1])):
			return
		case c == '{' && len(s.fields) >= 2:
			s.fields = append(s.fields, bytes.TrimSpace(line[at:]))
			return
		case closers[c] != 0 && closable:
			at = closing(line, at)
			if at < 0 {
				at, closable = from, false
			} else if c == '"' {
				s.fields = append(s.fields, undoubled(line[from+1:at-1]))
				continue
			}
		}
		for at < end && !isBlank(line[at]) {
			at++
		}
		s.fields = append(s.fields, line[from:at])
	}
}

// closing returns the end of the word that closes the mark at a position, or -1.
func closing(line []byte, at int) int {
	for i := at + 1; i < len(line); i++ {
		if line[i] == closers[line[at]] && (i+1 == len(line) || isBlank(line[i+1])) {
			return i + 1
		}
	}
	return -1
}

var errOpenQuote = errors.New("a quote opens here and is never closed; the file may be cut short")

func (s *rowScanner) splitAt(at int) {
	text, separator := s.text, s.separator
	for {
		for text[at] == ' ' {
			at++
		}
		from, quoted := at, false
		if text[at] == '"' {
			at, quoted = s.quotedField(at)
		} else if text[at] == '{' && len(s.fields) == 2 {
			if line, _, _ := bytes.Cut(text[at:], newline); bytes.HasSuffix(line, []byte("}")) {
				at += len(line)
			}
		}
		if !quoted {
			for text[at] != separator && text[at] != '\n' {
				at++
			}
			s.fields = append(s.fields, bytes.TrimSpace(text[from:at]))
		}
		at++
		if text[at-1] == '\n' {
			s.text = text[at:]
			return
		}
	}
}

// quotedField takes the field whose quote is at a position and returns its end,
// unless more text follows the closing quote.
func (s *rowScanner) quotedField(open int) (end int, ok bool) {
	text, lines, doubled := s.text, 0, false
	for end = open + 1; end < len(text); end++ {
		if text[end] == '\n' {
			lines++
		} else if text[end] == '"' {
			if text[end+1] != '"' {
				break
			}
			doubled = true
			end++
		}
	}
	if end == len(text) {
		s.err = errOpenQuote
		return open, false
	}
	field := text[open+1 : end]
	end++
	for text[end] == ' ' {
		end++
	}
	if text[end] != s.separator && text[end] != '\n' {
		return open, false
	}
	if doubled {
		field = undoubled(field)
	}
	s.fields, s.line = append(s.fields, field), s.line+lines
	return end, true
}

func undoubled(field []byte) []byte {
	if bytes.IndexByte(field, '"') < 0 {
		return field
	}
	return bytes.ReplaceAll(field, []byte(`""`), []byte(`"`))
}

// from drops the lines of a block that come before a given one.
func (b block) from(line int) block {
	for ; b.line < line && len(b.text) > 0; b.line++ {
		_, b.text, _ = bytes.Cut(b.text, newline)
	}
	return b
}

// eachRow visits the rows from a line on, and places on them the fault that visit returns.
func (in *input) eachRow(d dialect, first int, visit func(fields [][]byte, line int) error) error {
	in.quoted = d.separator != blanks
	s := rowScanner{dialect: d}
	return in.eachBlock(func(b block) error {
		for s.block = b.from(first); s.next(); {
			s.err = visit(s.fields, s.rowLine)
		}
		return in.at(s.rowLine, s.err)
	})
}

// word returns the first run of text between blanks, and what follows it.
func word(line []byte) (first, rest []byte) {
	from := 0
	for from < len(line) && line[from] <= ' ' {
		from++
	}
	end := from
	for end < len(line) && line[end] > ' ' {
		end++
	}
	return line[from:end], line[end:]
}

// quotedWord returns the first word of a line, which double quotes may hold together.
func quotedWord(line []byte) ([]byte, error) {
	line = bytes.TrimLeft(line, " \t")
	if !bytes.HasPrefix(line, []byte(`"`)) {
		first, _ := word(line)
		return first, nil
	}
	if end := closing(line, 0); end >= 0 {
		return line[1 : end-1], nil
	}
	first, _, closed := bytes.Cut(line[1:], []byte(`"`))
	if !closed {
		return nil, errOpenQuote
	}
	return first, nil
}

func cellsOf(fields [][]byte) []string {
	return mapped(fields, func(f []byte) string { return string(f) })
}
