package slurm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

const namePrefix = "coterie-"

// The files of a submission, beside each job's ARRAY-INDEX.log and ARRAY-INDEX.json.
const (
	submissionFile = "submission.json"
	programFile    = "coterie"
	scriptFile     = "job.sh"
)

// submission is one round's jobs, written down before any is submitted.
type submission struct {
	Arrays []array
	Brief  []byte
	// Tasks are all those of the plan, whose entries in the cache the jobs may need.
	Tasks []cachekey.ID
	// Forced lists recipes to run even if they are cached, and Failed has the
	// errors of those that failed in earlier rounds.
	Forced  []string
	Failed  []result
	Latency time.Duration

	dir string
}

// element is the place of one job in a submission.
type element struct{ array, index int }

// report is what a worker says of its batch.
type report struct {
	Results []result
	// Stopped holds if the worker was told to stop before it had finished.
	Stopped bool
}

// result is what became of one task. It is Pending if its inputs never appeared.
type result struct {
	Recipe  string
	State   engine.State
	Error   string
	Elapsed time.Duration
}

func openSubmission(dir string) (*submission, error) {
	s, err := task.ReadJSON[submission](filepath.Join(dir, submissionFile))
	s.dir = dir
	return &s, err
}

// Unfinished returns the tasks of the submissions in dir whose jobs may still be
// waiting or running. It asks no controller, so it serves on any host.
func Unfinished(dir string) (tasks []cachekey.ID, err error) {
	folders, _ := os.ReadDir(dir) // none before the first submission
	for _, folder := range folders {
		if info, err := folder.Info(); err != nil || time.Since(info.ModTime()) > keepLogs {
			continue
		}
		s, err := openSubmission(filepath.Join(dir, folder.Name()))
		if errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("cannot tell what another user's Slurm jobs need: %w", err)
		}
		if err == nil && s.isUnfinished() {
			tasks = append(tasks, s.Tasks...)
		}
	}
	return tasks, nil
}

// isUnfinished holds until every job has reported, or a submitter has seen them all end.
func (s *submission) isUnfinished() bool {
	if _, err := os.Stat(filepath.Join(s.dir, programFile)); err != nil {
		return false
	}
	return slices.ContainsFunc(s.elements(len(s.Arrays)), func(e element) bool {
		_, err := os.Stat(s.file(e, ".json"))
		return err != nil
	})
}

func (s *submission) jobName(array int) string {
	return fmt.Sprintf("%s%s-%d", namePrefix, filepath.Base(s.dir), array)
}

// owns reports whether a job is one of the submission's.
func (s *submission) owns(j job) bool {
	return strings.HasPrefix(j.name, namePrefix+filepath.Base(s.dir)+"-")
}

func (s *submission) file(e element, ending string) string {
	return filepath.Join(s.dir, fmt.Sprintf("%d-%d%s", e.array, e.index, ending))
}

func (s *submission) batch(e element) []string { return s.Arrays[e.array].Batches[e.index] }

// elements lists the jobs of the first so many arrays.
func (s *submission) elements(arrays int) (all []element) {
	for a := range arrays {
		for i := range s.Arrays[a].Batches {
			all = append(all, element{a, i})
		}
	}
	return all
}

func (s *submission) readReport(e element) (report, error) {
	return task.ReadJSON[report](s.file(e, ".json"))
}

func writeJSON[T submission | report](path string, value T) error {
	return atomicfile.Write(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

// create writes the submission's folder below root. The folder is private, since
// a brief may hold passwords. It has its own copy of the program, which can then
// be rebuilt while jobs wait.
func (s *submission) create(root, program string) (err error) {
	name := fmt.Sprintf("%s-%08x", time.Now().UTC().Format("20060102T150405"), rand.Uint32())
	if s.dir, err = filepath.Abs(filepath.Join(root, name)); err != nil {
		return err
	}
	copied := filepath.Join(s.dir, programFile)
	return cmp.Or(
		os.MkdirAll(root, 0o777), os.Mkdir(s.dir, 0o700),
		atomicfile.Write(copied, atomicfile.CopyOf(program)), os.Chmod(copied, 0o700),
		// The script gets its command as arguments, so no path is ever read by a shell.
		os.WriteFile(filepath.Join(s.dir, scriptFile), []byte("#!/bin/sh\nexec \"$@\"\n"), 0o700),
		writeJSON(filepath.Join(s.dir, submissionFile), *s))
}

// submit hands each array to sbatch.
func (s *submission) submit(ctx context.Context, settings Settings, limits site, args []string) (ids []string, err error) {
	for i, a := range s.Arrays {
		options := append(settings.sbatchOptions(a.Request), "--parsable", "--job-name="+s.jobName(i), "--chdir="+s.dir)
		log := fmt.Sprintf("%d-0.log", i)
		if limits.arrayLimit > 0 {
			options, log = append(options, fmt.Sprintf("--array=0-%d", len(a.Batches)-1)), fmt.Sprintf("%d-%%a.log", i)
		}
		options = append(options, "--output="+filepath.Join(strings.ReplaceAll(s.dir, "%", "%%"), log))
		// After any ending, since a task may do without an input that failed.
		if dependency := "--dependency=afterany"; a.After != nil {
			for _, earlier := range a.After {
				dependency += ":" + ids[earlier]
			}
			options = append(options, dependency)
		}
		options = append(append(options, filepath.Join(s.dir, scriptFile), filepath.Join(s.dir, programFile)), args...)
		// An sbatch that is killed may have submitted its job, or may be about to.
		out, err := command(context.WithoutCancel(ctx), "sbatch", append(options, s.dir, strconv.Itoa(i))...)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return ids, err
		}
		if len(out) == 0 {
			return ids, errors.New("sbatch printed no job number")
		}
		id, _, _ := strings.Cut(out[len(out)-1], ";")
		ids = append(ids, id)
	}
	return ids, nil
}

// cancel ends the submission's jobs, the last first so that none starts in the
// place of one that has just gone.
func (s *submission) cancel(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	jobs, err := queue(ctx)
	var ids []string
	for a := range slices.Backward(s.Arrays) {
		if at := slices.IndexFunc(jobs, func(j job) bool { return j.name == s.jobName(a) && !j.ended() }); at >= 0 {
			ids = append(ids, jobs[at].arrayID)
		}
	}
	if ids != nil {
		_, err = command(ctx, "scancel", append([]string{"--quiet"}, ids...)...)
	}
	return err
}
