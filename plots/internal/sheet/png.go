package sheet

import (
	"bytes"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"
)

// DPI is the resolution of a PNG. It is lowered only to keep within maxPixels.
const DPI = 300

const maxPixels = 40e6

// WritePNG writes the sheet as an RGB image that states its resolution. It is
// several times faster than image/png, which tries five filters on every row.
func (s *Sheet) WritePNG(w io.Writer) error {
	scale := min(DPI/72.0, math.Sqrt(maxPixels/float64(s.Size.X*s.Size.Y)))
	r := s.rasterise(scale)

	var pixels bytes.Buffer
	z, err := zlib.NewWriterLevel(&pixels, 4)
	if err != nil {
		return err
	}
	// Most rows of a chart nearly repeat the row above, which filter 2 subtracts.
	stride := 3 * r.width
	row, above := make([]byte, 1+stride), make([]byte, stride)
	row[0] = 2
	for y := 0; y < r.height && err == nil; y++ {
		here := r.rgb[y*stride:][:stride]
		subtract(row[1:], here, above)
		_, err = z.Write(row)
		above = here
	}
	if err := errors.Join(err, z.Close()); err != nil {
		return err
	}

	pair := func(a, b int, rest ...byte) []byte {
		return append(binary.BigEndian.AppendUint64(nil, uint64(a)<<32|uint64(b)), rest...)
	}
	perMetre := int(math.Round(scale * 72 / 0.0254))
	b := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", pair(r.width, r.height, 8, 2, 0, 0, 0))
	b = appendChunk(b, "pHYs", pair(perMetre, perMetre, 1))
	b = appendChunk(b, "IDAT", pixels.Bytes())
	_, err = w.Write(appendChunk(b, "IEND", nil))
	return err
}

// subtract sets dst to a − b, byte by byte.
func subtract(dst, a, b []byte) {
	subtle.XORBytes(dst, a, b) // which is right, and quick, wherever they are equal
	for lo := 0; lo < len(dst); lo += 8 {
		if lo+8 <= len(dst) && binary.LittleEndian.Uint64(dst[lo:]) == 0 {
			continue
		}
		for i := lo; i < min(lo+8, len(dst)); i++ {
			dst[i] = a[i] - b[i]
		}
	}
}

func appendChunk(b []byte, kind string, data []byte) []byte {
	b = binary.BigEndian.AppendUint32(b, uint32(len(data)))
	start := len(b)
	b = append(append(b, kind...), data...)
	return binary.BigEndian.AppendUint32(b, crc32.ChecksumIEEE(b[start:]))
}
