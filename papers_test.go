package main

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// claimsOf returns the claims of a config's results, of which there must be some.
func claimsOf(t *testing.T, dir, config string) []report.Claim {
	t.Helper()
	claims, err := table.LoadRows[report.Claim](filepath.Join(dir, "results", config, "claims.csv"))
	must(t, err)
	if len(claims) == 0 {
		t.Fatalf("%s has no claims", config)
	}
	return claims
}

// wantVerdicts checks the verdicts on the claims that start with the given words.
func wantVerdicts(t *testing.T, dir, config string, want map[string]report.Verdict) {
	t.Helper()
	claims := claimsOf(t, dir, config)
	for start, verdict := range want {
		i := slices.IndexFunc(claims, func(c report.Claim) bool { return strings.HasPrefix(c.Says, start) })
		if i < 0 {
			t.Errorf("no claim starts with %q", start)
		} else if claims[i].Verdict != verdict {
			t.Errorf("%q is %s, want %s: %s", claims[i].Says, claims[i].Verdict, verdict, claims[i].Measured)
		}
	}
}

func hasFigures(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		for ending, start := range map[string]string{".pdf": "%PDF", ".png": "\x89PNG", ".svg": "<", ".csv": ""} {
			if content := contentOf(t, dir, "results", name+ending); !strings.HasPrefix(content, start) || strings.Count(content, "\n") < 3 {
				t.Errorf("%s%s is not one", name, ending)
			}
		}
	}
}

func TestBuiltInConfigsNeedNoDownload(t *testing.T) {
	if testing.Short() {
		t.Skip("takes some seconds")
	}
	dir := t.TempDir()
	out := succeed(t, command(dir, "run", "--verbose"))
	hasFigures(t, dir, "leaders-variance/fig-2-variance", "leaders-detected/fig-4-rho-by-size-mean-degree", "example/core-overlap-polbooks")
	if parts, _ := filepath.Glob(filepath.Join(dir, "results/leaders-*/fig-*-part-*")); parts != nil {
		t.Errorf("a figure of the paper is split: %v", parts)
	}
	if run := regexp.MustCompile(`ran power/\S*rewired\S*`).FindString(out); run != "" {
		t.Errorf("the paper's figures need no rewired Power grid, but it %s", run)
	}
	for _, name := range []string{"fig-4-rho-by-size-mean-degree.csv", "fig-5-leader-shares-mean-degree.csv"} {
		if drawn := contentOf(t, dir, "results/leaders-detected", name); !strings.Contains(drawn, "COPRA") || strings.Contains(drawn, "multilevel") {
			t.Errorf("%s does not have just the paper's nine methods", name)
		}
	}
	inOrder := regexp.MustCompile(`(?s)in Power grid \(\d+%\).*id="figure-fig-4.*id="figure-fig-5.*id="table-table-2.*id="claims"`)
	if !inOrder.MatchString(contentOf(t, dir, "results/leaders-detected/index.html")) {
		t.Error("the page does not give the answer, the paper's figures and the claims, in that order")
	}
	for _, want := range []string{"Skipped Dolphins", "Skipped American University", "Fig. S1", "as data/raw/PGPgiantcompo.graph", "COTERIE_MIRROR"} {
		if !strings.Contains(out, want) {
			t.Errorf("the run does not say %q", want)
		}
	}
	for _, claim := range claimsOf(t, dir, "flows-facebook") {
		if claim.Verdict != report.NotRun {
			t.Errorf("without its data, %q is %s", claim.Says, claim.Verdict)
		}
	}
	// The Infomap program's top level has 5 leader communities of 7 there, and its two-level result 20%.
	claims := contentOf(t, dir, "results/leaders-detected/claims.csv")
	bothSettings := regexp.MustCompile(`Infomap: Power grid [12]\d%.*Infomap, multilevel: Power grid [5-9]\d%`)
	if !bothSettings.MatchString(claims) {
		t.Errorf("the Power grid's claim is not shown under both settings:\n%s", claims)
	}
	if again := succeed(t, command(dir, "run", "--verbose")); strings.Contains(again, " ran") {
		t.Errorf("a second run did some work:\n%s", again)
	}
	if command(dir, "run", "--strict").Run() == nil {
		t.Error("--strict passes without the data")
	}
	t.Run("tables", func(t *testing.T) { checkTables(t, dir) })
}

// The expected verdicts are those of an independent calculation, which also gave
// testdata/reference/known-communities.csv.
func TestKnownCommunitiesFromAMirror(t *testing.T) {
	t.Setenv("COTERIE_MIRROR", filepath.Dir(graphtest.Dataset(t, "README.md")))
	dir := t.TempDir()
	succeed(t, command(dir, "run", "leaders-known", "studies/leaders-known-variants", "--strict"))
	hasFigures(t, dir, "leaders-known/fig-1-examples", "leaders-known/fig-3a-variances", "leaders-known/fig-s1-disputed")
	wantVerdicts(t, dir, "leaders-known", map[string]report.Verdict{
		"Simulations of M = 500 and M = 1,000":      report.Reproduced,
		"Nine communities":                          report.Reproduced,
		"In Fig. 1A":                                report.Reproduced,
		"In Fig. 1B":                                report.Reproduced,
		"Each of those nine communities has":        report.Reproduced,
		"The other two":                             report.NotReproduced,
		"Football's leader communities are":         report.Reproduced,
		"The older rule finds Conference USA":       report.NotReproduced,
		"With ⟨k⟩ for VAR_rand, Football keeps one": report.Reproduced,
		"On five networks that the paper chose":     report.Reproduced,
		"Every School community is a leader":        report.Reproduced,
	})
	for config, want := range map[string]bool{"leaders-known": false, "leaders-known-variants": true} {
		if got := strings.Contains(contentOf(t, dir, "results", config, "claims.csv"), "also holds on rewired copies"); got != want {
			t.Errorf("%s tests its claims on rewired copies: %t", config, got)
		}
	}
	type row struct {
		Network string  `csv:"network"`
		Size    int     `csv:"size"`
		Edges   int     `csv:"edges"`
		Rho     float64 `csv:"rho"`
	}
	got, err := table.LoadRows[row](filepath.Join(dir, "results/leaders-known-variants/communities.csv"))
	must(t, err)
	reference, err := table.LoadRows[row]("testdata/reference/known-communities.csv")
	must(t, err)
	for _, want := range reference {
		same := func(r row) bool {
			return strings.HasPrefix(want.Network, r.Network) && r.Size == want.Size && r.Edges == want.Edges && (math.Abs(r.Rho-want.Rho) < 1e-6 || r.Rho == 0 && math.IsNaN(want.Rho))
		}
		if want.Network != "Polblogs" && !slices.ContainsFunc(got, same) { // the config takes its giant component
			t.Errorf("no community is like %+v", want)
		}
	}
	t.Run("tables", func(t *testing.T) { checkTables(t, dir) })
}
