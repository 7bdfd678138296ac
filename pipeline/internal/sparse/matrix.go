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
	return m, nil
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

// rowTimes returns (Wx)ᵢ.
func (m *Matrix) rowTimes(i int32, x []float64) float64 {
	row := m.Neighbors(i)
	var a, b, c, d float64
	if m.Weight != nil {
		for k, w := range m.Weight[m.Start[i]:m.Start[i+1]] {
			a += w * x[row[k]]
		}
		return a
	}
	for ; len(row) >= 4; row = row[4:] {
		a, b, c, d = a+x[row[0]], b+x[row[1]], c+x[row[2]], d+x[row[3]]
	}
	for _, j := range row {
		a += x[j]
	}
	return (a + b) + (c + d)
}

// Operator is the symmetric matrix 𝓛 = diag(Diagonal) − W.
type Operator struct {
	*Matrix
	Diagonal []float64
}

// Laplacian returns D − W, where D holds the nodes' strengths.
func (m *Matrix) Laplacian() Operator {
	strength := make([]float64, m.N())
	for i := range strength {
		strength[i] = m.Strength(int32(i))
	}
	return Operator{m, strength}
}

// Shifted returns αI − W, which is the replicator if α is W's largest eigenvalue.
func (m *Matrix) Shifted(alpha float64) Operator {
	return Operator{m, slices.Repeat([]float64{alpha}, m.N())}
}
