package config

import "fmt"

// WindowLabel returns the label of one network of a series, counted from 1.
func (n *Network) WindowLabel(window int) string {
	return fmt.Sprintf("%s, window %d", n.Label, window)
}

// Subjects returns the network, and then its windows if it is a series. A window
// answers to the series' names too.
func (n *Network) Subjects() []Subject {
	subjects := []Subject{{n.Label, []string{n.Name, n.Label}}}
	for window := 1; window <= n.WindowCount(); window++ {
		label := n.WindowLabel(window)
		subjects = append(subjects, Subject{label, []string{n.WindowName(window), label, n.Name, n.Label}})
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
