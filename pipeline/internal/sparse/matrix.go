// Package sparse is the linear algebra of a network's weight matrix W: products
// with panels of vectors, the folding of twins, an approximate Cholesky factor, and
// the leading eigenvector. No result depends on the number of jobs.
package sparse

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Matrix is the weight matrix of a connected graph, with its nodes renumbered
// and its weights rescaled to suit the kernels.
type Matrix struct {
	graph.Graph
	// Node gives each row's number in the original graph.
	Node []int32
	// Unit is the power of two by which the weights were divided, to bring the
	// heaviest into [1, 2). Eigenvalues are in this unit and times in its inverse.
	Unit float64
	// singles is Weight in single precision.
	singles []float32
}

const (
	// extremeWeight bounds the heaviest weight and its inverse, so that times and
	// eigenvalues stay within the range of a float64.
	extremeWeight = 1e300
	// leastWeight is what any lighter weight counts as, in the matrix's unit. No
	// sum can tell them apart, and a product with it does not vanish.
	leastWeight = 1e-290
)

// NewMatrix returns the matrix of g, which must be connected and have an edge.
func NewMatrix(g *graph.Graph) (*Matrix, error) {
	if g.M() == 0 {
		return nil, errors.New("the network has no edges")
	}
	nodes := breadthFirst(g)
	if len(nodes) < g.N() {
		return nil, fmt.Errorf("the network has %d separate components, and a flow needs one: take its giant component", len(g.Components()))
	}
	arrange(g, nodes)
	m := &Matrix{Node: nodes, Unit: 1}
	if g.Weight != nil {
		heavy := slices.Max(g.Weight)
		if !(heavy >= 1/extremeWeight && heavy <= extremeWeight) {
			return nil, fmt.Errorf("the heaviest weight is %g, beyond what a flow can be computed for: rescale the weights, or ignore them", heavy)
		}
		m.Unit = math.Ldexp(1, math.Ilogb(heavy))
		m.Weight = make([]float64, len(g.Adj))
	}
	m.copyRows(g)
	m.roundWeights()
	return m, nil
}

func (m *Matrix) roundWeights() {
	m.singles = slices.Grow(m.singles, len(m.Weight))
	for _, w := range m.Weight {
		m.singles = append(m.singles, float32(w))
	}
}

// copyRows fills the rows column by column, which leaves each of them sorted.
func (m *Matrix) copyRows(g *graph.Graph) {
	m.Start, m.Adj = make([]uint32, len(g.Start)), make([]int32, len(g.Adj))
	free := make([]uint32, g.N()) // by original node
	for i, u := range m.Node {
		free[u] = m.Start[i]
		m.Start[i+1] = m.Start[i] + uint32(g.Degree(u))
	}
	for i, u := range m.Node {
		for at := g.Start[u]; at < g.Start[u+1]; at++ {
			to := &free[g.Adj[at]]
			m.Adj[*to] = int32(i)
			if g.Weight != nil {
				m.Weight[*to] = max(g.Weight[at]/m.Unit, leastWeight)
			}
			*to++
		}
	}
}

// Operator is the matrix 𝓛 = diag(Speed)·(diag(Diagonal) − W). It is symmetric if Speed
// is nil, which stands for ones.
type Operator struct {
	*Matrix
	Diagonal, Speed []float64
}

func (o Operator) speedOf(i int) float64 {
	if o.Speed == nil {
		return 1
	}
	return o.Speed[i]
}

// Laplacian returns D − W, where D holds the nodes' strengths.
func (m *Matrix) Laplacian() Operator {
	strength := make([]float64, m.N())
	for i := range strength {
		strength[i] = m.Strength(int32(i))
	}
	return Operator{Matrix: m, Diagonal: strength}
}

// Shifted returns αI − W, which is the replicator if α is W's largest eigenvalue.
func (m *Matrix) Shifted(alpha float64) Operator {
	return Operator{Matrix: m, Diagonal: slices.Repeat([]float64{alpha}, m.N())}
}
