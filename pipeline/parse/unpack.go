package parse

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// unreadable lists containers that are recognised only to be named.
var unreadable = []struct{ start, cause string }{
	{"7z\xbc\xaf\x27\x1c", "the file is a 7-Zip archive; unpack it first"},
	{"Rar!\x1a\x07", "the file is a RAR archive; unpack it first"},
	{"\xd0\xcf\x11\xe0", "the file is an Excel workbook of the old kind, or a locked one; save it as .xlsx or CSV"},
	{"PAR1\x15", "the file is in the Parquet format; save it as CSV"},
	{"ARROW1\x00", "the file is in the Arrow (Feather) format; save it as CSV"},
	{"\x93NUMPY", numPy},
	{"\x80\x04\x95", pickle},
	{"\x80\x05\x95", pickle},
	{"X\n\x00\x00\x00", rData},
	{"RDX3\nX\n", rData},
	{"⛾ gt", "the file is in graph-tool's own format; save it as GraphML"},
	{"\x89HDF", "the file is in the HDF5 format; save the network as CSV or Matrix Market"},
}

const (
	numPy  = "the file is in NumPy's binary format; save the array with numpy.savetxt or scipy.io.mmwrite"
	pickle = "the file is a Python pickle; save the network as GraphML or CSV"
	rData  = "the file is in R's own format; save the network as GraphML or CSV"
)

// isMAT4 knows a MAT-file of version 4 by its first five 32-bit numbers: a type below
// 53, two sizes, 0 or 1, and the length of a name (MathWorks' "MAT-File Format", table 1-7).
func isMAT4(start []byte) bool {
	small := func(at int, most uint32) bool { return binary.LittleEndian.Uint32(start[at:]) <= most }
	return len(start) > 20 && small(0, 52) && small(12, 1) && small(16, 64) && !small(16, 1)
}

var (
	bzip2Start = regexp.MustCompile(`^BZh[1-9](1AY&SY|\x17rE8P)`)
	// pzstd starts with a frame that is to be skipped.
	zstdSkippable = regexp.MustCompile(`^[P-_]\*M\x18`)
)

// xzSource fails if an xz file lacks its footer, which the decoder overlooks after a whole block.
type xzSource struct {
	r    io.Reader
	last []byte // but for the zeros that may pad the file
}

func (x *xzSource) Read(p []byte) (int, error) {
	n, err := x.r.Read(p)
	x.last = bytes.TrimRight(append(x.last[max(0, len(x.last)-2):], p[:n]...), "\x00")
	if errors.Is(err, io.EOF) && !bytes.HasSuffix(x.last, []byte("YZ")) {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// decompressor returns what undoes the compression that a file's start shows, or nil.
func decompressor(start []byte) func(io.Reader) (io.Reader, error) {
	switch {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }
	case bytes.HasPrefix(start, []byte("\x28\xb5\x2f\xfd")), zstdSkippable.Match(start):
		return func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) } // which starts no goroutine
	case bytes.HasPrefix(start, []byte("\xfd7zXZ\x00")):
		return func(r io.Reader) (io.Reader, error) { return xz.NewReader(bufio.NewReader(&xzSource{r: r})) }
	case bzip2Start.Match(start):
		return func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }
	}
	return nil
}

// unpack takes off every layer of compression and archiving, going by content.
func (in *input) unpack(file io.Reader) (*bufio.Reader, error) {
	r := file
	for layer := 0; ; layer++ {
		content := bufio.NewReaderSize(r, int(min(max(in.size, 4096), 64<<10)))
		start, err := content.Peek(512)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		next := &unpacking{in: in}
		switch decompress := decompressor(start); {
		case decompress != nil:
			if stored, ok := r.(io.ReaderAt); ok && in.size > 0 {
				next.lookAhead = func() error { return in.measure(stored, decompress) }
			}
			r, err = decompress(content)
		case isMAT4(start):
			err = errors.New("the file is a MAT-file of version 4; save it again with save -v7")
		case bytes.HasPrefix(start, []byte("PK\x03\x04")), bytes.HasPrefix(start, []byte("PK\x05\x06")):
			r, err = in.fromZip(r, content)
		case len(start) == 512 && (string(start[257:263]) == "ustar\x00" || string(start[257:265]) == "ustar  \x00"):
			r, err = in.fromTar(content)
		default:
			for _, u := range unreadable {
				if bytes.HasPrefix(start, []byte(u.start)) {
					return nil, errors.New(u.cause)
				}
			}
			return content, nil
		}
		if err != nil {
			return nil, err
		}
		if layer == maxLayers {
			return nil, fmt.Errorf("the file is packed in more than the limit of %d layers", maxLayers)
		}
		next.r, r = r, next
	}
}

// measure refuses a compressed file that is past the limit, and keeps none of it.
// It gives up once the file proves to be packed too loosely for that.
func (in *input) measure(stored io.ReaderAt, decompress func(io.Reader) (io.Reader, error)) error {
	source := io.NewSectionReader(stored, 0, in.size)
	r, err := decompress(bufio.NewReader(source))
	content := &unpacking{in: in, r: r}
	for taken := int64(0); err == nil && content.count >= maxRatio/2*taken; {
		_, err = io.CopyN(io.Discard, content, 1<<20)
		taken, _ = source.Seek(0, io.SeekCurrent)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// unpackLimit returns the most bytes that the file may unpack to.
func (in *input) unpackLimit() int64 { return max(maxUnpacked, maxRatio*in.size) }

func (in *input) tooLarge() error {
	return in.errorf(0, "the file unpacks to more than its limit of %s; if it is sound, unpack it first",
		humanize.IBytes(uint64(in.unpackLimit())))
}

// unpacking holds a layer to the limit on size, and words its faults.
type unpacking struct {
	in    *input
	r     io.Reader
	count int64
	// lookAhead, if not nil, is called once the content proves to be large.
	lookAhead func() error
}

func (u *unpacking) Read(p []byte) (int, error) {
	if err := u.in.ctx.Err(); err != nil {
		return 0, err
	}
	if look := u.lookAhead; look != nil && u.count > 16<<20 {
		u.lookAhead = nil
		if err := look(); err != nil {
			return 0, err
		}
	}
	n, err := u.r.Read(p)
	u.count += int64(n)
	if u.count > u.in.unpackLimit() {
		return 0, u.in.tooLarge()
	}
	if _, worded := errors.AsType[*Error](err); err == nil || worded || errors.Is(err, io.EOF) {
		return n, err
	}
	return n, u.in.failed(fmt.Errorf("the packed data is damaged: %w", err))
}

// fromTar returns a member of a tar archive. The archive cannot be read twice,
// so the likeliest member is held in memory while the rest are seen.
func (in *input) fromTar(r io.Reader) (io.Reader, error) {
	archive := tar.NewReader(r)
	var names []string
	var best []byte
	for bestRank := 0; ; {
		h, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if h.Typeflag != tar.TypeReg {
			continue
		}
		names = append(names, h.Name)
		if rank := in.rank(h.Name); rank > bestRank {
			if h.Size > in.unpackLimit() {
				return nil, in.tooLarge()
			}
			bestRank = rank
			if best, err = in.readAll(archive); err != nil {
				return nil, err
			}
		}
	}
	// Reading to the end checks the sum of any compression around the archive.
	if _, err := io.Copy(io.Discard, r); err != nil {
		return nil, err
	}
	_, err := in.choose(names)
	return bytes.NewReader(best), err
}

var (
	clutter          = regexp.MustCompile(`(?i)(^|/)(__MACOSX/|\.[^./][^/]*$|thumbs\.db$)`)
	paperwork        = regexp.MustCompile(`(?i)^(read_?me|licen[cs]e|copying|citation|meta\.|ent\.)|\.(md|html?|pdf|png|jpe?g|bib|docx?)$`)
	edgesNamed       = regexp.MustCompile(`(?i)edge|links|^out\.`)
	nodesNamed       = regexp.MustCompile(`(?i)node|vertices|attr`)
	communitiesNamed = regexp.MustCompile(`(?i)communit|cmty|clu|member|partition|group`)
	votesNamed       = regexp.MustCompile(`(?i)vote`)
)

// rank says how likely an archive's member is to be the one wanted; 0 is not at all.
func (in *input) rank(name string) int {
	name = strings.TrimPrefix(name, "./")
	base := path.Base(name)
	if wanted := strings.TrimPrefix(in.Member, "./"); wanted != "" && in.member == "" {
		switch {
		case name == wanted:
			return 3
		case strings.HasSuffix(name, "/"+wanted):
			return 2
		case strings.EqualFold(name, wanted), strings.EqualFold(base, wanted):
			return 1
		}
		return 0
	}
	f, known := formatNamed(ending(name))
	switch {
	case clutter.MatchString(name):
		return 0
	case paperwork.MatchString(base):
		return 1
	case known && f.name != "edgelist" && f.name != "json" && in.wanted == edgesNamed, in.wanted.MatchString(base):
		return 4
	case known && ending(name) != "txt":
		return 3
	}
	return 2
}

// choose returns the position of the one member of the highest rank.
func (in *input) choose(names []string) (int, error) {
	if slices.Contains(names, "[Content_Types].xml") || slices.Contains(names, "META-INF/manifest.xml") {
		return 0, errors.New("the file is an office document, but no Excel workbook; save the table as .xlsx or CSV")
	}
	if len(names) > 0 && all(names, func(name string) bool { return ending(name) == "npy" }) {
		return 0, errors.New(numPy)
	}
	bestRank := slices.Max(append(mapped(names, in.rank), 1))
	best := filter(names, func(name string) bool { return in.rank(name) == bestRank })
	listed := filter(names, func(name string) bool { return !clutter.MatchString(name) })
	switch {
	case len(listed) == 0:
		return 0, errors.New("the archive holds no files")
	case len(best) == 0:
		return 0, fmt.Errorf("`member` is %q, but the archive holds %s", in.Member, quoteFew(listed))
	case len(best) > 1:
		return 0, fmt.Errorf("the archive holds %s; set `member` to the one to read", quoteFew(best))
	}
	in.member = best[0]
	return slices.Index(names, best[0]), nil
}

// quoteFew lists the first few of many names for a message.
func quoteFew(names []string) string {
	const most = 8
	quoted := mapped(names[:min(len(names), most)], quote[string])
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}
