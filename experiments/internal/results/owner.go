package results

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/fileid"
)

// CheckOwner fails if a config's folder holds the results of another config that
// still exists, or old results.
func (p Publisher) CheckOwner(c *config.Config) error {
	dir := filepath.Join(p.Dir, c.Name)
	record, unread := readProvenance(dir)
	switch {
	case unread == nil && record.Old != nil:
		return fmt.Errorf("%s would write to %s, which holds old results of %s; give it another `name`, or delete that folder",
			c.Path, dir, p.configOf(record))
	case unread == nil && p.isAnothers(record, c):
		return fmt.Errorf("%s would write to %s, which holds the results of %s; give one of them another `name`, or delete that folder",
			c.Path, dir, p.configOf(record))
	}
	return nil
}

// isAnothers reports whether a config other than c would write a record's folder again.
func (p Publisher) isAnothers(record *Provenance, c *config.Config) bool {
	if sameFile(p.configOf(record), c.Path) {
		return false
	}
	other, exists := p.Load(p.configOf(record))
	if other == nil {
		return exists
	}
	return !sameFile(other.Path, c.Path) && strings.EqualFold(other.Name, c.Name)
}

// sameConfig reports whether two records are of one config: it is at the same
// place, or has moved with its text and its data unchanged.
func (p Publisher) sameConfig(a, b *Provenance) bool {
	hasMoved := a.ConfigSHA256 == b.ConfigSHA256 && slices.Equal(a.inputSums(), b.inputSums())
	return hasMoved || sameFile(p.configOf(a), p.configOf(b))
}

func (p *Provenance) inputSums() (sums []string) {
	for _, s := range p.Steps {
		if s.Input != nil {
			sums = append(sums, s.Input.SHA256)
		}
	}
	return sums
}

// relative names a config as seen from the folder above the results.
func (p Publisher) relative(file string) string {
	base, _ := filepath.Abs(filepath.Dir(p.Dir)) // on failure the file keeps its own name
	whole, _ := filepath.Abs(file)
	relative, _ := filepath.Rel(base, whole)
	return filepath.ToSlash(cmp.Or(relative, file))
}

// configOf returns the path of a record's config.
func (p Publisher) configOf(record *Provenance) string {
	if filepath.IsAbs(record.Config) {
		return record.Config
	}
	return filepath.Join(filepath.Dir(p.Dir), record.Config)
}

func sameFile(a, b string) bool { return fileid.Of(a).Is(fileid.Of(b)) }
