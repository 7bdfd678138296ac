package leaders

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
)

// detectedClaims plans the test of the claims on detected communities. The
// paper takes ⟨k⟩ for them, and the exact null is the other side.
func (p *planner) detectedClaims() {
	q := *p
	q.nulls = []null{meanDegree, exact}
	work := detectedJudge{Series: q.series(q.only(isDetected), q.nulls, q.Seeds), Airports: p.Reproduces == config.LeadersAirports}
	for _, n := range p.networks {
		for _, seed := range p.Seeds {
			t, _, _ := q.compare(n, seed)
			work.Similar = append(work.Similar, similarPairs{n.Name, t.File(pairs.LikenessTable).IfPresent()})
		}
	}
	p.set.AddClaims(p.Config, work)
}

type detectedJudge struct {
	Series []series
	// Similar has a table for each network and seed.
	Similar []similarPairs
	// Airports tests only the claim on airports, on each of the candidate networks.
	Airports bool
}

type similarPairs struct {
	Network string
	Table   task.Input
}

type detectedEvidence struct {
	evidence
	// similar holds each network's tables, seed by seed.
	similar map[string][][]pairs.Likeness
}

func (j detectedJudge) Run(_ context.Context, job *task.Job) (err error) {
	e := detectedEvidence{similar: map[string][][]pairs.Likeness{}}
	if e.evidence, err = load(job, j.Series); err != nil {
		return err
	}
	for _, s := range j.Similar {
		tables, err := task.ReadTables[pairs.Likeness](job, []task.Input{s.Table})
		if err != nil {
			return err
		}
		e.similar[s.Network] = append(e.similar[s.Network], tables...)
	}
	claims := detectedClaims
	if j.Airports {
		claims = []exhibit.Claim[detectedEvidence]{airportsClaim("usair97"), airportsClaim("usairport500"), airportsClaim("usairport2010")}
	}
	return exhibit.SaveClaims(job, claims, e, e.has)
}

// sides measures a claim under ⟨k⟩, which decides it, and again under the exact null.
func sides(measure func(e detectedEvidence, n null, checks *exhibit.Checks) string) func(detectedEvidence, *exhibit.Checks) string {
	return func(e detectedEvidence, checks *exhibit.Checks) string {
		var other exhibit.Checks
		byDegree, byExact := measure(e, meanDegree, checks), measure(e, exact, &other)
		return fmt.Sprintf("With ⟨k⟩, %s. With the exact null, %s; the verdict would be “%s”. %s.",
			byDegree, byExact, other.Verdict(), exhibit.Count(len(e.evidence[0].runs), "seed"))
	}
}

// shareCases tests each method's mean share of leaders in a network, and spells them.
func shareCases(outcomes []outcome, checks *exhibit.Checks, holds func(method string, share float64) bool) string {
	var parts []string
	for _, o := range outcomes {
		share := o.share(classify.MinSize)
		checks.Add(holds(o.Set, share.Mean))
		parts = append(parts, o.Set+" "+share.Text(exhibit.Percent))
	}
	return outcomes[0].Network + " has " + strings.Join(parts, ", ")
}

// halves compares a measure of the larger half of a method's communities with
// that of the smaller half, and spells how often the larger has more.
func halves(e evidence, networks []string, n null, checks *exhibit.Checks, measure func([]classify.Row) float64, holds func(gain float64) bool) string {
	var gains []float64
	for _, network := range networks {
		for _, o := range e.under(network, n) {
			gain := exhibit.Over(o.runs, func(rows []classify.Row) float64 {
				rows = bySize(rows, classify.MinSize)
				if len(rows) < 2 {
					return math.NaN()
				}
				return measure(rows[len(rows)/2:]) - measure(rows[:len(rows)/2])
			})
			if !math.IsNaN(gain.Mean) {
				checks.Add(holds(gain.Mean))
				gains = append(gains, gain.Mean)
			}
		}
	}
	return fmt.Sprintf("that holds in %d of %d cases, and the larger half is ahead by %s", checks.Held, checks.Tested,
		exhibit.SpreadOf(gains).Text(func(x float64) string { return fmt.Sprintf("%.2f", x) }))
}

func medianRho(rows []classify.Row) float64 {
	var values []float64
	for _, r := range where(rows, func(r classify.Row) bool { return r.Type != classify.Undefined }) {
		values = append(values, r.Rho)
	}
	slices.Sort(values)
	if values == nil {
		return math.NaN()
	}
	return stat.Quantile(0.5, stat.Empirical, values, nil)
}

func airportsClaim(network string) exhibit.Claim[detectedEvidence] {
	return exhibit.Claim[detectedEvidence]{
		Says:      "Nearly all communities of the US airports are leaders, and all of them for six of the nine methods.",
		Criterion: "On " + network + ", as means over the seeds: the methods' mean share is at least 90%, and at least six methods have 100%.",
		Needs:     []string{network},
		Measure: sides(func(e detectedEvidence, n null, checks *exhibit.Checks) string {
			outcomes := e.under(network, n)
			var shares, complete []float64
			for seed := range outcomes[0].runs {
				each := func(o outcome) float64 {
					return classify.CountRows(o.runs[min(seed, len(o.runs)-1)], classify.MinSize).Fraction()
				}
				shares = append(shares, exhibit.Over(outcomes, each).Mean)
				complete = append(complete, float64(len(where(outcomes, func(o outcome) bool { return each(o) == 1 }))))
			}
			share, methods := exhibit.SpreadOf(shares), exhibit.SpreadOf(complete)
			checks.Add(share.Mean >= 0.9)
			checks.Add(methods.Mean >= 6)
			return fmt.Sprintf("the mean share is %s, and %s of %d methods have 100%%", share.Text(func(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }), methods.Text(exhibit.Number), len(outcomes))
		}),
	}
}

var (
	social = []string{"ca-hepth", "pgp"}
	large  = []string{"usair97", "ca-hepth", "pgp", "power"}
)

var detectedClaims = []exhibit.Claim[detectedEvidence]{
	airportsClaim("usair97"),
	{
		Says:      "In Ca-HepTh and PGP about 70% of the communities are leaders, for every method but UVCluster.",
		Criterion: "In each network, UVCluster's mean share lies outside 60 to 80%, and each other method's inside.",
		Needs:     social,
		Measure: sides(func(e detectedEvidence, n null, checks *exhibit.Checks) string {
			about := func(method string, share float64) bool {
				return (share >= 0.6 && share <= 0.8) == (method != "UVCluster")
			}
			return shareCases(e.under(social[0], n), checks, about) + "; " + shareCases(e.under(social[1], n), checks, about)
		}),
	},
	{
		Says:      "In Ca-HepTh and PGP, ρ grows with the size of a community.",
		Criterion: "For each network and method, the larger half of the communities has the higher median ρ.",
		Needs:     social,
		Measure: sides(func(e detectedEvidence, n null, checks *exhibit.Checks) string {
			return halves(e.evidence, social, n, checks, medianRho, func(gain float64) bool { return gain > 0 })
		}),
	},
	{
		Says:      "In the Power grid, leaders are under 20% for RB, CPM, SCluster, UVCluster and SVI, at most half for BGLL, OSLOM and COPRA, and most for Infomap.",
		Criterion: "Each method's mean share is as stated; “most” is over half.",
		Needs:     []string{"power"},
		Measure: sides(func(e detectedEvidence, n null, checks *exhibit.Checks) string {
			return shareCases(e.under("power", n), checks, func(method string, share float64) bool {
				switch method {
				case "Infomap":
					return share > 0.5
				case "BGLL", "OSLOM", "COPRA":
					return share <= 0.5
				}
				return share < 0.2
			})
		}),
	},
	{
		Says:      "Large communities tend to be leaders.",
		Criterion: "For each network and method, the larger half of the communities has at least the smaller half's fraction of leaders.",
		Needs:     large,
		Measure: sides(func(e detectedEvidence, n null, checks *exhibit.Checks) string {
			fraction := func(rows []classify.Row) float64 { return classify.CountRows(rows, classify.MinSize).Fraction() }
			return halves(e.evidence, large, n, checks, fraction, func(gain float64) bool { return gain >= 0 })
		}),
	},
	{
		Says:      "Similar communities from different methods get the same type.",
		Criterion: "In each network, at least 90% of the similar pairs do, as a mean over the seeds.",
		Needs:     large,
		Measure: sides(func(e detectedEvidence, n null, checks *exhibit.Checks) string {
			var parts []string
			for _, network := range large {
				share := exhibit.Over(e.similar[network], func(rows []pairs.Likeness) float64 {
					same, similar := 0, 0
					for _, r := range where(rows, func(r pairs.Likeness) bool { return r.Null == n.label() }) {
						same, similar = same+r.SameType, similar+r.Similar
					}
					return float64(same) / float64(similar)
				})
				checks.Add(share.Mean >= 0.9)
				parts = append(parts, share.Text(exhibit.Percent)+" in "+e.under(network, n)[0].Network)
			}
			return exhibit.List(parts)
		}),
	},
}
