package config

import (
	"cmp"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/pipeline/parse"
)

// NodeTable is a file with a row for each node.
type NodeTable struct {
	File
	Options parse.Options `inline:"attributes"`
}

// Check tests the file.
func (t *NodeTable) Check(at strict.Place) { t.check(at, t.Options, false, "") }

// Grouping is a set of communities that Coterie did not find itself. It has
// either an Attribute or a Source.
type Grouping struct {
	Name      string `yaml:"name" doc:"What figures and files call it. By default, the attribute's or file's name."`
	Attribute string `yaml:"attribute" short:"true" doc:"The node attribute whose values are the communities."`
	File
	Format  GroupingFormat `yaml:"format" doc:"The file's layout. By default it is found from the content."`
	Options parse.Options  `inline:"communities"`
}

// GroupingFormat is the name of a layout of communities.
type GroupingFormat string

// Choices lists the layouts.
func (GroupingFormat) Choices() []string { return parse.CommunityFormats() }

// Check takes a lone value for a file if there is one of that name, or if it
// can only be a path; otherwise it is an attribute.
func (g *Grouping) Check(at strict.Place) {
	if lone := at.Text(); lone != "" && (isFile(at) || strings.Contains(lone, "./") || strings.Contains(lone, "://")) {
		g.Attribute = ""
		strict.Read(at, &g.Source)
	}
	g.Options.Format = string(g.Format)
	switch {
	case g.Attribute == "":
		g.check(at, g.Options, false, "")
	case g.Source != nil:
		at.Failf("give attribute or source, not both; a table of attributes goes under the network's attributes")
	}
	g.Name = cmp.Or(g.Name, g.Attribute, g.name())
}

// Votes is a file with a row for each vote. Its Source is nil if there is none.
type Votes struct {
	File
	Options parse.Options `inline:"votes"`
	Rows    int           `yaml:"rows" min:"1" doc:"The number of rows that the file must hold."`
}

// Check tests the file.
func (v *Votes) Check(at strict.Place) {
	v.check(at, v.Options, v.Rows > 0, ", or else the number of rows to expect")
}
