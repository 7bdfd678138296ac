package flows

import (
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/experiments/internal/exhibit/claimtest"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/spectrum"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	"github.com/coterie/coterie/plots/report"
)

type row = claimtest.Row[evidence]

var noWhiskers = math.NaN()

// seeds returns the evidence of one trial with the given runs.
func seeds(runs ...outcome) evidence { return evidence{trials: []trial{{runs: runs}}} }

func (e evidence) rewiredAs(runs ...outcome) evidence {
	e.rewired.runs = runs
	return e
}

func (e evidence) andAt(name string, runs ...outcome) evidence {
	e.trials = append(e.trials, trial{name: name, runs: runs})
	return e
}

// whiskerCounts returns a run with a core and so many whiskers at each scale.
func whiskerCounts(conservative, nonConservative []int) (o outcome) {
	for k := range conservative {
		o.scales = append(o.scales, dynamics.ScaleRow{
			CoreConservative: 10, WhiskersConservative: conservative[k], CoreNonConservative: 10, WhiskersNonConservative: nonConservative[k],
		})
	}
	return o
}

func TestCoreAndWhiskers(t *testing.T) {
	always, allButOne, twice := []int{4, 3, 2, 1}, []int{4, 3, 2, 0}, []int{4, 3, 0, 0}
	holds, half := whiskerCounts(allButOne, always), whiskerCounts(twice, always)
	claimtest.Run(t, coreAndWhiskers, []row{
		{Name: "all scales but one", Tables: seeds(holds), Want: report.Reproduced, Shows: "both at 3, and the non-conservative at 4"},
		{Name: "one seed falls short", Tables: seeds(holds, half), Want: report.Partly, Fails: []string{"conservative"}, Shows: "2 to 3"},
		{Name: "neither", Tables: seeds(whiskerCounts(twice, twice)), Want: report.NotReproduced, Fails: []string{"conservative", "non-conservative"}},
		{Name: "copies too", Tables: seeds(holds).rewiredAs(holds), Want: report.Reproduced, Note: "also holds on rewired copies"},
		{Name: "the same later", Tables: seeds(holds).andAt("at T = 2", holds), Want: report.Reproduced},
		{Name: "not later", Tables: seeds(holds).andAt("at T = 2", half), Want: report.Reproduced, Note: "it would be “partly” at T = 2."},
		{Name: "a later time failed", Tables: seeds(holds).andAt("at T = 2"), Want: report.Reproduced},
	})
}

// overlaps returns a stable run on 100 nodes, with cores of 2, 20, 50 and 95.
func overlaps(values ...float64) outcome {
	o := outcome{nodes: 100}
	for k, size := range []int{2, 20, 50, 95} {
		o.scales = append(o.scales, dynamics.ScaleRow{
			Scale: k + 1, CoreConservative: size, CoreNonConservative: size, Overlap: values[k], OverlapChance: float64(size) / 100,
			StabilityConservative: 0.9, StabilityNonConservative: 0.9,
		})
	}
	return o
}

func (o outcome) unstableAt(scales ...int) outcome {
	o.scales = slices.Clone(o.scales)
	for _, scale := range scales {
		o.scales[scale-1].StabilityNonConservative = 0.5
	}
	return o
}

func TestOverlapFalls(t *testing.T) {
	falling, bump, flat := overlaps(0, 0.1, 0.4, 0.95), overlaps(0.3, 0.1, 0.4, 0.95), overlaps(1, 1, 1, 1)
	const random = "Two random sets of the cores' sizes meet the criterion too."
	claimtest.Run(t, overlapFalls, []row{
		{Name: "it falls", Tables: seeds(falling), Want: report.Reproduced, Shows: "from 95% to 0%", Note: random},
		{Name: "one seed rises", Tables: seeds(falling, bump), Want: report.Partly, Fails: []string{"run 2"}, Note: random},
		{Name: "it stays whole", Tables: seeds(flat), Want: report.NotReproduced, Fails: []string{"run 1"}},
		{Name: "copies too", Tables: seeds(falling).rewiredAs(falling), Want: report.Reproduced, Note: "the degrees alone may explain it"},
	})
}

func TestOverlapBelowChance(t *testing.T) {
	below, atChance, above := overlaps(0, 0.1, 0.3, 0.95), overlaps(0, 0.18, 0.47, 0.95), overlaps(0.5, 0.5, 0.7, 0.96)
	both := []string{"scale 2", "scale 3"}
	claimtest.Run(t, overlapBelowChance, []row{
		{Name: "below", Tables: seeds(below), Want: report.Reproduced, Shows: "4 | 95% | 95% | cannot be"},
		{Name: "within the margin", Tables: seeds(atChance), Want: report.NotReproduced, Fails: both},
		{Name: "falling, but above chance", Tables: seeds(above), Want: report.NotReproduced, Fails: both, Shows: "3 | 70% | 50% | no"},
		{Name: "one seed at one scale", Tables: seeds(below, overlaps(0, 0.1, 0.5, 0.95)), Want: report.Partly, Fails: []string{"scale 3"}},
		{Name: "unstable seeds do not count", Tables: seeds(below, above.unstableAt(2, 3)), Want: report.Reproduced},
		{Name: "nothing stable", Tables: seeds(below.unstableAt(2, 3)), Want: report.NothingToCompare, Shows: "2 | 10% | 20% | unstable"},
		{Name: "copies are at chance", Tables: seeds(below).rewiredAs(atChance), Want: report.Reproduced, Shows: "3 | 30% | 50% | yes | 47%"},
		{Name: "copies too", Tables: seeds(below).rewiredAs(below), Want: report.Reproduced, Note: "also holds on rewired copies"},
	})
}

func TestLittleOverlap(t *testing.T) {
	const random = "two random ones of these sizes share 2% and 20%"
	claimtest.Run(t, littleOverlap, []row{
		{Name: "only the finer half counts", Tables: seeds(overlaps(0, 0.24, 0.9, 1)), Want: report.Reproduced, Shows: "0% and 24%", Note: random},
		{Name: "one seed", Tables: seeds(overlaps(0, 0, 0, 1), overlaps(0, 0.25, 0, 1)), Want: report.Partly, Fails: []string{"scale 2"}, Note: random},
		{Name: "the same cores", Tables: seeds(overlaps(1, 1, 1, 1)), Want: report.NotReproduced, Fails: []string{"scale 1", "scale 2"}},
	})
}

func TestMoreInWhiskers(t *testing.T) {
	// Both scales have the same nodes in whiskers, so the sum is twice the distinct count.
	nodes := func(conservative, nonConservative int) outcome {
		scale := dynamics.ScaleRow{WhiskerNodesConservative: conservative, WhiskerNodesNonConservative: nonConservative}
		return outcome{whiskerNodes: [2]int{conservative, nonConservative}, scales: []dynamics.ScaleRow{scale, scale}}
	}
	ratio := []string{"the paper's ratio"}
	oneLarge := nodes(100, 1200)
	oneLarge.whiskers = []cores.WhiskerRow{{Model: "conservative", Size: 140}, {Model: "nonconservative", Size: 500}}
	claimtest.Run(t, moreInWhiskers(facebookWhiskers), []row{
		{Name: "summed", Tables: seeds(nodes(10, 210)), Want: report.Reproduced, Shows: "420 against 20, or 21 times"},
		{Name: "12 is not 41", Tables: seeds(oneLarge), Want: report.Partly, Fails: ratio, Shows: "Without it the ratio is 40."},
		{Name: "nor is 100", Tables: seeds(nodes(10, 1000)), Want: report.Partly, Fails: ratio},
		{Name: "no whiskers at all", Tables: seeds(nodes(0, 0)), Want: report.NotReproduced, Fails: []string{"many more", ratio[0]}},
		{Name: "copies too", Tables: seeds(nodes(32, 1320)).rewiredAs(nodes(30, 900)), Want: report.Reproduced, Note: "also holds on rewired copies"},
	})
	claimtest.Run(t, moreInWhiskers(diggWhiskers), []row{
		{Name: "distinct", Tables: seeds(nodes(100, 500)), Want: report.Reproduced, Shows: "500 against 100"},
	})
}

func TestCliqueLike(t *testing.T) {
	cliques := func(conservative, nonConservative int) (o outcome) {
		for i := range 4 {
			o.whiskers = append(o.whiskers,
				cores.WhiskerRow{Model: "conservative", Clique: i < conservative}, cores.WhiskerRow{Model: "nonconservative", Clique: i < nonConservative})
		}
		return o
	}
	claimtest.Run(t, cliqueLike, []row{
		{Name: "both", Tables: seeds(cliques(4, 3)), Want: report.Reproduced, Shows: "100% of the conservative whiskers and 75%"},
		{Name: "half is not most", Tables: seeds(cliques(3, 2)), Want: report.Partly, Fails: []string{"non-conservative"}},
		{Name: "no whiskers", Tables: seeds(outcome{}), Want: report.NothingToCompare},
	})
}

// curves returns one measure's cohesiveness at each scale. Shuffled, the models tie.
func curves(measure string, conservative, nonConservative []float64) (rows []cohesionRow) {
	for model, values := range [][]float64{conservative, nonConservative} {
		for k, value := range values {
			rows = append(rows, cohesionRow{Measure: measure, Scale: k + 1, Model: dynamics.Model(model).String(), Mean: value, Shuffled: 0.3})
		}
	}
	return rows
}

func cohesion(measures ...[]cohesionRow) evidence {
	return evidence{trials: []trial{{cohesion: slices.Concat(measures...)}}}
}

func TestWhoseWhiskersShareMore(t *testing.T) {
	high, low := []float64{0.9, 0.8, 0.7, noWhiskers}, []float64{0.5, 0.5, 0.5, 0.5}
	none := []float64{noWhiskers, noWhiskers, noWhiskers, noWhiskers}
	smallWhiskers := curves("year", high, low)
	for i := range smallWhiskers {
		smallWhiskers[i].Shuffled = smallWhiskers[i].Mean / 2
	}
	claimtest.Run(t, statusAndYear, []row{
		{Name: "both", Tables: cohesion(curves("status", high, low), curves("year", high, low)), Want: report.Reproduced, Shows: "year, scale 3 | 0.70 (0.30) | 0.50 (0.30) | yes"},
		{
			Name: "status alone", Tables: cohesion(curves("status", high, low), curves("year", low, high)),
			Want: report.Partly, Fails: []string{"year, scale 1", "year, scale 2", "year, scale 3"},
		},
		{Name: "ties", Tables: cohesion(curves("year", high, high)), Want: report.NotReproduced, Fails: []string{"year, scale 1", "year, scale 2", "year, scale 3"}},
		{Name: "no whiskers to compare", Tables: cohesion(curves("year", none, low)), Want: report.NothingToCompare, Shows: "no such scale"},
		{Name: "shuffled too", Tables: cohesion(smallWhiskers), Want: report.Reproduced, Note: "also holds with shuffled labels, in 3 of 3"},
	})
	fineOnly := []float64{0.9, 0.8, 0.1, 0.1}
	claimtest.Run(t, majorAndDorm, []row{
		{Name: "coarse scales do not count", Tables: cohesion(curves("major", low, fineOnly), curves("dorm", low, fineOnly)), Want: report.Reproduced, Shows: "4 of 4"},
		{
			Name: "major alone", Tables: cohesion(curves("major", low, high), curves("dorm", high, low)),
			Want: report.Partly, Fails: []string{"dorm, scale 1", "dorm, scale 2"},
		},
		{Name: "the other way", Tables: cohesion(curves("dorm", high, low)), Want: report.NotReproduced, Fails: []string{"dorm, scale 1", "dorm, scale 2"}},
	})
	outliers, usual := []float64{450, 2, 1}, []float64{20, 10, 5}
	claimtest.Run(t, coVotes, []row{
		{Name: "as in the paper", Tables: cohesion(curves("co-votes", outliers, usual)), Want: report.Reproduced},
		{Name: "no outliers", Tables: cohesion(curves("co-votes", []float64{3, 2, 1}, usual)), Want: report.Partly, Fails: []string{"co-votes, scale 1"}},
		{
			Name: "the other way", Tables: cohesion(curves("co-votes", usual, outliers)),
			Want: report.NotReproduced, Fails: []string{"co-votes, scale 1", "co-votes, scale 2", "co-votes, scale 3"},
		},
	})
}

func TestRisesWhenFiner(t *testing.T) {
	taus := func(conservative, nonConservative, shuffled float64) evidence {
		return evidence{trials: []trial{{trends: []baseline.TrendRow{
			{Measure: "dorm", Model: "conservative", Tau: conservative, Shuffled: shuffled},
			{Measure: "dorm", Model: "nonconservative", Tau: nonConservative, Shuffled: shuffled},
			{Measure: "not in the claim", Model: "conservative", Tau: -1},
		}}}}
	}
	atTheEdge := taus(-1, noWhiskers, 0)
	atTheEdge.trials[0].runs = []outcome{{whiskers: []cores.WhiskerRow{
		{Model: "nonconservative", Scale: 1, MeanDegree: 9}, {Model: "nonconservative", Scale: 2, MeanDegree: 40},
	}}}
	claimtest.Run(t, risesWhenFiner("cohesiveness", "dorm"), []row{
		{Name: "both rise", Tables: taus(1, 0.5, 0), Want: report.Reproduced, Shows: "dorm, non-conservative | 0.5 | 0 | yes"},
		{Name: "one too weakly", Tables: taus(1, 0.43, 0), Want: report.Partly, Fails: []string{"dorm, non-conservative"}},
		{Name: "it falls", Tables: taus(-1, noWhiskers, 0), Want: report.NotReproduced, Fails: []string{"dorm, conservative"}},
		{Name: "at the edge", Tables: atTheEdge, Want: report.NotReproduced, Fails: []string{"dorm, conservative"}, Shows: "9 links on average, against 40"},
		{Name: "too few scales", Tables: taus(noWhiskers, noWhiskers, 0), Want: report.NothingToCompare},
		{Name: "shuffled too", Tables: taus(1, 1, 1), Want: report.Reproduced, Note: "also holds with shuffled labels"},
	})
}

// atPublishedMu returns a run on 100 nodes with four overlaps, and a last core.
func atPublishedMu(core int, overlaps ...float64) outcome {
	o := outcome{nodes: 100}
	for _, overlap := range overlaps {
		o.scales = append(o.scales, dynamics.ScaleRow{Overlap: overlap})
	}
	o.scales = append(o.scales, dynamics.ScaleRow{CoreConservative: 100, CoreNonConservative: core})
	return o
}

func TestDiggThresholds(t *testing.T) {
	published := func(runs ...outcome) evidence { return evidence{trials: []trial{{published: runs}}} }
	paper := atPublishedMu(100, 1, 0.05, 0.35, 0.85)
	withCopy := published(paper)
	withCopy.rewired.published = []outcome{paper}
	claimtest.Run(t, oneCommunity, []row{
		{Name: "one community", Tables: published(paper), Want: report.Reproduced, Shows: "100 of 100 nodes"},
		{Name: "a node apart in one seed", Tables: published(paper, atPublishedMu(99, 0, 0, 0, 0)), Want: report.Partly, Fails: []string{"run 2"}},
		{Name: "many", Tables: published(atPublishedMu(40, 0, 0, 0, 0)), Want: report.NotReproduced, Fails: []string{"run 1"}},
		{Name: "copies too", Tables: withCopy, Want: report.Reproduced, Note: "also holds on rewired copies"},
	})
	claimtest.Run(t, matchedThresholds, []row{
		{Name: "within 10 points", Tables: published(paper), Want: report.Reproduced, Shows: "0.00014 | 40% | 35%"},
		{Name: "one miss, and the other μ of scale 1", Tables: published(atPublishedMu(100, 0, 1, 0.51, 0.8)), Want: report.Partly, Fails: []string{"40%"}},
		{Name: "no core", Tables: published(atPublishedMu(100, noWhiskers, noWhiskers, 0.4, 0.8)), Want: report.Partly, Fails: []string{"0%"}, Shows: "(no core), 40%"},
		{Name: "all whole", Tables: published(atPublishedMu(100, 1, 1, 1, 1)), Want: report.NotReproduced, Fails: []string{"0%", "40%", "80%"}},
	})
}

func TestSpectralGap(t *testing.T) {
	least := func(laplacian, replicator float64, exact bool) [][]spectrum.Eigenvalue {
		return [][]spectrum.Eigenvalue{{{}, {Value: laplacian, Exact: exact}}, {{}, {Value: replicator, Exact: true}}}
	}
	far := least(0.2, 43, true)
	claimtest.Run(t, spectralGap, []row{
		{Name: "far below", Tables: evidence{spectra: far}, Want: report.Reproduced, Shows: "0.2 against 43"},
		{Name: "a fifth", Tables: evidence{spectra: least(1, 5, true)}, Want: report.NotReproduced, Fails: []string{"a tenth"}},
		{Name: "an estimate", Tables: evidence{spectra: least(0.2, 43, false)}, Want: report.NothingToCompare},
		{Name: "no spectra", Want: report.NothingToCompare},
		{Name: "a copy too", Tables: evidence{spectra: far, rewiredSpectra: far}, Want: report.Reproduced, Note: "also holds on rewired copies"},
	})
	if slices.ContainsFunc(facebookInquiry().Claims, func(c claim) bool { return c.Says == spectralGap.Says }) {
		t.Error("the paper makes this claim for Digg only")
	}
}
