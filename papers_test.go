package main

import (
	"crypto/sha256"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// verdicts returns the first letter of each claim's verdict, with - for one not run.
func verdicts(t *testing.T, dir, config string) (letters string) {
	t.Helper()
	claims, err := table.LoadRows[report.Claim](filepath.Join(dir, "results", config, "claims.csv"))
	must(t, err)
	for _, c := range claims {
		letters += strings.Replace(string(c.Verdict), "not run", "-", 1)[:1]
	}
	return letters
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
	out := succeed(t, command(dir, "run"))
	hasFigures(t, dir, "leaders-variance/fig-2-variance", "leaders-detected/fig-4-rho-by-size-exact", "flows-polblogs/core-overlap-polblogs")
	for _, want := range []string{"Skipped Dolphins", "Skipped American University", "Fig. S1", "as data/raw/PGPgiantcompo.graph", "COTERIE_MIRROR"} {
		if !strings.Contains(out, want) {
			t.Errorf("the run does not say %q", want)
		}
	}
	if got := verdicts(t, dir, "flows-facebook"); got != "-------" {
		t.Errorf("without its data, Facebook's claims are %s", got)
	}
	if again := succeed(t, command(dir, "run")); strings.Contains(again, " ran") {
		t.Errorf("a second run did some work:\n%s", again)
	}
	if command(dir, "run", "--strict").Run() == nil {
		t.Error("--strict passes without the data")
	}
}

// The expected verdicts are those of an independent calculation, which also gave
// testdata/reference/known-communities.csv.
func TestKnownCommunitiesFromAMirror(t *testing.T) {
	t.Setenv("COTERIE_MIRROR", filepath.Dir(graphtest.Dataset(t, "README.md")))
	dir := t.TempDir()
	succeed(t, command(dir, "run", "leaders-known", "--strict"))
	hasFigures(t, dir, "leaders-known/fig-1-examples", "leaders-known/fig-3a-variances", "leaders-known/fig-s1-disputed")
	if got := verdicts(t, dir, "leaders-known"); got != "rrnrnrprp" {
		t.Errorf("the verdicts are %s", got)
	}
	type row struct {
		Network string  `csv:"network"`
		Size    int     `csv:"size"`
		Edges   int     `csv:"edges"`
		Rho     float64 `csv:"rho"`
	}
	got, err := table.LoadRows[row](filepath.Join(dir, "results/leaders-known/communities.csv"))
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
}

// The sample is served on loopback under the full data's settings.
func TestDiggPathOnItsSample(t *testing.T) {
	folder := graphtest.Dataset(t, "digg2009")
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	source := func(name string) string {
		return fmt.Sprintf("{url: '%s/%s', sha256: %x}", server.URL, name, sha256.Sum256([]byte(contentOf(t, folder, name))))
	}
	config := strings.Replace(contentOf(t, "configs/flows-digg.yaml"), "networks: [digg]", fmt.Sprintf(
		"networks: [{dataset: digg, label: A sample, source: %s, expect: {rows: 127556}, votes: {source: %s, from: 2, to: 3, rows: 222030}}]",
		source("digg_friends_subset.csv.gz"), source("digg_votes_subset.csv.gz")), 1)
	dir := withConfig(t, t.TempDir(), config)
	run := command(dir, "run", "--strict")
	run.Env = append(os.Environ(), "COTERIE_OFFLINE=0") // every URL of this config is the server's
	succeed(t, run)
	hasFigures(t, dir, "test/fig-1a-spectra-digg", "test/fig-1b-core-overlap-digg", "test/fig-2a-whiskers-digg", "test/fig-2b-co-votes-digg")
	if got := verdicts(t, dir, "test"); len(got) != 7 || strings.Contains(got, "-") || got[1] != 'r' {
		t.Errorf("the verdicts are %s; an independent calculation found that the overlap falls", got)
	}
}
