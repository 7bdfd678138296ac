package download

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coterie/coterie/internal/engine/task"
)

// world is a network in memory, for use on synctest's clock. It opens no socket.
type world struct {
	t     *testing.T
	start time.Time
	conns chan net.Conn
	dials atomic.Int64
	// fault, if set, takes time or fails as a resolver or a host would.
	fault  func(ctx context.Context) error
	delays []string
}

func newWorld(t *testing.T, handler http.HandlerFunc) *world {
	w := &world{t: t, start: time.Now(), conns: make(chan net.Conn)}
	connect := func(ctx context.Context, _, _ string) (net.Conn, error) {
		w.dials.Add(1)
		if w.fault != nil {
			if err := w.fault(ctx); err != nil {
				return nil, &net.OpError{Op: "dial", Err: err}
			}
		}
		near, far := net.Pipe()
		w.conns <- far
		return near, nil
	}
	usual := transport
	inMemory := usual.(*http.Transport).Clone()
	inMemory.Proxy, inMemory.DialContext = nil, connect
	transport = inMemory
	t.Cleanup(func() { transport = usual })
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
// It returns what was saved.
func (w *world) get(file, wantErr string) string {
	w.t.Helper()
	search := task.Search{Received: func(_, _ int64) {}, Delayed: func(why string) { w.delays = append(w.delays, why) }}
	path := filepath.Join(w.t.TempDir(), file)
	err := fetch(w.t.Context(), "http://a.test/"+file, path, search)
	if (err == nil) != (wantErr == "") || err != nil && !strings.Contains(err.Error(), wantErr) {
		w.t.Errorf("%s after %v: got %v, want %q", file, w.elapsed(), err, wantErr)
	}
	saved, _ := os.ReadFile(path)
	return string(saved)
}

func serveEdges(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "1 2\n") }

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
				w.get("edges.txt", c.wantErr)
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

func TestARefusedConnectionGetsFourTries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, serveEdges)
		w.fault = func(context.Context) error {
			if w.dials.Load() == 2*tries {
				return nil
			}
			return errRefused
		}
		w.get("edges.txt", "connection refused")
		w.get("edges.txt", "")
	})
}

func TestAMachineWithNoNetworkTriesOnce(t *testing.T) {
	for want, fault := range map[string]error{
		"the name a.test could not": &net.DNSError{Name: "a.test", IsNotFound: true},
		"the name b.test could not": &net.DNSError{Name: "b.test", IsTemporary: true},
		"timeout":                   os.ErrDeadlineExceeded,
	} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, serveEdges)
			w.fault = func(context.Context) error { return fault }
			w.get("edges.txt", want)
			if w.dials.Load() != 1 {
				t.Errorf("%v: %d tries", fault, w.dials.Load())
			}
		})
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/half.txt" {
				serveEdges(w, r)
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		})
		w.get("edges.txt", "timeout")
		w.get("half.txt", "cut off after 4 bytes")
	})
}

func zipped(text string) string {
	var b strings.Builder
	z := gzip.NewWriter(&b)
	_, _ = io.WriteString(z, text)
	z.Close()
	return b.String()
}

func TestAGzipEncodingGivesTheFileAsPublished(t *testing.T) {
	var long strings.Builder
	for i := range 100_000 {
		fmt.Fprintln(&long, i, i*i%9973)
	}
	for _, text := range []string{"1 2\n", long.String()} {
		for name, c := range map[string]struct{ file, sent, want string }{
			"text, encoded":            {"edges.txt", zipped(text), text},
			"text, only labelled so":   {"edges.txt", text, text},
			"a .gz file, labelled so":  {"edges.txt.gz", zipped(text), zipped(text)},
			"a .gz file, encoded anew": {"edges.txt.gz", zipped(zipped(text)), zipped(text)},
		} {
			synctest.Test(t, func(t *testing.T) {
				w := newWorld(t, func(w http.ResponseWriter, _ *http.Request) {
					w.Header().Set("Content-Encoding", "gzip")
					_, _ = io.WriteString(w, c.sent)
				})
				if got := w.get(c.file, ""); got != c.want {
					t.Errorf("%s: saved %d bytes, want %d", name, len(got), len(c.want))
				}
			})
		}
	}
}

func TestARedirectsCookieAndStatus203AreAccepted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("seen"); err != nil {
				http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
				http.Redirect(w, r, r.URL.Path, http.StatusFound)
				return
			}
			w.WriteHeader(http.StatusNonAuthoritativeInfo)
			serveEdges(w, r)
		})
		if got := w.get("edges.txt", ""); got != "1 2\n" {
			t.Errorf("saved %q", got)
		}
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
		w.get("edges.txt", "cut off after 4 bytes")
		w.get("edges.txt", "")
	})
}
