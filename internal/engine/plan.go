// Package engine runs a graph of tasks over a cache. It knows no science.
//
// A Plan orders the tasks, and a Runner looks each up in the cache and runs those
// that are absent. A run, a dry run, a status view and a cluster's workers all use
// that one Runner; they differ only in which tasks it may run.
package engine

import (
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
)

// Plan is a set of tasks with all that they need. Tasks of equal recipe, as when
// two configs read one network, count as one.
type Plan struct {
	// Tasks lists each task after the tasks that it reads from.
	Tasks []*task.Task
	// Needs gives, for each task, the positions in Tasks of those it reads from.
	Needs [][]int

	position map[string]int // by recipe
}

// NewPlan returns the plan that yields the given tasks' outputs.
func NewPlan(goals ...*task.Task) *Plan {
	p := &Plan{position: map[string]int{}}
	for _, t := range goals {
		p.add(t)
	}
	return p
}

func (p *Plan) add(t *task.Task) int {
	if at, ok := p.position[t.Recipe()]; ok {
		return at
	}
	var needs []int
	for _, in := range t.Inputs() {
		needs = append(needs, p.add(in.Task))
	}
	p.position[t.Recipe()] = len(p.Tasks)
	p.Tasks = append(p.Tasks, t)
	p.Needs = append(p.Needs, lists.Distinct(needs))
	return len(p.Tasks) - 1
}

// IDs returns the places in the cache that the plan's tasks use.
func (p *Plan) IDs() []cachekey.ID {
	ids := make([]cachekey.ID, len(p.Tasks))
	for i, t := range p.Tasks {
		ids[i] = t.ID()
	}
	return ids
}

// Position returns the place in Tasks of the task with the given recipe.
func (p *Plan) Position(recipe string) (int, bool) {
	at, ok := p.position[recipe]
	return at, ok
}

// Ancestry returns the positions of the given tasks and of all that they need,
// directly or not. Each comes after those it reads from, in an order that does
// not depend on the rest of the plan.
func (p *Plan) Ancestry(tasks ...*task.Task) []int {
	var order []int
	seen := map[int]bool{}
	var visit func(at int)
	visit = func(at int) {
		if !seen[at] {
			seen[at] = true
			for _, need := range p.Needs[at] {
				visit(need)
			}
			order = append(order, at)
		}
	}
	for _, t := range tasks {
		visit(p.position[t.Recipe()])
	}
	return order
}
