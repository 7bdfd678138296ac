package parse

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/table"
)

var matOpening = regexp.MustCompile(`^MATLAB \d\.\d MAT-file`)

func showsMAT(in *input) bool { return in.binary }

// facebookColumns are the columns of local_info in the Facebook100 files.
var facebookColumns = []string{"status", "gender", "major", "minor", "dorm", "year", "high_school"}

// readMAT reads an adjacency matrix, dense or sparse, from a MAT-file of level
// 5. Variables with one value for each node become attributes.
func readMAT(in *input, d *draft) error {
	file, err := in.all()
	if err != nil {
		return err
	}
	variables, err := matVariables(in, file)
	if err != nil {
		return in.at(0, err)
	}
	a, err := chooseMatrix(variables, in.Variable)
	if err == nil {
		err = d.claim(strconv.Itoa(a.rows), 0)
	}
	if err == nil {
		d.matrix = true
		err = matEntries(d, a)
	}
	for _, v := range variables {
		if err == nil && v.name != a.name {
			err = matAttributes(d, v)
		}
	}
	return in.at(0, err)
}

func chooseMatrix(variables []variable, choice string) (variable, error) {
	listed := mapped(variables, func(v variable) string { return fmt.Sprintf("%s (%d × %d)", v.name, v.rows, v.columns) })
	square := filter(variables, func(v variable) bool {
		return v.numeric() && v.rows == v.columns && v.flags&mxComplex == 0 && (v.name == choice || choice == "" && v.rows > 1)
	})
	if i := slices.IndexFunc(variables, func(v variable) bool { return v.name == choice }); i >= 0 && len(square) == 0 {
		return variable{}, fmt.Errorf("`variable` %s is not a square matrix of real numbers", listed[i])
	}
	if i := slices.IndexFunc(square, func(v variable) bool { return v.name == "A" || v.name == "Problem.A" }); i >= 0 {
		return square[i], nil
	}
	switch {
	case len(square) == 1:
		return square[0], nil
	case len(variables) == 0:
		return variable{}, fmt.Errorf("%w: it holds no variables", errMATCut)
	case choice != "":
		return variable{}, fmt.Errorf("`variable` is %q, but the file holds %s", choice, quoteFew(listed))
	case len(square) == 0:
		return variable{}, fmt.Errorf("no variable is a square matrix; the file holds %s", quoteFew(listed))
	}
	return variable{}, fmt.Errorf("the file holds %s; set `variable` to the adjacency matrix", quoteFew(listed))
}

func matEntries(d *draft, a variable) error {
	n := a.rows
	add := func(i, j int, w float64) error {
		if d.in.unweighted() && w != 0 && !math.IsNaN(w) {
			w = 1
		}
		if finite := !math.IsNaN(w) && !math.IsInf(w, 0); w < 0 && d.in.MinWeight == nil || !finite {
			return fmt.Errorf("%s(%d, %d): %w", a.name, i+1, j+1, d.in.weightFault(fmt.Append(nil, w), w, finite))
		}
		if d.cell(key(i+1), key(j+1), w, false); w != 0 && d.rows%batchEnds == 0 {
			return d.in.hold(0)
		}
		return nil
	}
	first, err := a.parts.next()
	if err != nil {
		return errMATDamaged
	}
	if a.class() != mxSparse {
		if first.len() != n*n {
			return errMATDamaged
		}
		for at := 0; at < n*n && err == nil; at++ {
			err = add(at%n, at/n, first.at(at))
		}
		return err
	}
	starts, errStarts := a.parts.next()
	values, errValues := a.parts.next()
	logical := a.flags&mxLogical != 0 // MATLAB mislabels the type of these values, which are all 1
	if errStarts != nil || starts.len() != n+1 || !logical && (errValues != nil || values.len() < starts.index(n)) {
		return errMATDamaged
	}
	for j := 0; j < n && err == nil; j++ {
		from, to := starts.index(j), starts.index(j+1)
		if from < 0 || to < from || to > starts.index(n) {
			return errMATDamaged
		}
		for at := from; at < to && err == nil; at++ {
			i, w := first.index(at), 1.0
			if i < 0 || i >= n {
				return errMATDamaged
			}
			if !logical {
				w = values.at(at)
			}
			err = add(i, j, w)
		}
	}
	return err
}

// matAttributes takes a variable as attributes, if it has the shape for that.
func matAttributes(d *draft, v variable) error {
	n := d.claimed
	vector := min(v.rows, v.columns) == 1 && v.rows*v.columns == n
	if v.class() == mxCell && vector {
		return matTexts(d, v)
	}
	names := []string{v.name}
	facebook := v.name == "local_info" && v.rows == n && v.columns == len(facebookColumns)
	if facebook {
		names = facebookColumns
	}
	if !v.numeric() || v.class() == mxSparse || !vector && !facebook {
		return nil
	}
	if strings.EqualFold(v.name, labelAttribute) { // numbers under this name are classes
		names = []string{v.name + "s"}
	}
	values, err := v.parts.next()
	if err != nil || values.len() != n*len(names) {
		return errMATDamaged
	}
	for at := 0; at < values.len() && err == nil; at++ {
		value := ""
		if x := values.at(at); x != 0 || !facebook {
			value = table.FormatFloat(x)
		}
		err = d.setNumbered(key(at%n+1), names[at/n], value)
	}
	return err
}

// matTexts reads a cell array of strings. One called names or labels names the nodes.
func matTexts(d *draft, v variable) error {
	if slices.Contains([]string{"names", "labels"}, strings.ToLower(v.name)) {
		v.name = labelAttribute
	}
	for u := range v.rows * v.columns {
		e, err := v.parts.next()
		if err != nil {
			return errMATDamaged
		}
		cell, err := parseVariable(e)
		if err != nil {
			return err
		}
		var text element
		if cell.class() == mxChar {
			text, _ = cell.parts.next() // an empty string may have no data
		}
		if err := d.setNumbered(key(u+1), v.name, text.text()); err != nil {
			return err
		}
	}
	return nil
}
