package network

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/detect/leiden"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/nullmodel"
	classifystage "github.com/coterie/coterie/pipeline/stages/classify"
	detectstage "github.com/coterie/coterie/pipeline/stages/detect"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// Tested is a cover whose communities have been measured and tested against chance.
type Tested struct {
	Cover
	// test measures the communities. The copies are nil if rewiring is off.
	test, copies *task.Task
	// degrees is the communities with their support.
	degrees task.Input
}

// Measure measures and tests the cover's communities as a config asks.
func (c Cover) Measure(with *config.Config) Tested { return c.MeasureWith(with.Leaders, with.Seeds[0]) }

// MeasureWith measures and tests the cover's communities. The seed makes the rewired
// copies, unless the cover was detected with a seed of its own.
func (c Cover) MeasureWith(l config.Leaders, seed int) Tested {
	name := c.Network.ownName(c.Task)
	if l.DropIsolated {
		name += "-without-isolated"
	}
	counting := nullstage.Counting{Degree: string(l.Degree), DropIsolated: l.DropIsolated}
	t := Tested{Cover: c}
	t.test = c.Network.Task(task.NullModel, name, nullstage.Test{Edges: c.Network.Edges(), Communities: c.Communities(), Counting: counting})
	t.test.Estimate = task.Linear(2, 10, 0.2)
	t.degrees = t.test.File(nullstage.DegreesFile)
	if l.Rewire == 0 {
		return t
	}
	copying := nullstage.Copying{Edges: c.Network.Edges(), Counting: counting, Copies: max(l.Rewire, 0), Seed: uint64(seed)}
	switch {
	case c.variant != nil:
		copying.Seed = uint64(c.seed)
		t.rank(copying, *c.variant, c.Task.File(detectstage.MeasuresTable), l.MinSize)
	case slices.ContainsFunc(c.Network.Partitioned, func(p Cover) bool { return p.Task == c.Task }):
		method, _ := methods.Find(leiden.Method.Name)
		t.rank(copying, config.Variant{Method: method}, task.Input{}, l.MinSize)
	default:
		t.copies = t.after(t.test, task.NullModel, "rewired", nullstage.Regroup{Copying: copying, Communities: c.Communities()})
		t.copies.Estimate = task.Linear(4, 20, 0.2)
	}
	return t
}

// rank plans the test of support, among the communities that a method finds in rewired copies.
func (t *Tested) rank(copying nullstage.Copying, v config.Variant, measures task.Input, minSize int) {
	t.copies = t.after(t.test, task.NullModel, "rewired", nullstage.Support{
		Copying: copying, Degrees: t.degrees, Measures: measures, MinSize: min(minSize, nullstage.MostMinSize),
		Method: v.Method.Method, Settings: v.Settings, Weighted: t.Network.Weighted && v.Method.Weighted,
	})
	t.copies.Uses = []string{"pipeline/detect/" + v.Method.Name}
	perEdge := v.Method.TimePerEdge
	if v.Method.Shortcut != nil {
		perEdge = v.Method.ShortcutTimePerEdge
	}
	// A search takes about twice as long in noise, and the copy is held beside the network.
	nanoseconds := float64(2 * max(copying.Copies, 1) * int(perEdge/time.Nanosecond))
	t.copies.Estimate = task.Linear(1+float64(v.Method.BytesPerEdge)/stored.BytesPerEdge, nanoseconds/stored.BytesPerEdge, 0.4)
	t.degrees = t.copies.File(nullstage.DegreesFile)
}

// Named returns the members, their degrees and their communities' support.
func (t Tested) Named() classifystage.Named {
	return classifystage.Named{Degrees: t.degrees, Names: t.Network.Names()}
}

// Classify returns the table of classify.Row under a null model. Only a
// simulation reads samples and seed.
func (t Tested) Classify(model nullmodel.Model, samples, seed int) task.Input {
	null := t.baseline(t.test, model, samples, seed)
	work := classifystage.Classify{Named: t.Named(), Null: null.File(nullstage.NullTable)}
	return t.Network.Task(task.Classify, t.Network.ownName(null), work).File(stored.CommunitiesTable)
}

// Members returns the table of classify.Member.
func (t Tested) Members() task.Input {
	return t.after(t.test, task.Classify, "members", classifystage.Members{Named: t.Named()}).File(classifystage.MembersTable)
}

// HasCopies reports whether rewiring is on. The communities of a copy are those that
// the cover's method finds there, or Leiden for another tool's partition, or the same
// groups of nodes for known communities.
func (t Tested) HasCopies() bool { return t.copies != nil }

// Rewired is Classify for the copies: a table of classify.CopyRow, or the zero Input.
// It lacks detected communities that are too small both to test and to count in a share.
func (t Tested) Rewired(model nullmodel.Model, samples, seed int) task.Input {
	if !t.HasCopies() {
		return task.Input{}
	}
	null := t.baseline(t.copies, model, samples, seed)
	work := classifystage.Copies{Copies: t.copies.File(nullstage.CopiesFile), Null: null.File(nullstage.NullTable), Names: t.Network.Names()}
	return t.Network.Task(task.Classify, t.Network.ownName(null), work).File(stored.CommunitiesTable)
}

// Pool returns the copies' classify.Pool as JSON, or the zero Input.
func (t Tested) Pool() task.Input {
	if !t.HasCopies() {
		return task.Input{}
	}
	return t.copies.File(nullstage.PoolFile)
}

// baseline returns the task that adds a null model's VAR_rand to the tests that another wrote.
func (t Tested) baseline(tests *task.Task, model nullmodel.Model, samples, seed int) *task.Task {
	work := nullstage.Baseline{Tests: tests.File(nullstage.TestsTable), Model: model.String()}
	suffix := model.String()
	if model == nullmodel.Simulation {
		work.Samples, work.Seed = samples, uint64(seed)
		suffix = fmt.Sprintf("%s-%d-seed-%d", model, samples, seed)
	}
	return t.after(tests, task.NullModel, suffix, work)
}

// after returns a task that is named after an earlier one.
func (t Tested) after(earlier *task.Task, stage task.Stage, suffix string, work task.Work) *task.Task {
	return t.Network.Task(stage, t.Network.ownName(earlier)+"-"+suffix, work)
}

// ownName returns the name that Task was given for one of the network's tasks.
func (n *Network) ownName(t *task.Task) string { return strings.TrimPrefix(t.Name, n.prefix) }
