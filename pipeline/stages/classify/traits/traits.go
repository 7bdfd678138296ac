// Package traits is the part of the classify stage that counts the attributes of one
// network's leaders, cores and whiskers.
package traits

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	"github.com/coterie/coterie/pipeline/study"
)

// File holds Counts.
const File = "traits.bin"

// Counts are the tallies of a network, or of all the windows of a series.
type Counts struct {
	Rows []Row
	// Attributes names all that the network has, and Ranked the traits that are numbers of many values.
	Attributes, Ranked []string
}

// Row is a tally of one value, or of an attribute's ranks. One that is neither gives only
// Chosen and Noise, for the values that this network lacks.
type Row struct {
	// Grouping is a place among the sources' groupings, after which come those of FlowGroups.
	Grouping         int
	Attribute, Value string
	ByRank           bool
	study.Tally
}

// FlowGroups names each model's core and its whiskers.
func FlowGroups() (names []string) {
	for _, model := range dynamics.Models {
		names = append(names, model.Prose()+" core", model.Prose()+" whiskers")
	}
	return names
}

// Count tallies some attributes. A node that leads several communities of a grouping,
// or in several windows, is counted only in the first.
type Count struct {
	// Windows has one element, unless the network is a series.
	Windows []roster.Sources
	Traits  []string
	MinSize int
}

// Run writes the File.
func (c Count) Run(ctx context.Context, job *task.Job) error {
	var counts Counts
	seen := map[chosenNode]bool{}
	for _, window := range c.Windows {
		r, err := window.Load(job)
		if err != nil {
			return err
		}
		groupings := c.strata(r)
		for i, strata := range groupings {
			for j := range strata {
				strata[j].Chosen = slices.DeleteFunc(strata[j].Chosen, func(u int32) bool {
					node := chosenNode{i, r.Nodes.Names[u]}
					repeat := seen[node]
					seen[node] = true
					return repeat
				})
			}
		}
		for _, a := range r.Nodes.Attributes {
			counts.Attributes = append(counts.Attributes, a.Name)
		}
		for _, name := range c.Traits {
			if a, err := r.Nodes.Attribute(name); err == nil { // other networks may have it
				counts.add(name, a, groupings)
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return task.Save(job, File, &counts)
}

type chosenNode struct {
	grouping int
	name     string
}

// add tallies a numeric attribute both ways while its values are few, since another network may have many.
func (c *Counts) add(name string, a graph.Attribute, groupings [][]study.Stratum) {
	numbers, many := study.NumbersOf(a)
	var values study.Values
	if many {
		c.Ranked = append(c.Ranked, name)
	} else {
		values = study.ValuesOf(a)
	}
	for i, strata := range groupings {
		if ranks := study.TallyRanks(strata, numbers); ranks.Most > 0 {
			c.Rows = append(c.Rows, Row{Grouping: i, Attribute: name, ByRank: true, Tally: ranks})
		}
		if many {
			continue
		}
		tallies := study.TallyValues(strata, values)
		for value, tally := range tallies {
			if tally.Most > 0 { // some community with leaders has the value
				c.Rows = append(c.Rows, Row{Grouping: i, Attribute: name, Value: values.Names[value], Tally: tally})
			}
		}
		if len(tallies) > 0 {
			c.Rows = append(c.Rows, Row{Grouping: i, Attribute: name, Tally: study.Tally{Chosen: tallies[0].Chosen, Noise: tallies[0].Noise}})
		}
	}
}

// strata sets each grouping's leaders beside the members who lead nothing, and each
// model's core, and its whiskers, beside the rest of the largest component.
func (c Count) strata(r *roster.Roster) [][]study.Stratum {
	groupings := make([][]study.Stratum, len(r.Groupings))
	for i, g := range r.Groupings {
		if g == nil {
			continue
		}
		leaders := setOf(slices.Concat(g.Leaders...))
		for j, community := range g.Communities {
			if community.Size >= c.MinSize && len(g.Leaders[j]) > 0 {
				groupings[i] = append(groupings[i], study.Stratum{Chosen: g.Leaders[j], Others: without(community.Members, leaders)})
			}
		}
	}
	if r.Placed == nil {
		return groupings
	}
	for _, model := range dynamics.Models {
		var core, whiskers []int32
		if scale := slices.IndexFunc(r.Placed.Rows, func(row dynamics.ScaleRow) bool { return row.Of(model).Stable() }); scale >= 0 {
			groups := r.RankedCuts(model)[scale]
			core, whiskers = groups[0], slices.Concat(groups[1:]...)
		}
		for _, chosen := range [][]int32{core, whiskers} {
			groupings = append(groupings, []study.Stratum{{Chosen: chosen, Others: without(r.Placed.Kept, setOf(chosen))}})
		}
	}
	return groupings
}

func setOf(nodes []int32) map[int32]bool {
	set := make(map[int32]bool, len(nodes))
	for _, u := range nodes {
		set[u] = true
	}
	return set
}

func without(nodes []int32, set map[int32]bool) []int32 {
	return slices.DeleteFunc(slices.Clone(nodes), func(u int32) bool { return set[u] })
}
