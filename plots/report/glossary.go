package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// glossary links the terms in a page's text to their definitions, and remembers
// which it has met.
type glossary struct {
	// names are the user's, and hold no terms even if they read "Core".
	names []string
	used  map[string]bool
}

func newGlossary(names []string) *glossary { return &glossary{names, map[string]bool{}} }

// Explain returns text as HTML, in which the first use of each term is a link.
func (g *glossary) Explain(text string) template.HTML {
	var b strings.Builder
	linked := map[string]bool{}
	for text != "" {
		length, t := g.next(text)
		word := template.HTMLEscapeString(text[:length])
		text = text[length:]
		if t == nil || linked[t.ID] {
			b.WriteString(word)
			continue
		}
		linked[t.ID] = true
		g.used[t.ID] = true
		fmt.Fprintf(&b, `<a class="term" href="#term-%s">%s</a>`, t.ID, word)
	}
	return template.HTML(b.String())
}

// next returns the length of the quotation, name, term, word or sign with which
// text starts, and the term if it is one.
func (g *glossary) next(text string) (length int, found *term) {
	if end := strings.Index(text, "”"); end >= 0 && strings.HasPrefix(text, "“") {
		return end + len("”"), nil
	}
	for _, name := range g.names {
		if name != "" && strings.HasPrefix(text, name) && endsWord(text, len(name)) {
			return len(name), nil
		}
	}
	for i, t := range terms {
		for _, form := range t.Forms {
			if len(form) > length && startsWithForm(text, form) {
				length = len(form)
				found = &terms[i]
			}
		}
	}
	if found != nil {
		return length, found
	}
	word := len(text) - len(strings.TrimLeftFunc(text, inWord))
	_, sign := utf8.DecodeRuneInString(text)
	return max(word, sign), nil
}

func startsWithForm(text, form string) bool {
	if len(text) < len(form) {
		return false
	}
	start := text[:len(form)]
	return (start == form || len(form) > 2 && strings.EqualFold(start, form)) && endsWord(text, len(form))
}

func endsWord(text string, at int) bool {
	following, _ := utf8.DecodeRuneInString(text[at:])
	return !inWord(following)
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_'
}

// Define returns the terms with the given ids, and keeps them for the glossary.
func (g *glossary) Define(ids ...string) []term {
	for _, id := range ids {
		g.used[id] = true
	}
	return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return !slices.Contains(ids, t.ID) })
}

// Used returns the terms that have been met so far.
func (g *glossary) Used() []term {
	return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return !g.used[t.ID] })
}
