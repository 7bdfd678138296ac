package exhibit

import (
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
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
		For:  "Cores and whiskers",
		Text: "Ghosh & Lerman, The Impact of Network Flows on Community Formation in Models of Opinion Dynamics",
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

// Item names an exhibit of some kind. The variant, which may be empty, tells it
// from others of its kind. In a paper's config, the paper's number comes first:
// fig-4-rho-by-size-exact.
func Item(c *config.Config, kind, variant, title, caption string) report.Item {
	name := strings.TrimSuffix(kind+"-"+variant, "-")
	if number, ok := numbers[place{c.Reproduces, kind}]; ok {
		name = strings.ToLower(strings.NewReplacer(". ", "-", " ", "-").Replace(number)) + "-" + name
		title = number + ": " + title
	}
	return report.Item{Name: name, Title: title, Caption: caption}
}
