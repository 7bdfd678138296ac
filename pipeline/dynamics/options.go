// Package dynamics finds communities by the flow of opinions on a network, after
// Ghosh & Lerman, "The Impact of Network Flows on Community Formation in Models
// of Opinion Dynamics".
//
// Opinions θ start uniform in [−π, π] and follow dθ/dt = −𝓛θ towards a steady
// state θˢ. After a time T, the similarity of an edge's ends is
//
//	s_ij = mean over runs of cos(θ_i − (θˢ_i / θˢ_j) θ_j)
//
// SimulateBoth spans the network over the distances 1 − s, and Compare cuts the two
// models' forests into cores and whiskers. Package baseline says which of the
// results are more than chance. docs/flows.md describes the method.
package dynamics

import (
	"errors"
	"fmt"
	"math"

	"github.com/coterie/coterie/pipeline/dynamics/linkage"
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
func (m Model) String() string { return m.name("nonconservative") }

// Prose returns the model's name as it stands in a sentence.
func (m Model) Prose() string { return m.name("non-conservative") }

func (m Model) name(second string) string {
	switch m {
	case Conservative:
		return "conservative"
	case NonConservative:
		return second
	}
	return fmt.Sprintf("Model(%d)", int(m))
}

// Direction settles which of s_ij and s_ji counts. They differ only in the
// non-conservative model.
type Direction string

const (
	// Either turns each edge so that θˢ_i/θˢ_j ≤ 1, the way that passes first.
	Either Direction = "either"
	// Both takes the lesser similarity, so that both ways must pass.
	Both Direction = "both"
)

// maxRuns is the most runs that a simulation takes.
const maxRuns = 1_000_000

// Options are the settings of a simulation. The zero value is the default.
type Options struct {
	// Runs is the number of random starts. With 0, each model takes the paper's
	// 100, and then more until every scale is stable: up to 1,000 on a network of
	// up to 50,000 edges, and fewer where edges or hubs make each one slow.
	Runs int
	// Iterations sets T = Iterations / λ_max(D − W).
	Iterations int
	// Time sets T itself. With neither, T is 8 / mean strength, halved as often as
	// it takes to keep every scale of both models clear of round-off.
	Time float64
	// Direction is Either if empty.
	Direction Direction
	// Scales are those that the default Runs and Time are chosen for.
	Scales Scales
	// Seed fixes the starting opinions, which are the same in both models.
	Seed uint64
	// Jobs is the number of cores to use. It has no effect on the result.
	Jobs int
}

// Check reports the first setting that is out of range.
func (o Options) Check() error {
	switch {
	case o.Runs < 0 || o.Runs > maxRuns:
		return fmt.Errorf("`runs` must be from 1 to %d, not %d", maxRuns, o.Runs)
	case o.Iterations < 0:
		return fmt.Errorf("`iterations` must be positive, not %d", o.Iterations)
	case !(o.Time >= 0) || math.IsInf(o.Time, 1):
		return fmt.Errorf("`time` must be a positive number, not %g", o.Time)
	case o.Iterations > 0 && o.Time > 0:
		return errors.New("`iterations` and `time` both set the time: give one of them")
	case o.Direction != "" && o.Direction != Either && o.Direction != Both:
		return fmt.Errorf("`direction` must be %s or %s, not %q", Either, Both, o.Direction)
	}
	return o.Scales.Check()
}

func (o Options) defaultTime() bool { return o.Iterations == 0 && o.Time == 0 }

// Essential returns options with the same result, without the Scales if they play
// no part in it. A cache that is keyed on them then outlives a change of scales.
func (o Options) Essential() Options {
	if o.Runs > 0 && !o.defaultTime() && len(o.Scales.Mu) == 0 && o.Scales.finestShare() == finestShare {
		o.Scales = Scales{}
	}
	return o
}

// Memory estimates the bytes that SimulateBoth takes on n nodes and m edges, beyond
// the graph itself.
func (o Options) Memory(n, m int) int64 {
	const (
		matrix = 32 + 32     // with weights, and again with its twins folded
		tally  = 16 + 16 + 8 // pair, distance in each half, its error
		forest = 16
	)
	perEdge := int64(matrix + tally + forest*min(max(o.Jobs, 1), forestWorkers))
	if o.Direction == Both {
		perEdge += tally
	}
	return perEdge*int64(m) + int64(n)*int64(400+workspaceBytes*workersFor(n, o.Jobs))
}

// Facts describe a simulation, in the units of the network's weights.
type Facts struct {
	Model Model
	// Time is T, however it was set. It is the same in both models.
	Time float64
	// Iterations is the setting that T came from, or 0.
	Iterations int
	// Halvings counts how often a default T was halved to stay clear of round-off.
	Halvings int
	// Runs is the number of random starts that were taken.
	Runs int
	// Work is what one start took, as a count of the rows that its products fetched. A core
	// fetches about 1e9 a second. It does not depend on the machine's speed.
	Work float64
	// Alpha is the largest eigenvalue of W.
	Alpha float64
}

// Result is the outcome of one model's simulation.
type Result struct {
	Facts
	// Forest spans the network over the distances 1 − s.
	Forest linkage.Forest
	// Halves are the forests of the even starts and of the odd ones. They have no
	// nodes if there was one start.
	Halves [2]linkage.Forest
}

// Results holds a result for each Model.
type Results [2]*Result

// ErrTooLong is the kind of every error that a shorter time would cure.
var ErrTooLong = errors.New("the time is too long")

// tooLong returns an ErrTooLong that gives the cause and names the setting.
func (f Facts) tooLong(cause string) error {
	advice := "set a shorter `time`"
	if f.Iterations > 0 {
		advice = fmt.Sprintf("set fewer `iterations` than %d, or a shorter `time`", f.Iterations)
	}
	return fmt.Errorf("%w: at T = %.3g in the %s model, %s; %s", ErrTooLong, f.Time, f.Model.Prose(), cause, advice)
}
