package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
)

// shapes give the earlier neighbours of node u, in graphs of n nodes on which a
// careless method takes more than linear time.
var shapes = []struct {
	name       string
	neighbours func(u, n int) []int
}{
	{"path", func(u, _ int) []int { return []int{u - 1} }},
	{"star", func(int, int) []int { return []int{0} }},
	{"grid", func(u, n int) []int {
		side := int(math.Sqrt(float64(n)))
		if u%side == 0 {
			return []int{u - side}
		}
		return []int{u - 1, u - side}
	}},
	{"components", func(u, _ int) []int { return []int{u - 1, u - 2}[:min(u%6, 2)] }},
}

// scaling sets the processor time on 100,000 nodes beside that on 10,000.
func scaling(t *sheet) {
	_, now := builds()
	for _, work := range []string{"flows", "spectra", "svi"} {
		for _, shape := range shapes {
			if !t.wants(work, shape.name) {
				continue
			}
			processorTime := func(n int) float64 {
				file := create(filepath.Join(*dir, fmt.Sprintf("%s-%d.txt", shape.name, n)), func(w io.Writer) {
					for u := 1; u < n; u++ {
						for _, v := range shape.neighbours(u, n) {
							if v >= 0 {
								fmt.Fprintln(w, v, u)
							}
						}
					}
				})
				if work == "flows" {
					return coterie("flows", file, "--runs", "100").processor
				}
				return middle(repeated(func(uint64) sample { return once(now.call, file, work, "1") })).processor
			}
			small, large := processorTime(10_000), processorTime(100_000)
			t.row(work, shape.name, seconds(small), seconds(large), ratio(large, small), "20× at most")
		}
	}
}
