package leaders

import (
	"context"
	"fmt"
	"math"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

const verdictSection = "Verdicts"

// findings plans the table that counts each grouping's communities, and the answers that put it in words.
func (p *planner) findings() {
	item := p.item("findings", "", "The communities in numbers", fmt.Sprintf(
		"The communities of at least %s, at seed %d. Known communities are taken as given, and are not tested for support.",
		exhibit.Count(p.Leaders.MinSize, "member"), p.Seeds[0]))
	p.add(item, findingSheet{item, p.censusesWithLeaders()})
}

type findingSheet struct {
	Item     report.Item
	Censuses []censusInput
}

// finding is what one grouping shows of one network, among its communities of at least MinSize members.
type finding struct {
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

func (c counted) finding() finding {
	f := finding{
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
	section := report.Section{Title: verdictSection, Network: onlyNetwork(s.Censuses)}
	var rows []finding
	for _, own := range byNetwork(all) {
		for _, a := range answers(own) {
			a.Network = own[0].Network
			section.Answers = append(section.Answers, a)
		}
		for _, c := range own {
			rows = append(rows, c.finding())
		}
	}
	return plotstage.SaveTable(job, section, s.Item, table.From(rows),
		"Network", "Grouping", "Communities", "Supported", "Beyond chance", "Hub-led", "Measure")
}

// tested reports whether the communities took the test of support.
func (c counted) tested() bool { return c.AnySize.Tested > 0 }

// beyondChance reports whether more communities are supported than in a random network,
// among all of them or among those large enough to count.
func (c counted) beyondChance() bool { return c.AnySize.AboveNoise() || c.Seeds[0].AboveNoise() }

// hubLed counts the hub-led communities at the first seed.
func (c counted) hubLed() int { return c.Seeds[0].With(classify.HubLed).Part }
