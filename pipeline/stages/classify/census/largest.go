package census

import (
	"cmp"
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	classifystage "github.com/coterie/coterie/pipeline/stages/classify"
)

// LargestFile holds a slice of Led, for task.Load.
const LargestFile = "largest.bin"

// As many communities, and leaders of each, as fit a sentence.
const (
	namedCommunities = 2
	namedLeaders     = 3
)

// Led is a hub-led community.
type Led struct {
	Community string
	Size      int
	// Leaders has the display names of the first few of LeaderCount.
	Leaders     []string
	LeaderCount int
}

// Largest picks the largest hub-led communities. They go by size, since ρ grows
// with it and so cannot rank them.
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
	measured, _, err := l.Load(job)
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, l.Nodes)
	if err != nil {
		return err
	}
	var hubLed []int
	for i, row := range rows {
		if row.Verdict == classify.HubLed {
			hubLed = append(hubLed, i)
		}
	}
	slices.SortStableFunc(hubLed, func(a, b int) int { return cmp.Compare(rows[b].Size, rows[a].Size) })
	names := nodes.DisplayNames()
	var largest []Led
	for _, i := range hubLed[:min(len(hubLed), namedCommunities)] {
		leaders := classify.Leaders(measured.Communities[i])
		led := Led{Community: rows[i].Community, Size: rows[i].Size, LeaderCount: len(leaders)}
		for _, u := range leaders[:min(len(leaders), namedLeaders)] {
			led.Leaders = append(led.Leaders, names[u])
		}
		largest = append(largest, led)
	}
	return task.Save(job, LargestFile, &largest)
}
