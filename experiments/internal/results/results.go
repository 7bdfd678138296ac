// Package results publishes a run: it copies each config's figures and tables
// from the cache to its folder under results/, and writes the report on them.
package results

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

// Publisher writes below one results folder.
type Publisher struct {
	// Dir is the results folder. Configs are named relative to the folder above it.
	Dir string
	// Version is the program's.
	Version string
}

// Publish brings one config's folder up to date with a finished run. It returns
// the new paths of users' files that were in the way.
func (p Publisher) Publish(c *config.Config, set *exhibit.Set, outcomes *engine.Outcomes) (kept []string, err error) {
	page := &report.Page{Title: c.Title, Description: c.Description}
	page.Skipped, page.Failed = Losses(set, outcomes)
	record := newProvenance(p.relative(c.Path), p.Version, c.Seeds, set, outcomes)
	page.Provenance = record.forReport(c, set)

	var files []wanted
	add := func(name string, in task.Input) {
		if path, file, ok := outcomes.File(in); ok {
			files = append(files, fromCache(name, path, file))
			record.add(name, in)
		}
	}
	for _, t := range set.Tasks {
		entry := outcomes.Of(t).Entry
		if entry == nil {
			continue
		}
		for _, file := range entry.Outputs {
			if !strings.HasSuffix(file.Name, report.SectionSuffix) {
				add(file.Name, t.File(file.Name))
				continue
			}
			section, err := report.LoadSection(entry.Path(file.Name))
			if err != nil {
				return nil, err
			}
			page.Sections = append(page.Sections, section)
		}
	}
	for _, t := range set.Tables {
		add(t.Name, t.From)
	}
	provenance, err1 := rendered(provenanceName, record.write)
	summary, err2 := rendered(report.SummaryFile, page.WriteSummary)
	html, err3 := rendered(report.PageFile, page.WriteHTML)
	if err := errors.Join(err1, err2, err3); err != nil {
		return nil, err
	}
	return folder(filepath.Join(p.Dir, c.Name)).sync(append(files, provenance, summary, html))
}

// relative names a config as seen from the folder above the results.
func (p Publisher) relative(file string) string {
	base, _ := filepath.Abs(filepath.Dir(p.Dir)) // on failure the file keeps its own name
	whole, _ := filepath.Abs(file)
	relative, _ := filepath.Rel(base, whole)
	return filepath.ToSlash(cmp.Or(relative, file))
}

// folders returns the record of each folder that a run has published.
func (p Publisher) folders() (names []string, records []*Provenance) {
	entries, _ := os.ReadDir(p.Dir) // none before the first run
	for _, e := range entries {
		if record, err := readProvenance(filepath.Join(p.Dir, e.Name())); err == nil {
			names, records = append(names, e.Name()), append(records, record)
		}
	}
	return names, records
}

// Configs returns the paths of the configs behind the published folders.
func (p Publisher) Configs() (paths []string) {
	_, records := p.folders()
	for _, r := range records {
		paths = append(paths, filepath.Join(filepath.Dir(p.Dir), r.Config))
	}
	return paths
}

// Index writes the page that lists every published folder, of this run or an
// earlier one. It returns the new path of a user's file that was in the way.
func (p Publisher) Index() (kept []string, err error) {
	var pages []report.Summary
	names, _ := p.folders()
	for _, name := range names {
		if s, err := task.ReadJSON[report.Summary](filepath.Join(p.Dir, name, report.SummaryFile)); err == nil {
			s.Folder = name
			pages = append(pages, s)
		}
	}
	index, err := rendered(report.PageFile, func(w io.Writer) error { return report.WriteIndex(w, pages) })
	if err != nil {
		return nil, err
	}
	return folder(p.Dir).sync([]wanted{index})
}

// Losses lists the data that was missing and the tasks that failed, each with
// the exhibits that needed it.
func Losses(set *exhibit.Set, outcomes *engine.Outcomes) (skipped []report.Skipped, failed []report.Failure) {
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
			if isCause(at) && t.Title != "" && !slices.Contains(lost[at], title) {
				lost[at] = append(lost[at], title)
			}
		}
	}
	for _, at := range causes {
		t, o := plan.Tasks[at], outcomes.All[at]
		if missing, _ := errors.AsType[*task.MissingError](o.Err); o.State == engine.Skipped {
			skipped = append(skipped, report.Skipped{What: t.Title + " (" + missing.File + ")", Why: missing.Why, Supply: missing.Supply, Lost: lost[at]})
		} else {
			failed = append(failed, report.Failure{Task: t.ID().String(), Error: o.Err.Error(), Lost: lost[at]})
		}
	}
	return skipped, failed
}
