package multilevel

import (
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// Resolution is the parameter γ of the methods that maximise modularity.
var Resolution = detect.Param{
	Key:  "resolution",
	Doc:  "The weight γ of modularity's null model; higher values give smaller communities.",
	Kind: detect.Real, Default: 1, Min: 1e-9, Max: 1e9,
}

// Result returns the partition as a method's result, with its objective as the
// measure of the given name.
func (p Partition) Result(objective string) detect.Result {
	return detect.Result{
		Cover:    graph.FromLabels(p.Labels),
		Measures: []detect.Measure{{Name: objective, Value: p.Objective}},
	}
}
