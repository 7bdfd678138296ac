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
	{"i", "j"}, {"u", "v"},
}

// namedEnds finds the two columns that a header plainly names as an edge's ends.
func namedEnds(cells []string) (from, to int, found bool) {
	if len(cells) > maxAttributes {
		return 0, 0, false
	}
	gists := mapped(cells, gist)
	for _, pair := range endPairs {
		from, to = slices.Index(gists, pair[0]), slices.Index(gists, pair[1])
		if from >= 0 && to >= 0 {
			// A survey may have several such columns: to, to and to, or alter and alter2.
			another := func(cell string) bool { return strings.EqualFold(strings.TrimRight(cell, "0123456789._ "), cells[to]) }
			return from, to, !slices.ContainsFunc(cells[to+1:], another)
		}
	}
	// Twins such as gene1 and gene2, or node_a and node_b. Those after an id may be a survey's nominations.
	for i := 1; i < len(cells); i++ {
		a, b := words(cells[i-1]), words(cells[i])
		twins := len(a) > 1 && len(a) == len(b) && stem(cells[i-1]) == stem(cells[i]) && slices.Contains(twinEndings, a[len(a)-1]+b[len(b)-1])
		if twins && (i+1 == len(cells) || stem(cells[i+1]) != stem(cells[i])) && (i == 1 || gist(stem(cells[i])) == "") {
			return i - 1, i, true
		}
	}
	return 0, 0, false
}

var twinEndings = []string{"12", "01", "ab", "ij", "xy"}

// headingWords are what people call a column of nodes.
var headingWords = strings.Fields(`node nodes vertex id name label index key source target from to src dst start end head tail
	origin destination parent child left right first second user person people friend follower followee following member actor
	ego alter respondent author coauthor student employee manager voter gene protein interactor species predator prey plant pollinator host city airport
	country station word character item product movie paper page site account company col column var field level v x`)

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

// namedWeight finds the column that is headed as the weight, or returns nil.
func namedWeight(columns []*column) *column {
	for _, whole := range []bool{true, false} {
		for _, name := range weightWords {
			for _, c := range columns {
				w := words(c.heading)
				partly := !whole && slices.Contains(w, name) && (name == "weight" || name == "score" || name == "count")
				if partly || len(w) == 1 && w[0] == name {
					return c
				}
			}
		}
	}
	return nil
}

// findColumn returns the column that a setting chooses by name or by number, or -1.
func findColumn(header []string, choice string) int {
	if i := slices.Index(header, choice); i >= 0 && !looksNumeric(choice) {
		return i
	}
	if n, ok := natural(choice); ok && n >= 1 && n <= maxAttributes && (n <= len(header) || !slices.Contains(header, choice)) {
		return n - 1
	}
	return slices.IndexFunc(header, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(choice)) })
}

// namesAny reports whether a row holds one of the column names that settings give.
func (r row) namesAny(choices ...string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool {
		return choice != "" && !looksNumeric(choice) && findColumn(r.cells, choice) >= 0
	})
}

// stem returns a name without the number or lone letter that ends it.
func stem(name string) string {
	w := words(name)
	if last := len(w) - 1; last >= 0 && (len(w[last]) == 1 || looksNumeric(w[last])) {
		w = w[:last]
	}
	return strings.Join(w, " ")
}

// ofOneSeries reports whether two names go together as n1 and n2, or a and b, do.
func ofOneSeries(a, b string) bool { return looksNumeric(a) == looksNumeric(b) && stem(a) == stem(b) }

var placeholder = regexp.MustCompile(`^(V|X|Column ?)?\d*$`)

// isPlaceholder reports whether a heading is none, or one that a program made up.
func isPlaceholder(heading string) bool { return placeholder.MatchString(heading) }

// isNodeHeading reports whether a cell is a usual name for the column of nodes in a
// file that goes with a network. The gist of node, id, name and label is empty.
func isNodeHeading(cell string) bool {
	return len(words(cell)) > 0 && slices.Contains([]string{"", "voter", "user", "member", "person", "key"}, gist(cell))
}

var (
	timeWords = strings.Fields("t ts time timestamp date datetime when year month week day")
	// Those who stand in a relation to another of their kind.
	relationWords = strings.Fields("friend follower followee following parent child manager supervisor advisor contact neighbor neighbour other partner")
	// Those who take part, and what they take part in.
	actorWords = strings.Fields("user customer author actor person member student voter director employee patient buyer plant drug")
	thingWords = strings.Fields(`movie film item product book song track artist paper article publication
		event group club course story post tag hashtag venue business board company project pollinator disease`)
)

// namesTwoModes reports whether two headings name different kinds of node, as userId and movieId do.
func namesTwoModes(a, b string) bool {
	fit := func(actor, thing string) bool {
		return slices.Contains(actorWords, gist(actor)) && slices.Contains(thingWords, gist(thing))
	}
	return fit(a, b) || fit(b, a)
}

// namesTwoIDs reports whether two headings are the ids of something, and not plainly two ends.
func namesTwoIDs(a, b string) bool {
	_, _, ends := namedEnds([]string{a, b})
	related := slices.Contains(relationWords, gist(a)) || slices.Contains(relationWords, gist(b))
	return !ends && !related && slices.Contains(words(a), "id") && slices.Contains(words(b), "id")
}

// isTotal reports whether a name is that of a row or column of sums, as spreadsheets, R and pandas call it.
func isTotal(name string) bool {
	return strings.EqualFold(name, "total") || name == "Sum" || name == "All"
}
