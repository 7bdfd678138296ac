package parse

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// The attributes that keep whichever of a node's id and label is not its name.
const (
	idAttribute    = "id"
	labelAttribute = "label"
)

var (
	errNoID        = errors.New("the node has no id")
	errNoEnds      = errors.New("the edge lacks a source or a target")
	errOneEnd      = errors.New("the edge has only one end; the file may be cut short")
	errSecondGraph = errors.New("a second graph starts here; save each in a file of its own")
)

// declarations holds the nodes of a format that lists them, with their attributes.
type declarations struct {
	declared []key
	known    bitset            // by slot
	columns  []graph.Attribute // values in the order of declared, without a tail of unknowns
	columnOf map[string]int
	cells    int
	// noIDs is set if the keys are the reader's own, and not ids from the file.
	noIDs bool
	// awaited holds, for each node that an edge named before it was declared,
	// the edge's position in the file.
	awaited map[key]int
}

// slot interleaves the two kinds of key.
func slot(k key) int32 { return k<<1 ^ k>>31 }

// declare adds a node, and returns its row for use with set.
func (d *draft) declare(k key) (int, error) {
	if d.known.has(slot(k)) {
		return 0, fmt.Errorf("node %s is declared twice", quote(d.name(k)))
	}
	d.known.add(slot(k))
	d.declared = append(d.declared, k)
	return len(d.declared) - 1, nil
}

// setNumbered is set for a format that numbers its nodes from 1, where each has the row of its number.
func (d *draft) setNumbered(u key, attribute, value string) error {
	if int(u) > d.in.taken+maxUnlisted {
		return d.checkClaim()
	}
	for key(len(d.declared)) < u {
		d.declared = append(d.declared, key(len(d.declared)+1))
	}
	d.known.add(slot(u))
	return d.set(int(u-1), attribute, value)
}

// endpoint returns the key of a node that the edge at a position in the file names.
func (d *draft) endpoint(id []byte, at int) key {
	k := d.key(id)
	if !d.known.has(slot(k)) && d.awaited[k] == 0 {
		d.awaited[k] = at
	}
	return k
}

// requireDeclared refuses the first edge to a node that never came.
func (d *draft) requireDeclared(lineOf func(position int) int) error {
	first, missing := math.MaxInt, key(0)
	for k, at := range d.awaited {
		if !d.known.has(slot(k)) && cmp.Or(cmp.Compare(at, first), cmp.Compare(k, missing)) < 0 {
			first, missing = at, k
		}
	}
	if first == math.MaxInt {
		return nil
	}
	return d.in.errorf(lineOf(first), "an edge names node %s, which the file does not declare", quote(d.name(missing)))
}

// set gives the node declared in a row a value of an attribute.
func (d *draft) set(row int, attribute, value string) error {
	i, seen := d.columnOf[attribute]
	if !seen {
		i = len(d.columns)
		if i == maxAttributes {
			return fmt.Errorf("the nodes have more than the limit of %s", counted(maxAttributes, "attribute"))
		}
		d.columnOf[attribute] = i
		d.columns = append(d.columns, graph.Attribute{Name: attribute})
	}
	values := &d.columns[i].Values
	if missing := row + 1 - len(*values); missing > 0 {
		d.cells += missing
		if d.cells > d.in.taken+maxUnlisted {
			return d.in.tooSparse()
		}
		*values = append(*values, make([]string, missing)...)
	}
	(*values)[row] = value
	return nil
}

func (in *input) tooSparse() error {
	return in.errorf(0, "the nodes' attributes would fill a table with over %s more than the file has bytes, which is the limit", counted(maxUnlisted, "cell"))
}

// describe names the nodes and orders their attributes. A node is named by its
// label if no two labels are the same, which changes the numbering.
func (d *draft) describe(numbers *numbering) (graph.Nodes, error) {
	if (len(d.columns)-1)*len(numbers.names) > d.in.taken+maxUnlisted {
		return graph.Nodes{}, d.in.tooSparse()
	}
	spread := func(values []string) []string {
		all := make([]string, len(numbers.names))
		for row, value := range values {
			all[numbers.of(d.declared[row])] = value
		}
		return all
	}
	var nodes graph.Nodes
	if column := d.labelColumn(); column >= 0 {
		ids, labels := numbers.names, spread(d.columns[column].Values)
		for u, label := range labels {
			labels[u] = cmp.Or(label, ids[u])
		}
		if d.in.ByLabel || d.noIDs {
			d.tellApart(labels, ids)
		}
		if slices.Equal(labels, ids) {
			d.columns = slices.Delete(d.columns, column, column+1)
		} else if former := numbers.rename(labels); former != nil {
			d.columns = slices.Delete(d.columns, column, column+1)
			if _, taken := d.columnOf[idAttribute]; !taken && !d.noIDs {
				nodes.Attributes = []graph.Attribute{{Name: idAttribute, Values: permuted(ids, former)}}
			}
		} else {
			d.assume("Some nodes share a label, so nodes are named by their ids.")
		}
	}
	nodes.Names = numbers.names
	faults := d.in.requireUTF8(nodes.Names)
	for _, c := range d.columns {
		c.Values = spread(c.Values)
		if c.Name != "name" || !slices.Equal(c.Values, nodes.Names) {
			nodes.Attributes = append(nodes.Attributes, c)
			faults = cmp.Or(faults, d.in.requireUTF8(c.Values), d.in.requireUTF8([]string{c.Name}))
		}
	}
	return nodes, faults
}

// tellApart puts the id after each label that several nodes share.
func (d *draft) tellApart(labels, ids []string) {
	uses := map[string]int{}
	for _, label := range labels {
		uses[label]++
	}
	for u, label := range labels {
		if uses[label] > 1 {
			labels[u] = fmt.Sprintf("%s (%s)", label, ids[u])
		}
	}
	if len(uses) < len(labels) {
		d.assume("Some nodes share a label, so their names end in their ids.")
	}
}

// labelColumn finds the labels, which igraph and Cytoscape call names, or returns -1.
func (d *draft) labelColumn() int {
	for _, name := range []string{labelAttribute, "name"} {
		if i := slices.IndexFunc(d.columns, func(a graph.Attribute) bool { return strings.EqualFold(a.Name, name) }); i >= 0 {
			return i
		}
	}
	return -1
}

// weightRank says how surely an edge attribute is the weight; 0 is not at all.
func (in *input) weightRank(attribute []byte) int {
	is := func(name string) bool { return strings.EqualFold(string(attribute), name) }
	switch {
	case in.Weight != "":
		if is(in.Weight) && !in.unweighted() {
			return 3
		}
	case is("weight"):
		return 2
	case is("value"):
		return 1
	}
	return 0
}

// noSuchWeight is the fault of a file whose edges lack the attribute asked for.
func (d *draft) noSuchWeight(found bool) error {
	if found || d.in.Weight == "" || d.in.unweighted() || d.rows == 0 {
		return nil
	}
	return d.in.errorf(0, "`weight` is %q, but no edge has such an attribute", d.in.Weight)
}
