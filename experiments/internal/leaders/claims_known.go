package leaders

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// The paper's null models. It simulates for small communities, and takes ⟨k⟩ for large ones.
var (
	simulated     = null{nullmodel.Simulation, 1000}
	halfSimulated = null{nullmodel.Simulation, 500}
	meanDegree    = null{model: nullmodel.MeanDegree}
	exact         = null{model: nullmodel.Exact}
)

// knownClaims plans the test of the claims on known communities. It uses the
// paper's settings, whatever the config draws.
func (p *planner) knownClaims() {
	whole, dropped := p.only(isKnown), p.only(isKnown)
	for i, g := range whole {
		whole[i].Tested, dropped[i].Tested = g.Test(false), g.Test(true)
	}
	p.set.AddClaims(p.Config, knownJudge{
		Whole:   p.series(whole, []null{simulated, halfSimulated, meanDegree}, p.Seeds),
		Dropped: p.series(dropped, []null{simulated}, p.Seeds), Seeds: p.Seeds,
	})
}

type knownJudge struct {
	// Dropped leaves out members of degree 0.
	Whole, Dropped []series
	Seeds          []int
}

type knownEvidence struct {
	whole, dropped evidence
	// dense is the dense community of Fig. 1B, and denseRho its simulated ρ at each seed.
	dense    nullmodel.Shape
	denseRho []float64
}

func (j knownJudge) Run(ctx context.Context, job *task.Job) (err error) {
	var e knownEvidence
	if e.whole, err = load(job, j.Whole); err != nil {
		return err
	}
	if e.dropped, err = load(job, j.Dropped); err != nil {
		return err
	}
	_, c, err := dense.measure(ctx)
	if err != nil {
		return err
	}
	e.dense = c.Shape
	for _, seed := range j.Seeds {
		baselines, err := nullmodel.Baselines(ctx, []nullmodel.Shape{c.Shape}, simulated.model, simulated.samples, uint64(seed), 1)
		if err != nil {
			return err
		}
		rho, _ := classify.BaselineRho(baselines[0])
		e.denseRho = append(e.denseRho, rho)
	}
	return exhibit.SaveClaims(job, knownClaims, e, e.whole.has)
}

// evidence is the outcomes that claims look things up in.
type evidence []outcome

func (e evidence) has(network string) bool {
	return slices.ContainsFunc(e, func(o outcome) bool { return o.NetworkName == network })
}

// under returns one network's outcomes under a null model.
func (e evidence) under(network string, n null) []outcome {
	return where(e, func(o outcome) bool { return o.NetworkName == network && o.Null == n.label() })
}

// runs returns a network's known communities at each seed.
func (e evidence) runs(network string, n null) [][]classify.Row { return e.under(network, n)[0].runs }

// community returns one community's simulated row at each seed.
func (e evidence) community(network, name string) []classify.Row {
	return where(slices.Concat(e.runs(network, simulated)...), func(r classify.Row) bool { return r.Community == name })
}

// picked names the communities that pass a test at any seed, and says whether
// at every seed they are exactly the expected ones.
func picked(runs [][]classify.Row, test func(classify.Row) bool, expected func(names []string) bool) (text string, held bool) {
	held = !slices.ContainsFunc(runs, func(rows []classify.Row) bool { return !expected(labels(where(rows, test), communityOf)) })
	quoted := func(r classify.Row) string { return "“" + r.Community + "”" }
	return exhibit.List(labels(where(slices.Concat(runs...), test), quoted)), held
}

func exactly(want ...string) func([]string) bool {
	return func(names []string) bool { return slices.Equal(names, want) }
}

func numbering(n int) func([]string) bool {
	return func(names []string) bool { return len(names) == n }
}

func missedByOlderRule(r classify.Row) bool { return isLeader(r) && !isOlderLeader(r) }
func rhoOf(r classify.Row) float64          { return r.Rho }

// bothRules reports whether ρ and the older rule give one type at every seed.
func bothRules(rows []classify.Row, t classify.Type) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(r classify.Row) bool { return r.Type != t || r.OlderType != t })
}

var (
	labelled        = []string{"dolphins", "football", "karate", "polblogs", "polbooks", "school6", "school7", "word"}
	footballLeaders = []string{"Conference USA", "Independents", "Western Athletic"}
)

var knownClaims = []exhibit.Claim[knownEvidence]{
	{
		Says:      "Simulations of M = 500 and M = 1,000 graphs agree.",
		Criterion: "Every known community has the same type under both, at every seed.",
		Needs:     labelled,
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			gap := 0.0
			for _, network := range labelled {
				half := slices.Concat(e.whole.runs(network, halfSimulated)...)
				for i, r := range slices.Concat(e.whole.runs(network, simulated)...) {
					checks.Add(r.Type == half[i].Type)
					if r.VarRand > 0 {
						gap = max(gap, math.Abs(half[i].VarRand/r.VarRand-1))
					}
				}
			}
			return fmt.Sprintf("The types agree in %d of %d cases over %s. VAR_rand differs by at most %s.",
				checks.Held, checks.Tested, exhibit.Count(len(e.denseRho), "seed"), exhibit.Percent(gap))
		},
	},
	{
		Says:      "Nine communities of Dolphins, Karate, Polblogs, Polbooks and Word are leaders under both rules.",
		Criterion: "All but Polbooks neutral and Word nouns have ρ > 1 and VAR_real > 1, at every seed.",
		Needs:     []string{"dolphins", "karate", "polblogs", "polbooks", "word"},
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			var all []classify.Row
			for _, network := range []string{"dolphins", "karate", "polblogs", "polbooks", "word"} {
				for _, name := range labels(e.whole.runs(network, simulated)[0], communityOf) {
					if rows := e.whole.community(network, name); name != "neutral" && name != "noun" {
						checks.Add(bothRules(rows, classify.Leader))
						all = append(all, rows...)
					}
				}
			}
			return fmt.Sprintf("%d of %d are, with ρ from %s.", checks.Held, checks.Tested, exhibit.Over(all, rhoOf).Range(exhibit.Number))
		},
	},
	{
		Says:      "The other two, Polbooks neutral and Word nouns, are self-organizing under both rules.",
		Criterion: "Each has ρ < 1 and VAR_real < 1, at every seed.",
		Needs:     []string{"polbooks", "word"},
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			describe := func(from evidence, checks *exhibit.Checks) string {
				var parts []string
				for _, c := range [][2]string{{"polbooks", "neutral"}, {"word", "noun"}} {
					if rows := from.community(c[0], c[1]); len(rows) > 0 {
						checks.Add(bothRules(rows, classify.SelfOrganizing))
						parts = append(parts, fmt.Sprintf("%s has ρ = %s and VAR_real = %.2f", c[1], exhibit.Over(rows, rhoOf).Text(exhibit.Number), rows[0].VarReal))
					}
				}
				return strings.Join(parts, "; ")
			}
			var other exhibit.Checks
			whole, dropped := describe(e.whole, checks), describe(e.dropped, &other)
			return fmt.Sprintf("With all members, %s. Without members of degree 0, %s; the verdict would be “%s”.", whole, dropped, other.Verdict())
		},
	},
	{
		Says:      "Football's leaders are Conference USA, Independents and Western Athletic.",
		Criterion: "Just those three have ρ > 1, at every seed.",
		Needs:     []string{"football"},
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			names, held := picked(e.whole.runs("football", simulated), isLeader, exactly(footballLeaders...))
			checks.Add(held)
			var values []string
			for _, name := range footballLeaders {
				values = append(values, exhibit.Over(e.whole.community("football", name), rhoOf).Text(exhibit.Number))
			}
			without, _ := picked(e.dropped.runs("football", simulated), isLeader, exactly())
			return fmt.Sprintf("The leaders are %s. The paper's three have ρ = %s. Without members of degree 0 the leaders are %s.", names, exhibit.List(values), without)
		},
	},
	{
		Says:      "The older rule misses Western Athletic.",
		Criterion: "It is the one Football leader with VAR_real ≤ 1.",
		Needs:     []string{"football"},
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			names, held := picked(e.whole.runs("football", simulated), missedByOlderRule, exactly("Western Athletic"))
			checks.Add(held)
			variance := exhibit.Over(e.whole.community("football", "Western Athletic"), func(r classify.Row) float64 { return r.VarReal })
			return fmt.Sprintf("It misses %s. Western Athletic has VAR_real = %.2f.", names, variance.Mean)
		},
	},
	{
		Says:      "With ⟨k⟩ for VAR_rand, Football keeps one leader.",
		Criterion: "Just one community has VAR_real > ⟨k⟩.",
		Needs:     []string{"football"},
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			names, held := picked(e.whole.runs("football", meanDegree), isLeader, numbering(1))
			checks.Add(held)
			return "It keeps " + names + "."
		},
	},
	{
		Says:      "On five networks, ⟨k⟩ and simulation differ in just two Football communities.",
		Criterion: "The five are unnamed, so each of the eight is a case: at every seed the types differ in two communities of Football, and in none elsewhere.",
		Needs:     labelled,
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			var parts []string
			for _, network := range labelled {
				byDegree := e.whole.under(network, meanDegree)[0]
				differs := func(r classify.Row) bool {
					return slices.ContainsFunc(byDegree.first(), func(o classify.Row) bool { return o.Community == r.Community && o.Type != r.Type })
				}
				names, held := picked(e.whole.runs(network, simulated), differs, numbering(map[string]int{"football": 2}[network]))
				if !checks.Add(held) || network == "football" {
					parts = append(parts, byDegree.Network+": "+names)
				}
			}
			return fmt.Sprintf("That is true of %d of the %d networks. The types differ in %s.", checks.Held, checks.Tested, strings.Join(parts, "; "))
		},
	},
	{
		Says:      "Every School community is a leader. The older rule misses two in School7 and one in School6.",
		Criterion: "All have ρ > 1, and that many have VAR_real ≤ 1, at every seed.",
		Needs:     []string{"school6", "school7"},
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			var parts []string
			for misses, network := range []string{"school6", "school7"} {
				o := e.whole.under(network, simulated)[0]
				_, all := picked(o.runs, isLeader, numbering(len(o.first())))
				names, held := picked(o.runs, missedByOlderRule, numbering(misses+1))
				checks.Add(all)
				checks.Add(held)
				parts = append(parts, fmt.Sprintf("%s has ρ from %s, and the older rule misses %s.", o.Network, exhibit.Over(slices.Concat(o.runs...), rhoOf).Range(exhibit.Number), names))
			}
			return strings.Join(parts, " ") + " The groups are model-labelled, and School7's were made to fit the paper, so they are no independent test."
		},
	},
	{
		Says:      "ρ calls the dense community of Fig. 1B self-organizing.",
		Criterion: "ρ < 1 under each of the paper's two null models.",
		Measure: func(e knownEvidence, checks *exhibit.Checks) string {
			byDegree, _ := classify.Rho(e.dense, nullmodel.MeanDegree)
			sampled := exhibit.SpreadOf(e.denseRho)
			checks.Add(byDegree < 1)
			checks.Add(sampled.High < 1)
			return fmt.Sprintf("ρ = %.2f with ⟨k⟩, and %s by simulation.", byDegree, sampled.Text(exhibit.Number))
		},
	},
}
