// Package rb finds communities with the Potts model of Reichardt & Bornholdt
// (2006), doi:10.1103/PhysRevE.74.016110. It maximises
//
//	Σ_c [ m_c − γ·K_c²/4m ]
//
// where community c has m_c inner edges and degree sum K_c, and takes the
// resolution γ whose partition has the highest Surprise.
package rb

import (
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/detect/internal/scan"
)

var paper = detect.Paper{
	Authors: []string{"Reichardt, Jörg", "Bornholdt, Stefan"},
	Title:   "Statistical mechanics of community detection",
	Journal: "Phys. Rev. E", Volume: "74", Page: "016110", Year: 2006,
	DOI: "10.1103/PhysRevE.74.016110",
}

// Method is RB. It costs a run of Louvain for each resolution tried, and one of Leiden.
var Method = &detect.Method{
	Name:     "rb",
	Label:    "RB",
	Paper:    paper,
	Weighted: true,
	Params:   []detect.Param{scan.Resolution},
	Memory:   scan.Memory,
	Run:      scan.Grid{Model: multilevel.Configuration, Low: 0.5, High: 256}.Run,

	TimePerEdge: 8 * time.Microsecond,
}
