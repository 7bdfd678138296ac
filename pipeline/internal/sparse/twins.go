package sparse

import (
	"math"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
)

// Twins groups the nodes whose rows of W are equal, such as the leaves of one hub.
// For an operator whose diagonal is the same on twins, each difference of two twins
// is an eigenvector, with that diagonal entry for its eigenvalue. All the rest of
// the operator acts on the classes' sums, and is that of a smaller matrix.
type Twins struct {
	// Class gives each row's class. First and Size give each class's first row,
	// in rising order, and its number of rows.
	Class, First, Size []int32
	// Quotient has a row for each class. Classes of sizes a and b, whose nodes are
	// joined by the weight w, are joined by w·√(ab). It is the matrix itself if
	// there are no twins.
	Quotient *Matrix
}

// Twins finds the classes of m.
func (m *Matrix) Twins() *Twins {
	t := &Twins{Class: make([]int32, m.N()), Quotient: m}
	// The table is open-addressed, and holds one more than a class.
	table := make([]int32, 2*m.N())
	hashes := make([]uint64, 0, m.N())
	for i := range int32(m.N()) {
		hash := m.rowHash(i)
		slot := hash % uint64(len(table))
		for table[slot] != 0 && (hashes[table[slot]-1] != hash || !m.sameRows(t.First[table[slot]-1], i)) {
			slot = (slot + 1) % uint64(len(table))
		}
		if table[slot] == 0 {
			hashes = append(hashes, hash)
			t.First = append(t.First, i)
			t.Size = append(t.Size, 0)
			table[slot] = int32(len(t.First))
		}
		t.Class[i] = table[slot] - 1
		t.Size[t.Class[i]]++
	}
	if len(t.First) < m.N() {
		t.Quotient = t.quotient(m)
	}
	return t
}

func (m *Matrix) rowHash(i int32) (hash uint64) {
	for at := m.Start[i]; at < m.Start[i+1]; at++ {
		hash += seeded.Mix(math.Float64bits(m.WeightAt(at)), uint64(m.Adj[at]))
	}
	return hash
}

func (m *Matrix) sameRows(i, j int32) bool {
	if !slices.Equal(m.Neighbors(i), m.Neighbors(j)) {
		return false
	}
	return m.Weight == nil || slices.Equal(m.Weight[m.Start[i]:m.Start[i+1]], m.Weight[m.Start[j]:m.Start[j+1]])
}

func (t *Twins) quotient(m *Matrix) *Matrix {
	q := &Matrix{Unit: m.Unit}
	q.Start = make([]uint32, 1, len(t.First)+1)
	q.Adj = make([]int32, 0, len(m.Adj))
	q.Weight = make([]float64, 0, len(m.Adj))
	for a, i := range t.First {
		for at := m.Start[i]; at < m.Start[i+1]; at++ {
			if b := t.Class[m.Adj[at]]; t.First[b] == m.Adj[at] {
				q.Adj = append(q.Adj, b)
				q.Weight = append(q.Weight, m.WeightAt(at)*math.Sqrt(float64(t.Size[a])*float64(t.Size[b])))
			}
		}
		q.Start = append(q.Start, uint32(len(q.Adj)))
		q.Node = append(q.Node, m.Node[i])
	}
	return q
}

// Operator returns what o does to the classes.
func (t *Twins) Operator(o Operator) Operator {
	diagonal := make([]float64, len(t.First))
	for class, i := range t.First {
		diagonal[class] = o.Diagonal[i]
	}
	return Operator{t.Quotient, diagonal}
}

// Fold splits x. Each row of classes gets its class's sum over √size, and x keeps
// each node's difference from the mean of its class.
func (t *Twins) Fold(x, classes Panel) {
	clear(classes)
	for i, class := range t.Class {
		AddLanes(&classes[class], 1/math.Sqrt(float64(t.Size[class])), &x[i])
	}
	t.spread(classes, -1, x)
}

// Unfold undoes Fold, with each class's differences multiplied by its factor.
func (t *Twins) Unfold(x, classes Panel, factors []float64) {
	for i, class := range t.Class {
		ScaleLanes(&x[i], factors[class])
	}
	t.spread(classes, 1, x)
}

// spread adds sign times the mean of its class to each row of x.
func (t *Twins) spread(classes Panel, sign float64, x Panel) {
	for i, class := range t.Class {
		AddLanes(&x[i], sign/math.Sqrt(float64(t.Size[class])), &classes[class])
	}
}
