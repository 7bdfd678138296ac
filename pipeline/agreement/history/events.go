package history

import (
	"slices"
	"strings"

	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/classify"
)

// Event is what happens to a community between two windows, by the matches of agreement.Match.
type Event string

// The events. The origin of a community in the first window is empty, as is the
// fate of one in the last.
const (
	Birth     Event = "birth"     // no earlier one matches it
	Continues Event = "continues" // it and another match each other alone
	Merge     Event = "merge"     // several earlier ones match one later one
	Split     Event = "split"     // one earlier one matches several later ones
	End       Event = "end"       // no later one matches it
)

// Community is one community of one window.
type Community struct {
	Window  int              `csv:"window"`
	Name    string           `csv:"community"`
	Size    int              `csv:"size"`
	Verdict classify.Verdict `csv:"verdict"`
	// Lineage counts from 1. It passes between two matched communities if each
	// shares more with the other than with any other match.
	Lineage int   `csv:"lineage"`
	Origin  Event `csv:"origin"`
	Fate    Event `csv:"fate"`
	// From and To name its matches in the windows before and after, separated by semicolons.
	From    string `csv:"from"`
	To      string `csv:"to"`
	Leaders string `csv:"leaders"`
}

// Link is the members that a community of Window shares with one of the next.
type Link struct {
	Window  int     `csv:"window"`
	From    string  `csv:"from"`
	To      string  `csv:"to"`
	Shared  int     `csv:"shared"`
	Jaccard float64 `csv:"jaccard"`
	Matched bool    `csv:"matched"`
}

// Turnover counts what happened between a window and the one before. Noise has
// events too, so an event counts only if a standing community takes part in it.
// A merge or a split is one event, however many communities it joins.
type Turnover struct {
	// Communities counts all that are followed, and Standing those that are not unsupported.
	Communities int `csv:"communities"`
	Standing    int `csv:"supported"`
	// Continued counts the pairs that match each other alone.
	Continued int `csv:"continued"`
	Births    int `csv:"births"`
	Merges    int `csv:"merges"`
	Splits    int `csv:"splits"`
	Ends      int `csv:"ends"`
}

// traced is a community with its matches, of which the one that shares most comes first.
type traced struct {
	Community
	earlier, later []*traced
}

// trace fills in the communities, links and turnover.
func (h *History) trace(s *series) {
	windows := make([][]*traced, len(s.windows))
	for i, w := range s.windows {
		for _, row := range w.rows {
			c := Community{Window: i + 1, Name: row.Community, Size: row.Size, Verdict: row.Verdict, Leaders: row.Leaders}
			windows[i] = append(windows[i], &traced{Community: c})
		}
		if i > 0 {
			h.link(agreement.Match(len(s.names), s.windows[i-1].cover, w.cover), windows[i-1], windows[i])
		}
	}
	h.Turnover = make([]Turnover, len(windows))
	lineages := 0
	for _, c := range slices.Concat(windows...) {
		c.describe(len(windows))
		if len(c.earlier) > 0 && c.earlier[0].later[0] == c {
			c.Lineage = c.earlier[0].Lineage
		} else {
			lineages++
			c.Lineage = lineages
		}
		h.count(c)
		h.Communities = append(h.Communities, c.Community)
	}
}

// link records the steps between the communities of two windows.
func (h *History) link(steps []agreement.Step, earlier, later []*traced) {
	for _, step := range steps {
		a, b := earlier[step.A], later[step.B]
		jaccard := float64(step.Shared) / float64(a.Size+b.Size-step.Shared)
		h.Links = append(h.Links, Link{a.Window, a.Name, b.Name, step.Shared, jaccard, step.Matched})
	}
	slices.SortStableFunc(steps, func(x, y agreement.Step) int { return y.Shared - x.Shared })
	for _, step := range steps {
		if step.Matched {
			a, b := earlier[step.A], later[step.B]
			a.later = append(a.later, b)
			b.earlier = append(b.earlier, a)
		}
	}
}

// describe sets the origin and the fate, in a series of so many windows.
func (c *traced) describe(windows int) {
	c.From = namesOf(c.earlier)
	c.To = namesOf(c.later)
	switch {
	case c.Window == 1:
	case len(c.earlier) == 0:
		c.Origin = Birth
	case len(c.earlier) > 1:
		c.Origin = Merge
	case len(c.earlier[0].later) > 1:
		c.Origin = Split
	default:
		c.Origin = Continues
	}
	switch {
	case c.Window == windows:
	case len(c.later) == 0:
		c.Fate = End
	case len(c.later) > 1:
		c.Fate = Split
	case len(c.later[0].earlier) > 1:
		c.Fate = Merge
	default:
		c.Fate = Continues
	}
}

func namesOf(matches []*traced) string {
	names := make([]string, len(matches))
	for i, m := range matches {
		names[i] = m.Name
	}
	return strings.Join(names, ";")
}

// Stands reports whether the community is more than noise: supported, or taken as given.
func (c Community) Stands() bool {
	return c.Verdict != classify.Unsupported && c.Verdict != classify.Complete
}

// count adds a community's origin to its own window's turnover, and its fate to the next's.
func (h *History) count(c *traced) {
	own := &h.Turnover[c.Window-1]
	own.Communities++
	if c.Stands() {
		own.Standing++
	}
	if c.Stands() || slices.ContainsFunc(c.earlier, (*traced).Stands) {
		switch c.Origin {
		case Birth:
			own.Births++
		case Continues:
			own.Continued++
		case Merge:
			own.Merges++
		}
	}
	if c.Stands() || slices.ContainsFunc(c.later, (*traced).Stands) {
		switch c.Fate {
		case End:
			h.Turnover[c.Window].Ends++
		case Split:
			h.Turnover[c.Window].Splits++
		}
	}
}
