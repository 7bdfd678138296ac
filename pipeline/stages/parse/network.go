// Package parse is the parse stage: it reads a network's file, and those that
// describe its nodes.
package parse

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// WholeFile is written if only a giant component or a window was kept. It has the
// file's other nodes too, against which the files that go with it are matched.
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

func (r Reading) optionsFor(path string) parse.Options {
	o := r.Options
	o.Name = filepath.Base(path) // notes name the file, and must not vary with the folder that it lies in
	o.Password = r.Secret
	return o
}

func (r Reading) options(job *task.Job) parse.Options {
	o := r.optionsFor(job.Path(r.File))
	o.Jobs = job.Cores
	o.Memory = job.Memory
	return o
}

// Counts are what a file must hold. Zero means any number.
type Counts struct{ Nodes, Edges, Rows int }

func (c Counts) check(path string, read *parse.Result) error {
	return cmp.Or(expect(path, "nodes", c.Nodes, read.N()), expect(path, "edges", c.Edges, read.M()), expect(path, "rows", c.Rows, read.Report.Rows))
}

// expect fails if a count that the config states is not the file's.
func expect(path, what string, want, got int) error {
	if want == 0 || want == got {
		return nil
	}
	return fmt.Errorf("%s has %d %s, but the config expects %d", path, got, what, want)
}

func withAdvice(wrongCount error) error {
	return fmt.Errorf("%w; if it is the wrong file, delete it", wrongCount)
}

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
	if err := n.Expect.check(job.Path(n.File), read); err != nil {
		return withAdvice(err)
	}
	if n.Giant {
		all := whole{Nodes: read.Nodes}
		all.Kept = read.KeepGiant()
		if err := task.Save(job, WholeFile, &all); err != nil {
			return err
		}
	}
	return save(job, read.Network, Summarise(read))
}

// Check fails unless a file that has no checksum reads as the network that is expected.
func (n Network) Check(ctx context.Context, path string) error {
	o := n.optionsFor(path)
	o.Giant = false
	read, err := parse.ReadFile(ctx, path, o)
	if err != nil {
		return err
	}
	return n.Expect.check(o.Name, read)
}

func save(job *task.Job, n graph.Network, summary Summary) error {
	if err := stored.SaveGraph(job, n.Graph, n.Names); err != nil {
		return err
	}
	if err := stored.SaveNodes(job, n.Nodes); err != nil {
		return err
	}
	return task.WriteJSON(job, SummaryFile, summary)
}

// whole is all the nodes of a file, and those that were kept, unless All were.
type whole struct {
	graph.Nodes
	All  bool
	Kept []int32
}
