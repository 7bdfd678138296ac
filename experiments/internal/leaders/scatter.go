package leaders

import (
	"context"
	"fmt"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	detectedSection = "Detected communities"
	// landscape is the width of a figure on a turned page, where nine panels fit in a row.
	landscape = 247 * vg.Millimeter
)

// scatter plans a figure of ρ by size for each null model.
func (p *planner) scatter(detected []grouping) {
	for _, n := range p.nulls {
		item := p.item("rho-by-size", n.name(), "ρ by community size ("+n.label()+" null)", fmt.Sprintf(
			"Each point is a community of at least %s, found at seed %d. ρ grows with size in random networks too, so it cannot rank communities.",
			exhibit.Count(p.Leaders.MinSize, "member"), p.Seeds[0]))
		p.add(item, scatter{item, p.series(detected, []null{n}), p.Leaders.MinSize, p.Reproduces != ""})
	}
}

type scatter struct {
	Item    report.Item
	Series  []series
	MinSize int
	// MethodsAcross gives each network a row, as the paper does, and not a column.
	MethodsAcross bool
}

type pointRow struct {
	Network     string           `csv:"network"`
	Method      string           `csv:"method"`
	Community   string           `csv:"community"`
	Size        int              `csv:"size"`
	Rho         float64          `csv:"rho"`
	Type        classify.Type    `csv:"type"`
	Verdict     classify.Verdict `csv:"verdict"`
	Unsupported bool             `csv:"unsupported"`
}

func (s scatter) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, s.Series)
	if err != nil {
		return err
	}
	var rows []pointRow
	for _, o := range outcomes {
		for _, r := range bySize(o.rows, s.MinSize) {
			if r.Type != classify.Undefined {
				rows = append(rows, pointRow{o.Network, o.Set, r.Community, r.Size, r.Rho, r.Type, r.Verdict, r.Verdict == classify.Unsupported})
			}
		}
	}
	points := func(kind classify.Type, label string, marker plots.Marker) plots.Points {
		return plots.Points{
			X: "size", Y: "rho", Where: plots.Where("type", string(kind)), Label: label, Style: plots.Style{Colour: string(kind), Marker: marker},
			Unstable: "unsupported", UnstableLabel: "unsupported",
		}
	}
	panel := plots.Panel{
		Facet: plots.Facet{Column: "method", Values: lists.Keys(s.Series, setOf)},
		X:     plots.Axis{Label: "Community size", Scale: plots.Log}, Y: plots.Axis{Label: "ρ", Scale: plots.Log},
		Layers: []plots.Layer{
			points(classify.Leader, "ρ > 1", plots.Circle), points(classify.SelfOrganizing, "ρ < 1", plots.Triangle),
			points(classify.Neither, "", plots.Square), plots.HLine{Y: 1, Label: "ρ = 1"},
		},
	}
	if len(outcomes) == len(s.Series) {
		panel.Empty = "no community of " + exhibit.Count(s.MinSize, "member")
	}
	figure := &plots.Figure{Table: table.From(rows), ShareX: plots.AcrossAll, ShareY: plots.AcrossAll}
	if networks := (plots.Facet{Column: "network", Values: lists.Keys(s.Series, networkOf)}); len(networks.Values) > 1 {
		figure.ShareX = plots.AcrossColumn
		if s.MethodsAcross {
			panel.FacetRows = networks
			figure.Width, figure.Aspect = landscape, 1.35
		} else {
			panel.Facet, panel.FacetRows = networks, panel.Facet
		}
	}
	figure.Panels = []plots.Panel{panel}
	return plotstage.SaveFigure(job, report.Section{Title: detectedSection, Network: onlyNetwork(s.Series, networkOf)}, s.Item, figure)
}
