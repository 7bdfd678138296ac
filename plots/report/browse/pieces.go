package browse

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/coterie/coterie/internal/parallel"
)

// store is a list of records, cut into pieces. Piece k is the file NAME-k.js,
// which hands its columns to assets/scripts/store.js.
type store struct {
	name    string
	starts  []int
	columns []column
}

// column is one field of every record.
type column struct {
	name   string
	encode func(from, to int) ([]byte, error)
}

func columnOf[Cell any](name string, cell func(record int) Cell) column {
	return column{name, func(from, to int) ([]byte, error) {
		cells := make([]Cell, to-from)
		for i := range cells {
			cells[i] = cell(from + i)
		}
		return json.Marshal(cells)
	}}
}

// cut returns the starts of pieces that each end once their records weigh limit.
func cut(records, limit int, weight func(record int) int) []int {
	starts := []int{0}
	load := 0
	for i := range records {
		load += weight(i)
		if load >= limit || i == records-1 {
			starts = append(starts, i+1)
			load = 0
		}
	}
	return starts
}

func alike(int) int { return 1 }

func (s store) write(ctx context.Context, dir string, jobs int) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	failures := make([]error, len(s.starts)-1)
	err := parallel.For(ctx, jobs, len(failures), func(_, piece int) { failures[piece] = s.writePiece(dir, piece) })
	return errors.Join(append(failures, err)...)
}

func (s store) writePiece(dir string, piece int) error {
	script := []byte("document.currentScript.columns = {\n")
	for _, c := range s.columns {
		cells, err := c.encode(s.starts[piece], s.starts[piece+1])
		if err != nil {
			return fmt.Errorf("%s of %s: %w", c.name, s.name, err)
		}
		script = fmt.Appendf(script, "%s: %s,\n", c.name, cells)
	}
	path := filepath.Join(dir, fmt.Sprintf("%s-%d.js", s.name, piece))
	return os.WriteFile(path, append(script, "};\n"...), 0o666)
}

// Number is a float64 that is null in JSON where it is not finite. It keeps six
// digits, which are more than a page shows; the CSV tables have them all.
type Number float64

// MarshalJSON implements json.Marshaler.
func (x Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(x), 'g', 6, 64), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (x *Number) UnmarshalJSON(text []byte) error {
	*x = Number(math.NaN())
	return json.Unmarshal(text, (*float64)(x))
}
