package engine

import (
	"github.com/coterie/coterie/internal/engine/task"
)

// Forecast estimates the cost of tasks whose inputs may not exist yet. Each is
// estimated once, from the outcomes as they are when it is first asked for.
type Forecast struct {
	outcomes *Outcomes
	costs    map[int]task.Cost
}

// NewForecast returns a forecast for the tasks that are Pending in outcomes.
func NewForecast(outcomes *Outcomes) *Forecast { return &Forecast{outcomes, map[int]task.Cost{}} }

// Cost returns the estimate for the task at a place in the plan. An input that is
// yet to be made counts as large as its own task's estimate says.
func (f *Forecast) Cost(at int) task.Cost {
	if cost, known := f.costs[at]; known {
		return cost
	}
	plan := f.outcomes.Plan
	var inputBytes int64
	for _, in := range plan.Tasks[at].Inputs() {
		if _, file, ok := f.outcomes.File(in); ok {
			inputBytes += file.Size
		}
	}
	for _, need := range plan.Needs[at] {
		if f.outcomes.All[need].State == Pending {
			inputBytes += f.Cost(need).Output
		}
	}
	f.costs[at] = plan.Tasks[at].Cost(inputBytes)
	return f.costs[at]
}
