package engine_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/stages/download"
)

// join writes its inputs and then its text, so an output spells out its ancestry.
type join struct {
	From   []task.Input
	Text   string
	Unused int
	During func(context.Context) error `key:"-"`
}

func (w join) Run(ctx context.Context, job *task.Job) error {
	if w.During != nil {
		if err := w.During(ctx); err != nil {
			return err
		}
	}
	var all []byte
	for _, in := range w.From {
		if job.Has(in) {
			text, err := os.ReadFile(job.Path(in))
			if err != nil {
				return err
			}
			all = append(all, text...)
		}
	}
	return os.WriteFile(filepath.Join(job.Dir, "out"), append(all, w.Text...), 0o666)
}

func newTask(name string, work join, from ...*task.Task) *task.Task {
	for _, t := range from {
		work.From = append(work.From, t.File("out"))
	}
	return &task.Task{Network: "n", Stage: task.Detect, Name: name, Work: work}
}

func sources(library string) *code.Tree {
	return code.NewTree(fstest.MapFS{
		"go.sum":                    {},
		"internal/engine_test/a.go": {Data: []byte("package a")},
		"library/a.go":              {Data: []byte("package a //" + library)},
	})
}

func newRunner(t *testing.T) *engine.Runner {
	return &engine.Runner{
		Cache: cache.Cache{Root: t.TempDir()}, Code: sources(""), Cores: 4,
		May: func(*task.Task) bool { return true },
	}
}

// run returns the outcomes, having checked the state of each task in plan order.
func run(t *testing.T, r *engine.Runner, want string, goals ...*task.Task) *engine.Outcomes {
	t.Helper()
	outcomes := r.Run(t.Context(), engine.NewPlan(goals...))
	var got []string
	for i, o := range outcomes.All {
		got = append(got, outcomes.Plan.Tasks[i].Name+" "+o.State.String())
	}
	if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" {
		t.Fatalf("states (-want +got):\n%s\n%+v", diff, outcomes.All)
	}
	return outcomes
}

func output(t *testing.T, outcomes *engine.Outcomes, of *task.Task) string {
	t.Helper()
	path, _, _ := outcomes.File(of.File("out"))
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAParameterRerunsOnlyWhatDependsOnIt(t *testing.T) {
	r := newRunner(t)
	diamond := func(left join) *task.Task {
		top := newTask("top", join{Text: "t"})
		return newTask("end", join{}, newTask("left", left, top), newTask("right", join{Text: "r"}, top))
	}
	run(t, r, "top ran, left ran, right ran, end ran", diamond(join{Text: "l"}))
	run(t, r, "top cached, left cached, right cached, end cached", diamond(join{Text: "l"}))

	end := diamond(join{Text: "L"})
	outcomes := run(t, r, "top cached, left ran, right cached, end ran", end)
	if got := output(t, outcomes, end); got != "tLtr" {
		t.Errorf("output %q", got)
	}
	if got, want := outcomes.All[1].Reason, `parameter text changed from "l" to "L"`; got != want {
		t.Errorf("reason %q, want %q", got, want)
	}
	// Keys hold content, so a rerun that changes no byte goes no further.
	run(t, r, "top cached, left ran, right cached, end cached", diamond(join{Text: "L", Unused: 1}))
}

func TestEditedCodeRerunsItsUsers(t *testing.T) {
	r := newRunner(t)
	user, other := newTask("user", join{}), newTask("other", join{})
	user.Uses = []string{"library"}
	run(t, r, "user ran, other ran", user, other)
	r.Code = sources("edited")
	if got := run(t, r, "user ran, other cached", user, other).Of(user).Reason; got != "code library changed" {
		t.Errorf("reason %q", got)
	}
	r.Force = func(t *task.Task) bool { return t == other }
	run(t, r, "user cached, other ran", user, other)
}

func TestDryRunWritesNothing(t *testing.T) {
	r := newRunner(t)
	r.May = nil
	outcomes := run(t, r, "a to run, b to run", newTask("b", join{}, newTask("a", join{})))
	if got := outcomes.All[0].Reason + "; " + outcomes.All[1].Reason; got != "not run before; follows n/detect/a" {
		t.Errorf("reasons %q", got)
	}
	if left, _ := os.ReadDir(r.Cache.Root); len(left) > 0 {
		t.Errorf("the cache holds %v", left)
	}
}

func TestFailureStopsOnlyItsReaders(t *testing.T) {
	cause := errors.New("cause")
	bad := newTask("bad", join{During: func(context.Context) error { return cause }})
	faulty := newTask("faulty", join{During: func(context.Context) error { panic("fault") }})
	good := newTask("good", join{Text: "g"})
	reader := newTask("reader", join{}, bad)
	lenient := newTask("lenient", join{From: []task.Input{bad.File("out").IfPresent()}}, good)
	outcomes := run(t, newRunner(t), "bad failed, reader blocked, good ran, lenient ran, faulty failed", reader, lenient, faulty)
	if !errors.Is(outcomes.Of(reader).Err, cause) || output(t, outcomes, lenient) != "g" {
		t.Errorf("outcomes %+v", outcomes.All)
	}
}

func TestMissingDataIsSkippedUnlessStrict(t *testing.T) {
	r := newRunner(t)
	source := &task.Task{Network: "n", Name: "data", Source: download.Published{
		Store: &download.Store{Raw: t.TempDir(), Offline: true}, Copies: []download.Copy{{File: "x"}}, Optional: true,
	}}
	run(t, r, "data skipped, reader skipped", newTask("reader", join{}, source))
	r.Strict = true
	run(t, r, "data failed, reader blocked", newTask("reader", join{}, source))
}

func TestAFileEditedDuringItsReadIsNotCached(t *testing.T) {
	path := filepath.Join(t.TempDir(), "edges")
	if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	edit := func(context.Context) error { return os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)) }
	source := &task.Task{Network: "n", Name: "data", Source: download.Local{Path: path}}
	run(t, newRunner(t), "data cached, reader failed", newTask("reader", join{During: edit}, source))
}

func TestTasksAreAdmittedByMemory(t *testing.T) {
	r := newRunner(t)
	r.Memory = 100
	var inUse, tooMuch atomic.Int64
	var tasks []*task.Task
	for i, memory := range []int64{60, 60, 40, 40, 30, 150, 10, 90} {
		next := newTask(fmt.Sprint(i), join{During: func(context.Context) error {
			if total := inUse.Add(memory); total > max(r.Memory, memory) {
				tooMuch.Store(total)
			}
			time.Sleep(5 * time.Millisecond)
			inUse.Add(-memory)
			return nil
		}})
		next.Estimate = func(int64) task.Cost { return task.Cost{Memory: memory} }
		tasks = append(tasks, next)
	}
	if ran := r.Run(t.Context(), engine.NewPlan(tasks...)).Count(engine.Ran); ran != len(tasks) || tooMuch.Load() > 0 {
		t.Errorf("%d tasks ran, and %d bytes were in use at once", ran, tooMuch.Load())
	}
}

func TestCancellingKeepsNoPartialOutput(t *testing.T) {
	r := newRunner(t)
	ctx, cancel := context.WithCancel(t.Context())
	first := newTask("first", join{During: func(context.Context) error { cancel(); return nil }})
	last := newTask("last", join{}, first)
	if pending := r.Run(ctx, engine.NewPlan(last)).Count(engine.Pending); pending != 2 {
		t.Errorf("%d tasks are pending", pending)
	}
	run(t, r, "first ran, last ran", last)
}

// On random task graphs, each output equals that of a plain recursion.
func TestRandomGraphsMatchRecursion(t *testing.T) {
	for seed := range uint64(10) {
		random := seeded.Stream(seed)
		var tasks []*task.Task
		var want []string
		for i := range 25 {
			var from []*task.Task
			text := ""
			for range min(i, random.IntN(3)) {
				j := random.IntN(i)
				from, text = append(from, tasks[j]), text+want[j]
			}
			tasks, want = append(tasks, newTask(fmt.Sprint(i), join{Text: fmt.Sprint(i)}, from...)), append(want, text+fmt.Sprint(i))
		}
		r := newRunner(t)
		r.Cores = 1 + random.IntN(8)
		outcomes := r.Run(t.Context(), engine.NewPlan(tasks...))
		for i, task := range tasks {
			if got := output(t, outcomes, task); got != want[i] {
				t.Fatalf("seed %d, task %d: %q, want %q", seed, i, got, want[i])
			}
		}
	}
}
