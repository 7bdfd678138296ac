package results

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/plots/report"
)

// losses lists the data that was missing and the tasks that failed, each with
// the exhibits that needed it.
func losses(set *exhibit.Set, outcomes *engine.Outcomes) (skipped []report.Skipped, failed []report.Failure) {
	plan := outcomes.Plan
	isCause := func(at int) bool {
		state := outcomes.All[at].State
		return state == engine.Failed || state == engine.Skipped && plan.Tasks[at].Source != nil
	}
	causes := slices.DeleteFunc(plan.Ancestry(set.Goals()...), func(at int) bool { return !isCause(at) })
	if len(causes) == 0 {
		return nil, nil
	}
	lost := map[int][]string{}
	for _, t := range set.Tasks {
		title := t.Title
		if outcomes.Of(t).Entry != nil {
			title += " (in part)"
		}
		for _, at := range plan.Ancestry(t) {
			if isCause(at) && t.Title != "" {
				lost[at] = lists.AppendNew(lost[at], title)
			}
		}
	}
	for _, at := range causes {
		t := plan.Tasks[at]
		o := outcomes.All[at]
		if o.State == engine.Skipped {
			missing, _ := errors.AsType[*task.MissingError](o.Err)
			data := skippedData(t.Title, missing)
			data.Lost = lost[at]
			skipped = append(skipped, data)
		} else {
			failed = append(failed, report.Failure{Task: t.ID().String(), Error: o.Err.Error(), Lost: lost[at]})
		}
	}
	return skipped, failed
}

// skippedData describes a missing file, with the command that fetches it.
func skippedData(title string, missing *task.MissingError) report.Skipped {
	s := report.Skipped{What: title + " (" + missing.File + ")", Why: missing.Why, Supply: missing.Supply}
	// An address whose query was secret is of no use without it.
	if missing.URL != "" && !strings.HasSuffix(missing.URL, "?...") {
		s.URL = missing.URL
		s.Command = "curl --fail --location --create-dirs --output " + shellWord(missing.SaveAs) + " " + shellWord(missing.URL)
	}
	return s
}

// shellWord quotes text for a shell, unless it is plain.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

var plainWord = regexp.MustCompile(`^[\w./:][\w./:-]*$`)
