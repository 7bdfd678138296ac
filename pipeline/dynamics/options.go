// Package dynamics finds communities by the flow of opinions on a network, after
// Ghosh & Lerman, "The Impact of Network Flows on Community Formation in Models
// of Opinion Dynamics".
//
// Opinions θ start uniform in [−π, π] and follow dθ/dt = −𝓛θ towards a steady
// state θˢ. After a time T, the similarity of an edge's ends is
//
//	s_ij = mean over runs of cos(θ_i − (θˢ_i / θˢ_j) θ_j)
//
// Simulate spans the network over the distances 1 − s, and Compare cuts the two
// models' forests into cores and whiskers. docs/flows.md describes the method.
package dynamics

import (
	"errors"
	"fmt"
	"math"

	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// Model is a rule by which opinions flow.
type Model int

const (
	// Conservative flow follows the Laplacian D − W. Its steady state is constant.
	Conservative Model = iota
	// NonConservative flow follows the replicator αI − W, where α is the largest
	// eigenvalue of W. Its steady state is proportional to that eigenvector.
	NonConservative
)

// Models lists both models. A Model indexes it, and any other array of two.
var Models = [2]Model{Conservative, NonConservative}

// String returns the model's name as it stands in the names of columns.
func (m Model) String() string { return [...]string{"conservative", "nonconservative"}[m] }

// Direction settles which of s_ij and s_ji counts. They differ only in the
// non-conservative model.
type Direction string

const (
	// Either turns each edge so that θˢ_i/θˢ_j ≤ 1, the way that passes first.
	Either Direction = "either"
	// Both takes the lesser similarity, so that both ways must pass.
	Both Direction = "both"
)

const (
	// DefaultRuns is the paper's number of runs, Y.
	DefaultRuns = 100
	// MaxRuns is the most runs that a simulation takes.
	MaxRuns = 1_000_000
)

// Options are the settings of a simulation. The zero value is the default.
type Options struct {
	// Runs is the number of random starts; 0 means DefaultRuns.
	Runs int
	// Iterations sets T = Iterations / λ_max(D − W), for either model.
	Iterations int
	// Time sets T itself. With neither, T is 6 / median strength for the
	// conservative model and 15/α for the other.
	Time float64
	// Direction is Either if empty.
	Direction Direction
	// Seed fixes the starting opinions, which are the same in both models.
	Seed uint64
	// Jobs is the number of cores to use. It has no effect on the result.
	Jobs int
}

// Check reports the first setting that is out of range.
func (o Options) Check() error {
	switch {
	case o.Runs < 0 || o.Runs > MaxRuns:
		return fmt.Errorf("`runs` must be from 1 to %d, not %d", MaxRuns, o.Runs)
	case o.Iterations < 0:
		return fmt.Errorf("`iterations` must be positive, not %d", o.Iterations)
	case !(o.Time >= 0) || math.IsInf(o.Time, 1):
		return fmt.Errorf("`time` must be a positive number, not %g", o.Time)
	case o.Iterations > 0 && o.Time > 0:
		return errors.New("`iterations` and `time` both set the time: give one of them")
	case o.Direction != "" && o.Direction != Either && o.Direction != Both:
		return fmt.Errorf("`direction` must be %s or %s, not %q", Either, Both, o.Direction)
	}
	return nil
}

// Memory estimates the bytes that one model takes on n nodes and m edges, beyond
// the graph itself.
func (o Options) Memory(n, m int) int64 {
	perEdge := int64(24 + 16 + 8 + 8 + 16) // matrix, pair, distance, its error, edge for the forest
	if o.Direction == Both {
		perEdge += 16 + 8 + 8
	}
	workers := min(max(o.Jobs, 1), o.panels())
	return perEdge*int64(m) + int64(n)*int64(200+workers*3*8*sparse.Width)
}

// Facts describe a simulation, in the units of the network's weights.
type Facts struct {
	Model Model
	// Time is T, however it was set.
	Time float64
	// Iterations is the setting that T came from, or 0.
	Iterations int
	// Halvings counts how often a default T was halved to stay clear of round-off.
	Halvings int
	// LambdaMax is the largest eigenvalue of D − W.
	LambdaMax float64
	// Alpha is the largest eigenvalue of W; 0 in the conservative model.
	Alpha float64
	// Frozen is the share of nodes with strength·T < 1, which have barely heard
	// from their neighbours.
	Frozen float64
}

// Result is the outcome of one model's simulation.
type Result struct {
	Facts
	// Forest spans the network over the distances 1 − s.
	Forest linkage.Forest
}

// ErrTooLong is the kind of every error that a shorter time would cure.
var ErrTooLong = errors.New("the time is too long")

// tooLong returns an ErrTooLong that gives the cause and names the setting.
func (f Facts) tooLong(cause string) error {
	advice := "set a shorter `time`"
	if f.Iterations > 0 {
		advice = fmt.Sprintf("set fewer `iterations` than %d, or a shorter `time`", f.Iterations)
	}
	return fmt.Errorf("%w: at T = %.3g in the %s model, %s; %s", ErrTooLong, f.Time, f.Model.prose(), cause, advice)
}

func (m Model) prose() string { return [...]string{"conservative", "non-conservative"}[m] }
