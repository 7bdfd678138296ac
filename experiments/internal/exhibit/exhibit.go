// Package exhibit is what an experiment hands over to be shown: the tasks that
// draw its figures and write its findings, and the tables to put beside them.
package exhibit

import (
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

// Set is the content of one config's folder under results/.
type Set struct {
	// Tasks are of the plot stage. Every file that they write is published, so
	// names must be unique within a config, and the report.Section that each saves
	// joins the report in this order.
	Tasks []*task.Task
	// Tables are outputs of earlier stages that are published as they are.
	Tables []Table
	// Citations credit the papers and methods used.
	Citations []report.Citation
}

// Table gives a cached output a name under the config's folder. The name may
// hold slashes.
type Table struct {
	Name string
	From task.Input
}

// Add appends the task of the plot stage that yields an item, and returns it. That of
// an omitted item is left out, and with it all that it alone needs.
func (s *Set) Add(c *config.Config, item report.Item, work task.Work) *task.Task {
	number, _, numbered := strings.Cut(item.Title, ": ")
	t := &task.Task{Network: c.Name, Stage: task.Plot, Name: item.Name, Title: item.Title, Work: work}
	t.Outdated = func(dir string) string { return report.FontArrived(dir, item.Name) }
	if numbered {
		t.Title = number
	}
	if !item.Omitted {
		s.Tasks = append(s.Tasks, t)
	}
	return t
}

// Goals returns the tasks that must run for the set to be complete.
func (s *Set) Goals() []*task.Task {
	goals := append([]*task.Task(nil), s.Tasks...)
	for _, t := range s.Tables {
		goals = append(goals, t.From.Task)
	}
	return goals
}
