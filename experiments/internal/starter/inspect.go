// Package starter writes the first config for a user's network.
package starter

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

const (
	// methodTime and methodMemory are the most that a suggested method may be expected to take.
	methodTime   = 30 * time.Second
	methodMemory = 2 << 30
	// maxFlowsEdges is the size above which flows would take minutes and gigabytes.
	maxFlowsEdges = 10_000_000
	// maxSuggested bounds the attributes that are suggested for each use.
	maxSuggested = 4
)

// preferred are the methods to suggest, if they suit the size: one of each
// family, the last of which can overlap.
var preferred = []string{"leiden", "infomap", "cpm", "oslom"}

// Request says how to read a network.
type Request struct {
	Options parse.Options
	// Windows, if not nil, makes it a series.
	Windows parse.Windows
	// Tables are the node tables that the user names, to be read with TableOptions.
	Tables       []string
	TableOptions parse.Options
}

// Draft is what a look at a network suggests.
type Draft struct {
	File string
	Request
	Summary parsestage.Summary
	// CommunityFiles lie in the network's folder and fit its nodes. So do Tables, unless the user named some.
	CommunityFiles []string
	// Groups are attributes that look like communities, and Traits those that
	// whiskers may share.
	Groups, Traits []string
	// Methods suit the network's size.
	Methods []string
	// NoFlows, if set, says why the flows analysis is left out.
	NoFlows string
	// Notes are for the user.
	Notes []string
}

// TableError is a fault in a node table that the user named.
type TableError struct{ error }

// Inspect reads a network, the given node tables, and the files that seem to go with it.
func Inspect(ctx context.Context, file string, request Request) (*Draft, error) {
	d := &Draft{File: file, Request: request}
	read, err := d.read(ctx)
	if err != nil {
		return nil, err
	}
	if read.M() == 0 {
		return nil, fmt.Errorf("%s has no edges, so there is nothing to analyse", file)
	}
	d.Options.Source = cmp.Or(d.Options.Source, read.Implied.Source)
	d.Options.Target = cmp.Or(d.Options.Target, read.Implied.Target)
	d.Options.Weight = cmp.Or(d.Options.Weight, read.Implied.Weight)
	if err := d.addSideFiles(ctx, read); err != nil {
		return nil, err
	}
	if d.Options.Giant {
		read.KeepGiant()
	}
	d.Summary = parsestage.Summarise(read)
	d.Notes = append(d.Summary.Remarks.Notes, d.Notes...)
	d.suggestAttributes(read.Network)
	d.suggestMethods(read.Graph)
	switch {
	case d.Windows != nil:
		d.NoFlows = "would run on each window apart"
	case d.Summary.GiantNodes < 3:
		d.NoFlows = "needs a component of three nodes"
	case d.Summary.GiantEdges > maxFlowsEdges:
		d.NoFlows = "would take minutes and several GB at this size"
	}
	return d, ctx.Err()
}

func (d *Draft) read(ctx context.Context) (*parse.Result, error) {
	o := d.Options
	o.Giant = false
	if d.Windows == nil {
		return parse.ReadFile(ctx, d.File, o)
	}
	whole, _, err := parse.ReadWindows(ctx, d.File, o, d.Windows)
	return whole, err
}

// addSideFiles takes the tables that the user named, and those found that fit.
func (d *Draft) addSideFiles(ctx context.Context, read *parse.Result) error {
	o := parse.Options{Jobs: d.Options.Jobs}
	tables, communityFiles := findSideFiles(d.File)
	named := d.Tables
	if named != nil {
		tables = named
	}
	d.Tables = nil
	for _, file := range communityFiles {
		_, match, err := parse.ReadCommunities(ctx, file, read.Nodes, o)
		if err = cmp.Or(err, mostlyForeign(match, read.N())); err != nil {
			d.Notes = append(d.Notes, fmt.Sprintf("Left out a file that lies beside the network: %v", err))
		} else {
			d.CommunityFiles = append(d.CommunityFiles, file)
		}
	}
	for _, file := range tables {
		attributes, match, err := parse.ReadAttributes(ctx, file, read.Nodes, d.TableOptions)
		if named == nil {
			err = cmp.Or(err, mostlyForeign(match, read.N()))
		}
		switch {
		case err != nil && named != nil:
			return TableError{err}
		case err != nil:
			d.Notes = append(d.Notes, fmt.Sprintf("Left out a file that lies beside the network: %v", err))
		default:
			d.Tables = append(d.Tables, file)
			for _, a := range attributes {
				read.Set(a)
			}
		}
	}
	return nil
}

// mostlyForeign fails for a file that may well be another network's, since any two
// numbered networks share their first nodes.
func mostlyForeign(m parse.Match, nodes int) error {
	if m.Unknown > nodes-m.Unlisted {
		return fmt.Errorf("most of the nodes in %s are not the network's", m.File)
	}
	return nil
}

// suggestAttributes takes as traits the attributes that sort a good part of the
// nodes into classes, those that the edges follow most closely first. Those that
// the edges follow clearly are also groups.
func (d *Draft) suggestAttributes(n graph.Network) {
	const clearModularity = 0.1
	modularity := map[string]float64{}
	for _, a := range n.Attributes {
		counts := parsestage.Describe(a)
		if counts.Values >= 2 && 3*counts.Values <= counts.Known && 4*counts.Known >= n.N() && !slices.ContainsFunc(a.Values, isFraction) {
			d.Traits = append(d.Traits, a.Name)
			modularity[a.Name] = detect.Modularity(n.Graph, a.Communities().Cover.Labels(n.N()), 1)
		}
	}
	slices.SortStableFunc(d.Traits, func(a, b string) int { return cmp.Compare(modularity[b], modularity[a]) })
	d.Traits = d.Traits[:min(len(d.Traits), maxSuggested)]
	for i, name := range d.Traits {
		if i == 0 || modularity[name] >= clearModularity {
			d.Groups = append(d.Groups, name)
		}
	}
}

// isFraction reports whether a value is a measurement, such as a coordinate, and not a class.
func isFraction(value string) bool {
	x, err := strconv.ParseFloat(value, 64)
	return err == nil && x != float64(int64(x))
}

func (d *Draft) suggestMethods(g *graph.Graph) {
	for _, m := range methods.All {
		suits := time.Duration(g.M())*m.TimePerEdge <= methodTime && m.Memory(g, detect.Request{Jobs: 2}) <= methodMemory
		if m.Name == preferred[0] || suits && slices.Contains(preferred, m.Name) {
			d.Methods = append(d.Methods, m.Name)
		}
	}
}
