package report_test

import (
	"context"
	"encoding/json"
	"html"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// inBrowser opens a file in headless Chromium, and returns the document once it has loaded.
func inBrowser(t *testing.T, browser, path string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	var log strings.Builder
	chromium := exec.CommandContext(ctx, browser, append(args, address.String())...)
	chromium.Stderr = &log
	document, err := chromium.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", browser, err, &log)
	}
	return string(document)
}

// testdata/reader.js uses the page as a reader would, and notes what it shows.
func TestInBrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on PATH, so the report is not tried in a browser")
	}
	dir := t.TempDir()
	var page strings.Builder
	must(t, sample(t, dir, 100_000).WriteHTML(&page))
	path := filepath.Join(dir, "driven.html")
	driven := strings.Replace(page.String(), "</body>", "<script>"+read(t, "testdata", "reader.js")+"</script></body>", 1)
	must(t, os.WriteFile(path, []byte(driven), 0o666))

	notes := regexp.MustCompile(`(?s)<output>(.*)</output>`).FindStringSubmatch(inBrowser(t, browser, path))
	if notes == nil {
		t.Fatal("the page's script did not finish")
	}
	var got struct {
		Saw          map[string][]string
		Milliseconds map[string]float64
	}
	must(t, json.Unmarshal([]byte(html.UnescapeString(notes[1])), &got))
	t.Log("milliseconds:", got.Milliseconds)
	want := map[string][]string{
		"at first":        {"1 to 25 of 100,000"},
		"names":           awkward,
		"small table":     awkward,
		"largest":         {"100,000", "99,999", "99,998"},
		"smallest":        {"1", "2", "3"},
		"next page":       {"26", "27", "28"},
		"least ρ":         {"0.157", "0.192", "0.222"}, // √2/9 and on, for the row without one comes last
		"by name":         {"1", "2", "3"},             // and not 1, 10, 100
		"one method":      {"1 to 25 of 50,000, filtered from 100,000"},
		"and a size":      {"1 to 5 of 5, filtered from 100,000"},
		"a word":          {awkward[3]},
		"no match":        {"No community matches."},
		"title":           {"A sample · Coterie"},
		"added elements":  {"0"},
		"phone overflows": {"false"},
	}
	if diff := cmp.Diff(want, got.Saw); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
