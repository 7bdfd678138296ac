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

// On random task graphs, every task is in one job, after the arrays of its inputs.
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
		limits := site{r.IntN(6), resources{time.Hour, 2, 8 << 30}}
		arrays := batch(&engine.Outcomes{Plan: plan, All: make([]engine.Outcome, len(tasks))}, DefaultSettings(), limits)
		arrayOf, placed := map[int]int{}, 0
		for i, a := range arrays {
			if len(a.Batches) > max(limits.arrayLimit, 1) || a.Request.Time > time.Hour || a.Request.Cores > 2 || a.Request.Memory > 8<<30 {
				t.Fatalf("seed %d: %d jobs of %+v exceed %+v", seed, len(a.Batches), a.Request, limits)
			}
			for _, recipe := range slices.Concat(a.Batches...) {
				at, _ := plan.Position(recipe)
				arrayOf[at], placed = i, placed+1
				for _, need := range plan.Needs[at] {
					if earlier, ok := arrayOf[need]; !ok || earlier == i || !slices.Contains(a.After, earlier) {
						t.Fatalf("seed %d: array %d does not wait for the input of task %d", seed, i, at)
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

func TestSettingsOverrideEstimates(t *testing.T) {
	s := Settings{Partition: "p", Account: "a", Time: 90 * time.Second, Cores: 16, Memory: 3 << 30, Options: []string{"--qos=q"}}
	got := s.sbatchOptions(s.request(time.Hour, 1<<40, resources{}))
	want := []string{"--nodes=1", "--ntasks=1", "--cpus-per-task=16", "--time=2", "--mem=3072M", "--partition=p", "--account=a", "--qos=q"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
