package slurm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// On random task graphs, every task is in one job, with its inputs or after their arrays.
func TestBatchesRespectDependenciesAndLimits(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 1))
		var tasks []*task.Task
		for i := range 1 + r.IntN(200) {
			var needs []task.Input
			for j := 0; j < 3 && i > 0 && r.IntN(2) == 0; j++ {
				needs = append(needs, tasks[r.IntN(i)].File("out"))
			}
			cost := task.Cost{Memory: 1 << r.IntN(36), Time: time.Second << r.IntN(12)}
			tasks = append(tasks, &task.Task{Name: fmt.Sprint(i), Work: step{Needs: needs}, Estimate: func(int64) task.Cost { return cost }})
		}
		plan := engine.NewPlan(tasks...)
		limits := limits{r.IntN(6), resources{time.Hour, 2, 8 << 30}, true}
		pending := &engine.Outcomes{Plan: plan, All: make([]engine.Outcome, len(tasks))}
		arrays := batch(pending, time.Minute<<r.IntN(12), limits)
		var work time.Duration
		for _, a := range arrays {
			work += a.Work
		}
		if one := batch(pending, work, limits); len(one) != 1 || len(one[0].Batches) != 1 {
			t.Fatalf("seed %d: a batch as long as all the work makes %d arrays", seed, len(one))
		}
		arrayOf, placed := map[int]int{}, 0
		for i, a := range arrays {
			if len(a.Batches) > max(limits.array, 1) || a.Request.Time > time.Hour || a.Request.Cores > 2 || a.Request.Memory > 8<<30 {
				t.Fatalf("seed %d: %d jobs of %+v exceed %+v", seed, len(a.Batches), a.Request, limits)
			}
			for _, recipes := range a.Batches {
				for _, recipe := range recipes {
					at, _ := plan.Position(recipe)
					arrayOf[at] = i
					placed++
					for _, need := range plan.Needs[at] {
						earlier, ok := arrayOf[need]
						waits := ok && earlier < i && slices.Contains(a.After, earlier)
						if !waits && !slices.Contains(recipes, plan.Tasks[need].Recipe()) {
							t.Fatalf("seed %d: array %d does not wait for the input of task %d", seed, i, at)
						}
					}
				}
			}
		}
		if placed != len(tasks) || len(arrayOf) != len(tasks) {
			t.Fatalf("seed %d: %d places for %d of %d tasks", seed, placed, len(arrayOf), len(tasks))
		}
	}
}

// The forms are those in the manual of sbatch, under --time.
func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{"90": "1h30m", "5:30": "5m30s", "02:00:10": "2h10s", "2-3": "51h", "1-0:30": "24h30m", "1-01:01:01": "25h1m1s"} {
		if got, err := ParseTime(text); err != nil || got != must(time.ParseDuration(want)) {
			t.Errorf("%s is %v, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "infinite", "1:2:3:4", "-1", "1-2-3"} {
		if got, err := ParseTime(text); err == nil {
			t.Errorf("%q is %v", text, got)
		}
	}
}

func must(d time.Duration, err error) time.Duration {
	if err != nil {
		panic(err)
	}
	return d
}
