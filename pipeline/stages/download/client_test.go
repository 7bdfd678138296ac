package download

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coterie/coterie/internal/engine/task"
)

// world is a network in memory, for use on synctest's clock. It opens no socket.
type world struct {
	*client
	t     *testing.T
	start time.Time
	conns chan net.Conn
	dials atomic.Int64
	// lookup and fault, if set, take time or fail as a resolver and a host would.
	lookup func(ctx context.Context, name string) error
	fault  func(ctx context.Context, address string) error
	delays []string
}

func newWorld(t *testing.T, handler http.HandlerFunc) *world {
	w := &world{t: t, start: time.Now(), conns: make(chan net.Conn)}
	d := newDialer()
	d.lookup = func(ctx context.Context, name string) ([]string, error) {
		if w.lookup != nil {
			if err := w.lookup(ctx, name); err != nil {
				return nil, err
			}
		}
		return strings.Split(name, "-or-"), nil
	}
	d.connect = func(ctx context.Context, _, address string) (net.Conn, error) {
		w.dials.Add(1)
		if w.fault != nil {
			if err := w.fault(ctx, address); err != nil {
				return nil, err
			}
		}
		near, far := net.Pipe()
		w.conns <- far
		return near, nil
	}
	w.client = newClient(d, nil)
	server := &http.Server{Handler: handler}
	go func() { _ = server.Serve(w) }()
	t.Cleanup(func() { server.Close() })
	return w
}

func (w *world) Accept() (net.Conn, error) {
	if conn, open := <-w.conns; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (w *world) Close() error {
	close(w.conns)
	return nil
}

func (w *world) Addr() net.Addr { return &net.TCPAddr{} }

func (w *world) elapsed() time.Duration { return time.Since(w.start) }

// get fails the test unless the download ends with the given words, or with none if they are empty.
func (w *world) get(host, wantErr string) {
	w.t.Helper()
	search := task.Search{Received: func(_, _ int64) {}, Delayed: func(why string) { w.delays = append(w.delays, why) }}
	err := w.fetch(w.t.Context(), "http://"+host+"/edges.txt", filepath.Join(w.t.TempDir(), "edges.txt"), search)
	if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		w.t.Errorf("%s after %v: got %v, want %q", host, w.elapsed(), err, wantErr)
	}
}

func serveEdges(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "1 2\n") }

func blackHole(ctx context.Context, _ string) error {
	<-ctx.Done()
	return ctx.Err()
}

var errRefused = os.NewSyscallError("connect", syscall.ECONNREFUSED)

func TestABusyServerIsWaitedFor(t *testing.T) {
	for name, c := range map[string]struct {
		status      int
		retryAfter  string
		busyFor     time.Duration
		wantErr     string
		least, most time.Duration
	}{
		"429 for two minutes":    {429, "", 2 * time.Minute, "", 2 * time.Minute, 150 * time.Second},
		"429 for good":           {429, "", time.Hour, "429 Too Many Requests, still after", 3 * time.Minute, 210 * time.Second},
		"503 with Retry-After":   {503, "100", 100 * time.Second, "", 100 * time.Second, 100 * time.Second},
		"too long a Retry-After": {429, "3600", time.Hour, "asks to wait 1h", 0, 0},
		"500 gets four tries":    {500, "", time.Hour, "500", 7 * time.Second, 7 * time.Second},
		"404 gets one":           {404, "", time.Hour, "404", 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				free := time.Now().Add(c.busyFor)
				w := newWorld(t, func(w http.ResponseWriter, _ *http.Request) {
					if time.Now().Before(free) {
						w.Header().Set("Retry-After", c.retryAfter)
						w.WriteHeader(c.status)
					}
				})
				w.get("a.test", c.wantErr)
				if w.elapsed() < c.least || w.elapsed() > c.most {
					t.Errorf("it took %v", w.elapsed())
				}
				if told := len(w.delays) > 0; told != (c.least > time.Minute) {
					t.Errorf("the user was told %q", w.delays)
				}
			})
		})
	}
}

func TestAFailedConnectionGetsFourTries(t *testing.T) {
	for name, fault := range map[string]func(context.Context, string) error{
		"connection refused": func(context.Context, string) error { return errRefused },
		"no answer":          blackHole,
	} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, serveEdges)
			w.fault = func(ctx context.Context, address string) error {
				if address == "late.test:80" && w.dials.Load() == tries {
					return nil
				}
				return fault(ctx, address)
			}
			w.get("late.test", "")
			w.get("dead.test", name)
			w.get("dead.test", name) // which is not waited for again
			if w.dials.Load() != 2*tries {
				t.Errorf("%s: %d tries", name, w.dials.Load())
			}
		})
	}
}

func TestASlowLookupTakesNoTimeFromTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		after := func(d time.Duration) func(context.Context, string) error {
			return func(ctx context.Context, _ string) error {
				time.Sleep(d)
				return ctx.Err()
			}
		}
		w := newWorld(t, serveEdges)
		w.lookup = after(5100 * time.Millisecond) // the resolver's second query is answered
		w.fault = after(3 * time.Second)
		w.get("a.test", "")
		if w.dials.Load() != 1 {
			t.Errorf("%d tries", w.dials.Load())
		}
	})
}

func TestADeadAddressDoesNotHideALiveOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, serveEdges)
		w.fault = func(ctx context.Context, address string) error {
			if address == "dead:80" {
				return blackHole(ctx, address)
			}
			return nil
		}
		w.get("dead-or-live.test", "")
		if w.elapsed() != nextAddressAfter {
			t.Errorf("it took %v", w.elapsed())
		}
	})
}

func TestADeadRedirectTargetDoesNotCondemnTheFirstHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var redirect atomic.Bool
		w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Connection", "close")
			if redirect.Load() {
				http.Redirect(w, r, "http://dead.test/", http.StatusFound)
			}
		})
		w.fault = func(_ context.Context, address string) error {
			if address == "dead.test:80" {
				return errRefused
			}
			return nil
		}
		redirect.Store(true)
		w.get("a.test", "cannot reach dead.test")
		redirect.Store(false)
		w.get("a.test", "")
	})
}

// As with the papers' data, several files are sought at once, each with a second host to try.
func TestAMachineWithNoNetworkGivesUpPromptly(t *testing.T) {
	fail := func(err error) func(context.Context, string) error {
		return func(context.Context, string) error { return err }
	}
	for name, c := range map[string]struct {
		lookup, fault func(context.Context, string) error
		most          time.Duration
	}{
		"no such host":      {lookup: fail(&net.DNSError{IsNotFound: true})},
		"no resolver":       {lookup: fail(&net.DNSError{IsTemporary: true}), most: time.Second},
		"no route":          {fault: fail(os.NewSyscallError("connect", syscall.ENETUNREACH)), most: time.Second},
		"a silent firewall": {fault: blackHole, most: 9 * time.Second},
		"a silent resolver": {lookup: blackHole, most: 17 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := newWorld(t, serveEdges)
				w.lookup, w.fault = c.lookup, c.fault
				var files sync.WaitGroup
				for _, host := range []string{"a.test", "a.test", "b.test", "c.test"} {
					files.Go(func() {
						w.get(host, "cannot reach")
						w.get("other."+host, "cannot reach")
					})
				}
				files.Wait()
				if w.elapsed() > c.most {
					t.Errorf("it took %v", w.elapsed())
				}
			})
		})
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		newWorld(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }).get("a.test", "no answer for 30s")
	})
}

func TestABrokenDownloadIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int64
		w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
			if calls.Add(1) <= tries+1 {
				w.Header().Set("Content-Length", "100")
			}
			serveEdges(w, r)
		})
		w.get("a.test", "cut off after 4 bytes")
		w.get("a.test", "")
	})
}
