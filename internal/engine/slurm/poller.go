package slurm

import (
	"context"
	"time"
)

const (
	shortestPause = 200 * time.Millisecond
	longestPause  = 15 * time.Second
)

// poller paces a wait: brisk at first, and then easy on the controller and the file server.
type poller struct {
	start time.Time
	limit time.Duration
}

func newPoller(limit time.Duration) poller { return poller{time.Now(), limit} }

// pause sleeps, and reports whether to look once more.
func (p poller) pause(ctx context.Context) bool {
	waited := time.Since(p.start)
	if waited > p.limit {
		return false
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(min(max(waited/10, shortestPause), longestPause)):
		return true
	}
}
