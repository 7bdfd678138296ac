package engine_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// nap takes so long on synctest's clock, divided by its cores if it is Parallel.
type nap struct {
	Time     time.Duration
	Parallel bool
	After    task.Input
}

func (n nap) Run(_ context.Context, job *task.Job) error {
	if n.Parallel {
		n.Time /= time.Duration(job.Cores)
	}
	time.Sleep(n.Time)
	return os.WriteFile(filepath.Join(job.Dir, "out"), nil, 0o666)
}

func napping(name string, n nap) *task.Task {
	return &task.Task{Network: "n", Stage: task.Detect, Name: name, Work: n, Estimate: func(int64) task.Cost { return task.Cost{Time: n.Time} }}
}

// timeTaken runs a task beside so many of ten seconds.
func timeTaken(t *testing.T, cores int, goal *task.Task, others int) (taken time.Duration) {
	synctest.Test(t, func(t *testing.T) {
		var tasks []*task.Task
		for i := range others {
			tasks = append(tasks, napping(fmt.Sprint(i), nap{Time: 10 * time.Second}))
		}
		r := newRunner(t)
		r.Cores = cores
		start := time.Now()
		if outcomes := r.Run(t.Context(), engine.NewPlan(append(tasks, goal)...)); outcomes.Of(goal).State != engine.Ran {
			t.Fatalf("%+v", outcomes.All)
		}
		taken = time.Since(start)
	})
	return taken
}

// There are 200 s of work for two cores, so no schedule takes less than 100 s.
// Taking the longest task that is ready would take 150 s.
func TestAShortTaskThatLeadsToALongOneGoesFirst(t *testing.T) {
	short := napping("short", nap{Time: time.Second})
	long := napping("long", nap{Time: 99 * time.Second, After: short.File("out")})
	if taken := timeTaken(t, 2, long, 10); taken != 100*time.Second {
		t.Errorf("it took %v", taken)
	}
}

// On an even share of eight cores, the long task would take 400 s.
func TestALongTaskGetsTheCoresThatShortOnesWillLeave(t *testing.T) {
	if taken := timeTaken(t, 8, napping("long", nap{Time: 800 * time.Second, Parallel: true}), 20); taken != 100*time.Second {
		t.Errorf("it took %v", taken)
	}
}
