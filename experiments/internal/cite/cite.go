// Package cite credits the papers, methods and data behind a report, in words and
// as BibTeX.
package cite

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/plots/report"
)

// Method credits a detection method.
func Method(m *detect.Method) report.Citation {
	return fromPaper(report.Citation{For: m.Label, Text: m.Paper.String()}, m.Paper)
}

// Coterie credits the program, as CITATION.cff does.
func Coterie(version string) report.Citation {
	const author, title = "The Coterie authors", "Coterie: leaders, cores and whiskers in network communities"
	address := "https://" + cachekey.Module
	return report.Citation{
		For: "Coterie", Title: title, Text: author + ", version " + version, URL: address,
		BibTeX: entry("misc", "coterie",
			field{"author", "{" + author + "}"},
			field{"title", "{" + title + "}"},
			field{"note", "Version " + escape(version)},
			field{"url", address}),
	}
}

// Complete adds the title and BibTeX to a citation that has only its text. Text
// that names none of the known papers becomes the note of a plain entry.
func Complete(c report.Citation) report.Citation {
	if c.BibTeX != "" {
		return c
	}
	for _, known := range papers {
		if strings.Contains(c.Text, known.mention) {
			return fromPaper(c, known.Paper)
		}
	}
	// Without an author, BibTeX sorts by the field "key".
	c.BibTeX = entry("misc", key(c.For+"data"), field{"key", escape(c.For)}, field{"title", "{" + escape(c.For) + "}"}, field{"note", escape(c.Text)})
	return c
}

func fromPaper(c report.Citation, p detect.Paper) report.Citation {
	if !strings.Contains(c.Text, p.Title) {
		c.Title = p.Title
	}
	if p.DOI != "" {
		c.URL = "https://doi.org/" + p.DOI
	}
	kind, venue := "article", "journal"
	if p.Volume == "" && p.Page == "" {
		kind, venue = "misc", "howpublished"
	}
	year := ""
	if p.Year > 0 {
		year = strconv.Itoa(p.Year)
	}
	family, _, _ := strings.Cut(p.Authors[0], ",")
	c.BibTeX = entry(kind, key(family+year),
		field{"author", strings.Join(p.Authors, " and ")},
		field{"title", "{" + escape(p.Title) + "}"},
		field{venue, escape(p.Journal)},
		field{"volume", p.Volume},
		field{"pages", p.Page},
		field{"year", year},
		field{"doi", p.DOI})
	return c
}

type field struct{ name, value string }

// entry returns a BibTeX entry, without its empty fields.
func entry(kind, key string, fields ...field) string {
	var b strings.Builder
	fmt.Fprintf(&b, "@%s{%s", kind, key)
	for _, f := range fields {
		if f.value != "" {
			fmt.Fprintf(&b, ",\n  %s = {%s}", f.name, f.value)
		}
	}
	return b.String() + "\n}\n"
}

// key keeps the letters and digits of text, in lower case and without accents.
func key(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFD.String(text))
}

// escape keeps text from being read as TeX. BibTeX counts even escaped braces, so
// those are spelt out.
var escape = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
	"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
).Replace
