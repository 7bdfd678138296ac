package main

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/spectrum"
)

// shapes give the earlier neighbours of node u, in graphs of n nodes on which a
// careless method takes more than linear time.
var shapes = map[string]func(u, n int) []int{
	"path":  func(u, _ int) []int { return []int{u - 1} },
	"star":  func(int, int) []int { return []int{0} },
	"tree":  func(u, _ int) []int { return []int{(u - 1) / 3} },
	"wheel": func(u, n int) []int { return []int{0, u - 1, u - n + 2} },
	"grid": func(u, n int) []int {
		side := int(math.Sqrt(float64(n)))
		if u%side == 0 {
			return []int{u - side}
		}
		return []int{u - 1, u - side}
	},
	"components": func(u, _ int) []int { return []int{u - 1, u - 2}[:min(u%6, 2)] },
}

// shaped returns what writes the edges of a graph such as star-5000 or
// weighted-star-5000, or nil if that is no shape's name.
func shaped(name string) func(io.Writer) {
	name, weighted := strings.CutPrefix(name, "weighted-")
	shape, nodes, _ := strings.Cut(name, "-")
	n, err := strconv.Atoi(nodes)
	if err != nil || shapes[shape] == nil {
		return nil
	}
	return func(w io.Writer) {
		for u := 1; u < n; u++ {
			for _, v := range shapes[shape](u, n) {
				switch {
				case v >= 0 && weighted:
					fmt.Fprintln(w, v, u, 1+u%100)
				case v >= 0:
					fmt.Fprintln(w, v, u)
				}
			}
		}
	}
}

// scaling sets the time on a graph beside that on a smaller one of its shape.
func scaling(t *sheet) {
	row := func(work, shape string, smallNodes, largeNodes int, time func(file string) float64) {
		if !t.wants(work, shape) {
			return
		}
		smallFile, _ := edgeList(fmt.Sprint(shape, "-", smallNodes))
		largeFile, _ := edgeList(fmt.Sprint(shape, "-", largeNodes))
		small, large := time(smallFile), time(largeFile)
		t.row(work, shape, count(smallNodes)+" and "+count(largeNodes), seconds(small), seconds(large), ratio(large, small),
			fmt.Sprint(2*largeNodes/smallNodes, "× at most"))
	}
	row("laplacian", "star", 100_000, 200_000, spectra(spectrum.Laplacian))
	for _, shape := range []string{"path", "star", "grid", "components"} {
		row("flows", shape, 10_000, 100_000, func(file string) float64 { return coterie("flows", file, "--runs", "100").seconds })
		row("spectra", shape, 10_000, 100_000, spectra(spectrum.Laplacian, spectrum.Replicator))
		row("svi", shape, 10_000, 100_000, func(file string) float64 { return coterie("detect", file, "--method", "svi").seconds })
	}
}

// spectra returns what times the eigenvalues of a file's largest component.
func spectra(operators ...spectrum.Operator) func(file string) float64 {
	return func(file string) float64 {
		g, _ := load(file).Giant()
		return timed(func(seed uint64) float64 {
			for _, operator := range operators {
				_, err := spectrum.Smallest(context.Background(), g, operator, spectrum.Options{Seed: seed, Jobs: runtime.NumCPU()})
				check(err)
			}
			return 0
		}).seconds
	}
}
