package parse

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/graph"
)

// Columns writes the nodes once for each of some attributes, with that attribute alone.
// Many tasks that each need one attribute then do not each read them all.
type Columns struct {
	Nodes      task.Input
	Attributes []string
}

// ColumnFile names the file of the i-th attribute, as stored.Nodes reads it.
func ColumnFile(i int) string { return fmt.Sprintf("column-%d.bin", i) }

// Run writes the files. That of an attribute which is missing names those that there are.
func (c Columns) Run(_ context.Context, job *task.Job) error {
	nodes, err := stored.Nodes(job, c.Nodes)
	if err != nil {
		return err
	}
	var headings []graph.Attribute
	for _, a := range nodes.Attributes {
		headings = append(headings, graph.Attribute{Name: a.Name})
	}
	for i, name := range c.Attributes {
		column := graph.Nodes{Names: nodes.Names, Attributes: headings}
		if a, err := nodes.Attribute(name); err == nil {
			column.Attributes = []graph.Attribute{a}
		}
		if err := task.Save(job, ColumnFile(i), &column); err != nil {
			return err
		}
	}
	return nil
}
