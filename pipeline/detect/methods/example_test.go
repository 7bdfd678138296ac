package methods_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// Two triangles joined by one edge have a modularity of 5/14.
func ExampleFind() {
	leiden, _ := methods.Find("leiden")
	found, err := leiden.Detect(context.Background(), graphtest.Bow(), detect.Request{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v, %s %.4f\n", found.Cover, found.Measures[0].Name, found.Measures[0].Value)
	// Output: [[0 1 2] [3 4 5]], modularity 0.3571
}
