package leaders

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// findings plans the tables of each grouping's counts and of the leaders, and the answers that put them in words.
func (p *planner) findings() {
	scope := fmt.Sprintf("communities of at least %s, at seed %d", exhibit.Count(p.Leaders.MinSize, "member"), p.Seeds[0])
	work := findingSheet{
		Counts: p.item("findings", "", "The communities in numbers", "The "+scope+". Known communities are taken as given, and are not tested for support."),
		Leaders: p.item("leaders", "", "The leaders, the surest first", "Each leader of the "+scope+", as the first grouping that names it finds it. "+
			"“Inside” is its degree or strength within the community, and “usual top” is the highest that the fitted spread usually gives."),
		Censuses: p.censuses(p.groupings, p.nulls[0], p.Leaders.MinSize),
	}
	for _, n := range p.networks {
		work.Polls = append(work.Polls, p.poll(n))
	}
	p.add(work.Counts, work)
}

// poll plans a network's table of census.Leader, from the detected communities or else from the known ones.
func (p *planner) poll(n *network.Network) networkTable {
	own := lists.Where(p.groupings, func(g grouping) bool { return g.Network == n })
	if slices.ContainsFunc(own, isDetected) {
		own = lists.Where(own, isDetected)
	}
	work := census.Poll{Sources: roster.Sources{Edges: n.Edges(), Nodes: n.Nodes()}, MinSize: p.Leaders.MinSize}
	for _, g := range own {
		work.Groupings = append(work.Groupings, roster.Source{Name: methodCell(g.Label, g.known), Seeds: p.degreesAtSeeds(g)})
		family := g.Label
		if g.variant != nil {
			family = g.variant.Method.Name
		}
		work.Families = append(work.Families, family)
	}
	return networkTable{n.Label, n.Task(task.Classify, "leaders", work).File(census.LeadersTable).IfPresent()}
}

type findingSheet struct {
	Counts, Leaders report.Item
	Censuses        []censusInput
	Polls           []networkTable
}

type leaderRow struct {
	Network string `csv:"network"`
	census.Leader
}

// findingRow is what one grouping shows of one network, among its communities of at least MinSize members.
type findingRow struct {
	Network     string `csv:"network"`
	Method      string `csv:"method"`
	Communities int    `csv:"communities"`
	// Supported is NaN if the communities took no test of support.
	Supported float64 `csv:"supported"`
	// BeyondChance says that more are supported than slip through the test in a random network.
	BeyondChance bool `csv:"beyond_chance"`
	HubLed       int  `csv:"hub_led"`
	// Degree is the measure that chose the leaders, as in classify.Row.
	Degree string `csv:"degree"`
}

func (c counted) finding() findingRow {
	f := findingRow{
		Network: c.Network, Method: c.method(), Communities: c.Seeds[0].Communities, Supported: math.NaN(),
		BeyondChance: c.beyondChance(), HubLed: c.hubLed(), Degree: c.Degree,
	}
	if c.tested() {
		f.Supported = float64(c.Seeds[0].Supported)
	}
	return f
}

func (s findingSheet) Run(_ context.Context, job *task.Job) error {
	all, err := loadCensuses(job, s.Censuses)
	if err != nil || all == nil {
		return err
	}
	leaders := map[string][]census.Leader{}
	var leaderRows []leaderRow
	err = each(job, s.Polls, func(network string, leader census.Leader) {
		leaders[network] = append(leaders[network], leader)
		leaderRows = append(leaderRows, leaderRow{network, leader})
	})
	if err != nil {
		return err
	}
	section := report.Section{Title: "The findings in numbers", Network: onlyNetwork(s.Censuses, censusInput.network)}
	var rows []findingRow
	for _, own := range lists.GroupBy(all, counted.network) {
		for _, a := range answers(own, leaders[own[0].Network]) {
			a.Network = own[0].Network
			section.Answers = append(section.Answers, a)
		}
		for _, c := range own {
			rows = append(rows, c.finding())
		}
	}
	networkHeading := "Network"
	if section.Network != "" {
		networkHeading = report.Unshown
	}
	err = section.AddTable(job.Dir, s.Counts, table.From(rows),
		networkHeading, "Grouping", "Communities", "Supported", report.Unshown, "Hub-led", report.Unshown)
	if err == nil && leaderRows != nil {
		err = section.AddTable(job.Dir, s.Leaders, table.From(leaderRows), networkHeading, report.Unshown, "Leader", "Grouping", "Community",
			"Members", "Inside", "Usual top", "Prominence", "Named by methods", "of", "At seeds", "of")
	}
	if err != nil {
		return err
	}
	return section.Save(job.Dir, s.Counts.Name)
}

// tested reports whether the communities took the test of support.
func (c counted) tested() bool { return c.AnySize.Tested > 0 }

// beyondChance reports whether more communities are supported than in a random network,
// among all of them or among those large enough to count.
func (c counted) beyondChance() bool { return c.AnySize.AboveNoise() || c.Seeds[0].AboveNoise() }

// hubLed counts the hub-led communities at the first seed.
func (c counted) hubLed() int { return c.Seeds[0].With(classify.HubLed).Part }
