package config

import (
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Leaders says how communities are classified by ρ.
type Leaders struct {
	NullModel    []NullModel      `yaml:"null_model" doc:"How VAR_rand is obtained. Figures are drawn for each. By default exact."`
	Samples      []int            `yaml:"samples" min:"1" max:"10000000" doc:"The number of graphs M in the simulation model. By default 1000."`
	MinSize      int              `yaml:"min_size" min:"1" doc:"The least size of a community in figures and shares. By default 10."`
	DropIsolated bool             `yaml:"drop_isolated" doc:"Leave out members with no edge inside their community."`
	Degree       Degree           `yaml:"degree" doc:"What ρ and the leader test count: arcs received (in), arcs sent (out), neighbours (all), or the weights of the edges (strength). By default in, which is all in an undirected network."`
	Traits       []string         `yaml:"traits" doc:"The node attributes by which leaders are compared with the other members, and cores and whiskers with the other nodes."`
	Rewire       nullmodel.Copies `yaml:"rewire" min:"0" max:"1000" doc:"The number of rewired copies that test support, or 0 for no test. By default 50,000 over the number of edges, from 1 to 40."`
	Retest       int              `yaml:"retest" min:"0" max:"1000" doc:"With reproduces, the number of rewired copies on which the paper's claims are tested again, by every method. By default none."`
}

// Degree is the name of a nullmodel.Degree.
type Degree string

// Choices lists the degrees.
func (Degree) Choices() []string { return nullmodel.DegreeNames() }

// NullModel is the name of a way to obtain VAR_rand.
type NullModel string

// Choices lists the null models.
func (NullModel) Choices() (names []string) {
	for _, m := range nullmodel.Models() {
		names = append(names, m.String())
	}
	return names
}

// Model returns the null model of this name, which was checked on loading.
func (name NullModel) Model() nullmodel.Model {
	model, _ := nullmodel.Parse(string(name))
	return model
}

func defaultLeaders() Leaders {
	return Leaders{
		NullModel: []NullModel{NullModel(nullmodel.Exact.String())},
		Samples:   []int{nullmodel.DefaultSamples},
		MinSize:   10,
		Degree:    Degree(nullmodel.InDegree.String()),
	}
}

// Check drops repeats, and refuses empty lists.
func (l *Leaders) Check(at strict.Place) {
	l.Traits = lists.Distinct(l.Traits)
	l.NullModel, l.Samples = lists.Distinct(l.NullModel), lists.Distinct(l.Samples)
	if len(l.NullModel) == 0 || len(l.Samples) == 0 {
		at.Failf("null_model and samples cannot be empty lists")
	}
}
