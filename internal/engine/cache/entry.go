package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/cachekey"
)

const manifestName = "manifest.json"

// Entry is the outputs of one run of a task. As JSON it is the manifest.
type Entry struct {
	// Dir is the folder that holds the outputs.
	Dir string `json:"-"`
	cachekey.Key
	Created time.Time       `json:"created"`
	Seconds float64         `json:"seconds"`
	Outputs []cachekey.File `json:"outputs"`
	// Seal is a checksum of the key and the outputs above, which exposes edits.
	Seal string `json:"seal"`
}

// Output returns the output with the given name.
func (e *Entry) Output(name string) (cachekey.File, bool) {
	at, found := slices.BinarySearchFunc(e.Outputs, name, func(f cachekey.File, name string) int { return strings.Compare(f.Name, name) })
	if !found {
		return cachekey.File{}, false
	}
	return e.Outputs[at], true
}

// Path returns where the named output lies.
func (e *Entry) Path(name string) string { return filepath.Join(e.Dir, name) }

// Size returns the bytes that the outputs take.
func (e *Entry) Size() (bytes int64) {
	for _, f := range e.Outputs {
		bytes += f.Size
	}
	return bytes
}

func seal(hash string, outputs []cachekey.File) string {
	sum := sha256.Sum256(fmt.Append(nil, hash, outputs))
	return hex.EncodeToString(sum[:])
}

func readEntry(dir string) (*Entry, error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil {
		return nil, err
	}
	e := &Entry{Dir: dir}
	err = json.Unmarshal(text, e)
	hash := e.Hash()
	if err != nil || e.Seal != seal(hash, e.Outputs) || filepath.Base(dir) != hash[:hashDigits] {
		return nil, errors.New(manifestName + " was altered")
	}
	return e, nil
}

// Check compares each output with the manifest by CRC-32C.
func (e *Entry) Check() error {
	return e.compare(func(path string, want cachekey.File) (bool, error) {
		size, crc, err := checksum.Measure(path)
		return size == want.Size && crc == want.CRC32C, err
	})
}

// Verify compares each output with the manifest by SHA-256.
func (e *Entry) Verify() error {
	return e.compare(func(path string, want cachekey.File) (bool, error) {
		got, err := checksum.Describe(path)
		return got.Size == want.Size && got.SHA256 == want.SHA256 && got.CRC32C == want.CRC32C, err
	})
}

func (e *Entry) compare(intact func(path string, want cachekey.File) (bool, error)) error {
	for _, f := range e.Outputs {
		switch ok, err := intact(e.Path(f.Name), f); {
		case errors.Is(err, os.ErrNotExist):
			return fmt.Errorf("%s is missing", f.Name)
		case err != nil:
			return err
		case !ok:
			return fmt.Errorf("%s was altered or cut short", f.Name)
		}
	}
	return nil
}
