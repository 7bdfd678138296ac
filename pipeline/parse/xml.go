package parse

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlWalker walks the elements of a document. It ignores namespaces, and neither
// expands nor fetches anything that a DOCTYPE defines.
type xmlWalker struct {
	in      *input
	decoder *xml.Decoder
	open    []string // the names of the elements that are open
	tags    int
	// start is the last start tag, and text what has followed the last tag but one.
	start xml.StartElement
	text  []byte
}

func newXMLWalker(in *input, text []byte) *xmlWalker {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false // people leave a bare & in labels
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if in.notUTF8 == 0 { // a byte order mark or a setting has seen to it
			return r, nil
		}
		charset, err := htmlindex.Get(label)
		if err != nil {
			return nil, err
		}
		return charset.NewDecoder().Reader(r), nil
	}
	return &xmlWalker{in: in, decoder: decoder}
}

// showsRoot returns a test for a document whose root element has a name.
func showsRoot(name string) func(*input) bool {
	return func(in *input) bool {
		if !bytes.HasPrefix(bytes.TrimSpace(in.opening()), []byte("<")) {
			return false
		}
		x := newXMLWalker(in, in.head)
		_, _ = x.next() // a fault is for the reader to report
		return x.at(name)
	}
}

// readXML calls root with the walker inside the root element.
func readXML(in *input, name string, root func(*xmlWalker) error) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	x := newXMLWalker(in, text)
	started, err := x.next()
	if err == nil && (!started || !x.at(name)) {
		err = fmt.Errorf("the document does not start with <%s>", name)
	}
	if err == nil {
		err = root(x)
	}
	if err != nil {
		return in.at(x.line(), err)
	}
	if started, _ = x.next(); started {
		return in.errorf(x.line(), "a second document starts here; save each in a file of its own")
	}
	return nil
}

// at reports whether the last start tag has a name, in any letter case.
func (x *xmlWalker) at(name string) bool { return strings.EqualFold(x.start.Name.Local, name) }

func (x *xmlWalker) line() int {
	line, _ := x.decoder.InputPos()
	return line
}

// attribute returns the value of an attribute of the last start tag, or "".
func (x *xmlWalker) attribute(name string) string {
	for _, a := range x.start.Attr {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

// has reports whether an attribute of the last start tag has a value, in any letter case.
func (x *xmlWalker) has(name, value string) bool { return strings.EqualFold(x.attribute(name), value) }

// children calls visit at the start of each child of the element just started,
// and passes over whatever of the child visit leaves.
func (x *xmlWalker) children(visit func() error) error {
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

// content returns the text within the element just started. If that has children,
// it returns the text of the first descendant named inner.
func (x *xmlWalker) content(inner string) (text string, err error) {
	wanted, found := true, false
	for depth := len(x.open); len(x.open) >= depth; {
		started, err := x.next()
		if err != nil {
			return "", err
		}
		if wanted && (!started || found) {
			text = string(x.text)
		}
		wanted = started && !found && x.at(inner)
		found = found || wanted
	}
	if strings.Contains(text, "\n") { // laid out by a pretty printer
		return strings.TrimSpace(text), nil
	}
	return text, nil
}

// next moves past the next tag, and reports whether it starts an element.
func (x *xmlWalker) next() (started bool, err error) {
	x.tags++
	if x.tags%8192 == 0 && x.in.ctx.Err() != nil {
		return false, x.in.ctx.Err()
	}
	x.text = x.text[:0]
	for {
		token, err := x.decoder.RawToken() // Token would invent missing end tags, as Strict is off
		if err != nil {
			return false, xmlFault(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			x.start = token
			x.open = append(x.open, token.Name.Local)
			if len(x.open) > maxDepth {
				return false, fmt.Errorf("elements nest deeper than the limit of %d", maxDepth)
			}
			return true, nil
		case xml.EndElement:
			return false, x.close(token.Name.Local)
		case xml.CharData:
			x.text = append(x.text, token...)
		case xml.Directive:
			if bytes.Contains(token, []byte("ENTITY")) {
				return false, errors.New("the document defines entities, which Coterie does not expand")
			}
		}
	}
}

func (x *xmlWalker) close(name string) error {
	last := len(x.open) - 1
	if last < 0 {
		return fmt.Errorf("the tag %s closes nothing", quote("</"+name+">"))
	}
	if name != x.open[last] {
		return fmt.Errorf("found %s where %s was due", quote("</"+name+">"), quote("</"+x.open[last]+">"))
	}
	x.open = x.open[:last]
	return nil
}

// xmlFault words the decoder's error.
func xmlFault(err error) error {
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) || malformed && strings.Contains(syntax.Msg, "EOF"):
		return errors.New("the file ends before its elements are closed; it is cut short")
	case malformed && strings.Contains(syntax.Msg, "UTF-8"):
		return errors.New("the text is not UTF-8; save the file as UTF-8, or set `encoding` (to windows-1252, say)")
	case malformed:
		return fmt.Errorf("the XML is malformed: %s", syntax.Msg)
	}
	return err
}
