// Package parallel spreads loops over cores.
//
// Which worker takes which index varies from run to run. A result is the same
// for any number of workers if each index writes only its own output, draws
// from its own random stream, and floats are summed in index order afterwards.
package parallel

import (
	"context"
	"sync"
	"sync/atomic"
)

// For calls body(worker, i) for each i in [0, n), on at most jobs goroutines.
// The worker number is below max(jobs, 1) and selects scratch space. For stops
// early, and returns the context's error, once ctx is cancelled.
func For(ctx context.Context, jobs, n int, body func(worker, i int)) error {
	var next atomic.Int64
	work := func(worker int) {
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			body(worker, i)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(jobs, n); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
	return ctx.Err()
}

// Chunks is For over the ranges [lo, hi) of the given size that make up [0, n).
// The ranges do not depend on jobs.
func Chunks(ctx context.Context, jobs, n, size int, body func(worker, lo, hi int)) error {
	return For(ctx, jobs, (n+size-1)/size, func(worker, i int) {
		body(worker, i*size, min(n, (i+1)*size))
	})
}
