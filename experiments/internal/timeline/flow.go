package timeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/agreement/history"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/follow"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// What the diagram has room for.
const (
	// maxBlocks is for each window, and maxSteps from one window to the next for each panel.
	maxBlocks = 20
	maxSteps  = 6
)

// flowDiagram plans the alluvial diagram, and returns its name.
func (p *planner) flowDiagram() string {
	item := p.item("community-flow", "How the communities change")
	h, ok := p.drawn(item)
	if !ok {
		return item.Name
	}
	item.Related = []string{p.published(h.Grouping, follow.CommunitiesTable), p.published(h.Grouping, follow.LinksTable)}
	item.Caption = fmt.Sprintf("Each block is a community of %d or more members (%s), as high as it is large, and labelled with its name and its leader. "+
		"A ribbon is the members that two communities share. It has an outline if the two are matched: it holds at least %d members, "+
		"and over half of those that one of the two has in any block of the other window. "+
		"The births and ends of unsupported communities are not marked. %s lists every event.",
		history.MinSize, h.Label, agreement.MinShared, path.Base(item.Related[0]))
	p.set.Add(p.Config, item, flowDiagram{
		Item: item, Windows: p.windows(),
		Communities: h.task.File(follow.CommunitiesTable), Links: h.task.File(follow.LinksTable), Roles: h.task.File(follow.RolesTable),
	})
	return item.Name
}

type flowDiagram struct {
	Item                      report.Item
	Windows                   []window
	Communities, Links, Roles task.Input
}

// flowRow is a link between two communities or, without a target, a community.
type flowRow struct {
	Window    int              `csv:"window"`
	Source    string           `csv:"source"`
	Target    string           `csv:"target"`
	Shared    float64          `csv:"shared"`
	Unmatched bool             `csv:"unmatched"`
	Size      float64          `csv:"size"`
	Verdict   classify.Verdict `csv:"verdict"`
	Community string           `csv:"community"`
	Label     string           `csv:"label"`
	Birth     bool             `csv:"birth"`
	End       bool             `csv:"end"`
	When      string           `csv:"window_label"`
}

// blockName tells a community from those of other windows.
func blockName(window int, community string) string {
	return fmt.Sprintf("window %d: %s", window, community)
}

func (d flowDiagram) Run(_ context.Context, job *task.Job) error {
	communities, err := task.ReadRows[history.Community](job, d.Communities)
	if err != nil {
		return err
	}
	links, err := task.ReadRows[history.Link](job, d.Links)
	if err != nil {
		return err
	}
	roles, err := task.ReadRows[history.Role](job, d.Roles)
	if err != nil {
		return err
	}
	windows, note, err := drawnWindows(job, d.Windows)
	if err != nil {
		return err
	}
	communities = slices.DeleteFunc(communities, func(c history.Community) bool { return c.Window > len(windows) })
	drawn := largestLineages(communities)
	if len(drawn) < len(communities) {
		note += fmt.Sprintf(" Drawn are %s, those of the largest lineages. Ribbons to the others are left out.",
			exhibit.OutOf(len(drawn), len(communities), "community"))
	}
	if len(drawn) > 0 {
		largest := slices.MaxFunc(drawn, func(a, b history.Community) int { return a.Size - b.Size })
		note += fmt.Sprintf(" The largest, community %s of window %d, has %s.", largest.Name, largest.Window, exhibit.Count(largest.Size, "member"))
	}
	layer := plots.Alluvial{
		X: "window_label", Source: "source", Target: "target", Weight: "shared", Size: "size", By: "verdict", Text: "label",
		Faint: "unmatched", FaintLabel: "shared, but no match", Begins: "birth", BeginsLabel: "birth", Ends: "end", EndsLabel: "end",
	}
	rows := flowRows(drawn, links, roles)
	for i, row := range rows {
		rows[i].When = windows[row.Window-1]
	}
	figure := &plots.Figure{Table: table.From(rows), Columns: 1, ShareY: plots.AcrossAll, Note: strings.TrimSpace(note)}
	steps := len(windows) - 1
	panels := (steps + maxSteps - 1) / maxSteps
	for i := range panels { // each begins with the last window of the one before
		some := windows[i*steps/panels : (i+1)*steps/panels+1]
		figure.Panels = append(figure.Panels, plots.Panel{
			Where: plots.Where("window_label", some...), X: windowAxis(some), Layers: []plots.Layer{layer},
			Empty: fmt.Sprintf("no community of %d or more members in these windows", history.MinSize),
		})
	}
	return plotstage.SaveFigure(job, opening, d.Item, figure)
}

func flowRows(communities []history.Community, links []history.Link, roles []history.Role) (rows []flowRow) {
	leaders := map[string][]history.Role{}
	for _, role := range roles {
		if role.Part == history.Leader {
			name := blockName(role.Window, role.Community)
			leaders[name] = append(leaders[name], role)
		}
	}
	isDrawn := map[string]bool{}
	for _, c := range communities {
		name := blockName(c.Window, c.Name)
		isDrawn[name] = true
		rows = append(rows, flowRow{
			Window: c.Window, Source: name, Shared: math.NaN(), Size: float64(c.Size), Verdict: c.Verdict,
			Community: c.Name, Label: blockLabel(c.Name, leaders[name]),
			Birth: c.Stands() && c.Origin == history.Birth, End: c.Stands() && c.Fate == history.End,
		})
	}
	for _, link := range links {
		source, target := blockName(link.Window, link.From), blockName(link.Window+1, link.To)
		if isDrawn[source] && isDrawn[target] {
			rows = append(rows, flowRow{Window: link.Window, Source: source, Target: target, Shared: float64(link.Shared), Unmatched: !link.Matched, Size: math.NaN()})
		}
	}
	return rows
}

// blockLabel names a community with its leader of highest degree, and counts its other leaders: "3: Ada +1".
func blockLabel(community string, leaders []history.Role) string {
	if len(leaders) == 0 {
		return community
	}
	first := slices.MaxFunc(leaders, func(a, b history.Role) int { return cmp.Compare(a.Degree, b.Degree) })
	if len(leaders) == 1 {
		return community + ": " + first.Label
	}
	return fmt.Sprintf("%s: %s +%d", community, first.Label, len(leaders)-1)
}

// largestLineages keeps whole lineages, so that none seems to break off. It takes
// them by their members over all windows, while each of their windows has room.
func largestLineages(communities []history.Community) []history.Community {
	members := map[int]int{}
	windows := map[int][]int{}
	for _, c := range communities {
		members[c.Lineage] += c.Size
		windows[c.Lineage] = append(windows[c.Lineage], c.Window)
	}
	blocks := map[int]int{}
	kept := map[int]bool{}
	bySize := func(a, b int) int { return cmp.Or(members[b]-members[a], a-b) }
	for _, lineage := range slices.SortedFunc(maps.Keys(members), bySize) {
		if slices.ContainsFunc(windows[lineage], func(window int) bool { return blocks[window] == maxBlocks }) {
			continue
		}
		kept[lineage] = true
		for _, window := range windows[lineage] {
			blocks[window]++
		}
	}
	return slices.DeleteFunc(slices.Clone(communities), func(c history.Community) bool { return !kept[c.Lineage] })
}
