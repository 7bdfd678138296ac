package exhibit

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// The two papers.
var (
	LeadersPaper = report.Citation{
		For:  "Leader communities",
		Text: "Fu, Zhang & Wu, Identification of leader and self-organizing communities in complex networks, Scientific Reports 7:704 (2017)",
		URL:  "https://doi.org/10.1038/s41598-017-00718-3",
	}
	FlowsPaper = report.Citation{
		For: "Cores and whiskers",
		Text: "Ghosh & Lerman, The Impact of Network Flows on Community Formation in Models of Opinion Dynamics, " +
			"Journal of Mathematical Sociology 39:109–124 (2015), arXiv:1407.2587",
	}
)

type place struct {
	paper config.Paper
	kind  string
}

// numbers gives the exhibits that a paper has their numbers in it.
var numbers = map[place]string{
	{config.LeadersKnown, "examples"}:            "Fig. 1",
	{config.LeadersVariance, "variance"}:         "Fig. 2",
	{config.LeadersKnown, "known-leaders"}:       "Table 1",
	{config.LeadersKnown, "variances"}:           "Fig. 3A",
	{config.LeadersKnown, "real-against-random"}: "Fig. 3B",
	{config.LeadersKnown, "rho-by-community"}:    "Fig. 3C",
	{config.LeadersKnown, "disputed"}:            "Fig. S1",
	{config.LeadersDetected, "networks"}:         "Table 2",
	{config.LeadersDetected, "rho-by-size"}:      "Fig. 4",
	{config.LeadersDetected, "leader-shares"}:    "Fig. 5",
	{config.FlowsDigg, "spectra"}:                "Fig. 1a",
	{config.FlowsDigg, "core-overlap"}:           "Fig. 1b",
	{config.FlowsDigg, "whiskers"}:               "Fig. 2a",
	{config.FlowsDigg, "co-votes"}:               "Fig. 2b",
	{config.FlowsFacebook, "core-overlap"}:       "Fig. 3a",
	{config.FlowsFacebook, "whiskers"}:           "Fig. 3b",
	{config.FlowsFacebook, "cohesiveness"}:       "Fig. 4",
}

// tableKinds are the exhibits that have no figure, which the figures key cannot name.
var tableKinds = []string{"networks", "findings", "core-findings", "leaders", "communities", "known-leaders", "agreement-with-known", "comparison-table", "method-trust", "windows", "leader-persistence"}

// mainKinds are the figures that answer a page's questions. A config that init writes has at most six of them.
var mainKinds = []string{
	"network-map", "rho-by-size", "leader-degrees", "core-overlap", "community-flow", "variance",
	"groupings", "leader-traits", "sweep", "comparison",
}

// pooledKinds are the figures that do not grow with the number of networks. Of the others,
// a config of many networks has only those that it asks for, or for which it picks networks.
var pooledKinds = []string{"community-flow", "who-leads-when", "variance", "groupings", "leader-traits", "sweep", "comparison"}

// Item names an exhibit of some kind. The variant, which may be empty, tells it
// from others of its kind. In a paper's config, the paper's number comes first:
// fig-4-rho-by-size-exact.
//
// Under the config's figures key it answers to its kind, its number, and its
// name with or without that. If the variant is a network's name, it is left out
// where that network is, and it is a main figure only if there is no other network.
func Item(c *config.Config, kind, variant, title, caption string) report.Item {
	item := report.Item{Name: strings.TrimSuffix(kind+"-"+variant, "-"), Title: title, Caption: caption}
	names := []string{kind, item.Name}
	if number, ok := numbers[place{c.Reproduces, kind}]; ok {
		prefix := strings.ToLower(strings.NewReplacer(". ", "-", " ", "-").Replace(number))
		names = []string{kind, prefix, prefix + "-" + kind, item.Name, prefix + "-" + item.Name}
		item.Name = prefix + "-" + item.Name
		item.Title = number + ": " + title
	}
	if slices.Contains(tableKinds, kind) {
		return item
	}
	settings := c.Figures.For(names...)
	if c.ManyNetworks() && !slices.Contains(pooledKinds, kind) && settings.Networks == nil && !c.Figures.Names(append(names, config.AllFigures)...) {
		item.Omitted = true
		return item
	}
	networks := c.NetworkSubjects()
	own := slices.IndexFunc(networks, func(n config.Subject) bool { return n.Names[0] == variant })
	if slices.Contains(mainKinds, kind) && (own < 0 || own == 0 && len(c.Networks) == 1) {
		names = append(names, config.MainFigures)
	}
	item.Omitted = !c.Figures.Shows(names...) || own >= 0 && !networks[own].In(settings.Networks)
	width, height, fontSize := settings.Points()
	item.Options = plots.Options{Width: vg.Points(width), Height: vg.Points(height), FontSize: vg.Points(fontSize)}
	for _, format := range settings.Formats {
		item.Options.Formats = append(item.Options.Formats, plots.Format(format))
	}
	if settings.Networks != nil {
		item.Networks = selection(networks, settings.Networks, "network")
	}
	if settings.Methods != nil {
		item.Methods = selection(c.MethodSubjects(), settings.Methods, "method", "a", "b")
	}
	return item
}

// selection keeps the listed subjects in the given columns of a figure's table.
func selection(subjects []config.Subject, list []string, columns ...string) plots.Selection {
	s := plots.Selection{Columns: columns}
	for _, subject := range subjects {
		if subject.In(list) {
			s.Kept = append(s.Kept, subject.Label)
		} else {
			s.Hidden = append(s.Hidden, subject.Label)
		}
	}
	return s
}
