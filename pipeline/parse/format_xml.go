package parse

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlWalker walks the elements of a document. It ignores namespaces, and neither
// expands nor fetches anything that a DOCTYPE defines.
type xmlWalker struct {
	in *input
	tagStream
	open []string // the names of the elements that are open
	seen int
	// last is the last tag, and start the last that starts an element.
	last, start tag
}

// showsRoot returns a test for a document whose root element has a name.
func showsRoot(name string) func(*input) bool {
	return func(in *input) bool {
		if !bytes.HasPrefix(bytes.TrimSpace(in.opening()), []byte("<")) {
			return false
		}
		tags := decodeTags(bytes.ToValidUTF8(in.head, nil), 0, nil).tags // a fault is for the reader to report
		return len(tags) > 0 && strings.EqualFold(tags[0].name, name)
	}
}

var xmlEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// readXML calls root with the walker inside the root element.
func readXML(in *input, name string, root func(*xmlWalker) error) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	if m := xmlEncoding.FindSubmatch(in.opening()); m != nil && in.notUTF8 > 0 && !bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
		if charset, unknown := htmlindex.Get(string(m[1])); unknown == nil {
			if text, err = charset.NewDecoder().Bytes(text); err != nil {
				return in.at(0, err)
			}
		}
	}
	x := &xmlWalker{in: in, tagStream: tagStream{document: text, jobs: in.Jobs}}
	err = x.step()
	if err == nil && !x.at(name) {
		err = fmt.Errorf("the document does not start with <%s>", name)
	}
	if err == nil {
		err = root(x)
	}
	if err == nil && x.step() == nil {
		err = errors.New("a second document starts here; save each in a file of its own")
	}
	if err == nil {
		return nil
	}
	return in.at(lineAt(text, x.last.end-1), err)
}

// at reports whether the last start tag has a name, in any letter case.
func (x *xmlWalker) at(name string) bool { return strings.EqualFold(x.start.name, name) }

// attribute returns the value of an attribute of the last start tag, or "".
func (x *xmlWalker) attribute(name string) string {
	for _, a := range x.start.attributes {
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
		err := x.step()
		if err == nil && x.last.starts && len(x.open) == depth+1 {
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
	for depth := len(x.open); len(x.open) >= depth; {
		if err := x.step(); err != nil {
			return "", err
		}
		if text == "" && (len(x.open) < depth || strings.EqualFold(x.last.name, inner)) {
			text = x.last.text
		}
	}
	if strings.Contains(text, "\n") { // laid out by a pretty printer
		return strings.TrimSpace(text), nil
	}
	return text, nil
}

// step moves past the next tag.
func (x *xmlWalker) step() (err error) {
	x.seen++
	if x.seen%8192 == 0 && x.in.ctx.Err() != nil {
		return x.in.ctx.Err()
	}
	x.last, err = x.next()
	switch depth := len(x.open); {
	case err != nil:
		return err
	case x.last.starts && depth == maxDepth:
		return fmt.Errorf("elements nest deeper than the limit of %d", maxDepth)
	case x.last.starts:
		x.start = x.last
		x.open = append(x.open, x.last.name)
	case depth == 0:
		return fmt.Errorf("the tag %s closes nothing", quote("</"+x.last.name+">"))
	case x.last.name != x.open[depth-1]:
		return fmt.Errorf("found %s where %s was due", quote("</"+x.last.name+">"), quote("</"+x.open[depth-1]+">"))
	default:
		x.open = x.open[:depth-1]
	}
	return nil
}
