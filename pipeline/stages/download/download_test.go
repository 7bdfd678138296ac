package download_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/download"
)

const edges = "1 2\n2 3\n"

var edgesSum = fmt.Sprintf("%x", sha256.Sum256([]byte(edges)))

func newStore(t *testing.T) *download.Store {
	return &download.Store{
		Raw: t.TempDir(), Checksums: filepath.Join(t.TempDir(), "sums.json"),
		Client: download.Client{Backoff: time.Millisecond, Stall: time.Minute},
	}
}

// serve returns the address of a server on loopback, and its count of requests.
func serve(t *testing.T, handler func(w http.ResponseWriter, r *http.Request, call int64)) (string, *atomic.Int64) {
	calls := new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler(w, r, calls.Add(1)) }))
	t.Cleanup(server.Close)
	return server.URL + "/edges.txt", calls
}

func good(w http.ResponseWriter, _ *http.Request, _ int64) { _, _ = io.WriteString(w, edges) }

func locate(t *testing.T, store *download.Store, sum string, urls ...string) (text string, err error) {
	source := download.Published{Store: store}
	for _, url := range urls {
		source.Copies = append(source.Copies, download.Copy{URL: url, File: "edges.txt", SHA256: sum})
	}
	found, err := source.Locate(t.Context(), true, func(_, _ int64) {})
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(found.Path)
	return string(content), err
}

func TestADownloadIsKeptAndReportsProgress(t *testing.T) {
	url, calls := serve(t, good)
	source := download.Published{Store: newStore(t), Copies: []download.Copy{{URL: url, File: "edges.txt", SHA256: edgesSum}}}
	if _, err := source.Locate(t.Context(), false, nil); !errors.Is(err, task.ErrWouldFetch) {
		t.Errorf("a dry run gave %v", err)
	}
	var done, total int64
	for range 2 {
		if found, err := source.Locate(t.Context(), true, func(d, n int64) { done, total = d, n }); err != nil || found.File.SHA256 != edgesSum {
			t.Fatal(found, err)
		}
	}
	if calls.Load() != 1 || done != 8 || total != 8 {
		t.Errorf("%d requests; progress %d of %d", calls.Load(), done, total)
	}
}

func TestBadBodiesAreNeverKept(t *testing.T) {
	for _, c := range []struct {
		cause, sum string
		handler    func(http.ResponseWriter, *http.Request, int64)
	}{
		{"its sha256 is", edgesSum, func(w http.ResponseWriter, _ *http.Request, _ int64) { _, _ = io.WriteString(w, "1 3\n") }},
		{"HTML page", "", func(w http.ResponseWriter, _ *http.Request, _ int64) {
			_, _ = io.WriteString(w, "<!DOCTYPE html><p>Moved")
		}},
		{"empty file", "", func(http.ResponseWriter, *http.Request, int64) {}},
		{"404", "", func(w http.ResponseWriter, r *http.Request, _ int64) { http.NotFound(w, r) }},
		{"cut off after 8 bytes", "", func(w http.ResponseWriter, r *http.Request, _ int64) {
			w.Header().Set("Content-Length", "100")
			good(w, r, 0)
		}},
		{"asks to wait 1h", "", func(w http.ResponseWriter, _ *http.Request, _ int64) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(http.StatusTooManyRequests)
		}},
	} {
		t.Run(c.cause, func(t *testing.T) {
			store := newStore(t)
			bad, _ := serve(t, c.handler)
			if _, err := locate(t, store, c.sum, bad); err == nil || !strings.Contains(err.Error(), c.cause) {
				t.Errorf("error: %v", err)
			}
			if kept, _ := fs.Glob(os.DirFS(store.Raw), "*/*"); len(kept) > 0 {
				t.Errorf("kept %v", kept)
			}
			next, _ := serve(t, good)
			if text, err := locate(t, store, c.sum, bad, next); text != edges {
				t.Errorf("no fallback to the next URL: %v", err)
			}
		})
	}
}

func TestRetryAfterIsHonoured(t *testing.T) {
	var notBefore atomic.Int64
	url, calls := serve(t, func(w http.ResponseWriter, r *http.Request, call int64) {
		switch {
		case call == 1:
			notBefore.Store(time.Now().Add(time.Second).UnixNano())
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusServiceUnavailable)
		case time.Now().UnixNano() < notBefore.Load():
			w.WriteHeader(http.StatusForbidden)
		default:
			good(w, r, call)
		}
	})
	if text, err := locate(t, newStore(t), edgesSum, url); text != edges || calls.Load() != 2 {
		t.Errorf("%d requests: %v", calls.Load(), err)
	}
}

func TestASilentServerTimesOut(t *testing.T) {
	url, _ := serve(t, func(_ http.ResponseWriter, r *http.Request, _ int64) { <-r.Context().Done() })
	store := newStore(t)
	store.Client.Stall = 20 * time.Millisecond
	if _, err := locate(t, store, edgesSum, url); err == nil || !strings.Contains(err.Error(), "no answer for 20ms") {
		t.Errorf("error: %v", err)
	}
}

func TestOfflineAsksNoServerAndKeepsSecrets(t *testing.T) {
	url, calls := serve(t, good)
	store := newStore(t)
	store.Offline = true
	_, err := locate(t, store, edgesSum, strings.Replace(url, "://", "://me:secret@", 1)+"?token=secret")
	if _, missing := errors.AsType[*task.MissingError](err); !missing || calls.Load() > 0 || strings.Contains(err.Error(), "secret") {
		t.Errorf("%d requests: %v", calls.Load(), err)
	}
}

func TestTheMirrorIsSearchedByChecksum(t *testing.T) {
	store := newStore(t)
	store.Offline, store.Mirror = true, t.TempDir()
	for name, text := range map[string]string{"edges.txt": "another file", "deep/renamed.dat": edges} {
		if err := atomicfile.Write(filepath.Join(store.Mirror, name), atomicfile.Bytes([]byte(text))); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := locate(t, store, edgesSum, ""); text != edges {
		t.Errorf("read %q: %v", text, err)
	}
}

func TestAnEditedBundledFileIsRestored(t *testing.T) {
	store := newStore(t)
	store.Bundle = fstest.MapFS{"edges.txt": {Data: []byte(edges)}}
	for range 2 {
		found, err := download.Bundled{Store: store, Name: "edges.txt"}.Locate(t.Context(), true, nil)
		if text, _ := os.ReadFile(found.Path); err != nil || string(text) != edges {
			t.Fatalf("read %q: %v", text, err)
		}
		if err := os.WriteFile(found.Path, []byte("edited"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
