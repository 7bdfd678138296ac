// Package parse is the parse stage: it reads a network's file, and those that
// describe its nodes.
package parse

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// WholeFile is written if only the giant component was kept. It has the file's
// other nodes too, against which the files beside it are matched.
const WholeFile = "whole.bin"

// Reading is a file with the settings to read it by.
type Reading struct {
	File task.Input
	// Options has the file's Name, since that can hint at its format.
	parse.Options
	// Secret is the password, which is kept out of keys and manifests.
	Secret string `key:"-"`
}

// Read returns a Reading of the given file.
func Read(file task.Input, name string, o parse.Options) Reading {
	secret := o.Password
	o.Name, o.Password = name, ""
	return Reading{file, o, secret}
}

func (r Reading) options(job *task.Job) parse.Options {
	o := r.Options
	// Notes name the file, and must not vary with the folder that it lies in.
	o.Name, o.Password, o.Jobs = filepath.Base(job.Path(r.File)), r.Secret, job.Cores
	return o
}

// expect fails if a count that the config states is not the file's.
func (r Reading) expect(job *task.Job, what string, want, got int) error {
	if want == 0 || want == got {
		return nil
	}
	return fmt.Errorf("%s has %d %s, but the config expects %d; if it is the wrong file, delete it", job.Path(r.File), got, what, want)
}

// Counts are what a file must hold. Zero means any number.
type Counts struct{ Nodes, Edges, Rows int }

// Network reads a network.
type Network struct {
	Reading
	Expect Counts
}

// Run writes the graph, its nodes and a Summary.
func (n Network) Run(ctx context.Context, job *task.Job) error {
	o := n.options(job)
	o.Giant = false
	read, err := parse.ReadFile(ctx, job.Path(n.File), o)
	if err != nil {
		return err
	}
	for _, err := range []error{
		n.expect(job, "nodes", n.Expect.Nodes, read.N()),
		n.expect(job, "edges", n.Expect.Edges, read.M()),
		n.expect(job, "rows", n.Expect.Rows, read.Report.Rows),
	} {
		if err != nil {
			return err
		}
	}
	if n.Giant {
		all := whole{Nodes: read.Nodes}
		all.Kept = read.KeepGiant()
		if err := task.Save(job, WholeFile, &all); err != nil {
			return err
		}
	}
	if err := stored.SaveGraph(job, read.Graph, read.Names); err != nil {
		return err
	}
	if err := stored.SaveNodes(job, read.Nodes); err != nil {
		return err
	}
	return task.WriteJSON(job, SummaryFile, Summarise(read))
}

// whole is all the nodes of a file, and those that were kept. Kept is nil if all were.
type whole struct {
	graph.Nodes
	Kept []int32
}
