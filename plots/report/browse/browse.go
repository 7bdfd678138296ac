// Package browse writes the data by which a page says who: a network's nodes, and
// the members of each community, core and whisker.
//
// A page opened from a folder may load a script, but not fetch a file. So the data
// is cut into small scripts, of which the page loads only those that it shows.
package browse

import (
	"context"
	"errors"

	"github.com/coterie/coterie/pipeline/graph"
)

// MaxNodes is the size of the largest network that a page can browse. For a
// larger one it links the tables.
const MaxNodes = 2_000_000

// namedMembers is how many of its first members the row of a core or whisker names.
const namedMembers = 5

// Network is all that a reader can look up in one network.
type Network struct {
	Graph *graph.Graph
	Nodes graph.Nodes
	// InDegrees and OutDegrees belong to a directed network.
	InDegrees, OutDegrees []int32

	// Measures name the numbers that describe a community, as its CSV table does.
	Measures []string
	// Divisions are in the order of the page's tables, with those of a Flow last.
	Divisions []Division
	Models    []Model
}

// Division is one way of dividing the network into groups.
type Division struct {
	// Name is for addresses, and Label for readers.
	Name  string `json:"name"`
	Label string `json:"label"`
	// Flow says that the groups are one model's core and whiskers at one scale, and no communities.
	Flow bool `json:"flow,omitempty"`
	// Degree says which edges a member's degree counts: in, out or all. It is "strength" if that ranks them.
	Degree string `json:"degree,omitempty"`
	// Seeds counts the runs of a method, and Led those in which each node leads.
	Seeds int     `json:"seeds,omitempty"`
	Led   []int32 `json:"-"`
	// Scale, Time and Stability belong to a Flow, whose Label is its model's.
	Scale     int    `json:"scale,omitempty"`
	Time      Number `json:"time,omitempty"`
	Stability Number `json:"stability"`
	Unstable  bool   `json:"unstable,omitempty"`

	Groups []Group `json:"-"`
}

// Group is a community, a core or a whisker.
type Group struct {
	Name string
	// Members are ranked, and the first Leaders of them lead.
	Members []int32
	Leaders int
	// Community is zero for a core or whisker.
	Community
}

// Community is what the tests say of a group.
type Community struct {
	// Degrees and Strengths are within the community, and run beside its members.
	// Strengths are nil in a network without weights.
	Degrees   []int32
	Strengths []Number
	// Expected has what the fitted spread gives the first places, and LeaderPs the
	// leader_p of the first members. That of the others is 1.
	Expected, LeaderPs []Number
	// Measures run beside those of the Network.
	Measures      []Number
	Type, Verdict string
	// Test names the test that the verdict rests on, and P and Q are its values.
	// With AtMost they are only upper bounds.
	Test   string
	P, Q   float64
	AtMost bool
}

// Model has each node's depth in the core of one model of flow, or NaN.
type Model struct {
	Label  string
	Depths []float64
}

// Index tells a page's script what the pieces hold. Without Stores, the network
// was too large, and there are none.
type Index struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Nodes int    `json:"nodes"`
	// Tables are the paths of the CSV files with the same content, and more.
	Tables []string `json:"tables"`

	Folder     string   `json:"folder,omitempty"`
	Directed   bool     `json:"directed,omitempty"`
	Attributes []string `json:"attributes,omitempty"`
	Measures   []string `json:"measures,omitempty"`
	Models     []string `json:"models,omitempty"`
	Verdicts   []string `json:"verdicts,omitempty"`
	Divisions  []Span   `json:"divisions,omitempty"`
	Stores     *Stores  `json:"stores,omitempty"`
}

// Span places a division's groups among all those of its network.
type Span struct {
	Division
	First int `json:"first"`
	Count int `json:"count"`
}

// Stores gives, for each kind of record, the first record of each piece, and
// lastly the number of records.
type Stores struct {
	Names   []int `json:"names"`
	Nodes   []int `json:"nodes"`
	Groups  []int `json:"groups"`
	Members []int `json:"members"`
}

// Write saves a network's pieces below dir, and completes its index.
func (index *Index) Write(ctx context.Context, dir string, n Network, jobs int) error {
	index.Folder = "browse/" + index.Name
	index.Directed = n.Graph.Directed()
	index.Measures = n.Measures
	r := newRecords(n)
	for _, a := range r.attributes {
		index.Attributes = append(index.Attributes, a.Name)
	}
	for _, m := range n.Models {
		index.Models = append(index.Models, m.Label)
	}
	first := 0
	for _, d := range n.Divisions {
		index.Divisions = append(index.Divisions, Span{d, first, len(d.Groups)})
		first += len(d.Groups)
	}
	index.Verdicts = r.verdicts()
	stores := []store{r.names(), r.nodes(), r.groupRows(), r.members()}
	index.Stores = &Stores{stores[0].starts, stores[1].starts, stores[2].starts, stores[3].starts}
	var err error
	for _, s := range stores {
		err = errors.Join(err, s.write(ctx, dir+"/"+index.Folder, jobs))
	}
	return err
}
