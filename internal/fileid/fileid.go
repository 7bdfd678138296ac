// Package fileid tells whether two paths lead to one file, through links or on a
// disk that ignores case.
package fileid

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ID is a path with what lay there when it was looked at.
type ID struct {
	path string
	info fs.FileInfo // nil if there was nothing
}

// Of looks at a path, which need not exist.
func Of(path string) ID {
	info, _ := os.Stat(path)
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return ID{path, info}
}

// Is reports whether two IDs are of one file, or of one place with no file.
func (a ID) Is(b ID) bool {
	switch {
	case a.path == b.path || os.SameFile(a.info, b.info):
		return true
	case a.info == nil || b.info == nil:
		return false
	}
	// Some drivers, such as exFAT's under FUSE, number each spelling of a name apart.
	return strings.EqualFold(a.path, b.path) && a.info.Size() == b.info.Size() && a.info.ModTime().Equal(b.info.ModTime())
}
