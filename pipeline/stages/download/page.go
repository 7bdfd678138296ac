package download

import (
	"bytes"
	"encoding/xml"
	"io"
	"os"
	"slices"
	"strings"
)

// pageElements are those that a web page, or a careless piece of one, opens with.
var pageElements = []string{"html", "head", "body", "title", "meta", "script", "style", "div", "h1", "p", "center"}

// isWebPage reports whether a file is HTML or XHTML. It goes by the first element,
// since GraphML too may open with a declaration or a comment.
func isWebPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	markup := xml.NewDecoder(io.LimitReader(file, 1<<16))
	markup.Strict = false
	markup.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // the names are ASCII
	for {
		token, err := markup.RawToken()
		if err != nil {
			return false
		}
		switch token := token.(type) {
		case xml.StartElement:
			return slices.Contains(pageElements, strings.ToLower(token.Name.Local))
		case xml.Directive:
			if bytes.HasPrefix(bytes.ToLower(token), []byte("doctype html")) {
				return true
			}
		case xml.CharData:
			if len(bytes.Trim(token, "\ufeff \t\r\n")) > 0 {
				return false
			}
		}
	}
}
