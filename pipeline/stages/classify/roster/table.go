package roster

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/table"
)

// NodesTable has a row for each node.
const NodesTable = "nodes.csv"

// Join writes a network's roster as one table.
type Join struct{ Sources }

// column gives each node a cell.
type column struct {
	table.Column
	cell func(u int32) string
}

func text(name string, cell func(u int32) string) column {
	return column{table.Column{Name: name}, cell}
}

func number(name string, value func(u int32) float64) column {
	return column{table.Column{Name: name, Numeric: true}, func(u int32) string { return table.FormatFloat(value(u)) }}
}

// Run writes NodesTable.
func (j Join) Run(_ context.Context, job *task.Job) error {
	r, err := j.Load(job)
	if err != nil {
		return err
	}
	results := r.degreeColumns()
	for i, g := range r.Groupings {
		if g != nil {
			results = append(results, groupingColumns(j.Groupings[i], g)...)
		}
	}
	if r.Placed != nil {
		for _, model := range dynamics.Models {
			results = append(results, r.flowColumns(model)...)
		}
	}
	columns := []column{text("node", func(u int32) string { return r.Nodes.Names[u] })}
	for _, a := range r.Nodes.Attributes {
		name := freeName(a.Name, slices.Concat(columns, results))
		columns = append(columns, text(name, func(u int32) string { return a.Values[u] }))
	}
	return job.Write(NodesTable, func(w io.Writer) error { return write(w, append(columns, results...), r.Graph.N()) })
}

// freeName keeps an attribute such as "degree" apart from the column of that name.
func freeName(name string, taken []column) string {
	for slices.ContainsFunc(taken, func(c column) bool { return strings.EqualFold(c.Name, name) }) {
		name = "attribute_" + name
	}
	return name
}

func write(w io.Writer, columns []column, n int) error {
	headings := make([]table.Column, len(columns))
	for i, c := range columns {
		headings[i] = c.Column
	}
	return table.WriteCells(w, headings, func(yield func([]string) bool) {
		row := make([]string, len(columns))
		for u := range int32(n) {
			for i, c := range columns {
				row[i] = c.cell(u)
			}
			if !yield(row) {
				return
			}
		}
	})
}

func (r *Roster) degreeColumns() []column {
	columns := []column{number("degree", func(u int32) float64 { return float64(r.Graph.Degree(u)) })}
	if !r.Graph.Directed() {
		return columns
	}
	in, out := r.ArcDegrees()
	return append(columns,
		number("in_degree", func(u int32) float64 { return float64(in[u]) }),
		number("out_degree", func(u int32) float64 { return float64(out[u]) }))
}

// groupingColumns give each node's communities, between semicolons, whether it
// leads one, and at what share of the seeds it does.
func groupingColumns(source Source, g *Grouping) []column {
	communities := make([]string, len(g.Led))
	leads := make([]bool, len(g.Led))
	for c, community := range g.Communities {
		for _, u := range community.Members {
			if communities[u] != "" {
				communities[u] += ";"
			}
			communities[u] += g.Names[c]
		}
		for _, u := range g.Leaders[c] {
			leads[u] = true
		}
	}
	columns := []column{
		text(source.Name+"_community", func(u int32) string { return communities[u] }),
		text(source.Name+"_leader", func(u int32) string { return table.FormatBool(leads[u]) }),
	}
	if !source.Detected {
		return columns
	}
	share := func(u int32) float64 { return float64(g.Led[u]) / float64(g.Seeds) }
	return append(columns, number(source.Name+"_leader_share", share))
}

// flowColumns give each node's depth, the finest scale at which it is in the core,
// and its whiskers, each as scale:whisker.
func (r *Roster) flowColumns(model dynamics.Model) []column {
	depths := r.Depths(model)
	coreScales := make([]string, len(depths))
	whiskers := make([]string, len(depths))
	for k, cut := range r.Placed.Cuts[model] {
		scale := strconv.Itoa(k + 1)
		for _, i := range cut.Core {
			if u := r.Placed.Kept[i]; coreScales[u] == "" {
				coreScales[u] = scale
			}
		}
		for w, members := range cut.Whiskers {
			name := scale + ":" + WhiskerName(w)
			for _, i := range members {
				u := r.Placed.Kept[i]
				whiskers[u] = strings.TrimPrefix(whiskers[u]+";"+name, ";")
			}
		}
	}
	suffix := "_" + strings.ReplaceAll(model.String(), "-", "")
	return []column{
		number("depth"+suffix, func(u int32) float64 { return depths[u] }),
		text("core_scale"+suffix, func(u int32) string { return coreScales[u] }),
		text("whiskers"+suffix, func(u int32) string { return whiskers[u] }),
	}
}

// WhiskerName names a scale's whisker, counted from 0, as the table of members does.
func WhiskerName(i int) string { return "whisker-" + strconv.Itoa(i+1) }
