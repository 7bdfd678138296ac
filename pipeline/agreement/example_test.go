package agreement_test

import (
	"fmt"

	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func ExampleCompare() {
	halves, thirds := graph.Cover{{0, 1, 2}, {3, 4, 5}}, graph.Cover{{0, 1}, {2, 3}, {4, 5}}
	scores := agreement.Compare(graphtest.Bow(), halves, thirds)
	fmt.Printf("NMI %.3f, ARI %.3f\n", scores.NMI, scores.ARI)
	fmt.Printf("%+v\n", agreement.Similar(6, halves, thirds))
	// Output:
	// NMI 0.516, ARI 0.242
	// [{A:0 B:0 Shared:2} {A:1 B:2 Shared:2}]
}
