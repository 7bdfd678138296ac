package download

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/task"
)

// Published is a data set of which any one of several copies will do.
type Published struct {
	Store  *Store `key:"-"`
	Copies []Copy
	// Optional lets a run go on without it.
	Optional bool
	// Check, if set, reads a file and fails unless it is the data set. A copy with
	// no checksum is kept only if it passes. The path ends in the copy's own name.
	Check func(ctx context.Context, path string) error `key:"-"`
}

// hunt is one search for a data set.
type hunt struct {
	Published
	task.Search
	// tried says what has failed so far.
	tried []string
}

var errNotFound = errors.New("not found")

// Locate tries the raw folder, then the mirror, then each URL in order.
func (p Published) Locate(ctx context.Context, search task.Search) (task.Located, error) {
	h := &hunt{Published: p, Search: search}
	type place func(context.Context, Copy) (task.Located, error)
	places := []place{h.inRaw, h.byChecksum, h.atURL}
	if search.Again && !p.Store.Offline {
		places = []place{h.byChecksum, h.atURL, h.inRaw}
	}
	for _, look := range places {
		for _, c := range p.Copies {
			if found, err := look(ctx, c); !errors.Is(err, errNotFound) {
				return found, err
			}
		}
	}
	return task.Located{}, h.missing()
}

// inRaw looks in the copy's own folder, and then at the top of the raw folder.
func (h *hunt) inRaw(ctx context.Context, c Copy) (task.Located, error) {
	found, err := c.atHome(h.Store)
	if errors.Is(err, fs.ErrNotExist) {
		found, err = h.savedByHand(ctx, c)
	}
	if err == nil {
		return found, nil
	}
	if !errors.Is(err, fs.ErrNotExist) {
		h.tried = append(h.tried, fmt.Sprintf("data/raw/ has a %s that will not do (%v)", c.File, err))
	}
	return found, errNotFound
}

// byChecksum looks for the copy under any name, in the raw folder and the mirror.
func (h *hunt) byChecksum(_ context.Context, c Copy) (task.Located, error) {
	found, ok := h.Store.search(c, h.Fetch)
	if !ok {
		return found, errNotFound
	}
	home, absent := c.atHome(h.Store)
	if absent == nil {
		return home, nil
	}
	if !h.Fetch {
		return found, nil
	}
	if err := atomicfile.Write(home.Path, atomicfile.CopyOf(found.Path)); err != nil {
		return found, err
	}
	return c.at(home.Path)
}

// atURL downloads the copy, and keeps it if it is the data set. A fault of this
// machine's disk ends the search.
func (h *hunt) atURL(ctx context.Context, c Copy) (task.Located, error) {
	if c.URL == "" || h.Store.Offline {
		return task.Located{}, errNotFound
	}
	if !h.Fetch {
		return task.Located{}, task.ErrWouldFetch
	}
	dir, err := h.Store.newDraftFolder()
	if err != nil {
		return task.Located{}, err
	}
	defer os.RemoveAll(dir)
	draft := filepath.Join(dir, c.File)
	err = fetch(ctx, c.URL, draft, h.Search)
	if _, local := errors.AsType[*fs.PathError](err); local {
		return task.Located{}, err
	}
	if err == nil {
		err = h.vet(ctx, c, draft)
	}
	switch {
	case ctx.Err() != nil:
		return task.Located{}, ctx.Err()
	case err != nil:
		h.tried = append(h.tried, fmt.Sprintf("%s: %v", task.Redacted(c.URL), err))
		return task.Located{}, errNotFound
	}
	return c.keep(h.Store, draft)
}

// vet fails unless a file that no one has vouched for is the copy.
func (h *hunt) vet(ctx context.Context, c Copy, path string) error {
	file, err := checksum.Describe(path)
	switch {
	case err != nil:
		return err
	case file.SHA256 == c.SHA256:
		return nil
	case isWebPage(path):
		return errors.New("it is an HTML page, not the data")
	case file.Size == 0:
		return errors.New("it is an empty file")
	case c.SHA256 != "":
		return fmt.Errorf("its sha256 is %s, not %s", file.SHA256, c.SHA256)
	case h.Check == nil:
		return nil
	}
	if err := h.Check(ctx, path); err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), path, c.File))
	}
	return nil
}

func (h *hunt) missing() error {
	first := h.Copies[0]
	missing := &task.MissingError{
		File: first.File, URL: task.Redacted(first.URL), SaveAs: "data/raw/" + h.placeFor(first),
		Offline: h.Store.Offline, Optional: h.Optional,
	}
	tried := append([]string{h.Store.searched()}, slices.Compact(h.tried)...)
	if h.Store.Offline {
		tried = append(tried, "downloads are off")
	}
	missing.Why = strings.Join(tried, "; ")
	missing.Supply = "Save it as " + missing.SaveAs
	if first.URL != "" {
		missing.Supply = "Save " + missing.URL + " as " + missing.SaveAs
	}
	if first.SHA256 != "" {
		missing.Supply += ", or set COTERIE_MIRROR to a folder that holds it"
	}
	missing.Supply += "."
	return missing
}
