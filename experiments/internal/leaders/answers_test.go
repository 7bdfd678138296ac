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
	more := foundBy("RB", hubs(40, 50), hubs(10, 90))
	single := foundBy("COPRA", hubs(1, 1), hubs(20, 90))
	slipping := foundBy("Leiden", append(unsupported(hubs(0, 99)), slipped), hubs(0, 90))
	huge := foundBy("Leiden", hubs(5, 9), nil)
	untested := knownBy("Leiden", hubs(5, 9), nil).with(func(c *counted) { c.Known = false })
	caltech := []counted{knownBy("dorm", hubs(6, 8), hubs(9, 90)), knownBy("year", hubs(1, 5), hubs(9, 90)), enron}
	for _, c := range []struct {
		name     string
		censuses []counted
		question report.Question
		want     string
	}{
		{
			"a majority can be fewer", []counted{enron}, report.MoreThanDegrees,
			"No, fewer. By Leiden, the hub-led share is 68% (65 of 95, interval 59% to 77%), and in rewired copies 100% (92 of 92, interval 96% to 100%).",
		},
		{"more", []counted{more}, report.MoreThanDegrees, "Yes. By RB, the hub-led share is 80%"},
		{
			"more, but among larger communities", []counted{foundBy("CPM", some(40, 60, classify.HubLed), hubs(10, 90))}, report.MoreThanDegrees,
			"Perhaps. By CPM, the hub-led share is 100% (40 of 40, interval 91% to 100%), and in rewired copies 11% (10 of 90, interval 6% to 19%). " +
				"Size may explain that: the median community has 60 members, and 20 in the copies.",
		},
		{"as many", []counted{foundBy("Leiden", hubs(30, 40), hubs(140, 200))}, report.MoreThanDegrees, "No. By Leiden"},
		{"all of one", []counted{single}, report.MoreThanDegrees, "Too few to tell."},
		{"few, but the copies leave no room", []counted{foundBy("Leiden", hubs(8, 8), hubs(63, 63))}, report.MoreThanDegrees, "No. By Leiden"},
		{"none in the copies", []counted{foundBy("Leiden", hubs(9, 30), some(50, 4, classify.Chance))}, report.MoreThanDegrees, "In rewired copies, there is no community"},
		{"none large enough", []counted{foundBy("Leiden", some(9, 5, classify.Chance), hubs(5, 9))}, report.MoreThanDegrees, "Lower min_size"},
		{"a difference in noise", []counted{noise}, report.MoreThanDegrees, "No finding."},
		{"whose hubs can still be seen", []counted{noise}, report.WhoLeads, "To see those, set rewire: 0."},
		{"methods disagree", []counted{enron, more}, report.MoreThanDegrees, "It depends on the method: more by RB, fewer by Leiden. By Leiden"},
		{"one method cannot tell", []counted{single, enron}, report.MoreThanDegrees, "No method shows that it is."},
		{"the numbers are those of the method named", []counted{single, more}, report.MoreThanDegrees, "Yes, by RB. By RB"},
		{"noise settles nothing", []counted{single, noise}, report.MoreThanDegrees, "Too few to tell."},
		{"no edges", []counted{foundBy("Leiden", nil, nil).with(func(c *counted) { c.edgeless = true })}, report.AreCommunitiesReal, "has no edges"},
		{
			"known communities are scored", []counted{knownBy("dorm", append(hubs(0, 7), dense), hubs(9, 90))}, report.AreCommunitiesReal,
			"for 1 of the 8 known communities by “dorm”.",
		},
		{"no copies", []counted{untested}, report.MoreThanDegrees, "Not tested. With rewire at 0"},
		{"no copies, no support", []counted{untested}, report.AreCommunitiesReal, "Not tested"},
		{"a huge network is tested without a copy", []counted{huge}, report.AreCommunitiesReal, "Yes."},
		{"and has no baseline", []counted{huge}, report.MoreThanDegrees, "unless you set rewire: 1"},
		{"one method of two", []counted{noise, enron}, report.AreCommunitiesReal, "Yes by Leiden, but not by CPM (resolution 2). Leiden finds 95"},
		{"as many as slip through", []counted{slipping}, report.AreCommunitiesReal, "None beyond chance. Leiden finds 100 communities of at least 10 members, and 1 is"},
		{"most of very few", []counted{foundBy("Leiden", slices.Repeat([]classify.Row{slipped}, 3), hubs(0, 90))}, report.AreCommunitiesReal, "Not clear."},
		{
			"too large to settle", []counted{noise.with(func(c *counted) { c.Pool = classify.Pool{Copies: 1, Undecided: 7, Short: true} })},
			report.AreCommunitiesReal, "Not settled.",
		},
		{
			"hubs below the size cut", []counted{foundBy("Leiden", slices.Concat(hubs(0, 3), some(4, 9, classify.HubLed)), hubs(5, 9))},
			report.WhoLeads, "Of the 3 communities of at least 10 members from Leiden, none is hub-led, but 4 smaller ones are.",
		},
		{
			"names are quoted and counted",
			[]counted{enron.with(func(c *counted) {
				c.largest = census.Led{Community: "1", Size: 4000, Leaders: []string{"1", "Smith, John"}, LeaderCount: 363}
			})},
			report.WhoLeads, "community “1” with 4,000 members, is led by nodes “1”, “Smith, John” and 361 others.",
		},
		{"every attribute", caltech, report.WhoLeads, "6 of the 8 known communities by “dorm” and 1 of the 5 by “year”."},
		{"and its baseline", caltech, report.MoreThanDegrees, "The known communities by “dorm” have more than the degrees give."},
		{
			"many networks", []counted{enron, noise.with(func(c *counted) { c.Network = "Random" }), slipping.with(func(c *counted) { c.Network = "Lucky" })},
			report.AreCommunitiesReal, "are supported in 2 of 3 networks: Enron and Lucky. In Lucky they are too few to rule out chance.",
		},
	} {
		var texts []string
		for _, a := range answer(c.censuses) {
			if a.Question == c.question {
				texts = append(texts, sentences(a.Gist, a.Text))
			}
		}
		if got := strings.Join(texts, "\n"); !strings.Contains(got, c.want) {
			t.Errorf("%s: %s\nwant: %s", c.name, got, c.want)
		}
	}
}

func TestUndecidedCommunitiesOfEveryMethodAreCounted(t *testing.T) {
	infomap := foundBy("Infomap", hubs(5, 9), hubs(5, 9))
	infomap.Pool = classify.Pool{Copies: 1, Undecided: 11, Short: true}
	got := strings.Join(verdictFindings([]counted{foundBy("Leiden", hubs(5, 9), hubs(5, 9)), infomap}), " ")
	if want := "only undecided, for want of copies: 11 from Infomap (1 rewired copy)."; !strings.Contains(got, want) {
		t.Errorf("%s\nwant: %s", got, want)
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
