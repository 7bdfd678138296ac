package slurm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/internal/engine/task"
)

// step is a task that records each of its runs in the folder Dir.
type step struct {
	Dir, Name string
	Needs     []task.Input
	// Act is "fail", "crash", or "hang" until the file Dir/go exists.
	Act string
}

func (s step) Run(ctx context.Context, job *task.Job) error {
	f, err := os.CreateTemp(s.Dir, "ran-"+s.Name+"-*")
	if err != nil {
		return err
	}
	f.Close()
	switch s.Act {
	case "fail":
		return errors.New("no such column")
	case "crash":
		fmt.Println("last words")
		os.Exit(3)
	case "hang":
		for !exists(filepath.Join(s.Dir, "go")) && ctx.Err() == nil {
			time.Sleep(20 * time.Millisecond)
		}
	}
	return os.WriteFile(filepath.Join(job.Dir, "out"), []byte(s.Name), 0o666)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// scene is a test's plan: Wide tasks, one that acts, one that needs it, and one
// that takes all the others if they are present.
type scene struct {
	Dir, Act string
	Wide     int
}

func (s scene) plan() (*engine.Runner, *engine.Plan) {
	newTask := func(name, act string, needs ...task.Input) *task.Task {
		return &task.Task{Network: "n", Stage: task.Detect, Name: name, Work: step{s.Dir, name, needs, act}}
	}
	actor := newTask("actor", s.Act)
	all := []task.Input{newTask("heir", "", actor.File("out")).File("out").IfPresent()}
	for i := range s.Wide {
		all = append(all, newTask(fmt.Sprint("wide", i), "").File("out").IfPresent())
	}
	source := fstest.MapFS{"go.sum": {}, "internal/engine/slurm/x.go": {Data: []byte("package slurm")}}
	return &engine.Runner{Cache: cache.Cache{Root: filepath.Join(s.Dir, "cache")}, Code: code.NewTree(source)}, engine.NewPlan(newTask("last", "", all...))
}

func replan(brief []byte) (*engine.Runner, *engine.Plan, error) {
	var s scene
	err := json.Unmarshal(brief, &s)
	runner, plan := s.plan()
	return runner, plan, err
}

func (s scene) executor() *Executor {
	brief, _ := json.Marshal(s)
	program, _ := os.Executable()
	return &Executor{
		Dir: filepath.Join(s.Dir, "slurm"), Settings: Settings{Latency: 2 * time.Second},
		Program: program, Args: []string{"worker"}, Brief: brief, Note: func(string) {},
	}
}

func (s scene) run(ctx context.Context) (*engine.Outcomes, error) {
	runner, plan := s.plan()
	return s.executor().Run(ctx, runner, plan)
}

// runs counts how often the named task was started.
func (s scene) runs(name string) (n int) {
	files, _ := os.ReadDir(s.Dir)
	for _, f := range files {
		if strings.HasPrefix(f.Name(), "ran-"+name+"-") {
			n++
		}
	}
	return n
}

// TestMain also makes the test program a worker, and a submitter that can be killed.
func TestMain(m *testing.M) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	var err error
	switch {
	case len(os.Args) == 4 && os.Args[1] == "worker":
		err = Work(ctx, os.Args[2], os.Args[3], replan)
	case len(os.Args) == 3 && os.Args[1] == "submitter":
		_, err = scene{os.Args[2], "hang", 2}.run(ctx)
	default:
		stop()
		os.Exit(m.Run())
	}
	stop()
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

// onCluster returns a scene in a folder whose name a shell or sbatch would misread.
func onCluster(t *testing.T, act string, wide int) scene {
	t.Helper()
	if os.Getenv("COTERIE_TEST_SLURM") == "" {
		t.Skip("needs a Slurm of its own: .ci/slurm starts one, and says how to set COTERIE_TEST_SLURM")
	}
	t.Setenv("SLURM_CONF", os.Getenv("COTERIE_TEST_SLURM"))
	dir := filepath.Join(t.TempDir(), "it's 100%j $HOME")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	return scene{dir, act, wide}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}

// live returns the scene's jobs that have not ended.
func (s scene) live(t *testing.T) (jobs []job) {
	t.Helper()
	for _, sub := range submissionsIn(filepath.Join(s.Dir, "slurm")) {
		all, err := sub.jobs(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		jobs = append(jobs, slices.DeleteFunc(all, job.ended)...)
	}
	return jobs
}

func outcomeOf(outcomes *engine.Outcomes, name string) engine.Outcome {
	return outcomes.All[slices.IndexFunc(outcomes.Plan.Tasks, func(t *task.Task) bool { return t.Name == name })]
}

// The test cluster allows arrays of four, and this needs seven jobs at one level.
func TestEachTaskRunsOnceWithinTheArrayLimit(t *testing.T) {
	s := onCluster(t, "", 6)
	outcomes, err := s.run(t.Context())
	if err != nil || outcomes.Count(engine.Ran) != 9 {
		t.Fatalf("%v, %+v", err, outcomes.All)
	}
	if again, err := s.run(t.Context()); err != nil || again.Count(engine.Cached) != 9 {
		t.Errorf("the second run: %v, %+v", err, again.All)
	}
	for _, task := range outcomes.Plan.Tasks {
		if s.runs(task.Name) != 1 {
			t.Errorf("%s ran %d times", task.Name, s.runs(task.Name))
		}
	}
	if left, _ := os.ReadDir(filepath.Join(s.Dir, "slurm")); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestAJobThatEndsBadlyIsReportedWithItsLog(t *testing.T) {
	for _, c := range []struct {
		name, act string
		// stop ends the job with the given id.
		stop func(id string) []string
		want []string
	}{
		{"failed", "fail", nil, []string{"no such column", ".log"}},
		{"crashed", "crash", nil, []string{"ended as FAILED", "last words"}},
		{"cancelled", "hang", func(id string) []string { return []string{"scancel", id} }, []string{"was cancelled", "started n/detect/actor"}},
		{"timed out", "hang", func(id string) []string { return []string{"scontrol", "update", "JobId=" + id, "EndTime=now+2"} }, []string{"ran out of time", "TIME LIMIT"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := onCluster(t, c.act, 1)
			var outcomes *engine.Outcomes
			done := make(chan error)
			go func() {
				var err error
				outcomes, err = s.run(t.Context())
				done <- err
			}()
			if c.stop != nil {
				var running []job
				eventually(t, "only the actor runs", func() bool {
					running = slices.DeleteFunc(s.live(t), func(j job) bool { return j.state == "PENDING" })
					return s.runs("actor") == 1 && s.runs("wide0") == 1 && len(running) == 1
				})
				stop := c.stop(running[0].arrayID + "_" + running[0].index)
				if _, err := cluster("").command(t.Context(), stop[0], stop[1:]...); err != nil {
					t.Error(err)
				}
			}
			if err := <-done; err != nil {
				t.Fatal(err)
			}
			for _, want := range c.want {
				if o := outcomeOf(outcomes, "actor"); o.State != engine.Failed || !strings.Contains(o.Err.Error(), want) {
					t.Errorf("the actor %s with %v, want %q", o.State, o.Err, want)
				}
			}
			if heir, last := outcomeOf(outcomes, "heir"), outcomeOf(outcomes, "last"); heir.State != engine.Blocked || last.State != engine.Ran || s.runs("actor") != 1 {
				t.Errorf("the heir is %s, the last task %s, and the actor ran %d times", heir.State, last.State, s.runs("actor"))
			}
		})
	}
}

func TestAnInterruptCancelsTheJobs(t *testing.T) {
	s := onCluster(t, "hang", 1)
	ctx, interrupt := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := s.run(ctx)
		done <- err
	}()
	eventually(t, "the actor starts", func() bool { return s.runs("actor") == 1 })
	interrupt()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	eventually(t, "the jobs have ended", func() bool { return s.live(t) == nil })
	if held, err := Unfinished(filepath.Join(s.Dir, "slurm")); held != nil || err != nil {
		t.Errorf("the cancelled jobs still claim %v, %v", held, err)
	}
	if s.runs("last") > 0 {
		t.Error("a waiting job ran all the same")
	}
}

func TestALostSubmitterIsPickedUpWithoutSubmittingTwice(t *testing.T) {
	s := onCluster(t, "hang", 2)
	lost := exec.Command(os.Args[0], "submitter", s.Dir)
	if err := lost.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "all three arrays are submitted", func() bool {
		return s.runs("actor") == 1 && slices.ContainsFunc(s.live(t), func(j job) bool { return strings.HasSuffix(j.name, "-2") })
	})
	if err := lost.Process.Kill(); err != nil || lost.Wait() == nil {
		t.Fatal("the submitter was not killed: ", err)
	}
	var notes []string
	e := s.executor()
	e.Note = func(text string) {
		notes = append(notes, text)
		if os.WriteFile(filepath.Join(s.Dir, "go"), nil, 0o666) != nil {
			t.Error("cannot release the actor")
		}
	}
	runner, plan := s.plan()
	outcomes, err := e.Run(t.Context(), runner, plan)
	if err != nil || outcomeOf(outcomes, "last").Entry == nil {
		t.Fatalf("%v, %+v", err, outcomes.All)
	}
	if said := strings.Join(notes, "\n"); !strings.Contains(said, "Picking up") || strings.Contains(said, "Submitted") || s.runs("actor") != 1 {
		t.Errorf("the actor ran %d times, with the notes:\n%s", s.runs("actor"), said)
	}
}

// The jobs go to a cluster other than the submitter's own, under a name that the user chose.
func TestTheJobsOfATerminatedSubmitterGoOnAndArePickedUp(t *testing.T) {
	for name, c := range map[string]struct {
		variable string
		options  []string
	}{
		"SBATCH_CLUSTERS": {variable: "open"},
		"--clusters":      {options: []string{"--clusters=open", "--job-name=mine", "--array=%2"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := onCluster(t, "hang", 0)
			t.Setenv("SLURM_CONF", filepath.Join(filepath.Dir(os.Getenv("SLURM_CONF")), "strict.conf"))
			t.Setenv("SBATCH_CLUSTERS", c.variable)
			e := s.executor()
			e.Options = c.options
			ctx, terminate := context.WithCancelCause(t.Context())
			e.Note = func(string) { terminate(ErrDetached) }
			runner, plan := s.plan()
			if _, err := e.Run(ctx, runner, plan); !errors.Is(err, context.Canceled) || len(s.live(t)) != 3 {
				t.Fatalf("%v, with the jobs %v", err, s.live(t))
			}
			if held, err := Unfinished(e.Dir); len(held) != len(plan.Tasks) {
				t.Errorf("the waiting jobs claim only %v, %v", held, err)
			}

			t.Setenv("SBATCH_CLUSTERS", "")
			e.Options = nil
			var notes string
			e.Note = func(text string) {
				notes += text + "\n"
				_ = os.WriteFile(filepath.Join(s.Dir, "go"), nil, 0o666)
			}
			outcomes, err := e.Run(t.Context(), runner, plan)
			if err != nil || outcomes.Count(engine.Ran) != 3 || strings.Contains(notes, "Submitted") || s.runs("actor") != 1 {
				t.Errorf("%v, %+v, with the notes:\n%s", err, outcomes.All, notes)
			}
		})
	}
}

// A job can only depend on others of its own cluster.
func TestOfSeveralClustersOneTakesAllJobs(t *testing.T) {
	s := onCluster(t, "", 0)
	e := s.executor()
	e.Options = []string{"--clusters=open,strict"}
	runner, plan := s.plan()
	if outcomes, err := e.Run(t.Context(), runner, plan); err != nil || outcomes.Count(engine.Ran) != 3 {
		t.Errorf("%v, %+v", err, outcomes.All)
	}
}

// A worker and the submitter each find an entry that another host wrote only some time later.
func TestALateFileIsWaitedFor(t *testing.T) {
	s := scene{Dir: t.TempDir()}
	runner, plan := s.plan()
	actor, heir := plan.Tasks[0], plan.Tasks[1]
	writeLate := func(late *task.Task) {
		other, _ := s.plan()
		other.May = func(t *task.Task) bool { return t == late }
		time.Sleep(300 * time.Millisecond)
		other.Run(context.Background(), engine.NewPlan(late))
	}
	go writeLate(actor)
	r := (&submission{Latency: time.Minute}).work(t.Context(), element{}, runner, []*task.Task{heir})
	if len(r.Results) != 1 || r.Results[0].State != engine.Ran || s.runs("actor") != 1 {
		t.Errorf("the worker reports %+v", r)
	}
	last := plan.Tasks[2]
	go writeLate(last)
	local, _ := s.plan()
	submitter := &session{Executor: &Executor{Settings: DefaultSettings()}, plan: plan, local: *local, ran: map[string]time.Duration{last.Recipe(): 1}}
	if o := submitter.survey(t.Context()).Of(last); o.State != engine.Ran {
		t.Errorf("the submitter finds it %s", o.State)
	}
}

func TestAWorkerOfOtherArithmeticSaysSo(t *testing.T) {
	sub := &submission{Arrays: []array{{Batches: [][]string{nil}}}, Arithmetic: "another kind", dir: t.TempDir()}
	if err := writeJSON(filepath.Join(sub.dir, submissionFile), *sub); err != nil {
		t.Fatal(err)
	}
	if err := Work(t.Context(), sub.dir, "0", replan); err == nil || !strings.Contains(err.Error(), "(another kind)") {
		t.Errorf("got %v", err)
	}
}
