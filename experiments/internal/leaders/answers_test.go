package leaders

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
	"github.com/coterie/coterie/plots/report"
)

// some returns n supported communities of one size and verdict.
func some(n, size int, verdict classify.Verdict) []classify.Row {
	return slices.Repeat([]classify.Row{{Size: size, Verdict: verdict, VerdictBeforeSupport: verdict}}, n)
}

// hubs returns so many hub-led communities of 20 members among so many.
func hubs(hubLed, among int) []classify.Row {
	return slices.Concat(some(hubLed, 20, classify.HubLed), some(among-hubLed, 20, classify.Chance))
}

func unsupported(rows []classify.Row) []classify.Row {
	for i := range rows {
		rows[i].Verdict = classify.Unsupported
		rows[i].SupportQ = 1
	}
	return rows
}

// foundBy returns a method's census in Enron, with three copies unless they are nil.
func foundBy(method string, rows, rewired []classify.Row) counted {
	c := counted{censusInput: censusInput{Network: "Enron", Set: method, MinSize: 10}}
	c.Summary = shares.Summarise([][]classify.Row{rows}, rewired, c.MinSize)
	if rewired != nil {
		c.Pool.Copies = 3
	}
	return c
}

func knownBy(attribute string, rows, rewired []classify.Row) counted {
	for i := range rows {
		rows[i].SupportQ = math.NaN()
	}
	c := foundBy(attribute, rows, rewired)
	c.Known = true
	return c
}

func (c counted) with(change func(*counted)) counted {
	change(&c)
	return c
}

func TestAnswers(t *testing.T) {
	enron := foundBy("Leiden", hubs(65, 95), hubs(92, 92))
	slipped := hubs(0, 1)[0]
	slipped.SupportQ = 0.04
	dense := hubs(0, 1)[0]
	dense.Support = 1.2
	noise := foundBy("CPM, resolution 2", unsupported(hubs(30, 30)), hubs(10, 90))
	for _, c := range []struct {
		name     string
		censuses []counted
		question report.Question
		want     string
	}{
		{
			"a majority can be fewer", []counted{enron}, report.MoreThanDegrees,
			"No, fewer. In Enron, 65 of the 95 communities of at least 10 members from Leiden are hub-led (68%, interval 59% to 77%), " +
				"against 92 of the 92 that 3 rewired copies have (100%, interval 96% to 100%): fewer than the degrees give.",
		},
		{"hubs that the degrees give", []counted{enron}, report.WhoLeads, "65 are hub-led, a share no greater than in rewired copies."},
		{"more", []counted{foundBy("Leiden", hubs(40, 50), hubs(10, 90))}, report.MoreThanDegrees, "Yes. In Enron, 40 of the 50"},
		{"as many", []counted{foundBy("Leiden", hubs(30, 40), hubs(140, 200))}, report.MoreThanDegrees, "no different from what the degrees give."},
		{"all of one", []counted{foundBy("Leiden", hubs(1, 1), hubs(20, 90))}, report.MoreThanDegrees, "): too few to tell."},
		{"none in the copies", []counted{foundBy("Leiden", hubs(9, 30), some(50, 4, classify.Chance))}, report.MoreThanDegrees, "no community of that size"},
		{"none large enough", []counted{foundBy("Leiden", some(9, 5, classify.Chance), hubs(5, 9))}, report.MoreThanDegrees, "Lower min_size"},
		{"a difference in noise", []counted{noise}, report.MoreThanDegrees, "before the support test (100%, interval 89% to 100%), against 10 of the 90"},
		{"is no finding", []counted{noise}, report.MoreThanDegrees, "): no finding"},
		{
			"methods disagree", []counted{enron, foundBy("RB", hubs(40, 50), hubs(10, 90))}, report.MoreThanDegrees,
			"It depends on the method. In Enron, 65",
		},
		{"one method cannot tell", []counted{foundBy("RB", hubs(1, 1), hubs(20, 90)), enron}, report.MoreThanDegrees, "Not by Leiden."},
		{"noise settles nothing", []counted{foundBy("RB", hubs(1, 1), hubs(20, 90)), noise}, report.MoreThanDegrees, "too few to tell. With CPM (resolution 2) there is no finding"},
		{"no edges", []counted{foundBy("Leiden", nil, nil).with(func(c *counted) { c.edgeless = true })}, report.AreCommunitiesReal, "has no edges"},
		{
			"known communities are scored", []counted{knownBy("dorm", append(hubs(0, 7), dense), hubs(9, 90))}, report.AreCommunitiesReal,
			"for 1 of the 8 known communities by “dorm”.",
		},
		{"no copies", []counted{foundBy("Leiden", hubs(5, 9), nil)}, report.MoreThanDegrees, "Not tested"},
		{"no copies, no support", []counted{foundBy("Leiden", hubs(5, 9), nil)}, report.AreCommunitiesReal, "Not tested"},
		{"one method of two", []counted{enron, noise}, report.AreCommunitiesReal, "Yes by Leiden, but not by CPM (resolution 2)."},
		{
			"as many as slip through", []counted{foundBy("Leiden", append(unsupported(hubs(0, 99)), slipped), hubs(0, 90))},
			report.AreCommunitiesReal, "No more than chance gives. In Enron, Leiden finds 100 communities of any size, and 1 is supported",
		},
		{
			"too large to settle", []counted{noise.with(func(c *counted) { c.Pool = classify.Pool{Copies: 1, Undecided: 7, Short: true} })},
			report.AreCommunitiesReal, "Not settled. In Enron",
		},
		{
			"both size cuts are named", []counted{foundBy("Leiden", slices.Concat(hubs(2, 3), some(4, 9, classify.HubLed)), hubs(5, 9))},
			report.WhoLeads, "Enron has 3 communities of at least 10 members from Leiden, and 2 are hub-led; of the smaller ones, 4 are.",
		},
		{
			"names are quoted and counted",
			[]counted{enron.with(func(c *counted) {
				c.largest = []census.Led{{Community: "1", Size: 4000, Leaders: []string{"1", "Smith, John"}, LeaderCount: 363}}
			})},
			report.WhoLeads, "community “1” (4,000 members), is led by nodes “1”, “Smith, John” and 361 others.",
		},
		{
			"every attribute", []counted{knownBy("dorm", hubs(6, 8), hubs(9, 90)), knownBy("year", hubs(1, 5), hubs(9, 90))}, report.WhoLeads,
			"8 known communities by “dorm”, and 6 are hub-led. It has 5 known communities by “year”, and 1 is hub-led.",
		},
		{
			"many networks", []counted{enron, noise.with(func(c *counted) { c.Network = "Random" })}, report.AreCommunitiesReal,
			"are supported in 1 of 2 networks: Enron.",
		},
	} {
		var texts []string
		for _, a := range answer(c.censuses) {
			if a.Question == c.question {
				texts = append(texts, a.Text)
			}
		}
		if got := strings.Join(texts, "\n"); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s\nwant: %s", c.name, got, c.want)
		}
	}
}

func TestAHighNMIAloneIsNoMatch(t *testing.T) {
	for ari, want := range map[float64]string{0.01: "No method comes close", 0.8: "The closest match"} {
		row := scoreRow{Network: "Enron", Pair: pairs.Pair{A: "dorm", B: "Leiden"}}
		row.NMI = 0.6
		row.ARI = ari
		if got := closestMatch([]scoreRow{row}); !strings.HasPrefix(got[0], want) {
			t.Errorf("at an ARI of %v: %s", ari, got[0])
		}
	}
}
