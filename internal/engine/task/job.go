package task

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/coterie/coterie/internal/pack"
	"github.com/coterie/coterie/pipeline/table"
)

// Job is one run of a task: where its inputs lie and where its outputs go.
type Job struct {
	// Dir is an empty folder. The files that the task leaves below it are its outputs.
	Dir string
	// Cores is how many the task should use. It must not change the outputs.
	Cores int
	// Memory is the most bytes that the whole run may use, or 0 if unknown.
	Memory int64
	// Find returns where an input lies, and whether it exists.
	Find func(Input) (path string, ok bool)
}

// Has reports whether an optional input exists.
func (j *Job) Has(in Input) bool {
	_, ok := j.Find(in)
	return ok
}

// Path returns where an input lies.
func (j *Job) Path(in Input) string {
	path, _ := j.Find(in)
	return path
}

// Load fills value from an input that Save wrote.
func Load[T any](j *Job, in Input, value *T) error { return pack.Load(j.Path(in), value) }

// Save writes a binary output; see package pack.
func Save[T any](j *Job, name string, value *T) error {
	return pack.Save(filepath.Join(j.Dir, name), value)
}

// Write creates an output with what content writes. The name may hold slashes.
func (j *Job) Write(name string, content func(io.Writer) error) error {
	path := filepath.Join(j.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(f, 1<<16)
	err = content(w)
	if err == nil {
		err = w.Flush()
	}
	return errors.Join(err, f.Close())
}

// WriteRows creates a CSV output from row structs; see package table.
func WriteRows[Row any](j *Job, name string, rows []Row) error {
	return j.Write(name, func(w io.Writer) error { return table.Write(w, slices.Values(rows)) })
}

// ReadRows reads an input that WriteRows wrote.
func ReadRows[Row any](j *Job, in Input) ([]Row, error) { return table.LoadRows[Row](j.Path(in)) }

// ReadTables is ReadRows for each of some inputs. It leaves out optional ones that
// do not exist.
func ReadTables[Row any](j *Job, inputs []Input) (tables [][]Row, err error) {
	for _, in := range inputs {
		if j.Has(in) {
			rows, err := ReadRows[Row](j, in)
			if err != nil {
				return nil, err
			}
			tables = append(tables, rows)
		}
	}
	return tables, nil
}

// WriteJSON creates a JSON output.
func WriteJSON[T any](j *Job, name string, value T) error {
	return j.Write(name, func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", " ")
		return out.Encode(value)
	})
}

// ReadJSON reads a file that WriteJSON wrote.
func ReadJSON[T any](path string) (value T, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(text, &value); err != nil {
		return value, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

// Fits refuses work that needs more bytes than are allowed, if that is known.
func Fits(what string, needed, allowed int64) error {
	if allowed > 0 && needed > allowed {
		return fmt.Errorf("%s would need about %.1f GB of memory on this network, and %.1f GB is available; fewer --jobs need less",
			what, float64(needed)/1e9, float64(allowed)/1e9)
	}
	return nil
}
