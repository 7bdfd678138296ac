package download

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/atomicfile"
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

// Locate tries the raw folder, then the mirror, then each URL in order.
func (p Published) Locate(ctx context.Context, fetch bool, progress func(done, total int64)) (task.Located, error) {
	var tried []string
	for _, c := range p.Copies {
		for _, path := range []string{c.home(p.Store), filepath.Join(p.Store.Raw, c.File)} {
			found, err := c.at(path)
			if err == nil {
				return found, nil
			}
			if !errors.Is(err, fs.ErrNotExist) {
				tried = append(tried, fmt.Sprintf("data/raw/ has a %s that will not do (%v)", c.File, err))
			}
		}
	}
	for _, c := range p.Copies {
		if found, ok := p.Store.search(c, fetch); ok {
			if !fetch {
				return found, nil
			}
			return p.keep(c, atomicfile.Write(c.home(p.Store), atomicfile.CopyOf(found.Path)))
		}
	}
	tried = append(tried, p.Store.searched())
	if p.Store.Offline {
		return task.Located{}, p.missing(append(tried, "downloads are off"))
	}
	for _, c := range p.Copies {
		if c.URL == "" {
			continue
		}
		if !fetch {
			return task.Located{}, task.ErrWouldFetch
		}
		err := p.Store.Client.fetch(ctx, c, c.home(p.Store), progress)
		if _, local := errors.AsType[*fs.PathError](err); err == nil || local {
			return p.keep(c, err)
		}
		tried = append(tried, fmt.Sprintf("%s: %v", Redacted(c.URL), err))
	}
	return task.Located{}, p.missing(tried)
}

// keep returns a copy that has just been written to its home, with outcome err.
func (p Published) keep(c Copy, err error) (task.Located, error) {
	if err != nil {
		return task.Located{}, err
	}
	return c.at(c.home(p.Store))
}

func (p Published) missing(tried []string) error {
	first := p.Copies[0]
	supply := "Put " + first.File + " in data/raw/"
	if first.URL != "" {
		supply = "Save " + Redacted(first.URL) + " as data/raw/" + first.File
	}
	if first.SHA256 != "" {
		supply += ", or set COTERIE_MIRROR to a folder that holds it"
	}
	return &task.MissingError{
		URL: Redacted(first.URL), SaveAs: "data/raw/" + first.File,
		File: first.File, Why: strings.Join(slices.Compact(tried), "; "), Supply: supply + ".", Optional: p.Optional,
	}
}
