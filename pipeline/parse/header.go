package parse

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// words splits a column's name into lower-case words: FromNodeId gives from, node, id.
func words(name string) []string {
	var spaced strings.Builder
	var previous rune
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(previous) || unicode.IsDigit(c) != unicode.IsDigit(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

var filler = regexp.MustCompile(`^(node|vertex)|(node|vertex)?(id|name|label|index)?$`)

// gist returns a column's name without case, punctuation or words such as node and id.
func gist(name string) string {
	return filler.ReplaceAllString(strings.Join(words(name), ""), "")
}

// endPairs are the usual names of an edge's two ends, the surest first.
var endPairs = [][2]string{
	{"source", "target"}, {"from", "to"}, {"src", "dst"}, {"src", "dest"}, {"src", "trg"}, {"src", "tgt"}, {"src", "target"},
	{"source", "destination"}, {"source", "dest"}, {"origin", "destination"}, {"origin", "dest"}, {"sender", "receiver"},
	{"sender", "recipient"}, {"ego", "alter"}, {"citing", "cited"}, {"quelle", "ziel"}, {"von", "nach"}, {"origen", "destino"},
}

// namedEnds finds the two columns that a header plainly names as an edge's ends.
func namedEnds(cells []string) (from, to int, found bool) {
	if len(cells) > MaxAttributes {
		return 0, 0, false
	}
	gists := make([]string, len(cells))
	for i, c := range cells {
		if !looksNumeric(c) {
			gists[i] = gist(c)
		}
	}
	for _, pair := range endPairs {
		from, to = slices.Index(gists, pair[0]), slices.Index(gists, pair[1])
		if from >= 0 && to >= 0 {
			return from, to, true
		}
	}
	// Twins such as gene1 and gene2, or node_a and node_b.
	for i := 1; i < len(cells); i++ {
		a, b := words(cells[i-1]), words(cells[i])
		if len(a) < 2 || len(a) != len(b) || !slices.Equal(a[:len(a)-1], b[:len(b)-1]) || !isHeading(cells[i]) {
			continue
		}
		if slices.Contains([]string{"12", "01", "ab", "ij", "xy"}, a[len(a)-1]+b[len(b)-1]) {
			return i - 1, i, true
		}
	}
	return 0, 0, false
}

// headingWords are what people call a column of nodes.
var headingWords = strings.Fields(`node nodes vertex id name label index key source target from to src dst start end head tail
	origin destination parent child left right first second user person people friend follower followee following member actor
	author coauthor student employee manager voter gene protein interactor species predator prey plant pollinator host city airport
	country station word character item product movie paper page site account company col column var field v x`)

// isHeading reports whether a cell reads like the name of a column of nodes.
func isHeading(cell string) bool {
	heading := false
	for _, w := range words(cell) {
		if slices.Contains(headingWords, w) || slices.Contains(headingWords, gist(w)) || gist(w) == "" {
			heading = true
		} else if len(w) > 1 {
			return false
		}
	}
	return heading
}

// weightWords are the usual names of a weight, the surest first.
var weightWords = strings.Fields(`weight weights value w wt strength count counts freq frequency score n gewicht poids peso`)

// namedWeight finds the column that a header names as the weight, or returns -1.
func namedWeight(cells []string, from, to int) int {
	for _, whole := range []bool{true, false} {
		for _, name := range weightWords {
			for i, c := range cells {
				w := words(c)
				partly := !whole && slices.Contains(w, name) && (name == "weight" || name == "score" || name == "count")
				if i != from && i != to && (partly || len(w) == 1 && w[0] == name) {
					return i
				}
			}
		}
	}
	return -1
}

// findColumn returns the column that a setting chooses by name or by number, or -1.
func findColumn(header []string, choice string) int {
	if i := slices.Index(header, choice); i >= 0 && !looksNumeric(choice) {
		return i
	}
	if n, ok := natural(choice); ok && n >= 1 && n <= MaxAttributes && (n <= len(header) || !slices.Contains(header, choice)) {
		return n - 1
	}
	return slices.IndexFunc(header, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(choice)) })
}

// column resolves a setting that chooses a column of a table of some width.
func (in *input) column(header []string, width int, setting, choice string) (int, error) {
	i := findColumn(header, choice)
	switch {
	case i >= max(width, len(header)):
		return 0, in.errorf(0, "%s is column %s, but the table has %s; check `separator` too", setting, choice, counted(width, "column"))
	case i >= 0:
		return i, nil
	case header == nil:
		return 0, in.errorf(0, "%s is %q, but no header has that name; give the column's number, counting from 1", setting, choice)
	}
	return 0, in.errorf(0, "%s is %q, but the columns are %s", setting, choice, some(header))
}

// namesAny reports whether a row holds one of the column names that settings give.
func (r row) namesAny(choices ...string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool {
		return choice != "" && !looksNumeric(choice) && findColumn(r.cells, choice) >= 0
	})
}

// commentedHeader returns the last comment above the rows as a header, if it
// has a name for each of width columns.
func (s *sample) commentedHeader(width int) []string {
	for _, line := range slices.Backward(s.preamble) {
		text := strings.TrimLeft(line, "#% \t")
		if text == "" {
			continue
		}
		for _, separator := range []byte{s.separator, blanks, ','} {
			if h := newSample(block{text: []byte(text + "\n")}, dialect{separator: separator}); len(h.rows) == 1 && len(h.rows[0].cells) == width {
				return h.rows[0].cells
			}
		}
		break
	}
	return nil
}

// isMissing reports whether a cell is a usual way to write that there is no value.
func isMissing(cell string) bool {
	return len(cell) <= 4 && slices.Contains([]string{"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "<NA>"}, cell)
}

// withRowNames returns the header with a cell for the column of row names, which
// R's write.table leaves out.
func withRowNames(header []string, below []row) []string {
	seen := map[string]bool{}
	for _, r := range below {
		if _, numbered := natural(r.cell(0)); len(r.cells) != len(header)+1 || seen[r.cell(0)] || !numbered {
			return header
		}
		seen[r.cell(0)] = true
	}
	if len(below) < 2 || below[0].cell(0) != "1" || below[1].cell(0) != "2" {
		return header
	}
	return append([]string{""}, header...)
}
