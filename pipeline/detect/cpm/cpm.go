// Package cpm finds communities with the constant Potts model of Traag, Van Dooren
// & Nesterov (2011), doi:10.1103/PhysRevE.84.016114. It maximises
//
//	Σ_c [ m_c − γ·n_c(n_c−1)/2 ]
//
// where community c has n_c nodes and m_c inner edges, so that γ is the least
// density of a community. It takes the γ whose partition has the highest Surprise.
package cpm

import (
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/detect/internal/scan"
)

var paper = detect.Paper{
	Authors: []string{"Traag, V. A.", "Van Dooren, P.", "Nesterov, Y."},
	Title:   "Narrow scope for resolution-limit-free community detection",
	Journal: "Phys. Rev. E", Volume: "84", Page: "016114", Year: 2011,
	DOI: "10.1103/PhysRevE.84.016114",
}

// Method is CPM. It costs a run of Louvain for each resolution tried, and one of Leiden.
var Method = &detect.Method{
	Name:     "cpm",
	Label:    "CPM",
	Paper:    paper,
	Weighted: true,
	Params:   []detect.Param{scan.Resolution},
	Memory:   scan.Memory,
	Run:      scan.Grid{Model: multilevel.Constant, Low: 0.005, High: 0.8}.Run,

	TimePerEdge: 8 * time.Microsecond,
}
