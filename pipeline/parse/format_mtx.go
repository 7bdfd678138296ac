package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var mtxBanner = regexp.MustCompile(`(?i)^\s*%+\s*MatrixMarket\b`)

// showsMatrixMarket goes by the banner. Without one it takes the file's name
// together with a first line that could only give the size of a square matrix.
func showsMatrixMarket(in *input) bool {
	if mtxBanner.Match(in.opening()) {
		return true
	}
	line, _ := firstLine(in.opening())
	fields := bytes.Fields(line)
	return in.hint() == "mtx" && len(fields) == 3 && bytes.Equal(fields[0], fields[1])
}

// mtxReader reads the Matrix Market exchange format, as coordinates or as an array.
type mtxReader struct {
	*draft
	array, symmetric, pattern bool
	sized                     bool
	entries, read             int
	row, column               key // of an array's next entry
}

func readMatrixMarket(in *input, d *draft) error {
	m := &mtxReader{draft: d, row: 1, column: 1}
	err := in.eachLine(func(line []byte, number int) error {
		switch {
		case !m.sized && mtxBanner.Match(line):
			return m.banner(strings.Fields(strings.ToLower(string(line))))
		case isRemark(line):
			return nil
		case !m.sized:
			return m.size(strings.Fields(string(line)), number)
		}
		m.read++
		if m.read > m.entries {
			return fmt.Errorf("the size line says %d entries, but here is one more", m.entries)
		}
		if m.array {
			return m.arrayEntry(line)
		}
		return m.coordinateEntry(line)
	})
	switch {
	case err != nil:
		return err
	case !m.sized:
		return in.errorf(in.line-1, "the file ends before its size line; it is cut short")
	case m.read < m.entries:
		return in.errorf(in.line-1, "the file ends after %d of the %d entries that its size line gives; it is cut short", m.read, m.entries)
	}
	d.matrix = !m.symmetric
	return nil
}

func (m *mtxReader) banner(words []string) error {
	has := func(w string) bool { return slices.Contains(words, w) }
	m.array, m.symmetric, m.pattern = has("array"), has("symmetric") || has("hermitian") || has("skew-symmetric"), has("pattern")
	switch {
	case has("complex") && m.array, has("skew-symmetric") && m.array:
		return errors.New("a complex or skew-symmetric array is no adjacency matrix")
	case (has("complex") || has("skew-symmetric")) && !m.in.unweighted():
		return errors.New("the entries are complex or skew-symmetric, so they cannot be weights; `weight: none` reads only where they lie")
	}
	m.pattern = m.pattern || has("complex")
	return nil
}

func (m *mtxReader) size(fields []string, line int) error {
	m.sized = true
	if len(fields) != 3 && !m.array || len(fields) != 2 && m.array {
		return fmt.Errorf("expected the size line of rows, columns and entries, but found %s", quote(strings.Join(fields, " ")))
	}
	if err := m.claim(fields[0], line); err != nil {
		return err
	}
	if fields[0] != fields[1] {
		return fmt.Errorf("the matrix is %s × %s, but an adjacency matrix is square", fields[0], fields[1])
	}
	n, ok := m.claimed, true
	switch {
	case !m.array:
		m.entries, ok = natural(fields[2])
	case m.symmetric:
		m.entries = n * (n + 1) / 2
	default:
		m.entries = n * n
	}
	if !ok {
		return fmt.Errorf("%s is not a number of entries", quote(fields[2]))
	}
	return nil
}

func (m *mtxReader) coordinateEntry(line []byte) error {
	i, line := word(line)
	j, line := word(line)
	u, errU := m.position(i)
	v, errV := m.position(j)
	w, err := 1.0, cmp.Or(errU, errV)
	if text, _ := word(line); err == nil && len(text) > 0 && !m.pattern {
		w, err = m.in.entry(text)
	}
	m.cell(u, v, w, m.symmetric)
	return err
}

// arrayEntry takes the next entry, column by column; of a symmetric matrix,
// only those from the diagonal down.
func (m *mtxReader) arrayEntry(line []byte) error {
	w, err := m.in.entry(line)
	m.cell(m.row, m.column, w, m.symmetric)
	m.row++
	if int(m.row) > m.claimed {
		m.column, m.row = m.column+1, 1
		if m.symmetric {
			m.row = m.column
		}
	}
	return err
}
