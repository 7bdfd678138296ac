package parsetest

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// The numbers of data types and of the sparse class in a MAT-file of level 5.
const (
	miInt8, miInt32, miUint32, miDouble, miMatrix = 1, 5, 6, 9, 14
	sparseClass                                   = 5
)

// mat writes one uncompressed sparse matrix, A.
func mat(w io.Writer, g *graph.Graph) {
	weights := make([]float64, len(g.Adj))
	for i := range weights {
		weights[i] = g.WeightAt(uint32(i))
	}
	n := int32(g.N())
	fmt.Fprintf(w, "%-124s\x00\x01IM%s", "MATLAB 5.0 MAT-file", element(miMatrix, slices.Concat(
		element(miUint32, []uint32{sparseClass, uint32(len(g.Adj))}), element(miInt32, []int32{n, n}), element(miInt8, []byte("A")),
		element(miInt32, g.Adj), element(miInt32, g.Start), element(miDouble, weights))))
}

// element returns values behind their tag, padded to eight bytes.
func element[T byte | int32 | uint32 | float64](kind uint32, values []T) []byte {
	tag, _ := binary.Append(nil, binary.LittleEndian, []uint32{kind, uint32(binary.Size(values))}) // all these types have a fixed size
	data, _ := binary.Append(tag, binary.LittleEndian, values)
	return append(data, make([]byte, -len(data)&7)...)
}
