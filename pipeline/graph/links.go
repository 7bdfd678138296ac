package graph

import (
	"fmt"
	"math"
	"slices"
)

// Arcs is a batch of links as a file lists them, with any loops and repeats.
type Arcs struct {
	// Ends holds each link's tail and then its head.
	Ends []int32
	// Weight has one entry a link, or is nil if every link weighs 1.
	Weight []float64
	// Undirected links count as running both ways.
	Undirected bool
}

// Add appends a link from u to v.
func (a *Arcs) Add(u, v int32, w float64) {
	if a.Weight == nil && w != 1 {
		a.Weight = make([]float64, len(a.Ends)/2, cap(a.Ends)/2+1)
		for i := range a.Weight {
			a.Weight[i] = 1
		}
	}
	if a.Weight != nil {
		a.Weight = append(a.Weight, w)
	}
	a.Ends = append(a.Ends, u, v)
}

// Merge says what an edge weighs when several links join its ends.
type Merge string

// The ways to merge weights. The empty Merge is Max.
const (
	Max  Merge = "max"
	Sum  Merge = "sum"
	Mean Merge = "mean"
)

// of merges weights. It sorts them, so that a sum does not depend on their order.
func (m Merge) of(weights []float64) float64 {
	slices.Sort(weights)
	largest := weights[len(weights)-1]
	if m != Sum && (m != Mean || weights[0] == largest) {
		return largest
	}
	var sum float64
	for _, w := range weights {
		sum += w
	}
	if m == Mean {
		return sum / float64(len(weights))
	}
	return sum
}

// Rules says how links become edges.
type Rules struct {
	Merge Merge
	// Mutual keeps only the pairs that are linked in both directions.
	Mutual bool
	// Directed records in Graph.Direction which ways each edge's links run.
	Directed bool
	// MinWeight, if positive, drops the edges that weigh less once merged. Links
	// may then be negative.
	MinWeight float64
}

// Tally counts what Build met. Every link is a self-loop, a repeat, or the
// first to join its pair.
type Tally struct {
	SelfLoops int
	// Repeats join a pair that another link joins, in either direction.
	Repeats int
	// Differing counts the edges whose links did not all weigh the same.
	Differing int
	// OneWay counts the pairs linked in one direction only, kept or not.
	OneWay int
	// Light counts the pairs dropped for weighing less than Rules.MinWeight.
	Light int
}

func (r Rules) check() error {
	if !slices.Contains([]Merge{"", Max, Sum, Mean}, r.Merge) {
		return fmt.Errorf("weights cannot be merged by %q; use max, sum or mean", r.Merge)
	}
	if !(r.MinWeight >= 0) {
		return fmt.Errorf("the least weight is %g, but must be 0 or more", r.MinWeight)
	}
	return nil
}

// check reports the first link that a graph on n nodes cannot have.
func (a Arcs) check(n int, rules Rules) error {
	if len(a.Ends)%2 != 0 || a.Weight != nil && 2*len(a.Weight) != len(a.Ends) {
		return fmt.Errorf("a batch has %d ends and %d weights, but each link has two ends and at most one weight", len(a.Ends), len(a.Weight))
	}
	for i, u := range a.Ends {
		if uint32(u) >= uint32(n) {
			return fmt.Errorf("the edge from %d to %d has an end outside the nodes 0 to %d", a.Ends[i&^1], a.Ends[i|1], n-1)
		}
	}
	for i, w := range a.Weight {
		if !isWeight(w) && (rules.MinWeight == 0 || math.IsNaN(w) || math.IsInf(w, 0)) {
			return badWeight(int64(a.Ends[2*i]), int64(a.Ends[2*i+1]), w)
		}
	}
	return nil
}

func isWeight(w float64) bool { return w > 0 && w <= math.MaxFloat64 }

func badWeight(from, to int64, w float64) error {
	return fmt.Errorf("the edge from %d to %d weighs %g, but a weight must be positive and finite; use 1 for none", from, to, w)
}
