package engine

import (
	"container/heap"
	"context"
	"runtime/debug"
	"time"

	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

const (
	// maxLocating bounds the Sources at work. They mostly wait, so they take no core.
	maxLocating = 8
	// heavyTask is the estimate above which a task's garbage is returned to the
	// system as it ends, so that the next task's peak does not come on top of it.
	heavyTask = 512 << 20
)

// Run settles every task of the plan. A failure stops only the tasks that need
// the failed one. Once ctx is cancelled, what has not finished stays Pending.
func (r *Runner) Run(ctx context.Context, plan *Plan) *Outcomes {
	s := &schedule{
		Runner:   r,
		outcomes: &Outcomes{plan, make([]Outcome, len(plan.Tasks))},
		unmet:    make([]int, len(plan.Tasks)),
		readers:  make([][]int, len(plan.Tasks)),
		done:     make(chan func()),
		chains:   map[int]time.Duration{},
	}
	s.forecast = NewForecast(s.outcomes)
	for at, needs := range plan.Needs {
		s.unmet[at] = len(needs)
		for _, need := range needs {
			s.readers[need] = append(s.readers[need], at)
		}
		if len(needs) == 0 {
			s.release(at)
		}
	}
	s.dispatch(ctx)
	for s.busy+s.locating > 0 {
		lastStep := <-s.done
		lastStep()
		s.dispatch(ctx)
	}
	return s.outcomes
}

// schedule is the state of one run. Only Run's goroutine changes it: workers
// send it their last step as a function.
type schedule struct {
	*Runner
	outcomes *Outcomes
	unmet    []int   // for each task, the inputs not yet settled
	readers  [][]int // for each task, those that read from it
	done     chan func()

	toLocate, toExamine []int
	toRun               longestFirst
	locating, busy      int
	memory              int64         // estimated for the running tasks
	work                time.Duration // estimated for those and the ones in toRun

	forecast *Forecast
	chains   map[int]time.Duration // what chainAfter has found
}

type runnable struct {
	at     int
	key    cachekey.Key
	cost   task.Cost
	reason string
	// chain is its time with that of the longest chain of tasks that wait for it.
	chain time.Duration
}

func (s *schedule) task(at int) *task.Task { return s.outcomes.Plan.Tasks[at] }

func (s *schedule) release(at int) {
	if s.task(at).Source != nil {
		s.toLocate = append(s.toLocate, at)
	} else {
		s.toExamine = append(s.toExamine, at)
	}
}

func (s *schedule) settle(at int, o Outcome) {
	s.outcomes.All[at] = o
	s.observer().Finished(s.task(at), o)
	for _, reader := range s.readers[at] {
		s.unmet[reader]--
		if s.unmet[reader] == 0 {
			s.release(reader)
		}
	}
}

// dispatch starts all the work that there is room for. Look-ups go first, as
// they are quick and uncover more work. When the first task does not fit in
// memory nothing overtakes it, or small tasks could hold it off to the end.
func (s *schedule) dispatch(ctx context.Context) {
	for ctx.Err() == nil {
		switch {
		case len(s.toLocate) > 0 && s.locating < maxLocating:
			s.startLocating(ctx, s.toLocate[0])
			s.toLocate = s.toLocate[1:]
		case s.busy >= max(s.Cores, 1):
			return
		case len(s.toExamine) > 0:
			s.startExamining(s.toExamine[0])
			s.toExamine = s.toExamine[1:]
		case len(s.toRun) > 0 && (s.Memory == 0 || s.memory == 0 || s.memory+s.toRun[0].cost.Memory <= s.Memory):
			s.startRunning(ctx, heap.Pop(&s.toRun).(runnable))
		default:
			return
		}
	}
}

func (s *schedule) startLocating(ctx context.Context, at int) {
	s.locating++
	go func() {
		o := s.locate(ctx, s.task(at))
		s.done <- func() {
			s.locating--
			s.settle(at, o)
		}
	}()
}

func (s *schedule) startExamining(at int) {
	s.busy++
	go func() {
		t := s.task(at)
		o, key, inputBytes := s.examine(t, s.outcomes)
		if o.State == Pending && !o.Waiting && s.FailedElsewhere != nil {
			if err := s.FailedElsewhere(t); err != nil {
				o = Outcome{State: Failed, Err: err}
			}
		}
		s.done <- func() {
			s.busy--
			if o.State == Pending && !o.Waiting && s.may(t) {
				cost := t.Cost(inputBytes)
				s.work += cost.Time
				heap.Push(&s.toRun, runnable{at, key, cost, o.Reason, cost.Time + s.chainAfter(at)})
			} else {
				s.settle(at, o)
			}
		}
	}()
}

// chainAfter estimates the longest chain of tasks that wait for one.
func (s *schedule) chainAfter(at int) time.Duration {
	longest, known := s.chains[at]
	if known {
		return longest
	}
	for _, reader := range s.readers[at] {
		longest = max(longest, s.forecast.Cost(reader).Time+s.chainAfter(reader))
	}
	s.chains[at] = longest
	return longest
}

// coresFor gives a task twice its share of the cores, by head or by estimated time,
// so that it can take over those that its neighbours leave. The Go runtime keeps
// the total in bounds.
func (s *schedule) coresFor(cost task.Cost) int {
	cores := max(s.Cores, 1)
	byHead := 2 * cores / min(cores, s.busy+len(s.toRun))
	byTime := int(2 * float64(cores) * float64(cost.Time) / float64(max(s.work, 1)))
	return min(cores, max(byHead, byTime))
}

func (s *schedule) startRunning(ctx context.Context, next runnable) {
	s.busy++
	s.memory += next.cost.Memory
	t := s.task(next.at)
	s.observer().Started(t)
	job := &task.Job{Cores: s.coresFor(next.cost), Memory: s.Memory, Find: s.outcomes.path}
	go func() {
		o := s.execute(ctx, t, next.key, job, s.outcomes)
		if o.State == Ran {
			o.Reason = next.reason
		}
		if next.cost.Memory > heavyTask {
			debug.FreeOSMemory()
		}
		s.done <- func() {
			s.busy--
			s.memory -= next.cost.Memory
			s.work -= next.cost.Time
			s.settle(next.at, o)
		}
	}()
}

// longestFirst is a heap of tasks by the time of their chains, then by place in the plan.
type longestFirst []runnable

func (h longestFirst) Len() int      { return len(h) }
func (h longestFirst) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h longestFirst) Less(i, j int) bool {
	return h[i].chain > h[j].chain || h[i].chain == h[j].chain && h[i].at < h[j].at
}
func (h *longestFirst) Push(x any) { *h = append(*h, x.(runnable)) }
func (h *longestFirst) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
