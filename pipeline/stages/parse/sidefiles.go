package parse

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// Parsed is the nodes of a network that has been read. Whole is optional.
type Parsed struct{ Nodes, Whole task.Input }

// load returns the nodes that were kept, and those to match another file against.
func (p Parsed) load(job *task.Job) (kept graph.Nodes, all whole, err error) {
	kept, err = stored.Nodes(job, p.Nodes)
	if err != nil || !job.Has(p.Whole) {
		return kept, whole{Nodes: kept, All: true}, err
	}
	err = task.Load(job, p.Whole, &all)
	return kept, all, err
}

// Attributes adds the columns of node tables to a network's own attributes.
type Attributes struct {
	Parsed
	Tables []Reading
}

// Run writes the nodes with all their attributes.
func (a Attributes) Run(ctx context.Context, job *task.Job) error {
	nodes, all, err := a.load(job)
	if err != nil {
		return err
	}
	var remarks Remarks
	for _, t := range a.Tables {
		attributes, match, err := parse.ReadAttributes(ctx, job.Path(t.File), all.Nodes, t.options(job))
		if err != nil {
			return err
		}
		for _, attribute := range attributes {
			attribute.Values = keep(attribute.Values, all)
			if nodes.Set(attribute) {
				remarks.Notes = append(remarks.Notes, fmt.Sprintf("The attribute %q of %s replaces an earlier one.", attribute.Name, t.Name))
			}
		}
		remarks.Notes = append(remarks.Notes, match.Notes()...)
	}
	if err := stored.SaveNodes(job, nodes); err != nil {
		return err
	}
	return task.WriteJSON(job, SummaryFile, remarks)
}

// keep returns the values of the kept nodes.
func keep[T any](values []T, all whole) []T {
	if all.All {
		return values
	}
	some := make([]T, len(all.Kept))
	for i, u := range all.Kept {
		some[i] = values[u]
	}
	return some
}

// Communities reads a file of communities.
type Communities struct {
	Parsed
	Reading
}

// Run writes them as the detect stage would.
func (c Communities) Run(ctx context.Context, job *task.Job) error {
	nodes, all, err := c.load(job)
	if err != nil {
		return err
	}
	communities, match, err := parse.ReadCommunities(ctx, job.Path(c.File), all.Nodes, c.options(job))
	if err != nil {
		return err
	}
	if !all.All {
		communities = communities.Within(all.Kept)
	}
	if err := stored.SaveCommunities(job, communities, nodes.Names); err != nil {
		return err
	}
	return task.WriteJSON(job, SummaryFile, Remarks{match.Notes()})
}

// Groups takes the values of a node attribute as communities.
type Groups struct {
	Nodes     task.Input
	Attribute string
}

// Run writes them as the detect stage would.
func (g Groups) Run(_ context.Context, job *task.Job) error {
	nodes, err := stored.Nodes(job, g.Nodes)
	if err != nil {
		return err
	}
	attribute, err := nodes.Attribute(g.Attribute)
	if err != nil {
		return fmt.Errorf("%w; nor is there a file of that name beside the config", err)
	}
	return stored.SaveCommunities(job, attribute.Communities(), nodes.Names)
}

// Votes reads who voted for what.
type Votes struct {
	Parsed
	Reading
	// Rows, if not zero, is the number that the file must have.
	Rows int
}

// Run writes stored.VotesFile.
func (v Votes) Run(ctx context.Context, job *task.Job) error {
	_, all, err := v.load(job)
	if err != nil {
		return err
	}
	votes, match, err := parse.ReadVotes(ctx, job.Path(v.File), all.Nodes, v.options(job))
	if err != nil {
		return err
	}
	if err := expect(job.Path(v.File), "rows", v.Rows, match.Rows); err != nil {
		return withAdvice(err)
	}
	if err := task.Save(job, stored.VotesFile, new(stored.Votes(keep(votes, all)))); err != nil {
		return err
	}
	return task.WriteJSON(job, SummaryFile, Remarks{match.Notes()})
}

// Check fails unless a file that has no checksum has the rows that are expected.
func (v Votes) Check(ctx context.Context, path string) error {
	o := v.optionsFor(path)
	rows, err := parse.CountRows(ctx, path, o)
	if err != nil {
		return err
	}
	return expect(o.Name, "rows", v.Rows, rows)
}
