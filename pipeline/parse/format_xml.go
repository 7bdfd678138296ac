package parse

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlWalker walks the elements of a document as it is read. It ignores namespaces,
// and neither expands nor fetches anything that a DOCTYPE defines.
type xmlWalker struct {
	*xml.Decoder
	open  []xml.Name       // the elements that are open
	start xml.StartElement // the last start tag
	text  []byte           // what has come since
}

// showsRoot returns a test for a document whose root element has a name.
func showsRoot(name string) func(*input) bool {
	root := regexp.MustCompile(`(?is)^\s*(<[?!].*?>\s*)*<(\w+:)?` + name + `[\s>]`)
	return func(in *input) bool { return root.Match(in.head) }
}

// readXML calls root with the walker inside the root element.
func readXML(in *input, name string, root func(*xmlWalker) error) error {
	x := &xmlWalker{Decoder: xml.NewDecoder(in)}
	x.Strict = false // people leave a bare & in labels
	x.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		charset, err := htmlindex.Get(label)
		if err != nil || in.Encoding != "" || strings.HasPrefix(strings.ToLower(label), "utf") {
			return r, err // opening the file has decoded it
		}
		return charset.NewDecoder().Reader(r), nil
	}
	err := x.document(func() error {
		if !x.at(name) {
			return fmt.Errorf("the document does not start with <%s>", name)
		}
		return root(x)
	})
	return in.at(x.line(), err)
}

func (x *xmlWalker) line() int {
	line, _ := x.InputPos()
	return line
}

// document calls root at the start of the root element, and reads on to the end of the file.
func (x *xmlWalker) document(root func() error) error {
	found := false
	err := x.children(func() error {
		if found {
			return errors.New("a second document starts here; save each in a file of its own")
		}
		found = true
		return root()
	})
	if errors.Is(err, io.EOF) && found {
		return nil
	}
	return err
}

// at reports whether the last start tag has a name, in any letter case.
func (x *xmlWalker) at(name string) bool { return strings.EqualFold(x.start.Name.Local, name) }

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
		started, err := x.step()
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
// it joins the texts of the descendants named inner.
func (x *xmlWalker) content(inner string) (text string, err error) {
	for depth, leaf := len(x.open), true; len(x.open) >= depth; {
		started, err := x.step()
		if err != nil {
			return "", err
		}
		if !started && leaf && (len(x.open) < depth || x.at(inner)) {
			text += string(x.text)
		}
		leaf = started
	}
	if strings.Contains(text, "\n") { // laid out by a pretty printer
		return strings.TrimSpace(text), nil
	}
	return text, nil
}

// step moves past the next tag, and reports whether it starts an element.
func (x *xmlWalker) step() (started bool, err error) {
	for {
		token, err := x.RawToken() // Token would make up the end tags that are missing
		switch token := token.(type) {
		case xml.StartElement:
			x.start, x.text, x.open = token, x.text[:0], append(x.open, token.Name)
			if len(x.open) > maxDepth {
				err = fmt.Errorf("elements nest deeper than the limit of %d", maxDepth)
			}
			return true, err
		case xml.EndElement:
			if len(x.open) == 0 || x.open[len(x.open)-1] != token.Name {
				return false, fmt.Errorf("the XML is damaged: </%s> is not the tag that was due", token.Name.Local)
			}
			x.open = x.open[:len(x.open)-1]
			return false, nil
		case xml.CharData:
			x.text = append(x.text, token...)
		case xml.Directive:
			if bytes.Contains(token, []byte("ENTITY")) {
				err = errors.New("the document defines entities, which Coterie does not expand")
			}
		}
		if syntax, malformed := errors.AsType[*xml.SyntaxError](err); malformed {
			err = fmt.Errorf("the XML is damaged or cut short: %s", strings.Replace(syntax.Msg, "invalid UTF-8", "it is not UTF-8, so set `encoding`", 1))
		}
		if errors.Is(err, io.EOF) && len(x.open) > 0 {
			err = errors.New("the XML ends before its elements are closed; it is cut short")
		}
		if err != nil {
			return false, err
		}
	}
}
