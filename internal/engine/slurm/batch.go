package slurm

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
)

// taskOverhead is added to each task's estimate, so that a batch of tiny tasks has an end.
const taskOverhead = 100 * time.Millisecond

// array is one job array. Its jobs need none of each other's outputs.
type array struct {
	// Batches lists the recipes that each job of the array runs.
	Batches [][]string
	Request resources
	// Work is the estimate for all its jobs together.
	Work time.Duration
	// After lists the earlier arrays that must end first.
	After []int
}

// forecast returns the cost of each pending task, and those tasks by level: the
// length of the longest chain of pending tasks that leads to them.
func forecast(outcomes *engine.Outcomes) (costs []task.Cost, levels [][]int) {
	plan := outcomes.Plan
	costs = make([]task.Cost, len(plan.Tasks))
	levelOf := make([]int, len(plan.Tasks))
	estimates := engine.NewForecast(outcomes)
	for at := range plan.Tasks {
		if outcomes.All[at].State != engine.Pending {
			continue
		}
		for _, need := range plan.Needs[at] {
			if outcomes.All[need].State == engine.Pending {
				levelOf[at] = max(levelOf[at], levelOf[need]+1)
			}
		}
		costs[at] = estimates.Cost(at)
		costs[at].Time += taskOverhead
		if levelOf[at] == len(levels) {
			levels = append(levels, nil)
		}
		levels[levelOf[at]] = append(levels[levelOf[at]], at)
	}
	return costs, levels
}

// total returns the cost of running some tasks one after another.
func total(tasks []int, costs []task.Cost) (sum task.Cost) {
	for _, at := range tasks {
		sum.Time += costs[at].Time
		sum.Memory = max(sum.Memory, costs[at].Memory)
	}
	return sum
}

// batch divides the pending tasks among arrays, each after those that it needs.
// A job gets up to so much estimated work.
func batch(outcomes *engine.Outcomes, work time.Duration, l limits) (arrays []array) {
	costs, levels := forecast(outcomes)
	arrayOf := map[int]int{}
	for _, group := range groups(levels, costs, work) {
		for batches := range slices.Chunk(gather(group, costs, work), max(l.array, 1)) {
			var a array
			var most task.Cost
			for _, tasks := range batches {
				var recipes []string
				for _, at := range tasks {
					recipes = append(recipes, outcomes.Plan.Tasks[at].Recipe())
					a.After = appendArrays(a.After, outcomes.Plan.Needs[at], arrayOf)
				}
				a.Batches = append(a.Batches, recipes)
				cost := total(tasks, costs)
				a.Work += cost.Time
				most = task.Cost{Time: max(most.Time, cost.Time), Memory: max(most.Memory, cost.Memory)}
			}
			for _, at := range slices.Concat(batches...) {
				arrayOf[at] = len(arrays)
			}
			a.Request = l.request(most.Time, most.Memory)
			arrays = append(arrays, a)
		}
	}
	return arrays
}

// appendArrays adds to a list the arrays of those tasks that have one.
func appendArrays(list, tasks []int, arrayOf map[int]int) []int {
	for _, at := range tasks {
		if array, placed := arrayOf[at]; placed && !slices.Contains(list, array) {
			list = append(list, array)
		}
	}
	return list
}

// groups returns the tasks that may share an array, in an order in which they can
// run. Levels that fit in one job together are one group. A larger level is
// divided by the size of its tasks, so that small ones do not queue for a large node.
func groups(levels [][]int, costs []task.Cost, work time.Duration) (all [][]int) {
	var room time.Duration // in the last group, if that is one job
	for _, level := range levels {
		switch needed := total(level, costs).Time; {
		case needed <= room:
			all[len(all)-1] = append(all[len(all)-1], level...)
			room -= needed
		case needed <= work:
			all = append(all, level)
			room = work - needed
		default:
			all = append(all, bySize(level, costs)...)
			room = 0
		}
	}
	return all
}

// bySize classes tasks by their memory, to a power of two, and by whether they are long.
func bySize(tasks []int, costs []task.Cost) [][]int {
	type size struct {
		memory int
		long   bool
	}
	return lists.GroupBy(tasks, func(at int) size {
		return size{bits.Len64(uint64(memoryMargin * costs[at].Memory / leastMemory)), costs[at].Time > longJob}
	})
}

// gather fills batches with up to so much estimated work, and at least one task.
func gather(tasks []int, costs []task.Cost, work time.Duration) (batches [][]int) {
	slices.SortStableFunc(tasks, func(a, b int) int { return cmp.Compare(costs[b].Time, costs[a].Time) })
	var room time.Duration
	for _, at := range tasks {
		if costs[at].Time > room {
			batches = append(batches, nil)
			room = work
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], at)
		room -= costs[at].Time
	}
	return batches
}
