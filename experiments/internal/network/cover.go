package network

import (
	"fmt"
	"time"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/nullmodel"
	classifystage "github.com/coterie/coterie/pipeline/stages/classify"
	detectstage "github.com/coterie/coterie/pipeline/stages/detect"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// Cover is one set of communities in a network: known, brought from another
// tool, or detected.
type Cover struct {
	Network *Network
	// Name is for files, and Label for figures. Neither has the seed.
	Name, Label string
	// Task writes stored.CommunitiesFile and stored.CommunitiesTable.
	Task *task.Task
}

// Communities returns the cover as stored.Communities reads it.
func (c Cover) Communities() task.Input { return c.Task.File(stored.CommunitiesFile) }

// Detect returns the communities that a method finds.
func (n *Network) Detect(v config.Variant, seed int) Cover {
	t := n.Task(task.Detect, fmt.Sprintf("%s-seed-%d", v.Name, seed), detectstage.Detect{
		Edges: n.Edges(), Names: n.Names(),
		Method: v.Method.Method, Settings: v.Settings, Seed: uint64(seed), Weighted: n.Weighted && v.Method.Weighted,
	})
	t.Uses = []string{"pipeline/detect/" + v.Method.Name}
	t.Estimate = task.Linear(float64(v.Method.BytesPerEdge)/stored.BytesPerEdge, float64(v.Method.TimePerEdge/time.Nanosecond)/stored.BytesPerEdge, 0.2)
	return Cover{n, v.Name, v.Label, t}
}

// Rewired returns the i-th random copy of the network that keeps every degree.
// As a baseline, all its tasks belong to the null-model stage or a later one.
func (n *Network) Rewired(seed, i int) *Network {
	copied := *n
	copied.prefix, copied.earliest = fmt.Sprintf("rewired-%d-", i), task.NullModel
	copied.graph = copied.Task(task.NullModel, "graph", nullstage.Rewire{
		Edges: n.Edges(), Names: n.Names(), Seed: seeded.Mix(uint64(seed), uint64(i)),
	})
	copied.graph.Estimate = task.Linear(8, 300, 1)
	return &copied
}

// Tested is a cover whose communities have been measured and tested against chance.
type Tested struct {
	Cover
	test *task.Task
}

// Test measures the cover's communities, with or without members of degree 0.
func (c Cover) Test(dropIsolated bool) Tested {
	name := c.Task.Name[len(c.Network.prefix):]
	if dropIsolated {
		name += "-without-isolated"
	}
	t := c.Network.Task(task.NullModel, name, nullstage.Test{Edges: c.Network.Edges(), Communities: c.Communities(), DropIsolated: dropIsolated})
	t.Estimate = task.Linear(2, 10, 0.2)
	return Tested{c, t}
}

// Named returns the members and their degrees.
func (t Tested) Named() classifystage.Named {
	return classifystage.Named{Degrees: t.test.File(nullstage.DegreesFile), Names: t.Network.Names()}
}

func (t Tested) task(stage task.Stage, suffix string, work task.Work) *task.Task {
	return t.Network.Task(stage, t.test.Name[len(t.Network.prefix):]+"-"+suffix, work)
}

// Classify returns the table of classify.Row under a null model. Only a
// simulation reads samples and seed.
func (t Tested) Classify(model nullmodel.Model, samples, seed int) task.Input {
	baseline, suffix := nullstage.Baseline{Tests: t.test.File(nullstage.TestsTable), Model: model}, string(model)
	if model == nullmodel.Simulation {
		baseline.Samples, baseline.Seed, suffix = samples, uint64(seed), fmt.Sprintf("%s-%d-seed-%d", model, samples, seed)
	}
	null := t.task(task.NullModel, suffix, baseline).File(nullstage.NullTable)
	return t.task(task.Classify, suffix, classifystage.Classify{Named: t.Named(), Null: null}).File(stored.CommunitiesTable)
}

// Members returns the table of classify.Member.
func (t Tested) Members() task.Input {
	return t.task(task.Classify, "members", classifystage.Members{Named: t.Named()}).File(classifystage.MembersTable)
}
