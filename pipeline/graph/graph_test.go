package graph_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

func ExampleGraph_Giant() {
	g, err := graph.FromEdges(6, []graph.Edge{{U: 0, V: 4, W: 1}, {U: 1, V: 3, W: 2}, {U: 3, V: 5, W: 0.5}})
	if err != nil {
		log.Fatal(err)
	}
	giant, nodes := g.Giant()
	fmt.Println(g.Components())
	fmt.Println(nodes, slices.Collect(giant.Edges()), giant.TotalWeight())
	// Output:
	// [[1 3 5] [0 4] [2]]
	// [1 3 5] [{0 1 2} {1 2 0.5}] 2.5
}

func ExampleCompareNames() {
	names := []string{"b", "10", "007", "7", "A", "9"}
	slices.SortFunc(names, graph.CompareNames)
	fmt.Println(names)
	// Output: [007 7 9 10 A b]
}

func ExampleFromLabels() {
	cover := graph.FromLabels([]int32{4, 2, 2, -1, 4, 2})
	fmt.Println(cover, cover.Labels(6))
	// Output: [[1 2 5] [0 4]] [1 0 0 -1 1 0]
}

func ExampleCover_Memberships() {
	held := graph.Cover{{0, 1}, {}, {1, 3}}.Memberships(4)
	fmt.Println(held.Of(0), held.Of(1), held.Of(2), held.Of(3))
	// Output: [0] [0 2] [] [2]
}
