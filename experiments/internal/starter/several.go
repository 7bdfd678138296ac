package starter

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

const (
	// maxWithFlows is the most networks for which a config runs flows too.
	maxWithFlows = 10
	// maxTraitValues is the most values of an attribute that is suggested as a trait of leaders.
	maxTraitValues = 20
)

// shareAttributes gives all the drafts the same choice among the attributes that all of
// them have: those that most suggest. It returns those that may be traits of leaders.
func shareAttributes(drafts []*Draft) (traits []string) {
	has, few := map[string]int{}, map[string]int{}
	for _, d := range drafts {
		for _, a := range d.Summary.Attributes {
			has[a.Name]++
			if isClasses(a) {
				few[a.Name]++
			}
		}
	}
	common := func(name string) bool { return has[name] == len(drafts) }
	share := func(listOf func(*Draft) *[]string) {
		votes := map[string]int{}
		var shared []string
		for _, d := range drafts {
			for _, name := range *listOf(d) {
				if votes[name]++; votes[name] == 1 && common(name) {
					shared = append(shared, name)
				}
			}
		}
		slices.SortStableFunc(shared, func(a, b string) int { return votes[b] - votes[a] })
		for _, d := range drafts {
			*listOf(d) = slices.Concat(shared[:min(len(shared), maxSuggested)], slices.DeleteFunc(*listOf(d), common))
		}
	}
	share(func(d *Draft) *[]string { return &d.Groups })
	share(func(d *Draft) *[]string { return &d.Traits })
	for _, a := range drafts[0].Summary.Attributes {
		if common(a.Name) && 2*few[a.Name] > len(drafts) && len(traits) < maxSuggested {
			traits = append(traits, a.Name)
		}
	}
	return traits
}

func isClasses(a parsestage.Attribute) bool {
	return a.Values >= 2 && a.Values <= maxTraitValues && 3*a.Values <= a.Known
}

// takeDefaults removes the lines that all the entries have and returns them, with every hint.
func takeDefaults(entries []entry) (defaults []string) {
	for _, line := range entries[0].Lines {
		if !slices.ContainsFunc(entries, func(e entry) bool { return !slices.Contains(e.Lines, line) }) {
			defaults = append(defaults, line)
		}
	}
	for i, e := range entries {
		entries[i].Lines = slices.DeleteFunc(e.Lines, func(line string) bool { return slices.Contains(defaults, line) })
		for _, hint := range e.Hints {
			if !slices.Contains(defaults, hint) {
				defaults = append(defaults, hint)
			}
		}
	}
	return defaults
}

// shortest lists a network by its path alone where that says all, and
// all of them as one pattern where that matches just their files.
func shortest(entries []entry, dir string) (items [][]string) {
	var plain []string
	for _, e := range entries {
		if len(e.Lines) > 0 || e.Name != config.Stem(e.File) || path.Ext(e.Source) == "" {
			items = append(items, e.inFull())
			continue
		}
		items = append(items, []string{value(e.Source)})
		file, _ := filepath.Abs(e.File) // on failure it matches nothing
		plain = append(plain, file)
	}
	slices.Sort(plain)
	pattern := path.Join(path.Dir(entries[0].Source), "*"+path.Ext(entries[0].Source))
	if len(plain) == len(entries) && slices.Equal(plain, config.Glob(filepath.Join(dir, SchemaFile), pattern)) {
		return [][]string{{value(pattern)}}
	}
	return items
}
