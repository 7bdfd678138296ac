package classify_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

func Example() {
	ctx, nodes := context.Background(), strings.Fields("a b c d e f g h i j k l")
	g := graphtest.Where(len(nodes), func(u, v int) bool { return u == 0 && v < 8 || u >= 8 })
	cover, names := graph.Cover{{0, 1, 2, 3, 4, 5, 6, 7}, {8, 9, 10, 11}}, []string{"star", "clique"}

	communities, err := nullmodel.Measure(ctx, g, cover, false, 1)
	if err != nil {
		log.Fatal(err)
	}
	null, err := nullmodel.Table(ctx, nullmodel.Shapes(communities), nullmodel.Exact, 0, 0, 1)
	if err != nil {
		log.Fatal(err)
	}
	rows, err := classify.Table(communities, null, names, nodes)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range rows {
		fmt.Printf("%s: ρ = %.1f, %s, %s [%s]\n", row.Community, row.Rho, row.Type, row.Verdict, row.Leaders)
	}
	// Output:
	// star: ρ = 4.0, leader, hub-led [a]
	// clique: ρ = 0.0, self-organizing, uniform []
}
