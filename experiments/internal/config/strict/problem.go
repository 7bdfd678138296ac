package strict

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"github.com/coterie/coterie/internal/lists"
)

// MaxBytes is the size of the largest file that Decode reads.
const MaxBytes = 4 << 20

// Problem is one mistake in a file. Line is 0 if it concerns the whole file.
type Problem struct {
	File    string
	Line    int
	Message string
}

// Problems is every mistake in a file, in the order of their lines.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = fmt.Sprintf("%s:%d: %s", p.File, max(p.Line, 1), p.Message)
	}
	return strings.Join(lines, "\n")
}

// Decode fills a struct from the text of a file. Its error is of type Problems.
// Messages call the whole by the given name, such as "the config".
func Decode[T any](file, whole string, text []byte, target *T) error {
	if len(text) > MaxBytes {
		return Problems{{File: file, Message: fmt.Sprintf("the file is larger than %d MB, too large for %s", MaxBytes>>20, whole)}}
	}
	if problems := hiddenSpaces(file, text); problems != nil {
		return problems
	}
	d := &decoder{file: file}
	root := Place{d: d, node: &yaml.Node{Kind: yaml.MappingNode}, key: whole}
	documents := yaml.NewDecoder(bytes.NewReader(text))
	for found := false; ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return Problems{syntaxProblem(file, text, err)}
		}
		switch at := root.child(whole, document.Content[0]); {
		case isNull(at.node):
		case found:
			at.Failf("a second document starts here; give it a file of its own")
		case circular(at.node, map[*yaml.Node]bool{}):
			return Problems{{file, at.node.Line, "an alias refers to a value that contains it"}}
		default:
			root, found = at, true
		}
	}
	Read(root, target)
	if d.problems == nil {
		return nil
	}
	slices.SortStableFunc(d.problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return Problems(lists.Distinct(d.problems)) // a value that is used in several places is read in each
}

// hiddenSpace matches a space that YAML takes for text, where it was surely meant to
// indent a line, follow a key or a dash, divide a list, or end a line.
var hiddenSpace = regexp.MustCompile(strings.ReplaceAll(`^[ -]*S|^[ -]*[\w -]+(S+:|: *S)|^[^#"']*[\[{][^#"']*, *S|^[^#"']*S *(#|\r?$)`, "S", `[\x{a0}\x{202f}\x{2007}]`))

// hiddenSpaces names the no-break spaces that come with text copied from a web page.
func hiddenSpaces(file string, text []byte) (problems Problems) {
	for i, line := range strings.Split(string(text), "\n") {
		if hiddenSpace.MatchString(line) {
			problems = append(problems, Problem{file, i + 1, "this line has a no-break space, which looks like a space but is none to YAML; type it again"})
		}
	}
	return problems
}

// circular reports whether an alias below n refers to one of its own ancestors.
func circular(n *yaml.Node, above map[*yaml.Node]bool) bool {
	above[n] = true
	defer delete(above, n)
	return above[n.Alias] || slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return circular(child, above) })
}

// syntaxProblem takes the line out of the YAML parser's message, and names the
// commonest causes.
func syntaxProblem(file string, text []byte, err error) Problem {
	p := Problem{File: file, Message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if _, err := fmt.Sscanf(p.Message, "line %d:", &p.Line); err == nil {
		_, p.Message, _ = strings.Cut(p.Message, ": ")
	}
	tabbed := slices.IndexFunc(strings.Split(string(text), "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimLeft(line, " "), "\t")
	})
	switch {
	case tabbed >= 0:
		p.Line, p.Message = tabbed+1, "this line is indented with a tab; YAML allows only spaces"
	case strings.Contains(p.Message, "escape") || strings.Contains(p.Message, "hexdecimal"):
		p.Message += "; put a path with backslashes in single quotes"
	case strings.Contains(p.Message, "mapping values"):
		p.Message += "; check the indentation, start a comment with #, and quote text that holds a colon"
	case strings.Contains(p.Message, "alphabetic or numeric") || strings.Contains(p.Message, "unknown anchor"):
		p.Message += "; put a pattern that starts with * in quotes"
	case strings.Contains(p.Message, "UTF-8"):
		p.Message += "; save the file as UTF-8"
	}
	p.Message = "not valid YAML: " + p.Message
	return p
}

// Suggest returns the end of a message about a word that is not among the
// options: the option probably meant, or else all of them.
func Suggest(word string, options []string) string {
	if best, ok := closest(word, options); ok {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return "; choose from " + strings.Join(options, ", ")
}

func closest(word string, options []string) (best string, ok bool) {
	word = Fold(word)
	least := len(word)/3 + 2
	for _, option := range options {
		distance := levenshtein.ComputeDistance(word[:min(len(word), 100)], Fold(option))
		if len(word) > 3 && strings.HasPrefix(Fold(option), word) {
			distance = min(distance, 2)
		}
		if distance < least && distance < len(word) {
			best, least = option, distance
		}
	}
	return best, best != ""
}

// suggestKey is Suggest for the keys of a struct. It also knows a key that was
// put one level too high.
func suggestKey(word string, t reflect.Type) string {
	var keys []string
	for _, f := range fieldsOf(t) {
		keys = append(keys, f.key)
	}
	for _, f := range fieldsOf(t) {
		inner := f.Type
		if inner.Kind() == reflect.Slice {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct && slices.ContainsFunc(fieldsOf(inner), func(g field) bool { return g.key == Fold(word) }) {
			return fmt.Sprintf("; it belongs under %q", f.key)
		}
	}
	return Suggest(word, keys)
}
