package parse

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// Each function here takes rows for as long as they are of one plain form, and
// leaves any other to edgeReader.edge, which would read them the same way.

// integerRows takes rows for as long as they are two plain integers and
// perhaps a plain weight, which is all that most large files hold.
func (w *edgeReader) integerRows() {
	text, lines := w.scanner.text, 0
	separator := w.separator
	separates := func(c byte) bool { return c == separator || c == '\t' && separator == blanks }
	mayWeigh := w.weight == 2 && len(w.header) != 2
	mustWeigh := 0 <= w.weight && w.weight < len(w.header)
rows:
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
		switch {
		case text[end] == '\n' && mustWeigh:
			break rows
		case text[end] == '\n':
		case text[end] == separator && w.weight < 0 && separator != blanks: // the other columns are not needed
			others := text[end:][:bytes.IndexByte(text[end:], '\n')]
			if bytes.IndexByte(others, '"') >= 0 || w.headed && 2+bytes.Count(others, []byte{separator}) > len(w.header) {
				break rows
			}
			end += len(others)
		default:
			if !separates(text[end]) || !mayWeigh {
				break rows
			}
			cell := text[end+1:]
			if len(cell) > 8 {
				if whole, n := leadingInteger(cell); n > 0 && cell[n] == '\n' {
					weight, end, w.weighted = float64(whole), end+1+n, true
					break
				}
			}
			cell = cell[:bytes.IndexByte(cell, '\n')]
			if len(cell) > 24 || slices.ContainsFunc(cell, func(c byte) bool { return c <= ' ' || c == separator }) {
				break rows
			}
			var ok bool
			weight, ok = w.numbers.number(cell, w.scanner.line+lines)
			if !ok || weight < 0 {
				break rows
			}
			end += 1 + len(cell)
			w.weighted = true
		}
		w.integers.add(u)
		w.integers.add(v)
		w.link(u, v, weight, w.undirected)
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

// wordRows is integerRows for two names that need no second look: they are of
// letters, digits and _, start with no digit, and are no missing value.
func (w *edgeReader) wordRows() {
	for s := &w.scanner; ; s.line++ {
		from := leadingWord(s.text, w.separator)
		if from == nil {
			return
		}
		to := leadingWord(s.text[len(from)+1:], '\n')
		if to == nil || w.ends.a.lacks(from) || w.ends.b.lacks(to) || string(from) == w.ends.a.heading {
			return
		}
		w.link(w.key(from), w.key(to), 1, w.undirected)
		s.text = s.text[len(from)+len(to)+2:]
	}
}

var inWord = func() (set [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_" {
		set[c] = true
	}
	return set
}()

// leadingWord returns the word at the start of text, or nil unless ender follows it.
func leadingWord(text []byte, ender byte) []byte {
	n := 0
	for n < len(text) && inWord[text[n]] {
		n++
	}
	if n == 0 || text[0] <= '9' || text[n] != ender {
		return nil
	}
	return text[:n]
}

// timedRows is integerRows for two ends and a time, in any order.
func (w *edgeReader) timedRows() {
	for s := &w.scanner; ; s.line++ {
		var cells [3][]byte
		text := s.text
		for i := range cells {
			n := 0
			for n < len(text) && text[n]-'0' <= 9 {
				n++
			}
			ender := w.separator
			if i == len(cells)-1 {
				ender = '\n'
			}
			if n == len(text) || text[n] != ender {
				return
			}
			cells[i], text = text[:n], text[n+1:]
		}
		u, plainU := plainInteger(cells[w.ends.a.at])
		v, plainV := plainInteger(cells[w.ends.b.at])
		at, whole := natural(cells[w.time.at])
		if !plainU || !plainV || !whole {
			return
		}
		w.integers.add(u)
		w.integers.add(v)
		w.link(u, v, 1, w.undirected)
		w.stamp(moment{float64(at), float64(at)})
		s.text = text
	}
}
