package parse_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// counts spells a network as nodes/edges/total weight.
func counts(r *parse.Result) string { return fmt.Sprintf("%d/%d/%.6g", r.N(), r.M(), r.TotalWeight()) }

// sizes spells each community as size/edges, in rising order.
func sizes(g *graph.Graph, cover graph.Cover) string {
	var parts []string
	for _, members := range cover {
		parts = append(parts, fmt.Sprintf("%d/%d", len(members), g.Induced(members).M()))
	}
	slices.SortFunc(parts, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return strings.Join(parts, " ")
}

var suggested = regexp.MustCompile("`(\\w+): ([^`]+)`")

// offered returns the options of each reading that a refusal lists.
func offered(err error) (readings []parse.Options) {
	for line := range strings.Lines(err.Error()) {
		if !strings.HasPrefix(line, "  For ") {
			continue
		}
		var o parse.Options
		settings := map[string]*string{
			"from": &o.Source, "to": &o.Target, "weight": &o.Weight, "format": &o.Format, "header": &o.Header, "comments": &o.Comments, "missing": &o.Missing,
		}
		for _, m := range suggested.FindAllStringSubmatch(line, -1) {
			if m[1] == "two_mode" {
				o.TwoMode = new(m[2] == "true")
			} else {
				*settings[m[1]] = m[2]
			}
		}
		readings = append(readings, o)
	}
	return readings
}

// Each file gives what its generator put in it, or the refusal that its row allows.
// Where a refusal offers readings, one of them must give that too.
func TestEveryTableIsReadRightOrRefused(t *testing.T) {
	const dir = "testdata/tables"
	mustBeRewritten := []string{"targets-in-cell.csv", "two-rows.txt"}
	for _, line := range strings.Split(strings.TrimSpace(contentOf(t, filepath.Join(dir, "expected.tsv"))), "\n")[1:] {
		cells := strings.Split(line, "\t")
		file, network, want := cells[0], cells[1], cells[2]
		refusal, mayRefuse := strings.CutPrefix(cells[3], "refusal: ")
		read := func(o parse.Options) (string, error) {
			if network == "-" {
				r, err := parse.ReadFile(t.Context(), filepath.Join(dir, file), o)
				if err != nil {
					return "", err
				}
				return counts(r), nil
			}
			r := mustRead(t, filepath.Join(dir, network), parse.Options{})
			communities, _, err := parse.ReadCommunities(t.Context(), filepath.Join(dir, file), r.Nodes, o)
			return sizes(r.Graph, communities.Cover), err
		}
		got, err := read(parse.Options{})
		switch {
		case err == nil && got != want:
			t.Errorf("%s: got %s, want %s", file, got, want)
		case err == nil:
		case !mayRefuse || !regexp.MustCompile(refusal).MatchString(strings.ReplaceAll(err.Error(), file, "")):
			t.Errorf("%s: got %v, want %s or %s", file, err, want, cells[3])
		case offered(err) != nil && !slices.Contains(mustBeRewritten, file):
			if !slices.ContainsFunc(offered(err), func(o parse.Options) bool { got, err := read(o); return err == nil && got == want }) {
				t.Errorf("%s: no reading on offer gives %s: %v", file, want, err)
			}
		}
	}
}
