package copra_test

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/copra"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// Two cliques share node 5.
func Example() {
	g := graphtest.Where(11, func(u, v int) bool { return v <= 5 || u >= 5 })
	result, err := copra.Method.Detect(context.Background(), g, detect.Request{
		Seed:     1,
		Settings: []detect.Setting{{Key: "memberships", Value: 2}},
	})
	fmt.Println(result.Cover, err)
	// Output: [[0 1 2 3 4 5] [5 6 7 8 9 10]] <nil>
}
