package slurm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coterie/coterie/internal/engine"
)

const (
	// outage is how long the controller may fail to answer before the wait is given up.
	outage = 10 * time.Minute
	// logLines is how much of a log's end an error quotes.
	logLines = 5

	jobsGoOn = "The jobs go on. Run the same command again to pick them up."
)

// watched is a job whose outcome is not yet known.
type watched struct {
	element
	// job is how the queue last showed it, and ended is when it was first seen to be over.
	job   job
	ended time.Time
}

// follow waits for a submission's jobs and records what they report.
func (s *session) follow(ctx context.Context, sub *submission) error {
	var open []*watched
	for _, e := range sub.elements(len(sub.Arrays)) {
		open = append(open, &watched{element: e})
	}
	answered := time.Now()
	lastNote := ""
	for poll := newPoller(math.MaxInt64); ; {
		switch jobs, err := sub.jobs(ctx); {
		case err == nil:
			answered = time.Now()
			open = s.update(sub, open, jobs)
			if len(open) == 0 {
				return nil
			}
			if text := describe(jobs); text != lastNote && text != "" {
				s.Note("Slurm jobs: " + text)
				lastNote = text
			}
		case time.Since(answered) > outage:
			return fmt.Errorf("%w\n%s", err, jobsGoOn)
		}
		if !poll.pause(ctx) {
			s.abandon(ctx, sub)
			return ctx.Err()
		}
	}
}

// abandon cancels a submission's jobs, unless the submitter alone was told to stop.
func (s *session) abandon(ctx context.Context, sub *submission) {
	if isDetached(ctx) {
		s.Note(jobsGoOn)
		return
	}
	if err := sub.cancel(ctx); err != nil {
		s.Note("The jobs could not be cancelled: " + err.Error())
		return
	}
	sub.close(true)
}

// describe counts the live jobs by state, and by the reason that they wait.
func describe(jobs []job) string {
	counts := map[string]int{}
	for _, j := range jobs {
		if state := strings.ToLower(j.state); j.state == "PENDING" && j.reason != "None" {
			counts[state+" ("+j.reason+")"]++
		} else if !j.ended() {
			counts[state]++
		}
	}
	var parts []string
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(counts[state], " ", state))
	}
	return strings.Join(parts, ", ")
}

// update settles the jobs that have ended, and returns the others.
func (s *session) update(sub *submission, open []*watched, jobs []job) []*watched {
	byElement := map[[2]string]job{} // by name and index
	cancelled := map[string]job{}
	for _, j := range jobs {
		byElement[[2]string{j.name, j.index}] = j
		if j.state == "CANCELLED" {
			cancelled[j.name] = j
		}
	}
	return slices.DeleteFunc(open, func(w *watched) bool {
		name := sub.jobName(w.array)
		if j, listed := byElement[[2]string{name, strconv.Itoa(w.index)}]; listed {
			w.job = j
		} else if !w.job.ended() || w.job.state == "" {
			// Jobs that are cancelled while they wait share one line, and in time all leave the queue.
			w.job = job{arrayID: cmp.Or(w.job.arrayID, cancelled[name].arrayID), state: cancelled[name].state}
		}
		return w.job.ended() && s.settle(sub, w)
	})
}

// settle records the outcome of a job that has ended, unless its report may yet appear.
func (s *session) settle(sub *submission, w *watched) bool {
	r, unread := sub.readReport(w.element)
	if w.ended.IsZero() {
		w.ended = time.Now()
	}
	switch {
	case unread != nil && w.job.arrayID == "":
		return true // the submitter was lost before it got to this array
	case unread != nil && cmp.Or(w.job.state, "COMPLETED") == "COMPLETED" && time.Since(w.ended) < s.Latency:
		return false
	case unread != nil || r.Stopped:
		cause := jobError(w, sub.file(w.element, ".log"))
		for _, recipe := range sub.batch(w.element) {
			s.failed[recipe] = cause
		}
	}
	for _, result := range r.Results {
		at, planned := s.plan.Position(result.Recipe)
		delete(s.failed, result.Recipe)
		switch {
		case planned && result.State == engine.Ran:
			s.ran[result.Recipe] = result.Elapsed
			s.progress.Finished(s.plan.Tasks[at], engine.Outcome{State: engine.Ran, Elapsed: result.Elapsed, Reason: "as job " + w.id()})
		case result.State == engine.Failed:
			s.failed[result.Recipe] = fmt.Errorf("%s (job %s; log: %s)", result.Error, w.id(), sub.file(w.element, ".log"))
		}
	}
	return true
}

func (w *watched) id() string { return fmt.Sprintf("%s_%d", cmp.Or(w.job.arrayID, "?"), w.index) }

// jobError says how a job ended, and quotes the end of its log.
func jobError(w *watched, log string) error {
	what := "ended without a report"
	switch w.job.state {
	case "TIMEOUT":
		what = "ran out of time; raise `time` in the Slurm settings"
	case "OUT_OF_MEMORY":
		what = "ran out of memory; raise `memory` in the Slurm settings"
	case "CANCELLED":
		what = "was cancelled"
	case "", "COMPLETED":
	default:
		what = "ended as " + w.job.state
	}
	text := fmt.Sprintf("its Slurm job %s %s", w.id(), what)
	content, err := os.ReadFile(log)
	if err != nil {
		return errors.New(text + ", and left no log at " + log)
	}
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	return fmt.Errorf("%s. The end of %s:\n    %s", text, log, strings.Join(lines[max(len(lines)-logLines, 0):], "\n    "))
}
