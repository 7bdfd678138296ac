package parse

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlScanner walks an XML document in memory without copying it, which is many
// times faster than encoding/xml. It ignores namespaces, and it neither expands
// nor fetches anything that a DOCTYPE defines.
type xmlScanner struct {
	in    *input
	text  []byte
	at    int
	open  [][]byte // the names of the elements that are open
	empty bool     // the last tag closed itself, which next has yet to report
	tags  int

	// Of the last start tag:
	name       []byte // without any prefix
	start      int
	attributes [][2][]byte

	collecting bool
	collected  []byte
}

// showsRoot returns a test for a document whose root element has a name.
func showsRoot(name string) func(*input) bool {
	return func(in *input) bool {
		if !bytes.HasPrefix(bytes.TrimSpace(in.opening()), []byte("<")) {
			return false
		}
		x := xmlScanner{in: in, text: in.head}
		_, _ = x.next() // a fault after the name is for the reader to report
		return is(x.name, name)
	}
}

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// readXML calls root with the scanner inside the root element.
func readXML(in *input, name string, root func(*xmlScanner) error) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	if m := xmlEncoding.FindSubmatch(in.opening()); m != nil && in.notUTF8 > 0 && !bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
		if e, unknown := htmlindex.Get(string(m[1])); unknown == nil {
			if text, err = e.NewDecoder().Bytes(text); err != nil {
				return in.at(0, err)
			}
		}
	}
	x := &xmlScanner{in: in, text: text}
	started, err := x.next()
	if err == nil && (!started || !is(x.name, name)) {
		err = fmt.Errorf("the document does not start with <%s>", name)
	}
	if err == nil {
		err = root(x)
	}
	if err == nil {
		started, err = x.next()
		if started {
			err = errors.New("a second document starts here; save each in a file of its own")
		} else if errors.Is(err, errXMLCut) && x.at == len(text) {
			err = nil
		}
	}
	return in.at(lineAt(text, x.at), err)
}

var errXMLCut = errors.New("the file ends before its elements are closed; it is cut short")

// children calls visit at the start of each child of the element just started,
// and passes over whatever of the child visit leaves.
func (x *xmlScanner) children(visit func() error) error {
	for depth := len(x.open); len(x.open) >= depth; {
		started, err := x.next()
		if err == nil && started && len(x.open) == depth+1 {
			err = visit()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// content returns the text within the element just started, good until the next
// call. If the element has children, it returns the text of the first
// descendant named inner.
func (x *xmlScanner) content(inner string) ([]byte, error) {
	depth, found := len(x.open), false
	x.collecting, x.collected = true, x.collected[:0]
	for len(x.open) >= depth {
		started, err := x.next()
		if err != nil {
			return nil, err
		}
		x.collecting = started && !found && is(x.name, inner)
		if started && !found {
			found, x.collected = x.collecting, x.collected[:0]
		}
	}
	if bytes.IndexByte(x.collected, '\n') >= 0 { // laid out by a pretty printer
		return bytes.TrimSpace(x.collected), nil
	}
	return x.collected, nil
}

// attribute returns the value of an attribute of the last start tag, or nil.
func (x *xmlScanner) attribute(name string) []byte {
	for _, a := range x.attributes {
		if is(a[0], name) {
			return a[1]
		}
	}
	return nil
}

// next moves past the next tag, and reports whether it starts an element.
func (x *xmlScanner) next() (started bool, err error) {
	if x.empty {
		x.empty, x.open = false, x.open[:len(x.open)-1]
		return false, nil
	}
	x.tags++
	if x.tags%8192 == 0 && x.in.ctx.Err() != nil {
		return false, x.in.ctx.Err()
	}
	for {
		between, err := x.until("<")
		if err != nil || x.at == len(x.text) {
			return false, errXMLCut
		}
		if x.collecting {
			x.collected = appendUnescaped(x.collected, between)
		}
		switch rest := x.text[x.at:]; {
		case rest[0] == '/':
			return false, x.endTag()
		case rest[0] == '?':
			_, err = x.until("?>")
		case rest[0] != '!':
			return true, x.startTag()
		case bytes.HasPrefix(rest, []byte("!--")):
			_, err = x.until("-->")
		case bytes.HasPrefix(rest, []byte("![CDATA[")):
			between, err = x.until("]]>")
			if err == nil && x.collecting {
				x.collected = append(x.collected, between[len("![CDATA["):]...)
			}
		case bytes.HasPrefix(rest, []byte("!ENTITY")):
			err = errors.New("the document defines entities, which Coterie does not expand")
		default: // a declaration, perhaps with more inside it
			x.at += max(0, bytes.IndexAny(rest, "[>"))
		}
		if err != nil {
			return false, err
		}
	}
}

// until returns the text before a mark and moves past the mark.
func (x *xmlScanner) until(mark string) ([]byte, error) {
	rest := x.text[x.at:]
	i := bytes.Index(rest, []byte(mark))
	if i < 0 {
		x.at = len(x.text)
		return nil, errXMLCut
	}
	x.at += i + len(mark)
	return rest[:i], nil
}

func (x *xmlScanner) endTag() error {
	x.at++
	name, err := x.until(">")
	name = bytes.TrimSpace(name)
	if err != nil {
		return err
	}
	if len(x.open) == 0 {
		return fmt.Errorf("the tag %s closes nothing", shown("</"+string(name)+">"))
	}
	if last := x.open[len(x.open)-1]; !bytes.Equal(name, last) {
		return fmt.Errorf("found %s where %s was due", shown("</"+string(name)+">"), shown("</"+string(last)+">"))
	}
	x.open = x.open[:len(x.open)-1]
	return nil
}

// xmlBreak marks the bytes that end a name.
var xmlBreak = [256]bool{' ': true, '\t': true, '\n': true, '=': true, '/': true, '>': true, '<': true}

// word returns the name at the scanner's place, and moves past the blanks after it.
func (x *xmlScanner) word() []byte {
	text, at := x.text, x.at
	for at < len(text) && !xmlBreak[text[at]] {
		at++
	}
	name := text[x.at:at]
	x.at = at
	x.skipBlanks()
	return name
}

func (x *xmlScanner) skipBlanks() {
	for x.at < len(x.text) && x.text[x.at] <= ' ' {
		x.at++
	}
}

func (x *xmlScanner) startTag() error {
	x.start, x.attributes = x.at, x.attributes[:0]
	name := x.word()
	x.name, x.open = name[bytes.IndexByte(name, ':')+1:], append(x.open, name)
	if len(x.open) > MaxDepth {
		return fmt.Errorf("elements nest deeper than the limit of %d", MaxDepth)
	}
	for x.at+1 < len(x.text) {
		x.empty = x.text[x.at] == '/' && x.text[x.at+1] == '>'
		if x.empty {
			x.at++
		}
		if x.text[x.at] == '>' {
			x.at++
			return nil
		}
		attribute := x.word()
		equals := x.at < len(x.text) && x.text[x.at] == '='
		if equals {
			x.at++
			x.skipBlanks()
		}
		if x.at == len(x.text) {
			break
		}
		quote := x.text[x.at]
		if !equals || quote != '"' && quote != '\'' {
			return fmt.Errorf("the tag %s is malformed: each attribute needs the form name=\"value\"", shown(name))
		}
		size := bytes.IndexByte(x.text[x.at+1:], quote)
		if size < 0 {
			break
		}
		value := x.text[x.at+1:][:size]
		if bytes.IndexByte(value, '&') >= 0 {
			value = appendUnescaped(nil, value)
		}
		x.attributes, x.at = append(x.attributes, [2][]byte{attribute, value}), x.at+size+2
		x.skipBlanks()
	}
	return errXMLCut
}

var xmlEntities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// appendUnescaped resolves character references. A bare & stays as it is.
func appendUnescaped(out, text []byte) []byte {
	for {
		before, rest, found := bytes.Cut(text, []byte("&"))
		out = append(out, before...)
		if !found {
			return out
		}
		name, _, closed := bytes.Cut(rest[:min(len(rest), 12)], []byte(";"))
		c, known := xmlEntities[string(name)]
		if digits, numeric := strings.CutPrefix(string(name), "#"); numeric {
			base := 10
			digits, numeric = strings.CutPrefix(digits, "x")
			if numeric {
				base = 16
			}
			code, err := strconv.ParseInt(digits, base, 32)
			c, known = rune(code), err == nil
		}
		if known && closed {
			out, text = utf8.AppendRune(out, c), rest[len(name)+1:]
		} else {
			out, text = append(out, '&'), rest
		}
	}
}
