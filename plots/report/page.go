package report

import (
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"strings"
	"sync"

	"github.com/coterie/coterie/plots"
)

// The names of a page and of its Summary. The index is a PageFile too.
const (
	PageFile    = "index.html"
	SummaryFile = "summary.json"
)

// Page is the report on one config. All its text is plain text.
type Page struct {
	Title, Description string
	Sections           []Section
	Skipped            []Skipped
	Failed             []Failure
	Provenance         Provenance
}

// Skipped is a data set that the run did without.
type Skipped struct {
	// What names it, Why says what was tried, and Supply says how to provide it.
	What, Why, Supply string
	// Lost lists the figures and panels that it would have given.
	Lost []string
}

// Failure is a task that failed.
type Failure struct {
	Task, Error string
	// Lost lists the figures and panels that needed it.
	Lost []string
}

// Provenance is what a reader needs to repeat a run and to credit its sources.
type Provenance struct {
	// Version is the program's.
	Version string
	// ConfigName is the config's file name and Config is its text.
	ConfigName, Config string
	Seeds              []uint64
	Inputs             []Input
	Citations          []Citation
}

// Input is a file that a run read.
type Input struct {
	Network, File, SHA256 string
	Bytes                 int64
}

// Citation credits a paper, a data set or a method.
type Citation struct {
	// For names what is credited, such as "Karate" or "Infomap".
	For, Text string
	// Title is the cited work's. It, URL and BibTeX are optional.
	Title, URL, BibTeX string
}

// Summary is what the index says of a page.
type Summary struct {
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	// Findings are the page's first few.
	Findings []string `json:"findings,omitempty"`
	Claims   []Count  `json:"claims,omitempty"`
	Figures  int      `json:"figures"`
	// Preview is the name of the first figure.
	Preview string `json:"preview,omitempty"`
	Skipped int    `json:"skipped"`
	Failed  int    `json:"failed"`
	// Folder holds the page, and lies beside the index.
	Folder string `json:"-"`
}

// leadFindings is how many findings of a page the index repeats.
const leadFindings = 3

// contents is a page with its sections regrouped in the order of reading.
type contents struct {
	*Page
	// Groups are the sections, with neighbours of one title merged.
	Groups      []Section
	Findings    []string
	Figures     []Figure
	Claims      []Claim
	Communities []Communities
}

func (p *Page) contents() contents {
	c := contents{Page: p}
	for _, s := range p.Sections {
		c.Findings = append(c.Findings, s.Findings...)
		c.Figures = append(c.Figures, s.Figures...)
		c.Claims = append(c.Claims, s.Claims...)
		c.Communities = append(c.Communities, s.Communities...)
		if len(s.Figures)+len(s.Tables) == 0 {
			continue
		}
		if len(c.Groups) == 0 || c.Groups[len(c.Groups)-1].Title != s.Title {
			c.Groups = append(c.Groups, Section{Title: s.Title})
		}
		g := &c.Groups[len(c.Groups)-1]
		g.Figures, g.Tables = append(g.Figures, s.Figures...), append(g.Tables, s.Tables...)
	}
	return c
}

// Claims returns the claims of all sections.
func (p *Page) Claims() []Claim { return p.contents().Claims }

// Summary returns the page's entry in the index, without its Folder.
func (p *Page) Summary() Summary {
	c := p.contents()
	s := Summary{
		Title: p.Title, Description: p.Description,
		Findings: c.Findings[:min(len(c.Findings), leadFindings)], Claims: Tally(c.Claims),
		Figures: len(c.Figures), Skipped: len(p.Skipped), Failed: len(p.Failed),
	}
	if len(c.Figures) > 0 {
		s.Preview = c.Figures[0].Name
	}
	return s
}

// WriteHTML writes the page. Its links expect the sections' files beside it, and
// the index one folder up.
func (p *Page) WriteHTML(w io.Writer) error {
	return templates().ExecuteTemplate(w, "page.html", p.contents())
}

// WriteSummary writes the page's Summary as JSON, so that a later run can list the page.
func (p *Page) WriteSummary(w io.Writer) error { return json.NewEncoder(w).Encode(p.Summary()) }

// WriteIndex writes a page that lists other pages.
func WriteIndex(w io.Writer, pages []Summary) error {
	return templates().ExecuteTemplate(w, "index.html", pages)
}

var (
	//go:embed assets/*.html
	pageTemplates embed.FS
	//go:embed assets/report.css
	styleSheet string
	//go:embed assets/communities.js
	tableScript string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(styleSheet) },
		"script": func() template.JS { return template.JS(tableScript) },
		// With "./" in front, no name can pass for a scheme or another host.
		"file":   func(name string) string { return "./" + url.PathEscape(name) },
		"slug":   func(v Verdict) string { return strings.ReplaceAll(string(v), " ", "-") },
		"tally":  Tally,
		"join":   strings.Join,
		"number": func(n int64) string { return plots.FormatNumber(float64(n)) },
		"count":  count,
		"rows":   tableRows,
		// At this scale a figure's type is about as large as the page's.
		"pixels": func(points int) int { return points * 9 / 5 },
	}).ParseFS(pageTemplates, "assets/*.html"))
})

// count returns, for example, "1 figure" or "1,200 figures".
func count(n int, one, many string) string {
	if n == 1 {
		many = one
	}
	return fmt.Sprint(plots.FormatNumber(float64(n)), " ", many)
}

// tableRows returns a table's body, many times faster than a template would.
func tableRows(t Table) template.HTML {
	var b strings.Builder
	for _, row := range t.Rows {
		b.WriteString("\n<tr>")
		for i, cell := range row {
			open := "<td>"
			if i < len(t.Columns) && t.Columns[i].Numeric {
				open = `<td class="number">`
			}
			b.WriteString(open + template.HTMLEscapeString(cell) + "</td>")
		}
		b.WriteString("</tr>")
	}
	return template.HTML(b.String())
}
