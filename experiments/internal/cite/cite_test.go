package cite

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/programtest"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/plots/report"
)

// A catalogue's citation that is reworded must not lose its paper.
func TestEveryPaperIsMentioned(t *testing.T) {
	texts := []string{exhibit.LeadersPaper.Text, exhibit.FlowsPaper.Text}
	for _, n := range config.Datasets() {
		texts = append(texts, n.Citation)
	}
	for _, p := range papers {
		if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, p.mention) }) {
			t.Errorf("no citation mentions %q", p.mention)
		}
	}
}

func TestEntries(t *testing.T) {
	for given, want := range map[report.Citation]string{
		{For: "Football", Text: "Girvan & Newman, PNAS 99:7821 (2002)"}: `@article{girvan2002,
  author = {Girvan, M. and Newman, M. E. J.},
  title = {{Community structure in social and biological networks}},
  journal = {Proceedings of the National Academy of Sciences},
  volume = {99},
  pages = {7821--7826},
  year = {2002},
  doi = {10.1073/pnas.122653799}
}
`,
		{For: "Zoë's lab", Text: `R&D, 100% \input{x`}: `@misc{zoeslabdata,
  key = {Zoë's lab},
  title = {{Zoë's lab}},
  note = {R\&D, 100\% \textbackslash{}input\textbraceleft{}x}
}
`,
	} {
		if got := Complete(given).BibTeX; got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestBibTeXHasNoComplaint(t *testing.T) {
	citations := []report.Citation{Coterie("v1"), exhibit.LeadersPaper, exhibit.FlowsPaper, {For: "Our lab", Text: "unpublished"}}
	for _, n := range config.Datasets() {
		citations = append(citations, report.Citation{For: n.Label, Text: n.Citation})
		if entry := Complete(citations[len(citations)-1]).BibTeX; !authorsWithGivenNames.MatchString(entry) {
			t.Errorf("%s lacks an author's given name or initials:\n%s", n.Name, entry)
		}
	}
	for _, m := range methods.All {
		citations = append(citations, Method(m.Method))
	}
	var page report.Page
	for _, c := range citations {
		page.Provenance.Citations = append(page.Provenance.Citations, Complete(c))
	}
	programtest.Need(t, "bibtex")
	dir := t.TempDir()
	err := errors.Join(atomicfile.Write(filepath.Join(dir, "references.bib"), page.WriteBibTeX),
		os.WriteFile(filepath.Join(dir, "paper.aux"), []byte("\\citation{*}\n\\bibstyle{plain}\n\\bibdata{references}\n"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	bibtex := exec.CommandContext(t.Context(), "bibtex", "paper")
	bibtex.Dir = dir
	if out, err := bibtex.CombinedOutput(); err != nil || strings.Contains(string(out), "Warning") {
		t.Errorf("bibtex: %v\n%s", err, out)
	}
}

var authorsWithGivenNames = regexp.MustCompile(`author = \{([^,{}]+, [^,{}]+?( and |\},))+\n`)

func TestCoterieIsCitedAsItsFileAsks(t *testing.T) {
	file, err := os.ReadFile("../../../CITATION.cff")
	if err != nil {
		t.Fatal(err)
	}
	own := Coterie("v1")
	for _, part := range []string{own.Title, own.URL, LeadersTitle, FlowsTitle} {
		if !strings.Contains(string(file), part) {
			t.Errorf("CITATION.cff lacks %q", part)
		}
	}
}
