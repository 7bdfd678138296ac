// Package data holds what is compiled into the program: a few small networks,
// and the list of data sets that a config can ask for by name.
package data

import (
	"embed"
	"io/fs"
)

// Catalog is the text of datasets.yaml.
//
//go:embed datasets.yaml
var Catalog []byte

//go:embed bundled
var bundled embed.FS

// Bundle returns the files of the folder bundled.
func Bundle() fs.FS {
	files, _ := fs.Sub(bundled, "bundled") // fails only for a malformed name
	return files
}
