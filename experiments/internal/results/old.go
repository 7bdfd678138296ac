package results

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/plots/report"
)

// noticeName is the file that tells someone browsing a folder that it is old.
const noticeName = "THESE-RESULTS-ARE-OLD.txt"

// keepOld copies a config's present results to NAME.old-N if the run that is
// about to replace them falls short of them, or is another config's. It returns
// the config's old folders that have something which the run lacks, and those
// that the run supersedes.
func (p Publisher) keepOld(c *config.Config, next *Provenance) (kept, superseded []published, err error) {
	dir := filepath.Join(p.Dir, c.Name)
	var copies []published
	for _, f := range p.oldFolders() {
		if !sameFile(filepath.Join(p.Dir, f.record.Old.Of), dir) {
			continue
		}
		copies = append(copies, f)
		switch {
		case !p.sameConfig(f.record, next):
		case next.shortfall(f.record) != "":
			kept = append(kept, f)
		default:
			superseded = append(superseded, f)
		}
	}

	present, unread := readProvenance(dir)
	isCopy := func(f published) bool { return slices.Equal(f.record.Files, present.Files) }
	if unread != nil || len(present.Files) == 0 || slices.ContainsFunc(copies, isCopy) {
		return kept, superseded, nil //nolint:nilerr // there is nothing to keep
	}
	if !p.sameConfig(present, next) {
		old, err := p.copyAsOld(c.Name, present, fmt.Sprintf("They are those of %s, whose folder went to %s.", present.Config, next.Config))
		if err == nil {
			p.Note(fmt.Sprintf("%s held the results of %s. They are now in %s.", dir, p.configOf(present), filepath.Join(p.Dir, old.name)))
		}
		return kept, superseded, err
	}
	// One failed run after another adds nothing to the last good one.
	hadFailed := slices.ContainsFunc(present.Lacks, func(l Lack) bool { return l.Failed })
	why := next.shortfall(present)
	if why == "" || hadFailed && kept != nil {
		return kept, superseded, nil
	}
	old, err := p.copyAsOld(c.Name, present, why)
	return append(kept, old), superseded, err
}

// oldFolders returns the folders of old results, of any config.
func (p Publisher) oldFolders() (old []published) {
	entries, _ := os.ReadDir(p.Dir) // none before the first run
	for _, e := range entries {
		if isOldName, _ := filepath.Match("*.old-*", e.Name()); !isOldName {
			continue
		}
		dir := filepath.Join(p.Dir, e.Name())
		if exists(filepath.Join(dir, journalName)) && conclude(dir) == nil {
			_ = os.Remove(dir) // fails, as it should, unless a killed run left it empty
		}
		if record, err := readProvenance(dir); err == nil && record.Old != nil {
			old = append(old, published{e.Name(), record})
		}
	}
	return old
}

// shortfall says why a run has less than an earlier one, or returns "". It takes
// a new failure or a newly missing file: leaving something out of the config is no loss.
func (p *Provenance) shortfall(earlier *Provenance) string {
	done := map[cachekey.ID]bool{}
	for _, s := range p.Steps {
		done[s.ID] = true
	}
	lostStep := slices.ContainsFunc(earlier.Steps, func(s Step) bool { return !done[s.ID] })
	lostInput := slices.ContainsFunc(earlier.Steps, func(s Step) bool { return !done[s.ID] && s.Input != nil })
	for _, lack := range p.Lacks {
		switch {
		case slices.ContainsFunc(earlier.Lacks, func(l Lack) bool { return l.ID == lack.ID }):
		case lack.Failed && lostStep:
			return fmt.Sprintf("They were kept because a later run failed at %s.", lack.ID)
		case lostInput:
			return fmt.Sprintf("They were kept because a later run could not find the data of %s.", lack.Network)
		}
	}
	return ""
}

// copyAsOld copies what Coterie wrote in a folder to a new one beside it, and marks that as old.
func (p Publisher) copyAsOld(name string, record *Provenance, why string) (published, error) {
	from := folder{p, name}
	info, err := os.Stat(from.path(provenanceName))
	if err != nil {
		return published{}, err
	}
	record.Old = &Old{Of: name, Written: info.ModTime().Truncate(time.Second), Why: why}
	notice := fmt.Sprintf("These results are old, from %s.\n%s\nThe present results are in ../%s/.\n",
		info.ModTime().Format("2006-01-02 15:04"), why, name)
	provenance, err := rendered(provenanceName, record.write)
	if err != nil {
		return published{}, err
	}
	files := []wanted{fromBytes(noticeName, []byte(notice)), provenance}
	for _, m := range from.ledger() {
		switch {
		case m.Name == provenanceName || !from.holds(m):
		case m.Name == report.PageFile:
			page, err := os.ReadFile(from.path(m.Name))
			if err != nil {
				return published{}, err
			}
			files = append(files, fromBytes(m.Name, markedOld(page, *record.Old)))
		default:
			files = append(files, wanted{m, atomicfile.CopyOf(from.path(m.Name))})
		}
	}
	to := folder{p, name + ".old-1"}
	for i := 2; exists(to.path(".")); i++ {
		to.name = fmt.Sprintf("%s.old-%d", name, i)
	}
	if err := to.sync(files); err != nil {
		_ = os.Remove(to.path(".")) // it is empty
		return published{}, err
	}
	return published{to.name, record}, nil
}

// remove deletes what Coterie wrote in a folder, and the folder if that was all.
func (d folder) remove() error {
	if err := d.sync(nil); err != nil {
		return err
	}
	_ = os.Remove(d.path(ledgerName)) // it lists nothing
	_ = os.Remove(d.path("."))        // fails, as it should, if a user's file is there
	return nil
}
