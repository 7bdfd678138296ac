// Package scluster finds communities as the consensus of many random partitions
// into stars, after Aldecoa & Marín (2010), doi:10.1371/journal.pone.0011585.
//
// In each partition a seed takes all its free neighbours. Package consensus
// turns the counts of how often two nodes fall together into communities.
package scluster

import (
	"context"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/graph"
)

var iterations = detect.Param{
	Key:  "iterations",
	Doc:  "The number of random partitions (T).",
	Kind: detect.Integer, Default: 10000, Min: 1, Max: consensus.MaxIterations,
}

var paper = detect.Paper{
	Authors: []string{"Aldecoa, Rodrigo", "Marín, Ignacio"},
	Title:   "Jerarca: efficient analysis of complex networks using hierarchical clustering",
	Journal: "PLoS ONE", Volume: "5", Page: "e11585", Year: 2010,
	DOI: "10.1371/journal.pone.0011585",
}

// Method is SCluster. A partition takes O(n+m) time at most. Memory grows with
// the pairs of nodes within two steps of each other, so with the squares of the
// degrees, bar the very largest.
var Method = &detect.Method{
	Name:   "scluster",
	Label:  "SCluster",
	Paper:  paper,
	Params: []detect.Param{iterations},
	Memory: memory,
	Run:    run,

	TimePerEdge: 60 * time.Microsecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	rare := rareSeeds(g, int(iterations.In(r)))
	rows, wide, err := countPairs(ctx, g, r, roundLength(g, maxLinks(g, rare)), rare)
	if err != nil {
		return detect.Result{}, err
	}
	result, err := consensus.Cut(ctx, g, rows, wide...)
	result.Measures = append(result.Measures, detect.Measure{Name: iterations.Key, Value: iterations.In(r)})
	return result, err
}

// memory counts the tree and its rows, one round's pages with room to grow, the
// clusters of the rare seeds, and the quads and scratch space of each worker.
func memory(g *graph.Graph, r detect.Request) int64 {
	partitions := int(iterations.In(r))
	rare := rareSeeds(g, partitions)
	links := maxLinks(g, rare)
	var bits float64 // expected on the pages of one partition
	var wide int64
	for u := range int32(g.N()) {
		bits += float64(g.Degree(u)) * seedChance(g, u)
		if rare[u] {
			wide += 3 * int64(partitions+g.Degree(u))
		}
	}
	// Pages grow by doubling, and so leave as much again behind.
	pages := int64(4 * min(bits, float64(pageBits(g))) * float64(min(roundLength(g, links), partitions)) / 8)
	perWorker := 64*consensus.MaxQuads(g) + 64*int64(g.N())
	return consensus.Memory(g.N(), links) + pages + 32*wide + int64(r.Jobs+1)*perWorker
}

// seedChance estimates how often u is a seed: if it comes before all its neighbours,
// or if they have all been taken by others, each of which is a seed itself with a
// chance of at least 1/(its degree + 1).
func seedChance(g *graph.Graph, u int32) float64 {
	spared := 1.0
	for _, v := range g.Neighbors(u) {
		spared *= 1 - 1/float64(g.Degree(v)+1)
	}
	return min(1, 1/float64(g.Degree(u)+1)+spared)
}

// maxLinks bounds the total length of the rows. A node can fall together only
// with those within two steps, which its neighbours' degrees bound.
func maxLinks(g *graph.Graph, rare []bool) int64 {
	var links int64
	for u := range int32(g.N()) {
		var near int64
		for _, v := range g.Neighbors(u) {
			if rare[v] {
				near++
			} else {
				near += int64(g.Degree(v))
			}
		}
		links += min(near, int64(g.N()-1))
	}
	return links
}

// pageBits bounds the bits that record one partition. There is one for each
// neighbour of a seed, and no edge joins two seeds.
func pageBits(g *graph.Graph) int64 { return int64(g.M()) }

// roundLength returns how many partitions are recorded before their pairs are
// counted. Counting rewrites every row, so the record may grow to half the size
// of the rows, and to 128 MB in any case.
func roundLength(g *graph.Graph, links int64) int {
	return int(min(max(8*(8*links+128<<20)/pageBits(g), 1024), consensus.MaxIterations))
}
