package cite

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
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
