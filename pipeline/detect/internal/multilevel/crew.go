package multilevel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// crew runs a succession of short parallel loops. On a graph of some thousand
// nodes a loop lasts about as long as it takes to wake a thread, so the helpers
// stay awake for a moment after each loop, in wait for the next.
type crew struct {
	current atomic.Pointer[loop]
	awake   [maxWorkers]atomic.Bool
}

// patience is how long a helper stays awake.
const patience = time.Millisecond

type loop struct {
	do            func(worker, piece int)
	workers       int
	pieces        int32
	claimed, done atomic.Int32
}

// run calls do for each piece, with a worker number below workers. A worker gets
// its pieces in rising order. The caller is worker 0, and never waits for a helper
// that has not started a piece.
func (c *crew) run(workers, pieces int, do func(worker, piece int)) {
	l := &loop{do: do, workers: workers, pieces: int32(pieces)}
	c.current.Store(l)
	for worker := 1; worker < workers; worker++ {
		if c.awake[worker].CompareAndSwap(false, true) {
			go c.help(worker)
		}
	}
	l.work(0)
	finished := func() bool { return l.done.Load() == l.pieces }
	for !await(finished) {
		time.Sleep(patience / 10)
	}
}

func (c *crew) help(worker int) {
	var last *loop
	for await(func() bool { return c.current.Load() != last }) {
		last = c.current.Load()
		if worker < last.workers {
			last.work(worker)
		}
	}
	c.awake[worker].Store(false)
}

func (l *loop) work(worker int) {
	for piece := l.claimed.Add(1); piece <= l.pieces; piece = l.claimed.Add(1) {
		l.do(worker, int(piece-1))
		l.done.Add(1)
	}
}

// await polls until ready holds, and reports false if its patience runs out first.
func await(ready func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		for range 2000 {
			if ready() {
				return true
			}
		}
	}
	return false
}
