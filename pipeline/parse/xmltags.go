package parse

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// tag is a start tag or an end tag of an XML document.
type tag struct {
	starts     bool
	name       string // without any prefix
	attributes []xml.Attr
	// text, of an end tag, is what its element holds, unless that has children.
	text string
	end  int // the position in the document after the tag
}

// tagRun is the tags of one piece of a document, and any fault that follows them.
type tagRun struct {
	tags    []tag
	fault   error
	faultAt int
}

var errXMLCut = errors.New("the file ends before its elements are closed; it is cut short")

// decodeTags decodes the piece of a UTF-8 document that starts at an offset.
// It keeps the tags in a buffer, if one is spare.
func decodeTags(piece []byte, offset int, buffer []tag) tagRun {
	source := bytes.NewReader(piece)
	decoder := xml.NewDecoder(source)
	decoder.Strict = false // people leave a bare & in labels
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	run := tagRun{tags: buffer[:0]}
	var text []byte
	for {
		token, err := decoder.RawToken() // Token wants each element whole, and a piece cuts some
		rest := piece[len(piece)-source.Len():]
		end := offset + len(piece) - len(rest)
		switch token := token.(type) {
		case xml.StartElement:
			run.tags = append(run.tags, tag{starts: true, name: token.Name.Local, attributes: token.Attr, end: end})
			text = text[:0]
			if piece[end-offset-2] != '/' { // or else its end comes next, on this line
				skipIndent(source, rest)
			}
		case xml.EndElement:
			closing := tag{name: token.Name.Local, end: end}
			if len(run.tags) > 0 && run.tags[len(run.tags)-1].starts {
				closing.text = string(text)
			}
			run.tags = append(run.tags, closing)
			skipIndent(source, rest)
		case xml.CharData:
			text = append(text, token...)
		case xml.Directive:
			if bytes.Contains(token, []byte("ENTITY")) {
				err = errors.New("the document defines entities, which Coterie does not expand")
			}
		}
		if err != nil {
			run.fault, run.faultAt = xmlFault(err), end
			return run
		}
	}
}

// skipIndent passes over the line end and indent between two tags, which are
// two tokens in five. rest is what the source has left.
func skipIndent(source *bytes.Reader, rest []byte) {
	n := 0
	for n < len(rest) && (rest[n] == '\n' || n > 0 && isBlank(rest[n])) {
		n++
	}
	if n < len(rest) && rest[n] == '<' {
		_, _ = source.Seek(int64(n), io.SeekCurrent)
	}
}

// xmlFault words the decoder's error. The end of a piece is none.
func xmlFault(err error) error {
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case !malformed:
		return err
	case strings.Contains(syntax.Msg, "EOF"):
		return errXMLCut
	case strings.Contains(syntax.Msg, "UTF-8"):
		return errors.New("the text is not UTF-8; save the file as UTF-8, or set `encoding` (to windows-1252, say)")
	}
	return fmt.Errorf("the XML is malformed: %s", syntax.Msg)
}

// tagStream yields a document's tags in order. encoding/xml takes most of the
// time, so pieces of the document are decoded side by side.
type tagStream struct {
	document []byte
	jobs     int
	cut      int // where the next piece starts
	ahead    []chan tagRun
	current  tagRun
	taken    int // of the current tags
}

// pieceEnd returns where to end the piece that starts at s.cut: before a start tag.
// A < may be text within a comment, CDATA or the like, so a piece takes those whole.
func (s *tagStream) pieceEnd() int {
	const size = 64 << 10
	at := s.cut
	if ahead := s.document[at:min(len(s.document), at+size+1)]; bytes.IndexByte(ahead, '!') < 0 && bytes.IndexByte(ahead, '?') < 0 {
		at += len(ahead) - 1
	}
	for {
		next := bytes.IndexByte(s.document[at:], '<')
		if next < 0 {
			return len(s.document)
		}
		at += next
		rest, closer := s.document[at+1:], ""
		switch {
		case bytes.HasPrefix(rest, []byte("!--")):
			closer = "-->"
		case bytes.HasPrefix(rest, []byte("![CDATA[")):
			closer = "]]>"
		case rest[0] == '?':
			closer = "?>"
		case at >= s.cut+size && rest[0] != '/' && rest[0] != '!':
			return at
		}
		length := bytes.Index(rest, []byte(closer))
		if length < 0 {
			return len(s.document)
		}
		at += 1 + length
	}
}

// next returns the next tag. On a fault, the tag's end is where that lies.
func (s *tagStream) next() (tag, error) {
	for s.taken == len(s.current.tags) {
		if s.current.fault != nil {
			return tag{end: s.current.faultAt}, s.current.fault
		}
		for len(s.ahead) <= 2*s.jobs && s.cut < len(s.document) {
			from, to, decoded := s.cut, s.pieceEnd(), make(chan tagRun, 1)
			spare := s.current.tags
			go func() { decoded <- decodeTags(s.document[from:to], from, spare) }()
			s.current.tags, s.taken = nil, 0
			s.cut = to
			s.ahead = append(s.ahead, decoded)
		}
		if len(s.ahead) == 0 {
			return tag{end: len(s.document)}, errXMLCut
		}
		s.current, s.taken = <-s.ahead[0], 0
		s.ahead = s.ahead[1:]
	}
	s.taken++
	return s.current.tags[s.taken-1], nil
}
