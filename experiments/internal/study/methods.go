package study

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/coterie/coterie/experiments/internal/cite"
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/nullmodel"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	"github.com/coterie/coterie/plots/report"
)

// paragraph is the text of report.MethodsFile. Its line breaks become spaces.
const paragraph = `
We analysed {{.Data}}{{with .Keys}} [{{join . "; "}}]{{end}}.
{{with .Reading}}We kept only {{list .}}.{{end}}
{{if .Weighted}}Edge weights were {{if not .UsesWeights}}not {{end}}used in finding communities.{{end}}
{{with .Leaders}}
	{{with $.Known}}Known communities were given by {{few . "grouping"}}.{{end}}
	{{with $.Methods}}Communities were detected with {{list .}}, at {{$.Seeds}}.{{end}}
	{{with $.Partitions}}Partitions from other tools were taken from {{few . "file"}}.{{end}}
	{{if and (or $.Methods $.Partitions) $.Support}}
		A detected community was supported if it was denser than the degrees explain, by a bound under the configuration model or by its rank
		among the communities that Leiden found in {{if gt .Rewire 0}}{{printf "%d" .Rewire}} {{end}}degree-preserving rewired copies.
		Only a supported one could have leaders.
	{{else if or $.Methods $.Partitions}}
		The communities were not tested against those of random networks.
	{{end}}
	For each community{{if .DropIsolated}}, without the members that have no edge inside it,{{end}} we computed the variance ratio ρ [{{$.LeadersKey}}]
	of its members' inner {{$.Measure}}, under the null model {{list $.Nulls}}.
	A community was hub-led if a member stood clear both of a random graph and of a {{if eq .Degree "strength"}}gamma{{else}}beta-binomial{{end}}
	distribution fitted to the community with its highest values censored, with a Bonferroni correction for its size.
	The false discovery rate over a grouping's communities was held at 5% (Benjamini–Hochberg).
	Shares and medians count communities of at least {{count .MinSize "member"}}.
	{{if $.Windows}}
		Communities of successive windows were matched if they shared at least three members, and over half of those that either
		had in any community of the other window. Whether leaders led again was tested against all other members, and against
		those of like degree, by exact Cochran–Mantel–Haenszel tests at p ≤ 0.005.
	{{end}}
	{{if $.Compared}}
		Groupings were compared within classes of size that span a factor of 1.25. A difference had to pass both a Mantel–Haenszel test
		and a jackknife t-test with the network as the unit, at a false discovery rate of 5%.
	{{end}}
{{end}}
{{with .Flows}}
	Cores and whiskers were found in the largest component under the conservative and the non-conservative model of opinion flow [{{$.FlowsKey}}],
	from {{with .Runs}}{{count . "random start"}}{{else}}100 to 1,000 random starts{{end}} at {{$.Seeds}},
	{{with .Iterations}}after {{count (index . 0) "iteration"}}{{else}}at the time T = {{with .Time}}{{index . 0}}{{else}}8 / mean strength, or less where round-off required it{{end}}{{end}}.
	{{if $.FlowCopies}}They were set beside those of degree-preserving rewired copies.{{end}}
{{end}}
{{with .Traits}}
	{{if $.Leaders}}Leaders were compared with the other members of their communities by {{few . "attribute"}}.{{end}}
	{{if $.Flows}}Cores and whiskers at the finest stable scale were compared with the other nodes by {{few . "attribute"}}.{{end}}
	Unknown values were left out.
	Each value was tested against a binomial bound on shuffling, and a numeric attribute of over 20 values by van Elteren's rank test.
	{{if gt $.Origins 1}}Where several networks had such nodes, a finding also had to pass a jackknife t-test with the network as the unit.{{end}}
	The false discovery rate was 5%.
{{end}}
All analyses were run with Coterie, version {{.Version}} [@coterie].`

// methodsParagraph writes what the run did, for a paper's section on methods.
type methodsParagraph struct {
	Version, Seeds, LeadersKey, FlowsKey string
	Sources                              []dataSource
	// Leaders and Flows are nil unless that experiment runs.
	Leaders                                            *config.Leaders
	Flows                                              *config.Flows
	Reading, Known, Methods, Partitions, Nulls, Traits []string
	UsesWeights, Compared, Support, FlowCopies         bool
}

// dataSource is a network or a window, with its key in references.bib if it has one.
type dataSource struct {
	Summary     task.Input
	Origin, Key string
	Window      int
}

func (p *planner) methods(version string) {
	m := methodsParagraph{
		Version: version, Seeds: spellSeeds(p.Config.Seeds), LeadersKey: keyOf(exhibit.LeadersPaper), FlowsKey: keyOf(exhibit.FlowsPaper),
		Traits: p.Leaders.Traits, UsesWeights: p.Weighted, Reading: p.filters(), Methods: p.spellMethods(),
		Support: p.Leaders.Rewire != nullmodel.NoCopies, FlowCopies: p.Flows.Rewire != nullmodel.NoCopies,
		Compared: p.Reproduces == "" && len(p.origins()) > 1 && len(leading(p.Groupings, 2)) > 1,
	}
	keys := map[string]string{}
	for _, n := range p.Config.Networks {
		if n.Citation != "" && keys[n.Citation] == "" {
			keys[n.Citation] = keyOf(report.Citation{For: n.Label, Text: n.Citation})
		}
	}
	for _, n := range p.networks {
		m.Sources = append(m.Sources, dataSource{n.Summary().IfPresent(), n.Origin, keys[n.Citation], n.Window})
	}
	for _, i := range leading(p.Groupings, len(p.Groupings)) {
		if g := p.Groupings[i]; g.Kind == known {
			m.Known = append(m.Known, g.Name)
		} else if g.Kind == partition {
			m.Partitions = append(m.Partitions, g.Name)
		}
	}
	for _, null := range p.Leaders.NullModel {
		m.Nulls = append(m.Nulls, "“"+string(null)+"”")
	}
	if p.Runs(config.LeadersExperiment) {
		m.Leaders = &p.Leaders
	}
	if p.Runs(config.FlowsExperiment) {
		m.Flows = &p.Flows
	}
	p.set.Add(p.Config, report.Item{Name: "methods"}, m)
}

// keyOf returns a citation's key in references.bib, as Pandoc spells it.
func keyOf(c report.Citation) string {
	_, rest, _ := strings.Cut(cite.Complete(c).BibTeX, "{")
	key, _, _ := strings.Cut(rest, ",")
	return "@" + key
}

func spellSeeds(seeds []int) string {
	first, last := seeds[0], seeds[len(seeds)-1]
	switch {
	case len(seeds) == 1:
		return fmt.Sprint("seed ", first)
	case slices.IsSorted(seeds) && last-first == len(seeds)-1:
		return fmt.Sprintf("seeds %d to %d (figures and tests use the first)", first, last)
	}
	return "seeds " + spellAll(seeds) + " (figures and tests use the first)"
}

func spellAll[T int | float64](values []T) string {
	var words []string
	for _, x := range values {
		words = append(words, fmt.Sprint(x))
	}
	return exhibit.List(words)
}

// spellMethods names each method of the config, with its settings and its paper.
func (p *planner) spellMethods() (methods []string) {
	for _, m := range p.Methods {
		method, settings := m.Describe()
		text := method.Label
		if settings != nil {
			text += " (" + strings.Join(settings, "; ") + ")"
		}
		methods = lists.AppendNew(methods, text+" ["+keyOf(cite.Method(method))+"]")
	}
	return methods
}

// filters lists what the config keeps of its networks, and says where that is not in all.
func (p *planner) filters() (filters []string) {
	where := map[string][]string{}
	for _, n := range p.Config.Networks {
		keep := func(applies bool, what string) {
			if applies {
				filters, where[what] = lists.AppendNew(filters, what), lists.AppendNew(where[what], n.Origin)
			}
		}
		keep(n.Options.Mutual, "mutual edges")
		keep(n.Options.MinWeight != nil, "edges of weight at least "+strings.Replace(spellAll(n.MinWeights), " and ", " or ", 1))
		keep(n.Options.Giant, "the largest component")
	}
	for i, what := range filters {
		if len(where[what]) < len(p.origins()) {
			filters[i] += " (in " + exhibit.ListOrCount(where[what], "network", maxListed) + ")"
		}
	}
	return filters
}

// facebookColumns are the attributes by which a file of Facebook100 is recognised.
var facebookColumns = []string{"status", "gender", "major", "minor", "dorm", "year", "high_school"}

func isFacebook100(s parsestage.Summary) bool {
	first := s.Attributes[:min(len(s.Attributes), len(facebookColumns))]
	return slices.EqualFunc(first, facebookColumns, func(a parsestage.Attribute, name string) bool { return a.Name == name })
}

var facebook100 = report.Citation{For: "Facebook100", Text: "Facebook100; Traud, Mucha & Porter, Social Structure of Facebook Networks (2012)"}

// dataRead is what the paragraph says of the networks that could be read.
type dataRead struct {
	Data, Measure string
	Keys          []string
	Origins       int
	Windows       int
	Weighted      bool
}

func (m methodsParagraph) Run(_ context.Context, job *task.Job) error {
	read, citations, err := m.read(job)
	if err != nil || read.Origins == 0 {
		return err
	}
	var text strings.Builder
	few := func(names []string, thing string) string { return exhibit.ListOrCount(names, thing, maxListed) }
	functions := template.FuncMap{"join": strings.Join, "list": exhibit.List, "count": exhibit.Count, "few": few}
	err = template.Must(template.New("").Funcs(functions).Parse(paragraph)).Execute(&text, struct {
		methodsParagraph
		dataRead
	}{m, read})
	if err != nil {
		return err
	}
	section := report.Section{Methods: strings.Join(strings.Fields(text.String()), " "), Citations: citations}
	if err := job.Write(report.MethodsFile, atomicfile.Bytes([]byte(section.Methods+"\n"))); err != nil {
		return err
	}
	return section.Save(job.Dir, "methods")
}

// read also returns the citations of data that it recognises.
func (m methodsParagraph) read(job *task.Job) (read dataRead, citations []report.Citation, err error) {
	var origins []string
	var nodes, edges []float64
	directed := false
	for _, source := range m.Sources {
		if !job.Has(source.Summary) {
			continue
		}
		s, err := task.ReadJSON[parsestage.Summary](job.Path(source.Summary))
		if err != nil {
			return read, nil, err
		}
		origins, nodes, edges = append(origins, source.Origin), append(nodes, float64(s.Nodes)), append(edges, float64(s.Edges))
		read.Windows, directed, read.Weighted = max(read.Windows, source.Window), directed || s.Directed, read.Weighted || s.Weighted
		if source.Key == "" && isFacebook100(s) {
			source.Key, citations = keyOf(facebook100), []report.Citation{cite.Complete(facebook100)}
		}
		if source.Key != "" {
			read.Keys = lists.AppendNew(read.Keys, source.Key)
		}
	}
	origins = slices.Compact(origins)
	read.Origins, read.Data = len(origins), exhibit.Count(len(origins), "network")
	if len(origins) <= maxListed {
		read.Data += " (" + exhibit.List(origins) + ")"
	}
	if read.Windows > 0 {
		read.Data += ", in up to " + exhibit.Count(read.Windows, "window") + " of time,"
	}
	read.Data += fmt.Sprintf(" of %s nodes and %s edges", exhibit.SpreadOf(nodes).Range(exhibit.Whole), exhibit.SpreadOf(edges).Range(exhibit.Whole))
	switch {
	case m.Leaders != nil && m.Leaders.Degree == "strength":
		read.Measure = "strengths"
	case m.Leaders != nil && directed && m.Leaders.Degree != "all":
		read.Measure = "degrees (" + string(m.Leaders.Degree) + "-degrees in a directed network)"
	default:
		read.Measure = "degrees"
	}
	return read, citations, nil
}
