package report

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

// indexAnswers is how many answers of a page the index repeats.
const indexAnswers = 4

// Summary is what the index says of a page.
type Summary struct {
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
	Paper       string `json:"paper,omitempty"`
	// Answers are the page's first few.
	Answers []Answer `json:"answers,omitempty"`
	// Claims counts the verdicts of those in Checked.
	Claims  []Count   `json:"claims,omitempty"`
	Checked []Checked `json:"checked,omitempty"`
	// Exhibits are the figures and tables that have a number in the paper.
	Exhibits []Exhibit `json:"exhibits,omitempty"`
	Figures  int       `json:"figures"`
	// Picture is the path of the first figure's.
	Picture string `json:"picture,omitempty"`
	Skipped int    `json:"skipped"`
	Failed  int    `json:"failed"`

	// Folder holds the page, and lies beside the index, as do the Older folders.
	Folder string   `json:"-"`
	Older  []string `json:"-"`
}

// Checked is a claim with the link to its figure, if the page shows one.
type Checked struct {
	Claim
	Link *Link `json:"link,omitempty"`
}

// FirstOfOurs returns the place of the first of our own checks, which follow the paper's claims, or −1.
func (s Summary) FirstOfOurs() int {
	return slices.IndexFunc(s.Checked, func(c Checked) bool { return c.Ours })
}

// Exhibit is a figure or table of a page.
type Exhibit struct {
	Link
	// Picture is the path of a figure's, and empty for a table.
	Picture string `json:"picture,omitempty"`
	Folder  string `json:"-"`
}

// Summary returns the page's entry in the index, without its folders.
func (p *Page) Summary() Summary {
	o := p.outline()
	s := Summary{
		Title: p.Title, Description: p.Description, Paper: p.Paper,
		Claims: Tally(o.Claims), Skipped: len(p.Skipped), Failed: len(p.Failed),
	}
	for _, c := range o.Claims {
		s.Checked = append(s.Checked, Checked{c, o.LinkTo(c.Figure)})
	}
	for _, q := range o.Whole.Answered[:min(len(o.Whole.Answered), indexAnswers)] {
		s.Answers = append(s.Answers, q.Answers[0])
	}
	for _, part := range slices.Concat([]*part{o.Whole}, o.Parts) {
		for _, section := range slices.Concat(part.Opening, part.Detail) {
			s.addExhibits(section, o.links)
		}
	}
	return s
}

func (s *Summary) addExhibits(section Section, links map[string]Link) {
	var exhibits []Exhibit
	for _, f := range section.Figures {
		s.Figures++
		s.Picture = cmp.Or(s.Picture, f.Parts[0].Picture)
		exhibits = append(exhibits, Exhibit{Link: links[f.Name], Picture: f.Parts[0].Picture})
	}
	for _, t := range section.Tables {
		exhibits = append(exhibits, Exhibit{Link: links[t.Name]})
	}
	s.Exhibits = append(s.Exhibits, slices.DeleteFunc(exhibits, func(e Exhibit) bool { return e.Number() == "" })...)
}

// WriteSummary writes the page's Summary as JSON, so that a later run can list the page.
func (p *Page) WriteSummary(w io.Writer) error { return json.NewEncoder(w).Encode(p.Summary()) }

// paper is what the pages that reproduce one paper found.
type paper struct {
	Title string
	Pages []Summary
	// Repeats are the pages that only test claims again, as with more seeds. Claims and
	// Exhibits leave theirs out, so that nothing counts twice.
	Repeats  []Summary
	Claims   []Claim
	Exhibits []Exhibit
}

// WriteIndex writes a page that says what reproduced, and lists the other pages.
func WriteIndex(w io.Writer, pages []Summary) error {
	pages = slices.Clone(pages)
	slices.SortStableFunc(pages, func(a, b Summary) int { return min(b.Figures, 1) - min(a.Figures, 1) })
	return templates().ExecuteTemplate(w, "index.html", struct {
		Papers   []*paper
		Pages    []Summary
		Verdicts []Verdict
	}{papers(pages), pages, verdicts})
}

func papers(pages []Summary) []*paper {
	// Of two pages with a claim in common, the one with more claims has it first.
	pages = slices.Clone(pages)
	slices.SortStableFunc(pages, func(a, b Summary) int { return len(b.Checked) - len(a.Checked) })
	var list []*paper
	for _, page := range pages {
		if page.Paper == "" {
			continue
		}
		at := slices.IndexFunc(list, func(p *paper) bool { return p.Title == page.Paper })
		if at < 0 {
			at = len(list)
			list = append(list, &paper{Title: page.Paper})
		}
		list[at].add(page)
	}
	for _, p := range list {
		// Both papers have under ten figures, so their numbers sort as text.
		slices.SortStableFunc(p.Exhibits, func(a, b Exhibit) int { return strings.Compare(a.Number(), b.Number()) })
		slices.SortStableFunc(p.Pages, func(a, b Summary) int { return p.firstExhibit(a) - p.firstExhibit(b) })
	}
	slices.SortFunc(list, func(a, b *paper) int { return strings.Compare(a.Title, b.Title) })
	return list
}

func (p *paper) add(page Summary) {
	if p.repeatedBy(page) {
		p.Repeats = append(p.Repeats, page)
		return
	}
	p.Pages = append(p.Pages, page)
	for _, c := range page.Checked {
		p.Claims = append(p.Claims, c.Claim)
	}
	for _, e := range page.Exhibits {
		e.Folder = page.Folder
		p.Exhibits = append(p.Exhibits, e)
	}
}

// repeatedBy reports whether a page has claims, and the paper has a verdict on each already.
func (p *paper) repeatedBy(page Summary) bool {
	isNew := func(c Checked) bool {
		return !slices.ContainsFunc(p.Claims, func(had Claim) bool { return had.Says == c.Says && had.Verdict != NotRun })
	}
	return len(page.Checked) > 0 && !slices.ContainsFunc(page.Checked, isNew)
}

// firstExhibit returns the place of a page's first figure among the paper's. A
// page without any comes last.
func (p *paper) firstExhibit(page Summary) int {
	at := slices.IndexFunc(p.Exhibits, func(e Exhibit) bool { return e.Folder == page.Folder && e.Picture != "" })
	if at < 0 {
		return len(p.Exhibits)
	}
	return at
}
