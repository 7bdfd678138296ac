package config

import (
	"fmt"
	"path"
	"path/filepath"

	"github.com/coterie/coterie/internal/lists"
)

// WindowLabel returns the label of one network of a series, counted from 1. It names the window's
// file or its boundaries. Where equal spans lie is not known until the file is read, so they are numbered.
func (n *Network) WindowLabel(window int) string {
	if len(n.Windows) > 1 {
		return fmt.Sprintf("%s, %s to %s", n.Label, n.Windows[window-1], n.Windows[window])
	}
	if names := n.fileLabels(); names != nil {
		return n.Label + ", " + names[window-1]
	}
	return n.numberedLabel(window)
}

func (n *Network) numberedLabel(window int) string {
	return fmt.Sprintf("%s, window %d", n.Label, window)
}

// fileLabels returns the names of a series' files or else of their folders, if those tell them apart.
func (n *Network) fileLabels() []string {
	var files, folders []string
	for _, l := range n.Files {
		files = append(files, Stem(l.Name))
		folders = append(folders, path.Base(path.Dir(filepath.ToSlash(l.Path)+l.URL)))
	}
	for _, names := range [][]string{files, folders} {
		if len(lists.Distinct(names)) == len(names) {
			return names
		}
	}
	return nil
}

// Subjects returns the network, and then its windows if it is a series. A window
// answers to the series' names too.
func (n *Network) Subjects() []Subject {
	subjects := []Subject{{n.Label, []string{n.Name, n.Label}}}
	for window := 1; window <= n.WindowCount(); window++ {
		label := n.WindowLabel(window)
		subjects = append(subjects, Subject{label, []string{n.WindowName(window), label, n.numberedLabel(window), n.Name, n.Label}})
	}
	return subjects
}

// networkCount counts each window of a series.
func (c *Config) networkCount() (count int) {
	for _, n := range c.Networks {
		count += max(n.WindowCount(), 1)
	}
	return count
}
