package report

import (
	"io"
	"strings"

	"github.com/coterie/coterie/internal/lists"
)

// The names of a page and of its Summary. The index is a PageFile too.
const (
	PageFile    = "index.html"
	SummaryFile = "summary.json"
)

// MethodsFile holds the paragraph that says what a run did.
const MethodsFile = "methods.txt"

// Page is the report on one config. All its text is plain text.
type Page struct {
	Title, Description string
	// Paper is the title of the paper that the config reproduces, if any.
	Paper string
	// Networks are the labels of the config's networks, in its order.
	Networks []string
	Sections []Section
	// Older are folders beside the page's, with earlier results that this run lacks.
	Older      []string
	Skipped    []Skipped
	Failed     []Failure
	Provenance Provenance
}

// Skipped is a data set that the run did without.
type Skipped struct {
	// What names it, Why says what was tried, and Supply says how to provide it.
	What, Why, Supply string
	// URL is where the data is published, if anywhere, and Command fetches it.
	URL, Command string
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
	// Methods is the text of MethodsFile, if there is one.
	Methods string
	// Rerun is the command that runs the config again.
	Rerun     string
	Seeds     []uint64
	Inputs    []Input
	Citations []Citation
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
	// Title is the cited work's, unless Text has it. It, URL and BibTeX are optional.
	Title, URL, BibTeX string
}

// BibTeXFile holds the entries of a page's citations.
const BibTeXFile = "references.bib"

// WriteBibTeX writes the page's BibTeXFile.
func (p *Page) WriteBibTeX(w io.Writer) error {
	_, err := io.WriteString(w, bibTeX(p.Provenance.Citations))
	return err
}

// bibTeX has each entry once, though several networks may cite it.
func bibTeX(citations []Citation) string {
	var entries []string
	for _, c := range citations {
		if c.BibTeX != "" {
			entries = lists.AppendNew(entries, c.BibTeX)
		}
	}
	return strings.Join(entries, "\n")
}

// WriteHTML writes the page. Its links expect the sections' files beside it, and
// the index one folder up.
func (p *Page) WriteHTML(w io.Writer) error {
	return templates().ExecuteTemplate(w, "page.html", p.outline())
}
