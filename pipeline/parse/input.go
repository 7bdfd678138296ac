package parse

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const blockSize = 256 << 10

// input is the unpacked content of a file, and the options for reading it.
type input struct {
	Options
	ctx    context.Context
	member string // the file chosen from an archive
	size   int64  // of the file as stored

	// head is the first lines, each ending in \n, from which the layout is
	// worked out. They are the whole file if whole is set.
	head   []byte
	whole  bool
	binary bool

	rest    io.Reader
	pending []byte // read from rest, but not yet handed out
	ended   bool
	taken   int  // bytes read from rest
	line    int  // the number of the first pending line
	quoted  bool // fields in quotes may hold line ends
	notUTF8 int  // the first line seen that is not UTF-8

	workbook bool
	table    *head // made on first use
	draft    *draft
	held     atomic.Int64 // the bytes of text and cells that reading keeps

	// wanted matches the names of the archive members that are likeliest to be meant.
	wanted *regexp.Regexp
	// nodeTable, if not nil, opens the table of nodes that an archive holds beside the edges.
	nodeTable func() (*input, error)
	timeline  *timeline // nil unless windows are wanted
}

// withInput opens and unpacks a file for the length of a call to read.
func withInput[T any](ctx context.Context, path string, o Options, wanted *regexp.Regexp, read func(*input) (T, error)) (T, error) {
	var zero T
	f := os.Stdin
	if path == "-" {
		path = "standard input"
	} else {
		var err error
		if f, err = os.Open(path); err != nil {
			return zero, err
		}
		defer f.Close()
	}
	info, err := f.Stat()
	if err != nil {
		return zero, err
	}
	o.Name = cmp.Or(o.Name, path)
	if info.IsDir() {
		return zero, &Error{File: o.Name, Cause: "this is a folder, not a file"}
	}
	if err := o.Validate(); err != nil {
		return zero, fmt.Errorf("%s: %w", o.Name, err)
	}
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	in := &input{Options: o, ctx: ctx, size: info.Size(), wanted: wanted}
	if err := in.open(f); err != nil {
		return zero, err
	}
	return read(in)
}

// open unpacks a file and reads its head.
func (in *input) open(file io.Reader) error {
	in.line = 1
	content, err := in.unpack(file)
	if err != nil {
		return in.failed(err)
	}
	start, _ := content.Peek(matHeaderSize) // a fault shows again on reading
	in.rest, in.binary = content, matOpening.Match(start)
	if !in.binary && (in.Encoding != "" || len(start) > 0 && start[0] >= utf8.RuneSelf) { // other text has no byte order mark, and would only be copied
		in.rest = decoded(content, in.Encoding)
	}
	// The head takes in several lines, however wide a matrix they belong to.
	for want := int(min(in.size+1, blockSize/4)); !in.ended; want = len(in.pending) {
		if in.pending, err = in.fill(in.pending, max(want, 4096)); err != nil {
			return err
		}
		lines := max(bytes.Count(in.pending, newline), bytes.Count(in.pending, []byte{'\r'}))
		ignoresLines := in.binary || treeOpening.Match(atMost(in.pending, 64))
		if len(in.pending) >= blockSize/4 && (lines > 16 || ignoresLines) || len(in.pending) >= maxLine/8 && lines > 0 {
			break
		}
		if len(in.pending) > maxLine {
			return in.lineTooLong()
		}
	}
	// Splitting a table's head takes this much more than its text.
	if err := in.hold(20 * len(in.pending)); err != nil {
		return err
	}
	in.head, in.whole = plainLines(slices.Clone(in.pending)), in.ended
	if last := bytes.LastIndexByte(in.head[:max(0, len(in.head)-1)], '\n'); !in.whole && last >= 0 {
		in.head = in.head[:last+1]
	}
	return nil
}

var treeOpening = regexp.MustCompile(`^\s*([<{]|\[\s*\{|graph\s*\[)`)

func (in *input) lineTooLong() error {
	return in.errorf(in.line, "the line is longer than the limit of %d MiB", maxLine>>20)
}

// About the peak that a node and a link take on their way into a graph.
const bytesPerNode, bytesPerLink = 140, 32

// hold notes that reading needs more bytes, and refuses a file that would not fit in memory.
func (in *input) hold(bytes int) error {
	needed := in.held.Add(int64(bytes))
	if d := in.draft; d != nil {
		needed = max(needed, int64(bytesPerNode*max(d.claimed, len(d.texts))+bytesPerLink*d.rows))
	}
	if in.Memory <= 0 || needed <= in.Memory {
		return nil
	}
	return in.errorf(0, "reading the file would take over %s of memory; the limit is %s", humanize.Bytes(uint64(needed)), humanize.Bytes(uint64(in.Memory)))
}

// decoded returns r as UTF-8. A byte order mark wins over the named encoding.
func decoded(r *bufio.Reader, encoding string) io.Reader {
	var otherwise transform.Transformer = transform.Nop
	if e, err := htmlindex.Get(encoding); err == nil {
		otherwise = e.NewDecoder()
	}
	return transform.NewReader(r, unicode.BOMOverride(otherwise))
}

var newline = []byte{'\n'}

// opening returns the first few thousand bytes.
func (in *input) opening() []byte { return in.head[:min(len(in.head), 4096)] }

// fileName returns the name of the file that is being read, within any archive.
func (in *input) fileName() string { return cmp.Or(in.member, in.Name) }

func (in *input) hint() string { return ending(in.fileName()) }

func (in *input) errorf(line int, format string, args ...any) error {
	file := in.Name
	if in.member != "" {
		file += " (" + in.member + ")"
	}
	return &Error{file, line, fmt.Sprintf(format, args...)}
}

// at places a fault on a line. It passes on nil, cancellation, and a fault that
// already has its place.
func (in *input) at(line int, err error) error {
	var placed *Error
	if err == nil || errors.As(err, &placed) || errors.Is(err, in.ctx.Err()) {
		return err
	}
	return in.errorf(line, "%v", err)
}

// failed words a failure to read or unpack.
func (in *input) failed(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return in.errorf(0, "the file is cut short: its compressed data ends too soon")
	}
	return in.at(0, err)
}

// fill appends up to n more bytes of the file to buf.
func (in *input) fill(buf []byte, n int) ([]byte, error) {
	buf = slices.Grow(buf, n+16)
	for end := len(buf) + n; len(buf) < end && !in.ended; {
		got, err := in.rest.Read(buf[len(buf):end])
		buf, in.taken = buf[:len(buf)+got], in.taken+got
		in.ended = err == io.EOF
		if err != nil && !in.ended {
			return nil, in.failed(err)
		}
	}
	return buf, cmp.Or(in.ctx.Err(), in.hold(0))
}

// Read hands out the content, for a format that is read as a stream.
func (in *input) Read(p []byte) (n int, err error) {
	if len(in.pending) == 0 {
		if in.pending, err = in.fill(nil, blockSize); err != nil || len(in.pending) == 0 {
			return 0, cmp.Or(err, io.EOF)
		}
	}
	n = copy(p, in.pending)
	in.pending = in.pending[n:]
	return n, nil
}

// all returns the whole content, for formats that do not go by lines.
func (in *input) all() ([]byte, error) {
	text, err := in.readAll(in)
	if err != nil || in.binary {
		return text, err
	}
	text = plainLines(text)
	in.checkUTF8(text)
	return text, nil
}

// readAll reads as much as memory holds.
func (in *input) readAll(r io.Reader) ([]byte, error) {
	var text bytes.Buffer
	text.Grow(int(min(in.size, maxLine)) + blockSize)
	for {
		n, err := text.ReadFrom(io.LimitReader(r, blockSize))
		if err = cmp.Or(err, in.hold(3*int(n))); n == 0 || err != nil { // a buffer that grows is copied
			return text.Bytes(), err
		}
	}
}

// block is a run of whole lines, each ending in \n.
type block struct {
	text []byte
	line int // the number of the first
}

// nextBlock reads more lines into buf. At the end it returns none.
func (in *input) nextBlock(buf []byte) (b block, err error) {
	buf = append(buf[:0], in.pending...)
	cut := 0
	for searched := 0; cut == 0; searched = max(0, len(buf)-1) {
		if len(buf) > maxLine {
			return b, in.lineTooLong()
		}
		if !in.ended {
			if buf, err = in.fill(buf, blockSize); err != nil {
				return b, err
			}
		}
		if in.ended {
			cut = len(buf)
			break
		}
		// The last byte waits, since it may be the first half of a CRLF.
		if i := bytes.LastIndexAny(buf[searched:len(buf)-1], "\r\n"); i >= 0 {
			cut = searched + i + 1
			if buf[cut-1] == '\r' && buf[cut] == '\n' {
				cut++
			}
			if in.quoted {
				cut = outsideQuotes(buf[:cut])
			}
		}
	}
	in.pending = append(in.pending[:0], buf[cut:]...)
	b = block{plainLines(buf[:cut]), in.line}
	in.checkUTF8(b.text)
	in.line += bytes.Count(b.text, newline)
	return b, nil
}

// outsideQuotes returns the length of the most lines of text that leave no
// quote open, or of them all if the first already does.
func outsideQuotes(text []byte) int {
	open := bytes.Count(text, []byte{'"'})%2 == 1
	for i := len(text); i > 0; i-- {
		switch c := text[i-1]; {
		case c == '"':
			open = !open
		case !open && (c == '\n' || c == '\r'):
			return i
		}
	}
	return len(text)
}

// plainLines rewrites text so that every line, the last too, ends in one \n.
func plainLines(text []byte) []byte {
	text = bytes.TrimSuffix(text, []byte{0x1a}) // the end mark of DOS
	if to := bytes.IndexByte(text, '\r'); to >= 0 {
		var previous byte
		for _, c := range text[to:] {
			if c == '\r' {
				text[to] = '\n'
				to++
			} else if c != '\n' || previous != '\r' {
				text[to] = c
				to++
			}
			previous = c
		}
		text = text[:to]
	}
	if len(text) > 0 && text[len(text)-1] != '\n' {
		text = append(text, '\n')
	}
	return text
}

// checkUTF8 notes the first line that is not UTF-8. That is a fault only if
// such text ends up in a name or a value, and not in a comment.
func (in *input) checkUTF8(text []byte) {
	if in.notUTF8 > 0 || utf8.Valid(text) {
		return
	}
	in.notUTF8 = in.line + slices.IndexFunc(bytes.Split(text, newline), func(line []byte) bool { return !utf8.Valid(line) })
}

// requireUTF8 refuses values in another encoding.
func (in *input) requireUTF8(values []string) error {
	for i := 0; in.notUTF8 > 0 && i < len(values); i++ {
		if !utf8.ValidString(values[i]) {
			return in.errorf(in.notUTF8, "the text is not UTF-8, as in %s; save the file as UTF-8, or set `encoding` (to windows-1252, say)", quote(values[i]))
		}
	}
	return nil
}

// eachBlock visits the rest of the file in order.
func (in *input) eachBlock(visit func(block) error) error {
	var b block
	for {
		var err error
		b, err = in.nextBlock(b.text)
		if err != nil || len(b.text) == 0 {
			return err
		}
		if err := visit(b); err != nil {
			return err
		}
	}
}

// eachLine visits every line, trimmed of blanks, and places on it the fault
// that visit returns.
func (in *input) eachLine(visit func(line []byte, number int) error) error {
	return in.eachBlock(func(b block) error {
		for line := range bytes.Lines(b.text) {
			if err := visit(bytes.TrimSpace(line), b.line); err != nil {
				return in.at(b.line, err)
			}
			b.line++
		}
		return nil
	})
}

// lineAt returns the number of the line that holds a position in text.
func lineAt(text []byte, at int) int {
	return 1 + bytes.Count(text[:max(0, min(at, len(text)-1))], newline)
}

// firstLine returns the first line of text that is neither blank nor a comment,
// and all that follows it.
func firstLine(text []byte) (line, rest []byte) {
	for len(text) > 0 {
		line, text, _ = bytes.Cut(text, newline)
		line = bytes.TrimSpace(line)
		if !isRemark(line) {
			return line, text
		}
	}
	return nil, nil
}

// isRemark reports whether a trimmed line is empty or a comment.
func isRemark(line []byte) bool { return len(line) == 0 || line[0] == '%' || line[0] == '#' }
