package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/plots/report"
)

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
	for _, claim := range claimsOf(t, dir, "test") {
		if claim.Verdict == report.NotRun {
			t.Errorf("%q was not run", claim.Says)
		}
	}
	// An independent calculation found this.
	wantVerdicts(t, dir, "test", map[string]report.Verdict{"The overlap of the two cores falls": report.Reproduced})
}
