package census

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	classifystage "github.com/coterie/coterie/pipeline/stages/classify"
)

// LargestFile holds a Led, for task.Load. It is zero if no community is hub-led.
const LargestFile = "largest.bin"

// namedLeaders is as many as fit a sentence.
const namedLeaders = 3

// Led is a hub-led community.
type Led struct {
	Community string
	Size      int
	// Leaders has the display names of the first few of LeaderCount.
	Leaders     []string
	LeaderCount int
}

// Largest picks the largest hub-led community. It goes by size, since ρ grows
// with it and so cannot rank communities.
type Largest struct {
	classifystage.Named
	// Table has rows of classify.Row, and Nodes the nodes with their attributes.
	Table, Nodes task.Input
}

// Run writes LargestFile.
func (l Largest) Run(_ context.Context, job *task.Job) error {
	rows, err := task.ReadRows[classify.Row](job, l.Table)
	if err != nil {
		return err
	}
	largest := -1
	for i, row := range rows {
		if row.Verdict == classify.HubLed && (largest < 0 || row.Size > rows[largest].Size) {
			largest = i
		}
	}
	if largest < 0 {
		return task.Save(job, LargestFile, &Led{})
	}
	measured, _, err := l.Load(job)
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, l.Nodes)
	if err != nil {
		return err
	}
	names := nodes.DisplayNames()
	leaders := classify.Leaders(measured.Communities[largest])
	led := Led{Community: rows[largest].Community, Size: rows[largest].Size, LeaderCount: len(leaders)}
	for _, u := range leaders[:min(len(leaders), namedLeaders)] {
		led.Leaders = append(led.Leaders, names[u])
	}
	return task.Save(job, LargestFile, &led)
}
