package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/plots/report/browse"
)

// outline is a page with its sections regrouped in the order of reading.
type outline struct {
	*Page
	*glossary
	// Whole is about all the networks. Parts has one for each, if there are several.
	Whole  *part
	Parts  []*part
	Claims []Claim
	// Communities names their CSV table, and Indexes describe each network's data.
	Communities *Item
	Indexes     []*browse.Index

	links map[string]Link // by Item.Name
}

// part is all that a page says of one network, or of all together.
type part struct {
	Label, Anchor string
	Answered      []answered
	// Opening follows the answers, and Detail follows that.
	Opening, Detail []Section
	Index           *browse.Index
}

// answered is a question with its answers.
type answered struct {
	Question Question
	Answers  []Answer
}

// Link leads to a figure or table of a page.
type Link struct {
	Anchor string `json:"anchor"`
	Title  string `json:"title"`
}

// Number returns the paper's number for the exhibit, such as "Fig. 3A", or "".
func (l Link) Number() string {
	number, _, found := strings.Cut(l.Title, ": ")
	if found && (strings.HasPrefix(number, "Fig. ") || strings.HasPrefix(number, "Table ")) {
		return number
	}
	return ""
}

// Short returns the exhibit's number, or else its title.
func (l Link) Short() string { return cmp.Or(l.Number(), l.Title) }

func (p *Page) outline() *outline {
	o := &outline{Page: p, glossary: newGlossary(p.Networks), Whole: &part{}, links: map[string]Link{}}
	if labels := p.networksShown(); len(labels) > 1 {
		for i, label := range labels {
			o.Parts = append(o.Parts, &part{Label: label, Anchor: "network-" + strconv.Itoa(i+1)})
		}
	}
	for _, s := range p.Sections {
		if p.Paper != "" {
			s = s.onPapersPage()
		}
		o.partOf(s.Network).add(s)
		for _, a := range s.Answers {
			o.partOf(cmp.Or(a.Network, s.Network)).answer(a)
		}
		o.Claims = append(o.Claims, s.Claims...)
		o.Communities = cmp.Or(o.Communities, s.Communities)
		if s.Browse != nil {
			o.Indexes = append(o.Indexes, s.Browse)
		}
		for _, f := range s.Figures {
			o.links[f.Name] = Link{"figure-" + f.Name, f.Title}
		}
		for _, t := range s.Tables {
			o.links[t.Name] = Link{"table-" + t.Name, t.Title}
		}
	}
	// Both papers have under ten figures, so their numbers sort as text.
	slices.SortStableFunc(o.Whole.Opening, func(a, b Section) int { return strings.Compare(a.number(), b.number()) })
	if o.Communities != nil && o.Indexes != nil {
		o.links[o.Communities.Name] = Link{"communities", o.Communities.Title}
	}
	return o
}

// onPapersPage returns the section as it stands on a page that reproduces a paper.
// That opens with the paper's own question, and then its numbered figures and tables.
func (s Section) onPapersPage() Section {
	if s.Claims == nil {
		s.Answers = nil
	}
	s.Opening = s.number() != ""
	if s.Opening {
		s.Network = ""
	}
	return s
}

// number returns the paper's number for the section's first exhibit, or "".
func (s Section) number() string {
	switch {
	case s.Figures != nil:
		return Link{Title: s.Figures[0].Title}.Number()
	case s.Tables != nil:
		return Link{Title: s.Tables[0].Title}.Number()
	}
	return ""
}

// networksShown lists the networks of which some section speaks.
func (p *Page) networksShown() []string {
	var spoken []string
	for _, s := range p.Sections {
		spoken = append(spoken, s.Network)
		for _, a := range s.Answers {
			spoken = append(spoken, a.Network)
		}
	}
	return lists.Where(lists.Distinct(slices.Concat(p.Networks, spoken)), func(label string) bool {
		return label != "" && slices.Contains(spoken, label)
	})
}

func (o *outline) partOf(network string) *part {
	for _, p := range o.Parts {
		if p.Label == network {
			return p
		}
	}
	return o.Whole
}

// LinkTo returns the link to the named item, or nil if the page does not show it.
func (o *outline) LinkTo(name string) *Link {
	link, ok := o.links[name]
	if !ok {
		return nil
	}
	return &link
}

// FirstOfOurs returns the place of the first of our own checks, which follow the paper's claims, or −1.
func (o *outline) FirstOfOurs() int {
	return slices.IndexFunc(o.Claims, func(c Claim) bool { return c.Ours })
}

// Crowded reports whether the page has so many figures that each should load only
// when the reader comes near it.
func (o *outline) Crowded() bool { return len(o.links) > 50 }

// Has reports whether the page can browse any "communities", or else any "cores".
func (o *outline) Has(groups string) bool {
	return slices.ContainsFunc(o.Indexes, func(index *browse.Index) bool {
		return slices.ContainsFunc(index.Divisions, func(d browse.Span) bool { return d.Flow == (groups == "cores") })
	})
}

// Browsable returns the indexes of the networks that are not too large.
func (o *outline) Browsable() []*browse.Index {
	return slices.DeleteFunc(slices.Clone(o.Indexes), func(index *browse.Index) bool { return index.Stores == nil })
}

func (p *part) add(s Section) {
	p.Index = cmp.Or(p.Index, s.Browse)
	if len(s.Findings)+len(s.Figures)+len(s.Tables) == 0 {
		return
	}
	list := &p.Detail
	if s.Opening {
		list = &p.Opening
	}
	if p.Label != "" { // the part's heading names the network
		s.Title = strings.TrimSuffix(s.Title, ": "+p.Label)
	}
	*list = append(*list, s)
}

func (p *part) answer(a Answer) {
	at := slices.IndexFunc(p.Answered, func(q answered) bool { return q.Question == a.Question })
	if at >= 0 {
		p.Answered[at].Answers = append(p.Answered[at].Answers, a)
		return
	}
	p.Answered = append(p.Answered, answered{a.Question, []Answer{a}})
	slices.SortStableFunc(p.Answered, func(x, y answered) int {
		return slices.Index(questions, x.Question) - slices.Index(questions, y.Question)
	})
}

// chapters gathers sections under their titles, in the order of each title's first use.
func chapters(sections []Section) [][]Section {
	return lists.GroupBy(sections, func(s Section) string { return s.Title })
}
