package dynamics_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// In a ring of four cliques, opinions agree within the cliques long before they
// agree between them.
func Example() {
	g := graphtest.CliqueRing(4, 8)
	results, err := dynamics.SimulateBoth(context.Background(), g, dynamics.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	c, err := dynamics.Compare(g, results, dynamics.Scales{Mu: [][2]float64{{0.02, 0.02}}})
	if err != nil {
		log.Fatal(err)
	}
	cut := c.Cuts[dynamics.Conservative][0]
	fmt.Printf("T = %.3f\n", results[dynamics.Conservative].Time)
	fmt.Println("core:", cut.Core)
	fmt.Println("whiskers:", len(cut.Whiskers))
	// Output:
	// T = 1.103
	// core: [0 1 2 3 4 5 6 7]
	// whiskers: 3
}
