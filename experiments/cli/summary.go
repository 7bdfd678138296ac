package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

// printReadingNotes says what was merged or dropped from each file that this run read.
func printReadingNotes(outcomes *engine.Outcomes) {
	for i, t := range outcomes.Plan.Tasks {
		if path, _, ok := outcomes.File(t.File(parsestage.SummaryFile)); ok && outcomes.All[i].State == engine.Ran {
			summary, _ := task.ReadJSON[parsestage.Remarks](path) // the report has the notes too
			for _, text := range summary.Notes {
				note("%s: %s", t.Network, text)
			}
		}
	}
}

// reportedStates are in the order in which they are spelt.
var reportedStates = []engine.State{engine.Ran, engine.Pending, engine.Cached, engine.Skipped, engine.Failed, engine.Blocked}

// tally returns, for example, "12 tasks: 2 ran, 10 cached".
func tally(outcomes *engine.Outcomes) string {
	counts := map[engine.State]int{}
	total := 0
	for _, state := range reportedStates {
		counts[state] = outcomes.Count(state)
		total += counts[state]
	}
	return fmt.Sprintf("%d %s", total, english.PluralWord(total, "task", "")) + ": " + spellStates(counts)
}

func spellStates(counts map[engine.State]int) string {
	var parts []string
	for _, state := range reportedStates {
		if counts[state] > 0 || state == engine.Cached {
			parts = append(parts, fmt.Sprint(counts[state], " ", state))
		}
	}
	return strings.Join(parts, ", ")
}

// failures returns an error that names the tasks that failed, if any did.
func failures(outcomes *engine.Outcomes) error {
	const mostListed = 10
	failed := outcomes.Count(engine.Failed)
	if failed == 0 {
		return nil
	}
	lines := []string{english.Plural(failed, "task", "") + " failed"}
	for i, o := range outcomes.All {
		if o.State == engine.Failed && len(lines) <= mostListed {
			lines = append(lines, fmt.Sprintf("%s: %v", outcomes.Plan.Tasks[i].ID(), o.Err))
		}
	}
	if failed > mostListed {
		lines = append(lines, fmt.Sprintf("and %d more", failed-mostListed))
	}
	return errors.New(strings.Join(lines, "\n  "))
}

func duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < 100*time.Second:
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return d.Round(time.Second).String()
}
