// Package leaders is the experiment of the Leaders paper: it classifies known
// and detected communities by ρ, draws the result, and tests the paper's claims.
package leaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/cite"
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/plots/report"
)

// Plan adds the exhibits for the config's known and detected communities.
func Plan(c *config.Config, networks []*network.Network, set *exhibit.Set) {
	p := newPlanner(c, networks, set)
	set.Citations = append(set.Citations, exhibit.LeadersPaper)
	for _, v := range c.Variants() {
		set.Citations = append(set.Citations, cite.Method(v.Method.Method))
	}
	if c.Reproduces == config.LeadersKnown {
		p.examples()
	}
	p.maps()
	if c.Reproduces == "" {
		p.findings()
	}
	p.ranks()
	p.verdicts()
	p.communities()
	if known := lists.Where(p.groupings, isKnown); known != nil {
		p.knownLeaders(known)
		p.knownFigures(known)
	}
	if detected := lists.Where(p.groupings, isDetected); detected != nil {
		p.scatter(detected)
		p.shares(detected)
		p.agreement()
	}
	p.drawings()
	p.tables()
	switch c.Reproduces {
	case config.LeadersKnown:
		p.disputed()
		p.knownClaims()
	case config.LeadersDetected, config.LeadersAirports:
		p.detectedClaims()
	}
}

// null is a null model with its number of samples, if it takes any.
type null struct {
	model   nullmodel.Model
	samples int
}

// label is for figures, where it also picks the model's colour.
func (n null) label() string {
	if n.model == nullmodel.Simulation {
		return fmt.Sprintf("%s, M = %d", n.model, n.samples)
	}
	return n.model.String()
}

// name is for files.
func (n null) name() string {
	if n.model == nullmodel.Simulation {
		return fmt.Sprintf("%s-%d", n.model, n.samples)
	}
	return n.model.String()
}

// table returns a cover's classify.Row table under the model, as an optional input.
func (n null) table(t network.Tested, seed int) task.Input {
	return t.Classify(n.model, n.samples, seed).IfPresent()
}

// grouping is one way of dividing one network: its known communities, another
// tool's, or a method's.
type grouping struct {
	network.Tested // at the first seed
	known          bool
	// variant is nil unless Coterie detects the communities.
	variant *config.Variant
}

func isKnown(g grouping) bool    { return g.known }
func isDetected(g grouping) bool { return !g.known }

// title tells a set of known communities from those of other networks.
func (g grouping) title() string {
	if g.known && len(g.Network.Known) == 1 {
		return g.Network.Label
	}
	return g.Network.Label + ", " + g.Label
}

type planner struct {
	*config.Config
	networks  []*network.Network
	set       *exhibit.Set
	nulls     []null
	groupings []grouping
}

func newPlanner(c *config.Config, networks []*network.Network, set *exhibit.Set) *planner {
	p := &planner{Config: c, networks: networks, set: set}
	for _, name := range c.Leaders.NullModel {
		if model := name.Model(); model != nullmodel.Simulation {
			p.nulls = append(p.nulls, null{model: model})
			continue
		}
		for _, samples := range c.Leaders.Samples {
			p.nulls = append(p.nulls, null{nullmodel.Simulation, samples})
		}
	}
	variants := c.Variants()
	for _, n := range networks {
		for _, cover := range n.Known {
			p.groupings = append(p.groupings, grouping{Tested: cover.Measure(c), known: true})
		}
		for i, v := range variants {
			p.groupings = append(p.groupings, grouping{Tested: n.Detect(v, c.Seeds[0]).Measure(c), variant: &variants[i]})
		}
		for _, cover := range n.Partitioned {
			if slices.ContainsFunc(variants, func(v config.Variant) bool { return strings.EqualFold(v.Label, cover.Label) }) {
				cover.Label += " (given)"
			}
			p.groupings = append(p.groupings, grouping{Tested: cover.Measure(c)})
		}
	}
	return p
}

// at returns a grouping as found with the given seed.
func (p *planner) at(g grouping, seed int) network.Tested {
	if g.variant == nil || seed == p.Seeds[0] {
		return g.Tested
	}
	return g.Network.Detect(*g.variant, seed).Measure(p.Config)
}

// series plans the classification of each grouping under each null model, at the first seed.
func (p *planner) series(groupings []grouping, nulls []null) (list []series) {
	for _, g := range groupings {
		for _, n := range nulls {
			list = append(list, series{
				Network: g.Network.Label, Set: g.Label, Title: g.title(), Known: g.known, Null: n.label(), Table: n.table(g.Tested, p.Seeds[0]),
			})
		}
	}
	return list
}

// add plans the task that yields an item.
func (p *planner) add(item report.Item, work task.Work) { p.set.Add(p.Config, item, work) }

// item names an exhibit.
func (p *planner) item(kind, variant, title, caption string) report.Item {
	return exhibit.Item(p.Config, kind, variant, title, caption)
}

// tables publishes each grouping's members at the first seed, with their leaders marked.
func (p *planner) tables() {
	for _, g := range p.groupings {
		p.set.Tables = append(p.set.Tables, exhibit.Table{Name: "members/" + g.Network.Name + "/" + g.Name + ".csv", From: g.Members()})
	}
}
