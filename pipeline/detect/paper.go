package detect

import (
	"fmt"
	"strings"
)

// Paper is the article that defines a method.
type Paper struct {
	// Authors are written "Family, Given", as BibTeX takes them.
	Authors        []string
	Title, Journal string
	// Volume and Page, which is the first page or the article's number, place it in the journal.
	Volume, Page string
	Year         int
	DOI          string
}

// String returns a short citation, such as "Gopalan & Blei, PNAS 110:14534 (2013)".
func (p Paper) String() string {
	var names strings.Builder
	for i, author := range p.Authors {
		if i > 0 && i == len(p.Authors)-1 {
			names.WriteString(" & ")
		} else if i > 0 {
			names.WriteString(", ")
		}
		family, _, _ := strings.Cut(author, ",")
		names.WriteString(family)
	}
	return fmt.Sprintf("%s, %s %s:%s (%d)", &names, p.Journal, p.Volume, p.Page, p.Year)
}
