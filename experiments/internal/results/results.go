// Package results publishes a run: it copies each config's figures and tables
// from the cache to its folder under results/, and writes the report on them.
package results

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// Publisher writes below one results folder.
type Publisher struct {
	// Dir is the results folder. Configs are named relative to the folder above it.
	Dir string
	// Version is the program's.
	Version string
	// Reader returns the config that has the file at a path as an input, or "".
	Reader func(path string) string
	// Load returns the config at a path. It is nil if it exists but has mistakes.
	Load func(path string) (c *config.Config, exists bool)
	// Note tells the user of a file or folder that was kept, or of a font that is missing.
	Note func(text string)
}

// lockName is the file through which processes take turns to publish.
const lockName = ".lock"

// run is what a finished run has for one config.
type run struct {
	config   *config.Config
	set      *exhibit.Set
	outcomes *engine.Outcomes
	record   *Provenance
	program  string
	// kept are the folders of earlier results, which have what this run lacks.
	kept []published
}

// published is a folder that a run wrote.
type published struct {
	name   string
	record *Provenance
}

// Publish brings one config's folder up to date with a finished run. If it fails,
// the folder is as it was.
func (p Publisher) Publish(c *config.Config, set *exhibit.Set, outcomes *engine.Outcomes) error {
	defer p.lock()()
	present := folder{p, c.Name}
	if err := cmp.Or(conclude(present.path(".")), p.CheckOwner(c)); err != nil {
		return err
	}
	r := run{config: c, set: set, outcomes: outcomes, program: p.program(), record: p.newRecord(c, set, outcomes)}
	files := r.outputs()
	kept, superseded, err := p.keepOld(c, r.record)
	if err != nil {
		return err
	}
	r.kept = kept
	provenance, err := rendered(provenanceName, r.record.write)
	if err != nil {
		return err
	}
	pages, err := pageFiles(r, p.Note)
	if err != nil {
		return err
	}
	if err := present.sync(slices.Concat(files, []wanted{provenance}, pages)); err != nil {
		return err
	}
	for _, old := range kept {
		p.Note(fmt.Sprintf("%s is incomplete. The last good results are kept, marked as old, in %s.",
			present.path("."), filepath.Join(p.Dir, old.name)))
	}
	for _, old := range superseded {
		err = errors.Join(err, folder{p, old.name}.remove())
	}
	return err
}

// lock waits for other processes to finish publishing. On a disk without locks
// it goes ahead, and two runs of one config must then not end at the same moment.
func (p Publisher) lock() (unlock func()) {
	_ = os.MkdirAll(p.Dir, 0o777) // writing will say why not
	lock := flock.New(filepath.Join(p.Dir, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	_ = lock.Lock()
	return func() { _ = lock.Close() }
}

// outputs returns the cached files to publish, and adds them to the record.
func (r run) outputs() (files []wanted) {
	add := func(name string, in task.Input) {
		if cached, file, ok := r.outcomes.File(in); ok {
			files = append(files, fromCache(name, cached, file))
			r.record.add(name, in)
		}
	}
	for _, t := range r.set.Tasks {
		entry := r.outcomes.Of(t).Entry
		if entry == nil {
			continue
		}
		for _, file := range entry.Outputs {
			if isPublished(file.Name) {
				add(file.Name, t.File(file.Name))
			}
		}
	}
	for _, t := range r.set.Tables {
		add(t.Name, t.From)
	}
	return files
}

// folders returns each folder that a run has published.
func (p Publisher) folders() (all []published) {
	entries, _ := os.ReadDir(p.Dir) // none before the first run
	for _, e := range entries {
		if record, err := readProvenance(filepath.Join(p.Dir, e.Name())); err == nil {
			all = append(all, published{e.Name(), record})
		}
	}
	return all
}

// Configs returns the paths of the configs behind the published folders.
func (p Publisher) Configs() (paths []string) {
	for _, f := range p.folders() {
		paths = append(paths, p.configOf(f.record))
	}
	return paths
}

// Index writes the page that lists every published folder, of this run or an earlier one.
func (p Publisher) Index() error {
	defer p.lock()()
	if err := conclude(p.Dir); err != nil {
		return err
	}
	files, err := indexFiles(p.Dir, p.folders())
	if err != nil {
		return err
	}
	return folder{p, "."}.sync(files)
}
