// Package results publishes a run: it copies each config's figures and tables
// from the cache to its folder under results/, and writes the report on them.
package results

import (
	"cmp"
	"os"
	"path/filepath"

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
}

// run is what a finished run has for one config.
type run struct {
	config   *config.Config
	set      *exhibit.Set
	outcomes *engine.Outcomes
	record   *Provenance
	// kept are the folders of earlier results, which have what this run lacks.
	kept []published
}

// published is a folder that a run wrote.
type published struct {
	name   string
	record *Provenance
}

// Publish brings one config's folder up to date with a finished run. It returns
// the new paths of users' files that were in the way.
func (p Publisher) Publish(c *config.Config, set *exhibit.Set, outcomes *engine.Outcomes) (kept []string, err error) {
	r := run{config: c, set: set, outcomes: outcomes}
	r.record = newProvenance(p.relative(c.Path), p.Version, c.Seeds, set, outcomes)
	files := r.outputs()
	provenance, err := rendered(provenanceName, r.record.write)
	if err != nil {
		return nil, err
	}
	pages, err := pageFiles(r)
	if err != nil {
		return nil, err
	}
	return folder(filepath.Join(p.Dir, c.Name)).sync(append(append(files, provenance), pages...))
}

// outputs returns the cached files to publish, and adds them to the record.
func (r run) outputs() (files []wanted) {
	add := func(name string, in task.Input) {
		if path, file, ok := r.outcomes.File(in); ok {
			files = append(files, fromCache(name, path, file))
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

// relative names a config as seen from the folder above the results.
func (p Publisher) relative(file string) string {
	base, _ := filepath.Abs(filepath.Dir(p.Dir)) // on failure the file keeps its own name
	whole, _ := filepath.Abs(file)
	relative, _ := filepath.Rel(base, whole)
	return filepath.ToSlash(cmp.Or(relative, file))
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
		paths = append(paths, filepath.Join(filepath.Dir(p.Dir), f.record.Config))
	}
	return paths
}

// Index writes the page that lists every published folder, of this run or an
// earlier one. It returns the new path of a user's file that was in the way.
func (p Publisher) Index() (kept []string, err error) {
	files, err := indexFiles(p.Dir, p.folders())
	if err != nil {
		return nil, err
	}
	return folder(p.Dir).sync(files)
}
