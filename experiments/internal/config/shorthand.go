package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
)

// Defaults has the keys of a Network. They need not be complete.
type Defaults Network

// Check refuses the keys that no two networks can share.
func (*Defaults) Check(at strict.Place) {
	for _, key := range []string{"name", "label", "dataset"} {
		if value, given := at.Lookup(key); given {
			value.Failf("defaults takes keys that networks share, such as communities: [dorm], and no %s", key)
		}
	}
}

// spellOutNetworks rewrites a config's list of networks in full: each as a mapping
// that has the defaults, and each pattern as the files that match it.
func spellOutNetworks(config strict.Place) {
	list, given := config.Lookup("networks")
	if !given {
		return
	}
	defaults, hasDefaults := config.Lookup("defaults")
	hasDefaults = hasDefaults && strict.Read(defaults, new(Defaults))
	var networks []strict.Place
	for _, at := range list.Items() {
		if lone := at.Text(); lone != "" {
			at = at.With(keyOfLoneValue(at), lone)
		}
		if hasDefaults && at.IsMapping() {
			at = at.Over(defaults)
		}
		networks = append(networks, eachMatch(at)...)
	}
	list.SetItems(networks)
}

// keyOfLoneValue tells the name of a built-in data set from that of a file.
func keyOfLoneValue(at strict.Place) string {
	builtIn := slices.ContainsFunc(Datasets(), func(d Network) bool { return strict.Fold(d.Name) == strict.Fold(at.Text()) })
	if !builtIn && (strings.ContainsAny(at.Text(), `./\`+wildcards) || isFile(at)) {
		return "source"
	}
	return "dataset"
}

const wildcards = "*?["

// eachMatch returns a network for each file that its source matches. One that has no
// name takes that of its file, after those of the folders that the pattern leaves open.
func eachMatch(network strict.Place) (networks []strict.Place) {
	source, given := network.Lookup("source")
	if !given || len(source.Items()) != 1 {
		return []strict.Place{network}
	}
	pattern := source.Items()[0]
	files := matches(pattern)
	if files == nil {
		return []strict.Place{network}
	}
	_, named := network.Lookup("name")
	open := filepath.ToSlash(pattern.Text()[strings.IndexAny(pattern.Text(), wildcards):])
	for _, file := range files {
		one := network.With("source", file)
		if !named {
			steps := strings.Split(filepath.ToSlash(file), "/")
			one = one.With("name", Stem(strings.Join(steps[max(len(steps)-1-strings.Count(open, "/"), 0):], "-")))
		}
		networks = append(networks, one)
	}
	return networks
}

// matches returns the files that a value matches, or nil if it is no pattern or
// matches none, and so stands for itself.
func matches(at strict.Place) []string {
	if !strings.ContainsAny(at.Text(), wildcards) || strings.Contains(at.Text(), "://") || isFile(at) {
		return nil
	}
	return Glob(at.File(), at.Text())
}

// Glob returns the absolute paths that match a pattern in a config, in the order of their
// names. Like a shell, it leaves out hidden files.
func Glob(config, pattern string) (files []string) {
	config, _ = filepath.Abs(config) // on failure nothing matches
	literal := strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(config)
	all, _ := filepath.Glob(absolutePath(literal, pattern)) // a malformed pattern matches nothing
	for _, file := range all {
		if info, err := os.Stat(file); err == nil && !info.IsDir() && !strings.HasPrefix(info.Name(), ".") {
			files = append(files, file)
		}
	}
	return files
}
