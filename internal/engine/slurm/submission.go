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
	"strings"
	"time"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

const namePrefix = "coterie-"

// folderLife is how long the folder of a submission that did not succeed is kept.
const folderLife = 30 * 24 * time.Hour

// The files of a submission, beside each array's script, and each job's
// ARRAY-INDEX.log and ARRAY-INDEX.json.
const (
	submissionFile = "submission.json"
	programFile    = "coterie"
)

// submission is one round's jobs, written down before any is submitted.
type submission struct {
	Arrays []array
	// Cluster is where the jobs are, or where they may go until the first is submitted.
	Cluster cluster
	Brief   []byte
	// Arithmetic is the submitter's. It is in every key, so a job must have the same.
	Arithmetic string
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

// submissionsIn returns the submissions below root that this user may read.
func submissionsIn(root string) (all []*submission) {
	folders, _ := os.ReadDir(root) // none before the first submission
	for _, folder := range folders {
		if s, err := openSubmission(filepath.Join(root, folder.Name())); err == nil {
			all = append(all, s)
		}
	}
	return all
}

// Unfinished returns the tasks of the submissions below root whose jobs may still
// be waiting or running. It asks no controller, so it serves on any host.
func Unfinished(root string) (tasks []cachekey.ID, err error) {
	folders, _ := os.ReadDir(root) // none before the first submission
	for _, folder := range folders {
		s, err := openSubmission(filepath.Join(root, folder.Name()))
		switch {
		case s.isOld():
		case errors.Is(err, fs.ErrPermission):
			return nil, fmt.Errorf("cannot tell what another user's Slurm jobs need: %w", err)
		case err == nil && s.isUnfinished():
			tasks = append(tasks, s.Tasks...)
		}
	}
	return tasks, nil
}

func (s *submission) isOld() bool {
	info, err := os.Stat(s.dir)
	return err == nil && time.Since(info.ModTime()) > folderLife
}

// isUnfinished holds until every job has reported, or a submitter has seen them all end.
func (s *submission) isUnfinished() bool {
	if _, err := os.Stat(filepath.Join(s.dir, programFile)); err != nil {
		return false
	}
	return slices.ContainsFunc(s.elements(len(s.Arrays)), func(e element) bool {
		r, err := s.readReport(e)
		return err != nil || r.Stopped // a job that was pre-empted may run again
	})
}

func (s *submission) jobName(array int) string {
	return fmt.Sprintf("%s%s-%d", namePrefix, filepath.Base(s.dir), array)
}

func (s *submission) script(array int) string { return filepath.Join(s.dir, s.jobName(array)+".sh") }

// jobs returns those of the submission that the queue still shows.
func (s *submission) jobs(ctx context.Context) ([]job, error) {
	jobs, err := s.Cluster.queue(ctx)
	return slices.DeleteFunc(jobs, func(j job) bool { return !strings.HasPrefix(j.name, namePrefix+filepath.Base(s.dir)+"-") }), err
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
	s.dir, err = filepath.Abs(filepath.Join(root, name))
	if err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(root, 0o777), os.Mkdir(s.dir, 0o700)); err != nil {
		return err
	}
	copied := filepath.Join(s.dir, programFile)
	if err := cmp.Or(atomicfile.Write(copied, atomicfile.CopyOf(program)), os.Chmod(copied, 0o700)); err != nil {
		return err
	}
	for array := range s.Arrays {
		// A script gets its command as arguments, so no path is ever read by a shell.
		if err := os.WriteFile(s.script(array), []byte("#!/bin/sh\nexec \"$@\"\n"), 0o700); err != nil {
			return err
		}
	}
	return s.save()
}

func (s *submission) save() error { return writeJSON(filepath.Join(s.dir, submissionFile), *s) }

// close marks a submission whose jobs are over. Its logs stay only if they are wanted.
func (s *submission) close(keepLogs bool) {
	path := s.dir
	if keepLogs {
		path = filepath.Join(s.dir, programFile)
	}
	_ = os.RemoveAll(path) // it does no harm if it stays
}
