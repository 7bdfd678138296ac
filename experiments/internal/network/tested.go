package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/nullmodel"
	classifystage "github.com/coterie/coterie/pipeline/stages/classify"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// Tested is a cover whose communities have been measured and tested against chance.
type Tested struct {
	Cover
	test *task.Task
	// degrees is the measured communities, with their support if that is tested.
	degrees task.Input
}

// Measure measures the cover's communities as a config asks. Unless they are known ones, it
// also tests their support in the network's pool.
func (c Cover) Measure(with *config.Config) Tested {
	t := c.AsGiven(with.Leaders)
	known := slices.ContainsFunc(c.Network.Known, func(k Cover) bool { return k.Task == c.Task })
	if known || with.Leaders.Rewire == nullmodel.NoCopies {
		return t
	}
	work := nullstage.Support{Degrees: t.degrees, Pool: c.Network.pool(with).File(nullstage.PoolTable)}
	t.degrees = t.after(t.test, task.NullModel, "support", work).File(nullstage.DegreesFile)
	return t
}

// AsGiven is Measure without the test of support.
func (c Cover) AsGiven(l config.Leaders) Tested {
	name := c.Network.ownName(c.Task)
	if l.DropIsolated {
		name += "-without-isolated"
	}
	counting := nullstage.Counting{Degree: string(l.Degree), DropIsolated: l.DropIsolated, Weighted: c.Network.testsWeights(l)}
	test := c.Network.Task(task.NullModel, name, nullstage.Test{Edges: c.Network.Edges(), Communities: c.Communities(), Counting: counting})
	test.Estimate = task.Linear(2, 10, 0.2)
	return Tested{c, test, test.File(nullstage.DegreesFile)}
}

func (n *Network) testsWeights(l config.Leaders) bool {
	return n.Weighted || string(l.Degree) == nullmodel.Strength.String()
}

// pool returns the task that makes the network's pool. Its key has only the reach that the
// config's communities need, and not the communities, so all methods and seeds share it.
func (n *Network) pool(c *config.Config) *task.Task {
	if n.pooled != nil && n.pooledGraph == n.graph {
		return n.pooled
	}
	covers := slices.Clone(n.Partitioned)
	for _, v := range c.Variants() {
		for _, seed := range c.Seeds {
			covers = append(covers, n.Detect(v, seed))
		}
	}
	var reach nullstage.Reach
	for _, cover := range covers {
		reach.Covers = append(reach.Covers, cover.AsGiven(c.Leaders).test.File(nullstage.ReachFile).IfPresent())
	}
	n.pooledGraph = n.graph
	n.pooled = n.Task(task.NullModel, "pool", nullstage.Pool{
		Edges: n.Edges(), Reach: n.Task(task.NullModel, "pool-reach", reach).File(nullstage.ReachFile),
		Copies: c.Leaders.Rewire, Weighted: n.testsWeights(c.Leaders),
	})
	n.pooled.Estimate = task.Linear(8, float64(200*c.Leaders.Rewire.Or(1)), 0.4)
	return n.pooled
}

// Named returns the members, their degrees and their communities' support.
func (t Tested) Named() classifystage.Named {
	return classifystage.Named{Degrees: t.degrees, Names: t.Network.Names()}
}

// Classify returns the table of classify.Row under a null model. Only a
// simulation reads samples and seed.
func (t Tested) Classify(model nullmodel.Model, samples, seed int) task.Input {
	baseline := nullstage.Baseline{Tests: t.test.File(nullstage.TestsTable), Model: model.String()}
	suffix := model.String()
	if model == nullmodel.Simulation {
		baseline.Samples, baseline.Seed = samples, uint64(seed)
		suffix = fmt.Sprintf("%s-%d-seed-%d", model, samples, seed)
	}
	null := t.after(t.test, task.NullModel, suffix, baseline)
	work := classifystage.Classify{Named: t.Named(), Null: null.File(nullstage.NullTable)}
	return t.Network.Task(task.Classify, t.Network.ownName(null), work).File(stored.CommunitiesTable)
}

// Members returns the table of classify.Member.
func (t Tested) Members() task.Input {
	return t.after(t.test, task.Classify, "members", classifystage.Members{Named: t.Named()}).File(classifystage.MembersTable)
}

// after returns a task that is named after an earlier one.
func (t Tested) after(earlier *task.Task, stage task.Stage, suffix string, work task.Work) *task.Task {
	return t.Network.Task(stage, t.Network.ownName(earlier)+"-"+suffix, work)
}

// ownName returns the name that Task was given for one of the network's tasks.
func (n *Network) ownName(t *task.Task) string { return strings.TrimPrefix(t.Name, n.prefix) }
