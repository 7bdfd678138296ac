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

	share    []float64 // 1/√size
	quotient *Matrix
}

// Twins finds the classes of m.
func (m *Matrix) Twins() *Twins {
	t := &Twins{Class: make([]int32, m.N()), First: make([]int32, 0, m.N()), Size: make([]int32, 0, m.N())}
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
	t.share = make([]float64, len(t.Size))
	for class, size := range t.Size {
		t.share[class] = 1 / math.Sqrt(float64(size))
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

// Quotient returns what o does to the classes. Those of sizes a and b, whose nodes are
// joined by the weight w, are joined by w·√(ab).
func (t *Twins) Quotient(o Operator) Operator {
	if len(t.First) == o.N() {
		return o
	}
	if t.quotient == nil {
		t.quotient = t.fold(o.Matrix)
	}
	diagonal := make([]float64, len(t.First))
	for class, i := range t.First {
		diagonal[class] = o.Diagonal[i]
	}
	return Operator{Matrix: t.quotient, Diagonal: diagonal}
}

func (t *Twins) fold(m *Matrix) *Matrix {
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
	}
	q.roundWeights()
	return q
}

// Fold splits the panel x. Each row of classes gets its class's sum over √size, and x
// keeps each node's difference from the mean of its class.
func Fold[T Float](t *Twins, x, classes []T) {
	clear(classes)
	width := WidthOf[T]()
	for i, class := range t.Class {
		for l := 0; l < width; l += Width {
			AddLanes((*[Width]T)(classes[int(class)*width+l:]), T(t.share[class]), (*[Width]T)(x[i*width+l:]))
		}
	}
	for i, class := range t.Class {
		for l := 0; l < width; l += Width {
			AddLanes((*[Width]T)(x[i*width+l:]), T(-t.share[class]), (*[Width]T)(classes[int(class)*width+l:]))
		}
	}
}

// Unfold undoes Fold, with each class's differences multiplied by its fading, and all
// the classes by a factor.
func Unfold[T Float](t *Twins, x []T, fading []float64, classes []T, factor float64) {
	width := WidthOf[T]()
	for i, class := range t.Class {
		for l := 0; l < width; l += Width {
			row := (*[Width]T)(x[i*width+l:])
			ScaleLanes(row, T(fading[class]))
			AddLanes(row, T(factor*t.share[class]), (*[Width]T)(classes[int(class)*width+l:]))
		}
	}
}
