package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/experiments/internal/project"
	"github.com/coterie/coterie/experiments/internal/results"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	"github.com/coterie/coterie/plots/report"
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

// printSkipped lists each missing data set once, with what it costs every config.
func printSkipped(project *project.Project, outcomes *engine.Outcomes) {
	var all []report.Skipped
	for i, set := range project.Sets {
		skipped, _ := results.Losses(set, outcomes)
		for _, s := range skipped {
			at := slices.IndexFunc(all, func(other report.Skipped) bool { return other.What == s.What })
			if at < 0 {
				at, all = len(all), append(all, report.Skipped{What: s.What, Why: s.Why, Supply: s.Supply})
			}
			all[at].Lost = append(all[at].Lost, project.Configs[i].Name+": "+strings.Join(s.Lost, ", "))
		}
	}
	for _, s := range all {
		note("\nSkipped %s: %s.\n  It costs %s.\n  %s", s.What, s.Why, strings.Join(s.Lost, "; "), s.Supply)
	}
	if len(all) > 0 {
		note("")
	}
}

// tally returns, for example, "12 tasks: 2 ran, 10 cached".
func tally(outcomes *engine.Outcomes) string {
	var parts []string
	total := 0
	for _, state := range []engine.State{engine.Ran, engine.Pending, engine.Cached, engine.Skipped, engine.Failed, engine.Blocked} {
		if n := outcomes.Count(state); n > 0 || state == engine.Cached {
			total += n
			parts = append(parts, fmt.Sprint(n, " ", state))
		}
	}
	return english.Plural(total, "task", "") + ": " + strings.Join(parts, ", ")
}

// failures returns an error that names the tasks that failed, if any did.
func failures(outcomes *engine.Outcomes) error {
	const shown = 10
	failed := outcomes.Count(engine.Failed)
	if failed == 0 {
		return nil
	}
	lines := []string{english.Plural(failed, "task", "") + " failed"}
	for i, o := range outcomes.All {
		if o.State == engine.Failed && len(lines) <= shown {
			lines = append(lines, fmt.Sprintf("%s: %v", outcomes.Plan.Tasks[i].ID(), o.Err))
		}
	}
	if failed > shown {
		lines = append(lines, fmt.Sprintf("and %d more", failed-shown))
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
