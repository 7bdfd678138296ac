package download_test

import (
	"context"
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

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/download"
)

const edges = "1 2\n2 3\n"

var edgesSum = fmt.Sprintf("%x", sha256.Sum256([]byte(edges)))

func newStore(t *testing.T) *download.Store {
	return &download.Store{Raw: t.TempDir(), Checksums: filepath.Join(t.TempDir(), "sums.json")}
}

var fetching = task.Search{Fetch: true, Received: func(_, _ int64) {}}

// serve returns the address of a server on loopback, and its count of requests.
func serve(t *testing.T, handler func(w http.ResponseWriter, r *http.Request, call int64)) (string, *atomic.Int64) {
	calls := new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler(w, r, calls.Add(1)) }))
	t.Cleanup(server.Close)
	return server.URL + "/edges.txt", calls
}

func good(w http.ResponseWriter, _ *http.Request, _ int64) { _, _ = io.WriteString(w, edges) }

func sending(text string) func(http.ResponseWriter, *http.Request, int64) {
	return func(w http.ResponseWriter, _ *http.Request, _ int64) { _, _ = io.WriteString(w, text) }
}

// published returns a data set whose check wants the test's edges, if it has no checksum.
func published(store *download.Store, sum string, urls ...string) download.Published {
	source := download.Published{Store: store, Check: func(_ context.Context, path string) error {
		if text, _ := os.ReadFile(path); !strings.Contains(string(text), edges) {
			return errors.New(path + " has other edges")
		}
		return nil
	}}
	for _, url := range urls {
		source.Copies = append(source.Copies, download.Copy{URL: url, File: "edges.txt", SHA256: sum})
	}
	return source
}

func read(found task.Located, err error) (string, error) {
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(found.Path)
	return string(content), err
}

func locate(t *testing.T, store *download.Store, sum string, urls ...string) (string, error) {
	return read(published(store, sum, urls...).Locate(t.Context(), fetching))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := atomicfile.Write(path, atomicfile.Bytes([]byte(text))); err != nil {
		t.Fatal(err)
	}
}

func TestADownloadIsKeptAndReportsProgress(t *testing.T) {
	url, calls := serve(t, good)
	source := download.Published{Store: newStore(t), Copies: []download.Copy{{URL: url, File: "edges.txt", SHA256: edgesSum}}}
	if _, err := source.Locate(t.Context(), task.Search{}); !errors.Is(err, task.ErrWouldFetch) {
		t.Errorf("a dry run gave %v", err)
	}
	var done, total int64
	for range 2 {
		if found, err := source.Locate(t.Context(), task.Search{Fetch: true, Received: func(d, n int64) { done, total = d, n }}); err != nil || found.File.SHA256 != edgesSum {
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
		{"its sha256 is", edgesSum, sending("1 3\n")},
		{": edges.txt has other edges", "", sending("1 3\n")},
		{"HTML page", "", sending("<!DOCTYPE html><p>Moved")},
		{"HTML page", "", sending("\ufeff\n<HTML lang=en>" + edges)},
		{"HTML page", "", sending(`<?xml version="1.0" encoding="ISO-8859-1"?><!-- a --><html xmlns="http://www.w3.org/1999/xhtml">` + edges)},
		{"empty file", "", sending("")},
		{"404", "", func(w http.ResponseWriter, r *http.Request, _ int64) { http.NotFound(w, r) }},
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

func TestGraphMLThatOpensWithACommentIsData(t *testing.T) {
	const graphML = "<!-- Written by hand: <html> -->\n<graphml>" + edges
	url, _ := serve(t, sending(graphML))
	if text, err := locate(t, newStore(t), "", url); text != graphML {
		t.Error(err)
	}
}

// RFC 9110, section 12.5.3, lets a server compress unless it is asked for identity.
func TestAServerIsAskedNotToCompress(t *testing.T) {
	url, _ := serve(t, func(w http.ResponseWriter, r *http.Request, call int64) {
		if r.Header.Get("Accept-Encoding") == "identity" {
			good(w, r, call)
		}
	})
	if text, err := locate(t, newStore(t), edgesSum, url); text != edges {
		t.Error(err)
	}
}

func TestForcingDownloadsAgainAndLosesNothing(t *testing.T) {
	versions := []string{edges, edges + "3 4\n", "<html>"}
	url, calls := serve(t, func(w http.ResponseWriter, _ *http.Request, call int64) { _, _ = io.WriteString(w, versions[call-1]) })
	store, again := newStore(t), fetching
	again.Again = true
	for _, want := range []string{versions[0], versions[1], versions[1]} {
		if text, err := read(published(store, "", url).Locate(t.Context(), again)); text != want {
			t.Errorf("request %d gave %q, %v", calls.Load(), text, err)
		}
	}
	if earlier, _ := fs.Glob(os.DirFS(store.Raw), "*/edges.old-1.txt"); len(earlier) != 1 {
		t.Error("the first download is gone")
	}
}

func TestAFileSavedByHandStandsForOneDataSet(t *testing.T) {
	urls := []string{"http://data.test/2023/edges.txt", "http://data.test/2024/edges.txt"}
	offline := func(t *testing.T, known ...string) *download.Store {
		store := newStore(t)
		store.Offline = true
		store.Known = func() (all [][]download.Copy) {
			for _, url := range known {
				all = append(all, published(store, "", url).Copies)
			}
			return all
		}
		return store
	}
	expect := func(t *testing.T, store *download.Store, want ...string) {
		t.Helper()
		for i, url := range urls {
			if text, err := locate(t, store, "", url); text != want[i] {
				t.Errorf("%s is %q: %v", url, text, err)
			}
		}
	}
	t.Run("saved as advised", func(t *testing.T) {
		store := offline(t, urls...)
		_, err := locate(t, store, "", urls[0])
		missing, _ := errors.AsType[*task.MissingError](err)
		path := filepath.Join(store.Raw, strings.TrimPrefix(missing.SaveAs, "data/raw/"))
		if err := os.WriteFile(path, []byte(edges), 0o666); err != nil {
			t.Fatal(err)
		}
		expect(t, store, edges, "")
	})
	t.Run("under a name that both have", func(t *testing.T) {
		store := offline(t, urls...)
		write(t, filepath.Join(store.Raw, "edges.txt"), edges)
		expect(t, store, "", "")
	})
	t.Run("before the other is known", func(t *testing.T) {
		store := offline(t, urls[0])
		write(t, filepath.Join(store.Raw, "edges.txt"), edges)
		expect(t, store, edges, "")
		store.Known = nil
		expect(t, store, edges, "")
	})
}

func TestFilesOfOneNameAreToBeSavedApart(t *testing.T) {
	store := newStore(t)
	store.Offline = true
	windows := []download.Copy{{File: "edges.txt", SHA256: edgesSum}, {File: "edges.txt", SHA256: strings.Repeat("0", 64)}}
	store.Known = func() [][]download.Copy { return [][]download.Copy{windows} }
	places := map[string]bool{}
	for _, c := range windows {
		_, err := download.Published{Store: store, Copies: []download.Copy{c}}.Locate(t.Context(), fetching)
		missing, _ := errors.AsType[*task.MissingError](err)
		places[missing.SaveAs] = true
	}
	if len(places) != len(windows) {
		t.Errorf("the advice is %v", places)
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
		write(t, filepath.Join(store.Mirror, name), text)
	}
	if text, err := locate(t, store, edgesSum, ""); text != edges {
		t.Errorf("read %q: %v", text, err)
	}
}

func TestAnEditedBundledFileIsNeitherUsedNorOverwritten(t *testing.T) {
	store := newStore(t)
	store.Bundle = fstest.MapFS{"edges.txt": {Data: []byte(edges)}}
	source := download.Bundled{Store: store, Name: "edges.txt"}
	first, err := source.Locate(t.Context(), fetching)
	write(t, first.Path, "edited")
	if text, err := read(source.Locate(t.Context(), fetching)); text != edges {
		t.Errorf("read %q: %v", text, err)
	}
	if text, err := read(first, err); text != "edited" {
		t.Errorf("the edited file holds %q: %v", text, err)
	}
}
