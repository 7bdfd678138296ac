package nullmodel_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// A star of six nodes is 6 of the C(15, 5) = 3,003 graphs with as many nodes and edges.
func Example() {
	star := nullmodel.Shape{Size: 6, Edges: 5, SumSquares: 5*5 + 5}
	tests, err := nullmodel.Test(context.Background(), []nullmodel.Shape{star}, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("variance %.2f, by chance %.2f\n", star.Variance(), nullmodel.Exact.Variance(star))
	fmt.Printf("p = %.4f (%s)\n", tests[0].PValue, tests[0].Method)
	// Output:
	// variance 2.22, by chance 0.74
	// p = 0.0020 (exact)
}
