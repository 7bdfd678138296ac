package report

import (
	"fmt"
	"html/template"
	"regexp"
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
func (g *glossary) Explain(text string) template.HTML { return g.explain(text, nil) }

// ExplainSaying is Explain for a paper's own words, in which a leader is a type of community.
func (g *glossary) ExplainSaying(text string) template.HTML {
	return g.explain(text, map[string]string{"leader": "type", "leaders": "type"})
}

// ExplainNote is Explain for a remark on a claim, in which a verdict is the claim's.
func (g *glossary) ExplainNote(text string) template.HTML {
	return g.explain(text, map[string]string{"verdict": ""})
}

// comparison follows a letter that is given a value. A letter such as p is a term only there,
// or as a whole heading. Within a formula or a sentence it may mean anything.
var comparison = regexp.MustCompile(`^ [=<>≤≥] \d`)

// explain takes the ids of the terms that some words stand for in this text alone.
func (g *glossary) explain(text string, senses map[string]string) template.HTML {
	var b strings.Builder
	linked := map[string]bool{}
	whole := text
	for text != "" {
		length, id := g.next(text)
		if length == 1 && whole != text[:1] && !comparison.MatchString(text[1:]) {
			id = ""
		}
		if sense, special := senses[text[:length]]; special {
			id = sense
		}
		word := template.HTMLEscapeString(text[:length])
		text = text[length:]
		if id == "" || linked[id] {
			b.WriteString(word)
			continue
		}
		linked[id] = true
		g.used[id] = true
		fmt.Fprintf(&b, `<a class="term" href="#term-%s">%s</a>`, id, word)
	}
	return template.HTML(b.String())
}

// next returns the length of the quotation, name, term, word or sign with which
// text starts, and the term's id if it is one.
func (g *glossary) next(text string) (length int, id string) {
	if strings.HasPrefix(text, "“") {
		_, rest, _ := strings.Cut(text, "”")
		return len(text) - len(rest), ""
	}
	for _, name := range g.names {
		if name != "" && strings.HasPrefix(text, name) && endsWord(text, len(name)) {
			return len(name), ""
		}
	}
	for _, t := range terms {
		for _, form := range t.Forms {
			if len(form) > length && startsWithForm(text, form) {
				length = len(form)
				id = t.ID
			}
		}
	}
	if id != "" {
		return length, id
	}
	word := len(text) - len(strings.TrimLeftFunc(text, inWord))
	_, sign := utf8.DecodeRuneInString(text)
	return max(word, sign), ""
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
