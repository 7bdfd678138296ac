// Package checksum identifies files by their content.
package checksum

import (
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// Describe measures and hashes a file.
func Describe(path string) (cachekey.File, error) {
	sha, crc := sha256.New(), newCRC()
	size, err := feed(path, io.MultiWriter(sha, crc))
	return cachekey.File{Name: filepath.Base(path), Size: size, SHA256: hex.EncodeToString(sha.Sum(nil)), CRC32C: crc.Sum32()}, err
}

// Measure returns a file's size and CRC-32C.
func Measure(path string) (size int64, crc uint32, err error) {
	sum := newCRC()
	size, err = feed(path, sum)
	return size, sum.Sum32(), err
}

// CRC32C returns the checksum that Measure would give a file of these bytes.
func CRC32C(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func newCRC() hash.Hash32 { return crc32.New(crc32.MakeTable(crc32.Castagnoli)) }

type block [1 << 17]byte

var blocks = sync.Pool{New: func() any { return new(block) }}

func feed(path string, w io.Writer) (int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	buffer := blocks.Get().(*block)
	defer blocks.Put(buffer)
	// The wrapper hides File.WriteTo, which would allocate a buffer of its own.
	return io.CopyBuffer(w, struct{ io.Reader }{f}, buffer[:])
}
