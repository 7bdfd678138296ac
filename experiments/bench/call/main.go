// Command call times one library call on an edge list, and prints its seconds and
// the objective that it reached. It uses only what the first release offers, so
// that `make bench` can build it against that too.
//
//	call FILE METHOD SEED
//
// METHOD is a detection method, or spectra for both operators' eigenvalues.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/spectrum"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: call FILE METHOD SEED")
	}
	ctx := context.Background()
	read, err := parse.ReadFile(ctx, os.Args[1], parse.Options{Giant: os.Args[2] == "spectra"})
	if err != nil {
		log.Fatal(err)
	}
	seed, err := strconv.ParseUint(os.Args[3], 10, 64)
	if err != nil {
		log.Fatal(err)
	}
	start := time.Now()
	objective, err := run(ctx, read.Graph, os.Args[2], seed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(time.Since(start).Seconds(), objective)
}

// run returns a method's objective, or the sum of the two least positive eigenvalues.
func run(ctx context.Context, g *graph.Graph, name string, seed uint64) (objective float64, err error) {
	if method, found := methods.Find(name); found {
		result, err := method.Detect(ctx, g, detect.Request{Seed: seed, Jobs: runtime.NumCPU()})
		if err != nil || len(result.Measures) == 0 {
			return 0, err
		}
		return result.Measures[0].Value, nil
	}
	for _, operator := range spectrum.Operators {
		values, err := spectrum.Smallest(ctx, g, operator, spectrum.Options{Seed: seed, Jobs: runtime.NumCPU()})
		if err != nil {
			return 0, err
		}
		objective += values[1].Value
	}
	return objective, nil
}
