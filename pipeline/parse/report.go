package parse

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/coterie/coterie/pipeline/graph"
)

// Report says what reading a file merged, dropped and assumed.
type Report struct {
	Format string `json:"format"`
	// Member is the file that was read from an archive.
	Member string `json:"member,omitempty"`
	// Columns says which columns of a table were read as what.
	Columns string `json:"columns,omitempty"`
	// Rows counts the links that the file lists: rows, edge records or matrix entries.
	Rows int `json:"rows"`
	// SelfLoops and ZeroWeights count links that were dropped.
	SelfLoops   int `json:"self_loops"`
	ZeroWeights int `json:"zero_weights"`
	// Repeated counts the links merged into another between the same nodes, in
	// either direction. The mirror half of a symmetric matrix is not counted.
	// Reverses counts those of them that a directed network keeps as arcs of their own.
	Repeated int `json:"repeated_edges"`
	Reverses int `json:"reverse_arcs,omitempty"`
	// WeightsDiffered counts the edges whose links did not all weigh the same,
	// and Merge says how their weights were combined.
	WeightsDiffered int    `json:"weights_differed"`
	Merge           string `json:"merge"`
	// OneWay counts the pairs dropped for not being linked in both directions.
	OneWay            int `json:"one_way_arcs"`
	NodesOutsideGiant int `json:"nodes_outside_giant"`
	EdgesOutsideGiant int `json:"edges_outside_giant"`
	BelowMinWeight    int `json:"below_min_weight"`
	// PairsBothWays counts the pairs linked in both directions, if others are not
	// and neither the file nor a setting says whether the network is directed.
	PairsBothWays int `json:"undeclared_pairs_both_ways,omitempty"`
	// TwoMode is set if the file or a setting divides the nodes into two sides.
	TwoMode bool `json:"two_mode"`
	// Assumed holds a sentence for each choice that the reader made.
	Assumed []string `json:"assumed,omitempty"`
}

// count takes over what building the graph met.
func (r *Report) count(g *graph.Graph, tally graph.Tally, mutual bool) {
	if g.Directed() {
		r.Reverses = min(tally.Repeats, count(g.Direction, func(way graph.Way) bool { return way == graph.Both })/2)
	}
	r.SelfLoops = tally.SelfLoops
	r.Repeated = tally.Repeats
	r.WeightsDiffered = tally.Differing
	r.BelowMinWeight = tally.Light
	if mutual {
		r.OneWay = tally.OneWay
	}
}

// Notes returns plain sentences on what was assumed, merged and dropped.
func (r Report) Notes() []string {
	notes := slices.Clone(r.Assumed)
	add := func(n int, noun, sentence string) {
		if n > 0 {
			notes = append(notes, fmt.Sprintf(sentence, counted(n, noun)))
		}
	}
	add(r.SelfLoops, "self-loop", "Dropped %s.")
	add(r.ZeroWeights, "edge", "Dropped %s of weight 0.")
	if r.Reverses > 0 {
		add(r.Repeated-r.Reverses, "repeated arc", "Merged %s.")
		add(r.Reverses, "pair", "Kept both arcs of %s linked both ways; each is one of the network's edges, but two of a community's by in- or out-degree.")
	} else {
		add(r.Repeated, "repeated or reciprocal edge", "Merged %s.")
	}
	switch graph.Merge(r.Merge) {
	case graph.Sum:
		add(r.WeightsDiffered, "pair", "Weights differed for %s; they were added up.")
	case graph.Mean:
		add(r.WeightsDiffered, "pair", "Weights differed for %s; their mean was kept.")
	default:
		add(r.WeightsDiffered, "pair", "Weights differed for %s; the largest was kept (`merge` can be sum or mean).")
	}
	add(r.BelowMinWeight, "edge", "Dropped %s below `min_weight`.")
	add(r.PairsBothWays, "pair", "The file lists %s both ways and the others one way; if the network is directed, set `directed: true`.")
	add(r.OneWay, "one-way arc", "Dropped %s.")
	add(r.NodesOutsideGiant, "node", "Dropped %s and "+counted(r.EdgesOutsideGiant, "edge")+" outside the giant component.")
	return notes
}

// counted writes a number and a noun that agrees with it.
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}
