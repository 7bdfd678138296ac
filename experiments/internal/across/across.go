// Package across sets a config's networks side by side, in one figure, one table
// and an answer. It gathers what the experiments have found, and adds no test.
package across

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/flows"
	"github.com/coterie/coterie/experiments/internal/leaders"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// Plan adds the comparison of two or more networks. It heads the page, unless
// the config is a paper's, whose own figures then come first.
func Plan(c *config.Config, networks []*network.Network, set *exhibit.Set) {
	if len(networks) < 2 || !c.Runs(config.LeadersExperiment) && !c.Runs(config.FlowsExperiment) {
		return
	}
	noun := "window"
	if slices.ContainsFunc(networks, func(n *network.Network) bool { return n.Series == nil }) {
		noun = "network"
	}
	section := report.Section{Title: "The " + noun + "s side by side", Opening: c.Reproduces == ""}
	figure := exhibit.Item(c, "comparison", "", section.Title, "")
	table := exhibit.Item(c, "comparison-table", "", section.Title+", in numbers", "")
	drawn := slices.DeleteFunc(slices.Clone(networks), func(n *network.Network) bool { return figure.Networks.Hides(n.Label) })
	set.Add(c, figure, chart{comparison{section, figure, noun, c.Seeds[0], inputsOf(c, drawn, figure.Methods)}})
	set.Add(c, table, summary{comparison{section, table, noun, c.Seeds[0], inputsOf(c, networks, plots.Selection{})}, figure.Name})
}

// comparison is what the figure and the table both start from.
type comparison struct {
	Section report.Section
	Item    report.Item
	// Noun is "network", or "window" if all are.
	Noun     string
	Seed     int
	Networks []inputs
}

// inputs are one network's results. All are optional.
type inputs struct {
	Label string
	// Window is 0 unless the config has just one series, and nothing else.
	Window           int
	Summary          task.Input
	Headline         leaders.Headline
	Curve, Contrasts task.Input
}

func inputsOf(c *config.Config, networks []*network.Network, methods plots.Selection) (list []inputs) {
	for _, n := range networks {
		in := inputs{Label: n.Label, Summary: n.Summary().IfPresent()}
		if len(c.Networks) == 1 {
			in.Window = n.Window
		}
		if c.Runs(config.LeadersExperiment) {
			in.Headline = leaders.HeadlineOf(c, n, methods)
		}
		if c.Runs(config.FlowsExperiment) {
			outputs := flows.OutputsOf(c, n)
			in.Curve = outputs.Overlap.IfPresent()
			in.Contrasts = outputs.Contrasts.IfPresent()
		}
		list = append(list, in)
	}
	return list
}

// result is what is known of one network. The tally and the curve may be nil.
type result struct {
	label  string
	window int
	nodes  int
	tally  *leaders.Tally
	curve  []baseline.OverlapRow
	// overlaps has the contrast of the cores' overlap at each scale.
	overlaps []baseline.Contrast
}

// load returns the results, and the labels of the networks that have none.
func (c comparison) load(job *task.Job) (results []result, missing []string, err error) {
	for _, in := range c.Networks {
		r, err := in.load(job)
		if err != nil {
			return nil, nil, err
		}
		if r.tally == nil && r.curve == nil {
			missing = append(missing, in.Label)
		} else {
			results = append(results, r)
		}
	}
	return results, missing, nil
}

func (in inputs) load(job *task.Job) (result, error) {
	r := result{label: in.Label, window: in.Window}
	if !job.Has(in.Summary) {
		return r, nil
	}
	read, err := task.ReadJSON[parsestage.Summary](job.Path(in.Summary))
	if err != nil {
		return r, err
	}
	r.nodes = read.Nodes
	r.tally, err = in.Headline.Load(job)
	if err != nil || !job.Has(in.Curve) || !job.Has(in.Contrasts) {
		return r, err
	}
	r.curve, err = task.ReadRows[baseline.OverlapRow](job, in.Curve)
	if err != nil {
		return r, err
	}
	contrasts, err := task.ReadRows[baseline.Contrast](job, in.Contrasts)
	r.overlaps = slices.DeleteFunc(contrasts, func(c baseline.Contrast) bool { return c.Measure != baseline.Overlap })
	return r, err
}

func hasTally(r result) bool  { return r.tally != nil }
func hasCopies(r result) bool { return r.tally != nil && r.tally.HasCopies }
func hasCurve(r result) bool  { return r.curve != nil }

// scales counts those at which the overlap differs from its baseline in one of some ways.
func (r result) scales(differences ...baseline.Difference) (count int) {
	for _, c := range r.overlaps {
		if slices.Contains(differences, c.Difference) {
			count++
		}
	}
	return count
}

// counted says which communities the tallies count.
func counted(results []result) string {
	var kinds []string
	for _, r := range results {
		if hasTally(r) && !slices.Contains(kinds, r.tally.Counted) {
			kinds = append(kinds, r.tally.Counted)
		}
	}
	if len(kinds) > 2 {
		return "communities"
	}
	return exhibit.List(kinds)
}
