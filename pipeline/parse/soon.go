package parse

import (
	"context"
	"errors"

	"github.com/coterie/coterie/pipeline/graph"
)

const matStart = "MATLAB "

// CommunityFormats returns the names that Options.Format takes for a file of communities.
func CommunityFormats() []string { return []string{"cmty", "clu", "membership"} }

// Match says how well a side file's rows fitted the network's nodes.
type Match struct{}

// Notes returns plain sentences on what did not match.
func (Match) Notes() []string { return nil }

// ReadAttributes reads a table with a row for each node.
func ReadAttributes(context.Context, string, graph.Nodes, Options) ([]graph.Attribute, Match, error) {
	return nil, Match{}, errors.ErrUnsupported
}

// ReadCommunities reads communities, which may overlap or leave nodes out.
func ReadCommunities(context.Context, string, graph.Nodes, Options) (graph.Communities, Match, error) {
	return graph.Communities{}, Match{}, errors.ErrUnsupported
}

// ReadVotes returns the stories that each node voted for. Options.Source and Target choose the columns.
func ReadVotes(context.Context, string, graph.Nodes, Options) ([][]int32, Match, error) {
	return nil, Match{}, errors.ErrUnsupported
}

// SideFiles holds the paths of the files that seem to go with a network.
type SideFiles struct{ Attributes, Communities []string }

// Beside finds the likely side files in the folder of a network's file.
func Beside(string) SideFiles { return SideFiles{} }
