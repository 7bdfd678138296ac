package parse_test

import (
	"context"
	"fmt"
	"log"

	"github.com/coterie/coterie/pipeline/parse"
)

func ExampleReadFile() {
	read, err := parse.ReadFile(context.Background(), "../../data/bundled/karate.gml.gz", parse.Options{})
	if err != nil {
		log.Fatal(err)
	}
	group, _ := read.Attribute("group")
	fmt.Println(read.N(), "nodes,", read.M(), "edges, in the groups", group.Communities().Names)
	// Output: 34 nodes, 78 edges, in the groups [Mr. Hi Officer]
}
