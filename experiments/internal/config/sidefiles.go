package config

import (
	"cmp"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/pipeline/parse"
)

// Cells says which cells and lines of a table hold no data.
type Cells struct {
	Missing  string `yaml:"missing" doc:"The texts that stand for no value, with commas between, or none. By default NA, NaN, NULL and the like."`
	Comments string `yaml:"comments" doc:"Whether a line that starts like #tag is a comment: yes, no or auto."`
}

func (c Cells) addTo(o parse.Options) parse.Options {
	o.Missing = c.Missing
	o.Comments = c.Comments
	return o
}

// NodeTable is a file with a row for each node.
type NodeTable struct {
	File
	Cells
	From string `yaml:"from" doc:"The column of the nodes, by name or number."`
}

// Options returns the settings with which to read the table.
func (t *NodeTable) Options() parse.Options {
	o := t.addTo(t.File.Options())
	o.Source = t.From
	return o
}

// Check tests the file.
func (t *NodeTable) Check(at strict.Place) { t.check(at, t.Options(), false, "") }

// Grouping is a set of communities that Coterie did not find itself. It has
// either an Attribute or a Source.
type Grouping struct {
	Name      string `yaml:"name" doc:"What figures and files call it. By default, the attribute's or file's name."`
	Attribute string `yaml:"attribute" short:"true" doc:"The node attribute whose values are the communities."`
	File
	Cells
	Format GroupingFormat `yaml:"format" doc:"The file's layout. By default it is found from the content."`
	From   string         `yaml:"from" doc:"The column of the nodes, by name or number."`
	To     string         `yaml:"to" doc:"The column of their communities."`
}

// GroupingFormat is the name of a layout of communities.
type GroupingFormat string

// Choices lists the layouts.
func (GroupingFormat) Choices() []string { return parse.CommunityFormats() }

// Options returns the settings with which to read the communities.
func (g *Grouping) Options() parse.Options {
	o := g.addTo(g.File.Options())
	o.Format, o.Source, o.Target = string(g.Format), g.From, g.To
	return o
}

// Check takes a lone value for a file if there is one of that name, or if it
// can only be a path; otherwise it is an attribute.
func (g *Grouping) Check(at strict.Place) {
	if lone := at.Text(); lone != "" && (isFile(at) || strings.Contains(lone, "./") || strings.Contains(lone, "://")) {
		g.Attribute = ""
		strict.Read(at, &g.Source)
	}
	switch {
	case g.Attribute == "":
		g.check(at, g.Options(), false, "")
	case g.Source != nil:
		at.Failf("give attribute or source, not both; a table of attributes goes under the network's attributes")
	}
	g.Name = cmp.Or(g.Name, g.Attribute, g.name())
}

// Votes is a file with a row for each vote. Its Source is nil if there is none.
type Votes struct {
	File
	Cells
	From string `yaml:"from" doc:"The column of the node that voted, by name or number."`
	To   string `yaml:"to" doc:"The column of what it voted for."`
	Rows int    `yaml:"rows" min:"1" doc:"The number of rows that the file must hold."`
}

// Check tests the file.
func (v *Votes) Check(at strict.Place) {
	v.check(at, v.Options(), v.Rows > 0, ", or else the number of rows to expect")
}

// Options returns the settings with which to read the votes.
func (v *Votes) Options() parse.Options {
	o := v.addTo(v.File.Options())
	o.Source, o.Target = v.From, v.To
	return o
}
