package history_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// Two triangles are communities in one window, and one community in the next.
func ExampleFollow() {
	network := graph.Network{Graph: graphtest.Bow(), Nodes: graph.Nodes{Names: []string{"a", "b", "c", "d", "e", "f"}}}
	var windows []history.Window
	for _, cover := range []graph.Cover{{{0, 1, 2}, {3, 4, 5}}, {{0, 1, 2, 3, 4, 5}}} {
		result, err := classify.Given(context.Background(), network, cover.Numbered(), classify.Options{})
		if err != nil {
			log.Fatal(err)
		}
		windows = append(windows, history.Window{Nodes: network.Nodes, Communities: result.Communities, Rows: result.Rows})
	}
	h, err := history.Follow(windows)
	if err != nil {
		log.Fatal(err)
	}
	last := h.Communities[2]
	fmt.Println(last.Origin, "of", last.From)
	fmt.Println(h.Persistence.Finding)
	// Output:
	// merge of 1;2
	// too few to tell
}
