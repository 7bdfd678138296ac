package slurm

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// taskOverhead is added to each task's estimate, so that a batch of tiny tasks has an end.
const taskOverhead = 100 * time.Millisecond

// array is one job array. Its tasks need none of each other's outputs.
type array struct {
	// Batches lists the recipes that each job of the array runs.
	Batches [][]string
	Request resources
	// After lists the earlier arrays that must end first.
	After []int
}

// kind is what the tasks of one array have in common.
type kind struct {
	// level is the longest chain of pending tasks that leads to a task.
	level int
	// memory and long class the estimates, so that small tasks do not queue for a large node.
	memory int
	long   bool
}

// forecast returns the cost and the kind of each pending task. An input that
// does not exist yet is as large as its own task's estimate says.
func forecast(outcomes *engine.Outcomes) (costs []task.Cost, kinds map[kind][]int) {
	plan := outcomes.Plan
	costs, levels, kinds := make([]task.Cost, len(plan.Tasks)), make([]int, len(plan.Tasks)), map[kind][]int{}
	for at, t := range plan.Tasks {
		if outcomes.All[at].State != engine.Pending {
			continue
		}
		var inputBytes int64
		for _, in := range t.Inputs() {
			if _, file, ok := outcomes.File(in); ok {
				inputBytes += file.Size
			}
		}
		for _, need := range plan.Needs[at] {
			if outcomes.All[need].State == engine.Pending {
				inputBytes, levels[at] = inputBytes+costs[need].Output, max(levels[at], levels[need]+1)
			}
		}
		costs[at] = t.Cost(inputBytes)
		k := kind{levels[at], bits.Len64(uint64(memoryMargin * costs[at].Memory / leastMemory)), costs[at].Time > longJob}
		kinds[k] = append(kinds[k], at)
	}
	return costs, kinds
}

// batch divides the pending tasks among arrays, each after those that it needs.
func batch(outcomes *engine.Outcomes, s Settings, limits site) (arrays []array) {
	plan := outcomes.Plan
	costs, kinds := forecast(outcomes)
	arrayOf := map[int]int{}
	for _, k := range slices.SortedFunc(maps.Keys(kinds), func(a, b kind) int { return cmp.Or(a.level-b.level, kinds[a][0]-kinds[b][0]) }) {
		for batches := range slices.Chunk(gather(kinds[k], costs, s.Batch), max(limits.arrayLimit, 1)) {
			var a array
			var longest time.Duration
			var memory int64
			for _, tasks := range batches {
				var recipes []string
				var work time.Duration
				for _, at := range tasks {
					recipes, work, memory = append(recipes, plan.Tasks[at].Recipe()), work+costs[at].Time, max(memory, costs[at].Memory)
					arrayOf[at] = len(arrays)
					for _, need := range plan.Needs[at] {
						if earlier, pending := arrayOf[need]; pending && !slices.Contains(a.After, earlier) {
							a.After = append(a.After, earlier)
						}
					}
				}
				a.Batches, longest = append(a.Batches, recipes), max(longest, work)
			}
			a.Request = s.request(longest, memory, limits.most)
			arrays = append(arrays, a)
		}
	}
	return arrays
}

// gather fills batches with up to so much estimated work, and at least one task.
func gather(tasks []int, costs []task.Cost, limit time.Duration) (batches [][]int) {
	slices.SortStableFunc(tasks, func(a, b int) int { return cmp.Compare(costs[b].Time, costs[a].Time) })
	var work time.Duration
	for _, at := range tasks {
		work += costs[at].Time + taskOverhead
		if batches == nil || work > limit {
			batches, work = append(batches, nil), costs[at].Time+taskOverhead
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], at)
	}
	return batches
}
