// Package config defines the YAML files that say what to run. Loading one finds
// every mistake that can be found without reading the data.
package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/lists"
)

// Config is one experiment file, with its defaults filled in.
type Config struct {
	Experiment  []Experiment `yaml:"experiment" doc:"The analyses to run."`
	Name        string       `yaml:"name" doc:"The folder under results/. By default, the file's name."`
	Title       string       `yaml:"title" doc:"The heading of the report."`
	Description string       `yaml:"description" doc:"A paragraph under that heading."`
	Reproduces  Paper        `yaml:"reproduces" doc:"The part of a paper whose figure numbers and claims apply."`
	Defaults    Defaults     `yaml:"defaults" doc:"Keys that every network takes, unless it gives them itself."`
	Networks    []Network    `yaml:"networks" doc:"The networks: each a built-in data set's name, a file, a pattern such as data/*.gml, or a mapping."`
	Methods     []Method     `yaml:"methods" doc:"The detection methods: each a name, or a mapping with name and parameters. By default leiden."`
	Seeds       []int        `yaml:"seeds" min:"0" doc:"The random seeds, as a list or a range such as 1..10. The first is drawn, and the others give the spread."`
	Weighted    bool         `yaml:"weighted" doc:"Whether detection and flows use edge weights. By default they do."`
	Leaders     Leaders      `yaml:"leaders" doc:"Settings of the leaders experiment."`
	Flows       Flows        `yaml:"flows" doc:"Settings of the flows experiment."`
	Variance    Variance     `yaml:"variance" doc:"Settings of the variance experiment."`
	Figures     Figures      `yaml:"figures" doc:"The size, type, formats and content of all figures, or under a figure's name of that one."`

	// Path is the file that was read, and Text its content without secrets.
	Path, Text string
	// Raw is the content as it was read.
	Raw []byte
}

// Experiment is a kind of analysis.
type Experiment string

// The kinds of experiment.
const (
	LeadersExperiment  Experiment = "leaders"
	FlowsExperiment    Experiment = "flows"
	VarianceExperiment Experiment = "variance"
)

// Choices lists the kinds of experiment.
func (Experiment) Choices() []string {
	return []string{string(LeadersExperiment), string(FlowsExperiment), string(VarianceExperiment)}
}

// Paper is a part of one of the two papers.
type Paper string

// The parts of the papers. Each has a config among the built-in ones.
const (
	LeadersVariance Paper = "leaders-variance"
	LeadersKnown    Paper = "leaders-known"
	LeadersDetected Paper = "leaders-detected"
	LeadersAirports Paper = "leaders-airports"
	FlowsFacebook   Paper = "flows-facebook"
	FlowsDigg       Paper = "flows-digg"
)

// Choices lists the parts of the papers.
func (Paper) Choices() []string {
	return []string{string(LeadersVariance), string(LeadersKnown), string(LeadersDetected), string(LeadersAirports), string(FlowsFacebook), string(FlowsDigg)}
}

// Runs reports whether the config asks for the given experiment.
func (c *Config) Runs(e Experiment) bool { return slices.Contains(c.Experiment, e) }

// Prepare sets the defaults.
func (c *Config) Prepare(at strict.Place) {
	base := filepath.Base(at.File())
	*c = Config{
		Name: strings.TrimSuffix(base, filepath.Ext(base)), Path: at.File(),
		Methods: []Method{{Name: "leiden"}}, Seeds: []int{1}, Weighted: true,
		Leaders: defaultLeaders(), Flows: defaultFlows(), Variance: defaultVariance(),
	}
	spellOutNetworks(at)
}

// Check tests what concerns several keys.
func (c *Config) Check(at strict.Place) {
	c.Title = cmp.Or(c.Title, c.Name)
	c.Experiment, c.Seeds = lists.Distinct(c.Experiment), lists.Distinct(c.Seeds)
	checkName(at.At("name"), c.Name)
	if slices.Contains([]string{"index.html", "readme.md"}, strings.ToLower(c.Name)) {
		at.At("name").Failf("the name %q is taken by a file in results/", c.Name)
	}
	if !at.Clean {
		c.checkNetworkNames(at)
		return
	}
	variants := c.variantCount()
	switch {
	case len(c.Experiment) == 0:
		at.Failf("experiment is missing; choose from %s", strings.Join(Experiment("").Choices(), ", "))
	case len(c.Networks) == 0 && (c.Runs(LeadersExperiment) || c.Runs(FlowsExperiment)):
		at.At("networks").Failf("networks is missing or empty; list at least one")
	case len(c.Seeds) == 0:
		at.At("seeds").Failf("seeds is empty; list at least one")
	case c.runs() > maxRuns || variants > maxRuns:
		at.At("seeds").Failf("the networks, groupings, seeds and swept lists multiply to more than %d runs; split the config", maxRuns)
		return
	}
	c.Networks = atEachMinWeight(c.Networks)
	c.checkNetworkNames(at)
	c.checkFigures(at.At("figures"))
	labelled := map[string]bool{}
	for i, n := range c.Networks {
		if labelled[n.Label] {
			at.At("networks").Item(i).Failf("two networks have the label %q, and figures could not tell them apart", n.Label)
		}
		labelled[n.Label] = true
		if c.Runs(LeadersExperiment) && variants+len(n.Communities)+len(n.Partitions) == 0 {
			at.At("networks").Item(i).Failf("%s has no communities to classify; give it some, or list methods", n.Name)
		}
	}
}

func (c *Config) checkNetworkNames(at strict.Place) {
	checkUnique(at.At("networks"), "networks", c.Networks, func(n Network) string { return n.Name })
}
