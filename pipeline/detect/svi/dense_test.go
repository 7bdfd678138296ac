package svi

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"

	"github.com/coterie/coterie/pipeline/graph"
)

// dense is the method as its equations state it: full tables, logarithms, and
// nothing left out. It is the oracle for model.
type dense struct {
	g                *graph.Graph
	gamma, psi       [][]float64
	lambda1, lambda0 []float64
	settled          map[int32]int
}

func table(n, k int) [][]float64 {
	rows := make([][]float64, n)
	for i := range rows {
		rows[i] = make([]float64, k)
	}
	return rows
}

// newDense returns the starting state for fitting train, which is part of g.
func newDense(g, train *graph.Graph, k int, seed uint64) *dense {
	ones := slices.Repeat([]float64{1}, k)
	d := &dense{g: train, gamma: table(g.N(), k), psi: table(g.N(), k),
		lambda1: ones, lambda0: slices.Clone(ones), settled: map[int32]int{}}
	m := newModel(train, k, 1)
	for i, row := range d.gamma {
		drawn := make([]float32, m.width)
		m.addStartingGamma(drawn, m.workers[0].own, g, int32(i), seed)
		for c := range row {
			row[c] = float64(drawn[c])
		}
	}
	d.takeLogarithms()
	return d
}

// takeLogarithms gives each end of an edge its ψ(γ) and half of E[ln β].
func (d *dense) takeLogarithms() {
	for k, l1 := range d.lambda1 {
		logBeta := mathext.Digamma(l1) - mathext.Digamma(l1+d.lambda0[k])
		for i, row := range d.gamma {
			d.psi[i][k] = mathext.Digamma(row[k]) + logBeta/2
		}
	}
}

func (d *dense) phi(i, j int32) []float64 {
	phi := make([]float64, len(d.lambda1))
	a, iSettled := d.settled[i]
	b, jSettled := d.settled[j]
	if iSettled != jSettled {
		phi[a+b] = 1 // The unsettled end's is 0.
		return phi
	}
	total := floats.LogSumExp(floats.AddTo(phi, d.psi[i], d.psi[j]))
	for k := range phi {
		phi[k] = math.Exp(phi[k] - total)
	}
	return phi
}

func (d *dense) iterate(annealing bool) {
	n, size := d.g.N(), len(d.lambda1)
	alpha := 1 / float64(size)
	links, mu, pairs := make([]float64, size), make([]float64, size), make([]float64, size)
	shares := table(n, size)
	for e := range d.g.Edges() {
		phi := d.phi(e.U, e.V)
		floats.AddScaled(links, 2, phi)
		floats.AddScaled(shares[e.U], 0.5/float64(d.g.Degree(e.U)), phi)
		floats.AddScaled(shares[e.V], 0.5/float64(d.g.Degree(e.V)), phi)
	}
	for e := range d.g.Edges() {
		for k := range pairs {
			pairs[k] += shares[e.U][k] * shares[e.V][k]
		}
	}
	for i, row := range shares {
		var strong []int
		for k, x := range row {
			mu[k] += x
			pairs[k] += x * x
			d.gamma[i][k] = alpha + float64(n-1)*x
			if annealing && d.g.Degree(int32(i)) > 0 {
				d.gamma[i][k] *= float64(d.g.M()) / max(links[k], leastLinks)
			}
			if d.gamma[i][k]-alpha >= 1 {
				strong = append(strong, k)
			}
		}
		if len(strong) == 1 {
			d.settled[int32(i)] = strong[0]
		}
	}
	for k := range links {
		d.lambda1[k], d.lambda0[k] = 1+links[k], 1+mu[k]*mu[k]-pairs[k]
	}
	d.takeLogarithms()
}

func (d *dense) linkProbability(i, j int32) (p float64) {
	for k, l1 := range d.lambda1 {
		p += d.gamma[i][k] * d.gamma[j][k] * l1 / (l1 + d.lambda0[k])
	}
	return p / (floats.Sum(d.gamma[i]) * floats.Sum(d.gamma[j]))
}
