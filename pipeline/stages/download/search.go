package download

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/task"
)

// checksumIndex lists the files of the raw folder and the mirror. Remembered
// checksums only guide a search: a match is always hashed again.
type checksumIndex struct {
	mu    sync.Mutex
	files []indexed // nil until the folders are listed
}

type indexed struct {
	stamp
	SHA256 string `json:"sha256"`
}

type stamp struct {
	Path     string `json:"path"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

// search looks for a copy by its checksum, first among the files of its name.
// If remember is set it saves the checksums that it had to compute.
func (s *Store) search(c Copy, remember bool) (task.Located, bool) {
	if c.SHA256 == "" {
		return task.Located{}, false
	}
	s.index.mu.Lock()
	defer s.index.mu.Unlock()
	if s.index.files == nil {
		s.index.files = s.list()
	}
	learnt := false
	defer func() {
		if text, err := json.Marshal(s.index.files); learnt && remember && err == nil {
			_ = atomicfile.Write(s.Checksums, atomicfile.Bytes(text)) // without it the next search is only slower
		}
	}()
	for _, sameName := range []bool{true, false} {
		for i := range s.index.files {
			f := &s.index.files[i]
			if (filepath.Base(f.Path) == c.File) != sameName {
				continue
			}
			if f.SHA256 == "" || sameName && f.SHA256 != c.SHA256 {
				if described, err := checksum.Describe(f.Path); err == nil {
					learnt = learnt || f.SHA256 != described.SHA256
					f.SHA256 = described.SHA256
				}
			}
			if f.SHA256 != c.SHA256 {
				continue
			}
			if found, err := c.at(f.Path); err == nil {
				return found, true
			}
		}
	}
	return task.Located{}, false
}

// list returns the readable files below both folders, with the checksums that
// are remembered for those that look unchanged.
func (s *Store) list() []indexed {
	remembered, _ := task.ReadJSON[[]indexed](s.Checksums) // none on a first run
	known := map[stamp]string{}
	for _, f := range remembered {
		known[f.stamp] = f.SHA256
	}
	files := []indexed{}
	for _, root := range slices.DeleteFunc([]string{s.Raw, s.Mirror}, func(dir string) bool { return dir == "" }) {
		_ = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, _ error) error {
			if name == draftsDir || name == claimsDir {
				return fs.SkipDir
			}
			path := filepath.Join(root, name)
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !strings.HasPrefix(info.Name(), ".") {
				at := stamp{path, info.Size(), info.ModTime().UnixNano()}
				files = append(files, indexed{at, known[at]})
			}
			return nil
		})
	}
	return files
}

// searched says where search looked.
func (s *Store) searched() string {
	if s.Mirror == "" {
		return "it is not in data/raw/"
	}
	if _, err := os.ReadDir(s.Mirror); err != nil {
		return "it is not in data/raw/; COTERIE_MIRROR is not a folder that can be read"
	}
	return "it is in neither data/raw/ nor the folder that COTERIE_MIRROR names"
}
