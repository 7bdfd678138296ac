// Package history follows communities and their leaders through a series of
// networks, such as the windows of a file of timed edges. A node is the same node
// wherever it has the same name.
package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// MinSize is the size of the smallest community that is followed. Smaller ones
// take no test of support and can have no leader.
const MinSize = 3

// Window is one network of a series, with its classified communities. It may be empty.
type Window struct {
	Nodes graph.Nodes
	// Communities and Rows are as in a classify.Result.
	Communities []nullmodel.Community
	Rows        []classify.Row
	// Graph is needed only if the communities were tested by strength.
	Graph *graph.Graph
}

// History is what became of the communities and leaders of a series. Windows count from 1.
type History struct {
	Communities []Community
	Links       []Link
	// Turnover has an element for each window.
	Turnover []Turnover
	// Roles has a row for each window of each node that ever leads. The nodes that
	// lead most often come first.
	Roles       []Role
	Persistence Persistence
}

// Follow returns the history of some windows, which are in order of time.
func Follow(windows []Window) (*History, error) {
	if len(windows) == 0 {
		return nil, errors.New("a series needs a window")
	}
	s, err := newSeries(windows)
	if err != nil {
		return nil, err
	}
	h := &History{Roles: s.roles(), Persistence: s.persistence()}
	h.trace(s)
	return h, nil
}

// series is some windows whose nodes are numbered alike.
type series struct {
	numbers       map[string]int32
	names, labels []string
	windows       []window
}

// window holds the communities that are followed.
type window struct {
	cover graph.Cover
	rows  []classify.Row
	// places has each node of the window.
	places []place
}

// place is what a node is in one window.
type place struct {
	node int32
	part Part
	// community is a position in the window's cover. degree is in the whole window, and is
	// the strength if that chose the leaders. Both are set unless the part is Outside.
	community int32
	degree    float64
}

func newSeries(windows []Window) (*series, error) {
	s := &series{numbers: map[string]int32{}}
	for i, w := range windows {
		if err := s.add(w); err != nil {
			return nil, fmt.Errorf("window %d: %w", i+1, err)
		}
	}
	return s, nil
}

func (s *series) add(from Window) error {
	if len(from.Rows) != len(from.Communities) {
		return fmt.Errorf("there are %d communities but %d rows", len(from.Communities), len(from.Rows))
	}
	w := window{places: s.number(from.Nodes)}
	for i, c := range from.Communities {
		if len(c.Members) < MinSize {
			continue
		}
		if int(slices.Max(c.Members)) >= len(w.places) {
			return fmt.Errorf("community %q has a member beyond the %d named nodes", from.Rows[i].Community, len(w.places))
		}
		if c.Degree == nullmodel.Strength && from.Graph == nil {
			return errors.New("leaders by strength need the window's graph")
		}
		w.addCommunity(c, from.Rows[i], from.Graph)
	}
	s.windows = append(s.windows, w)
	return nil
}

// number returns a place for each node, and numbers those that are new.
func (s *series) number(nodes graph.Nodes) []place {
	labels := nodes.DisplayNames()
	places := make([]place, len(nodes.Names))
	for u, name := range nodes.Names {
		number, known := s.numbers[name]
		if !known {
			number = int32(len(s.names))
			s.numbers[name] = number
			s.names = append(s.names, name)
			s.labels = append(s.labels, labels[u])
		}
		places[u] = place{node: number, part: Outside}
	}
	return places
}

// addCommunity gives a node that is in several communities the highest of its parts.
func (w *window) addCommunity(c nullmodel.Community, row classify.Row, g *graph.Graph) {
	position := int32(len(w.cover))
	part := Member
	if c.Support.Failed() {
		part = Outside
	}
	members := make([]int32, len(c.Members))
	for at, u := range c.Members {
		p := &w.places[u]
		members[at] = p.node
		if p.part == Outside {
			*p = place{p.node, part, position, float64(c.Whole[at])}
			if c.Degree == nullmodel.Strength {
				p.degree = g.Strength(u)
			}
		}
	}
	for _, u := range classify.Leaders(c) {
		if p := &w.places[u]; p.part != Leader {
			p.part = Leader
			p.community = position
		}
	}
	w.cover = append(w.cover, members)
	w.rows = append(w.rows, row)
}
