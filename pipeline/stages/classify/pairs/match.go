package pairs

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/agreement"
)

// MatchesFile holds a []float64 beside Match.Pairs, with NaN where a side is missing.
const MatchesFile = "matches.bin"

// Side is the communities of one run, with the network that it ran on.
type Side struct{ Edges, Names, Communities task.Input }

// Match gives the adjusted Rand index of each pair of runs. Two runs may have read
// the network with different settings, and are then compared on the nodes that both have.
type Match struct{ Pairs [][2]Side }

// Run writes the MatchesFile.
func (m Match) Run(ctx context.Context, job *task.Job) error {
	graphOf, namesOf := remembered(job, stored.Graph), remembered(job, stored.Nodes)
	matches := make([]float64, len(m.Pairs))
	for i, pair := range m.Pairs {
		matches[i] = math.NaN()
		if !job.Has(pair[0].Communities) || !job.Has(pair[1].Communities) {
			continue
		}
		var labels [2][]int32
		var names [2][]string
		for j, side := range pair {
			g, graphErr := graphOf(side.Edges)
			nodes, namesErr := namesOf(side.Names)
			found, coverErr := stored.Communities(job, side.Communities)
			if err := cmp.Or(ctx.Err(), graphErr, namesErr, coverErr); err != nil {
				return err
			}
			labels[j], names[j] = agreement.Labels(g, found.Cover), nodes.Names
		}
		if a, b := onSharedNodes(labels, names); len(a) > 0 {
			matches[i] = agreement.ARI(a, b)
		}
	}
	return task.Save(job, MatchesFile, &matches)
}

// remembered returns a function that reads each input only once.
func remembered[T any](job *task.Job, read func(*task.Job, task.Input) (T, error)) func(task.Input) (T, error) {
	kept := map[string]T{}
	return func(in task.Input) (value T, err error) {
		value, ok := kept[job.Path(in)]
		if !ok {
			value, err = read(job, in)
			kept[job.Path(in)] = value
		}
		return value, err
	}
}

// onSharedNodes returns both sides' labels of the nodes that both name.
func onSharedNodes(labels [2][]int32, names [2][]string) (a, b []int32) {
	if slices.Equal(names[0], names[1]) {
		return labels[0], labels[1]
	}
	inB := make(map[string]int32, len(names[1]))
	for u, name := range names[1] {
		inB[name] = labels[1][u]
	}
	for u, name := range names[0] {
		if label, ok := inB[name]; ok {
			a, b = append(a, labels[0][u]), append(b, label)
		}
	}
	return a, b
}
