package detecttest

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// fuse is a context that is cancelled when it is checked for the limit-th time,
// which interrupts a method at a chosen point without a clock.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	limit  int64
	checks atomic.Int64
}

func (f *fuse) check() {
	if f.checks.Add(1) == f.limit {
		f.cancel()
	}
}

func (f *fuse) Err() error { f.check(); return f.Context.Err() }

func (f *fuse) Done() <-chan struct{} { f.check(); return f.Context.Done() }

func (s subject) reportsCancellation(t *testing.T) {
	g := vague()
	s.request.Jobs = 1
	cancelAt := func(limit int64) (result detect.Result, checks int64, err error) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		f := &fuse{Context: ctx, cancel: cancel, limit: limit}
		result, err = s.method.Detect(f, g, s.request)
		return result, f.checks.Load(), err
	}
	if _, _, err := cancelAt(1); !errors.Is(err, context.Canceled) {
		t.Fatalf("cancelled from the start, got error %v", err)
	}
	whole, checks, err := cancelAt(0)
	if err != nil {
		t.Fatal(err)
	}
	for _, limit := range []int64{checks / 3, checks * 2 / 3, checks} {
		got, _, err := cancelAt(limit)
		if !errors.Is(err, context.Canceled) && !reflect.DeepEqual(got, whole) {
			t.Errorf("cancelled at check %d of %d, got an unfinished result and error %v", limit, checks, err)
		}
	}
}

// stopsPromptly catches a long stretch of work that never checks the context.
// Its limit is far beyond what a busy machine needs.
func (s subject) stopsPromptly(t *testing.T) {
	const limit = 10 * time.Second
	g := graphtest.Planted(500, 40, 4, 2, 11)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	returned := make(chan error, 1)
	go func() {
		_, err := s.method.Detect(ctx, g, s.request)
		returned <- err
	}()
	select {
	case err := <-returned:
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got error %v, want the context's", err)
		}
	case <-time.After(limit):
		t.Errorf("still running %v after it was cancelled", limit)
	}
}
