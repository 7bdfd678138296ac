package parse

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"
)

// Methods and flags of the zip format (PKWARE's APPNOTE.TXT, section 4.4).
const (
	zipBzip2     = 12
	zipAES       = 99
	zipEncrypted = 1 << 0
	zipStreamed  = 1 << 3
)

// fromZip returns a member of the zip archive in source, which content buffers.
func (in *input) fromZip(source, content io.Reader) (io.Reader, error) {
	file, seekable := source.(io.ReaderAt)
	size := in.size
	if !seekable || size == 0 {
		all, err := in.readAll(content)
		if err != nil {
			return nil, err
		}
		file, size = bytes.NewReader(all), int64(len(all))
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return nil, errors.New("the zip archive is cut short or damaged")
	}
	files := filter(archive.File, func(f *zip.File) bool { return f.Mode().IsRegular() })
	names := mapped(files, func(f *zip.File) string { return f.Name })
	if slices.Contains(names, "xl/workbook.xml") {
		return in.fromWorkbook(files)
	}
	return in.openMember(names, func(i int) (io.Reader, error) { return in.openZipped(files[i]) })
}

func (in *input) openZipped(f *zip.File) (io.Reader, error) {
	if f.UncompressedSize64 > uint64(in.unpackLimit()) {
		return nil, in.tooLarge()
	}
	if f.Method == zipAES {
		return nil, errors.New("the archive is encrypted with AES, and Coterie reads only ZipCrypto; unpack it first")
	}
	r, err := f.OpenRaw()
	if err == nil && f.Flags&zipEncrypted != 0 {
		r, err = decrypt(r, f, in.Password)
	}
	if err != nil {
		return nil, err
	}
	switch f.Method {
	case zip.Store:
	case zip.Deflate:
		r = flate.NewReader(r)
	case zipBzip2:
		r = bzip2.NewReader(r)
	default:
		return nil, fmt.Errorf("the archive uses compression method %d, which Coterie does not read; unpack it first", f.Method)
	}
	return &zipped{r: r, file: f}, nil
}

// zipped checks a member against its recorded checksum.
type zipped struct {
	r    io.Reader
	file *zip.File
	sum  uint32
}

func (z *zipped) Read(p []byte) (int, error) {
	n, err := z.r.Read(p)
	z.sum = crc32.Update(z.sum, crc32.IEEETable, p[:n])
	if errors.Is(err, io.EOF) && z.sum != z.file.CRC32 {
		err = zip.ErrChecksum
	}
	// One wrong password in 256 gets past the check in the header.
	if err != nil && !errors.Is(err, io.EOF) && z.file.Flags&zipEncrypted != 0 {
		err = errors.New("either that, or `password` is wrong")
	}
	return n, err
}

// zipCrypto undoes the traditional PKWARE cipher (APPNOTE.TXT, section 6.1).
type zipCrypto struct {
	r    io.Reader
	keys [3]uint32
}

func decrypt(r io.Reader, f *zip.File, password string) (io.Reader, error) {
	if password == "" {
		return nil, errors.New("the archive is encrypted; set `password`")
	}
	z := &zipCrypto{r, [3]uint32{0x12345678, 0x23456789, 0x34567890}}
	for _, c := range []byte(password) {
		z.absorb(c)
	}
	var header [12]byte
	if _, err := io.ReadFull(z, header[:]); err != nil {
		return nil, err
	}
	check := byte(f.CRC32 >> 24)
	if f.Flags&zipStreamed != 0 {
		check = byte(f.ModifiedTime >> 8)
	}
	if header[11] != check {
		return nil, errors.New("`password` is wrong")
	}
	return z, nil
}

func (z *zipCrypto) absorb(plain byte) {
	k := &z.keys
	k[0] = crc32.IEEETable[byte(k[0])^plain] ^ k[0]>>8
	k[1] = (k[1]+k[0]&0xff)*134775813 + 1
	k[2] = crc32.IEEETable[byte(k[2])^byte(k[1]>>24)] ^ k[2]>>8
}

func (z *zipCrypto) Read(p []byte) (int, error) {
	n, err := z.r.Read(p)
	for i := range p[:n] {
		t := z.keys[2] | 2
		p[i] ^= byte(t * (t ^ 1) >> 8)
		z.absorb(p[i])
	}
	return n, err
}
