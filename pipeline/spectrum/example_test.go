package spectrum_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/spectrum"
)

// The Laplacian of a star of n nodes has the eigenvalues 0, 1, … 1, n.
func ExampleSmallest() {
	values, err := spectrum.Smallest(context.Background(), graphtest.Star(4), spectrum.Laplacian, spectrum.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range values {
		fmt.Printf("%d %.6f %t\n", v.Rank, v.Value, v.Exact)
	}
	// Output:
	// 1 0.000000 true
	// 2 1.000000 true
	// 3 1.000000 true
	// 4 4.000000 true
}
