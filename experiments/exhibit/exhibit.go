// Package exhibit is what an experiment hands over to be shown: the tasks that
// draw its figures and write its findings, and the tables to put beside them.
package exhibit

import (
	"github.com/coterie/coterie/experiments/config"
	"github.com/coterie/coterie/pipeline"
	"github.com/coterie/coterie/plots/report"
)

// Set is the content of one config's folder under results/.
type Set struct {
	// Tasks are of the plot stage. Every file that they write is published, so
	// names must be unique within a config, and the report.Section that each saves
	// joins the report in this order.
	Tasks []*pipeline.Task
	// Tables are outputs of earlier stages that are published as they are.
	Tables []Table
	// Citations credit the papers and methods used.
	Citations []report.Citation
}

// Table gives a cached output a name under the config's folder. The name may
// hold slashes.
type Table struct {
	Name string
	From pipeline.Input
}

// Add appends a task of the plot stage and returns it. The title says what a
// reader loses without it, such as "Fig. 3A".
func (s *Set) Add(c *config.Config, name, title string, work pipeline.Work) *pipeline.Task {
	t := &pipeline.Task{Network: c.Name, Stage: pipeline.Plot, Name: name, Title: title, Work: work}
	s.Tasks = append(s.Tasks, t)
	return t
}

// Goals returns the tasks that must run for the set to be complete.
func (s *Set) Goals() []*pipeline.Task {
	goals := append([]*pipeline.Task(nil), s.Tasks...)
	for _, t := range s.Tables {
		goals = append(goals, t.From.Task)
	}
	return goals
}
