package parse

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/klauspost/compress/zlib"
)

// The types of data element and the classes of array, as in MathWorks'
// "MAT-File Format", tables 1-1 and 1-3.
const (
	miInt8       = 1
	miUint8      = 2
	miInt16      = 3
	miUint16     = 4
	miInt32      = 5
	miUint32     = 6
	miSingle     = 7
	miDouble     = 9
	miInt64      = 12
	miUint64     = 13
	miMatrix     = 14
	miCompressed = 15
	miUTF8       = 16
	miUTF16      = 17

	mxCell   = 1
	mxStruct = 2
	mxChar   = 4
	mxSparse = 5
	mxDouble = 6
	mxUint64 = 15

	mxLogical = 1 << 9
	mxComplex = 1 << 11

	matHeaderSize = 128
)

var (
	miSize = [...]int{
		miInt8: 1, miUint8: 1, miInt16: 2, miUint16: 2, miInt32: 4, miUint32: 4, miSingle: 4, miDouble: 8, miInt64: 8, miUint64: 8, miUTF8: 1, miUTF16: 2,
	}
	errMATCut     = errors.New("the MAT-file is cut short")
	errMATDamaged = errors.New("the MAT-file is damaged: a variable's parts do not fit together")
)

// element is a typed run of bytes. A file may store numbers in a narrower type
// than their class, so every type is read as float64.
type element struct {
	kind  uint32
	data  []byte
	order binary.ByteOrder
}

func (e element) len() int {
	if int(e.kind) >= len(miSize) || miSize[e.kind] == 0 {
		return 0
	}
	return len(e.data) / miSize[e.kind]
}

func (e element) at(i int) float64 {
	b := e.data[i*miSize[e.kind]:]
	switch e.kind {
	case miInt8:
		return float64(int8(b[0]))
	case miInt16:
		return float64(int16(e.order.Uint16(b)))
	case miUint16, miUTF16:
		return float64(e.order.Uint16(b))
	case miInt32:
		return float64(int32(e.order.Uint32(b)))
	case miUint32:
		return float64(e.order.Uint32(b))
	case miSingle:
		return float64(math.Float32frombits(e.order.Uint32(b)))
	case miDouble:
		return math.Float64frombits(e.order.Uint64(b))
	case miInt64:
		return float64(int64(e.order.Uint64(b)))
	case miUint64:
		return float64(e.order.Uint64(b))
	}
	return float64(b[0])
}

// index returns entry i as a size or a position, or -1 if it cannot be one.
func (e element) index(i int) int {
	if i < e.len() {
		if x := e.at(i); 0 <= x && x <= math.MaxInt32 {
			return int(x)
		}
	}
	return -1
}

func (e element) text() string {
	if e.len() == len(e.data) {
		return strings.ToValidUTF8(string(e.data), "\uFFFD")
	}
	units := make([]uint16, e.len())
	for i := range units {
		units[i] = uint16(e.at(i))
	}
	return string(utf16.Decode(units))
}

// next takes the first of the elements that e holds.
func (e *element) next() (element, error) {
	if len(e.data) < 8 {
		return element{}, errMATCut
	}
	kind, size := e.order.Uint32(e.data), int(e.order.Uint32(e.data[4:]))
	from, end := 8, 8+(size+7)&^7
	if kind>>16 != 0 { // a small element, packed into its own tag
		kind, size, from, end = kind&0xffff, min(int(kind>>16), 4), 4, 8
	} else if kind == miCompressed {
		end = 8 + size
	}
	if from+size > len(e.data) {
		return element{}, errMATCut
	}
	first := element{kind, e.data[from : from+size], e.order}
	e.data = e.data[min(end, len(e.data)):]
	return first, nil
}

// variable is a two-dimensional array in a MAT-file.
type variable struct {
	name          string
	flags         int // the class, in the lowest byte
	rows, columns int
	// parts is what follows the name: the entries, or a sparse array's row
	// numbers, column starts and entries.
	parts element
}

func (v variable) class() int    { return v.flags & 0xff }
func (v variable) numeric() bool { return mxSparse <= v.class() && v.class() <= mxUint64 }

// parseVariable reads the head of an array. One of over two dimensions has no rows.
func parseVariable(e element) (v variable, err error) {
	if e.kind != miMatrix || len(e.data) == 0 {
		return v, nil
	}
	var head [3]element // flags, dimensions and name
	for i := range head {
		if head[i], err = e.next(); err != nil {
			return v, errMATDamaged
		}
	}
	v = variable{name: head[2].text(), flags: max(0, head[0].index(0)), parts: e}
	if size := head[1]; size.len() == 2 {
		v.rows, v.columns = max(0, size.index(0)), max(0, size.index(1))
	}
	return v, nil
}

// matVariables lists a file's variables, and the fields of its structures under
// names such as Problem.A.
func matVariables(in *input, file []byte) ([]variable, error) {
	if bytes.HasPrefix(file, []byte("MATLAB 7.3")) {
		return nil, errors.New("the MAT-file is version 7.3, which is HDF5; save it again with save(…, '-v7')")
	}
	if !in.binary {
		return nil, errors.New("the file is not a MAT-file of level 5")
	}
	if len(file) < matHeaderSize {
		return nil, errMATCut
	}
	rest := element{data: file[matHeaderSize:], order: binary.LittleEndian}
	if string(file[matHeaderSize-2:matHeaderSize]) == "MI" {
		rest.order = binary.BigEndian
	}
	var found []variable
	for len(rest.data) > 0 {
		e, err := rest.next()
		if err == nil && e.kind == miCompressed {
			e, err = inflate(in, e)
		}
		if err == nil {
			found, err = appendVariable(found, e, "", 0)
		}
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func inflate(in *input, e element) (element, error) {
	damaged := func(err error) (element, error) {
		return element{}, fmt.Errorf("the MAT-file's compressed data is damaged: %w", err)
	}
	z, err := zlib.NewReader(bytes.NewReader(e.data))
	if err != nil {
		return damaged(err)
	}
	tag := make([]byte, 8)
	if _, err := io.ReadFull(z, tag); err != nil {
		return damaged(err)
	}
	size := int(e.order.Uint32(tag[4:]))
	in.taken += size
	if int64(in.taken) > in.unpackLimit() {
		return element{}, in.tooLarge()
	}
	if err := in.hold(2 * size); err != nil {
		return element{}, err
	}
	var content bytes.Buffer
	content.Grow(min(size, 32*len(e.data)) + bytes.MinRead)
	// Asking for more than there is makes zlib reach its checksum.
	if _, err := content.ReadFrom(io.LimitReader(z, int64(size)+8)); err != nil {
		return damaged(err)
	}
	if content.Len() < size {
		return element{}, errMATDamaged
	}
	return element{e.order.Uint32(tag), content.Bytes()[:size], e.order}, in.ctx.Err()
}

func appendVariable(found []variable, e element, name string, depth int) ([]variable, error) {
	v, err := parseVariable(e)
	if name != "" {
		v.name = name
	}
	if err != nil || v.name == "" {
		return found, err
	}
	if v.class() != mxStruct || v.rows*v.columns != 1 {
		return append(found, v), nil
	}
	if depth == maxDepth {
		return nil, fmt.Errorf("structures nest deeper than the limit of %d", maxDepth)
	}
	length, errLength := v.parts.next()
	names, errNames := v.parts.next()
	size := length.index(0)
	if errLength != nil || errNames != nil || size > 256 {
		return nil, errMATDamaged
	}
	for ; size > 0 && len(names.data) >= size && err == nil; names.data = names.data[size:] {
		field, _, _ := bytes.Cut(names.data[:size], []byte{0})
		if e, err = v.parts.next(); err == nil {
			found, err = appendVariable(found, e, v.name+"."+string(field), depth+1)
		}
	}
	return found, err
}
