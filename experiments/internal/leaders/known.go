package leaders

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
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
	knownSection = "Known communities"
	// maxNamed is the most communities whose names fit along an axis.
	maxNamed = 16
)

var (
	varReal = "VAR" + plots.Sub("real")
	varRand = "VAR" + plots.Sub("rand")
)

// knownBy is a sentence for a caption, which says what the known communities are.
// A paper's data sets need none.
func (p *planner) knownBy(known []grouping) string {
	if p.Reproduces != "" {
		return ""
	}
	return " The communities are by " + exhibit.ListOrCount(lists.Keys(known, func(g grouping) string { return quoted(g.Label) }), "attribute", maxListed) + "."
}

// knownFigures plans the three views of the known communities' variances.
func (p *planner) knownFigures(known []grouping) {
	// The paper draws each part of its Fig. 3 under just some of its null models.
	under := func(inPaper ...null) []series {
		if p.Reproduces == config.LeadersKnown && slices.Equal(p.nulls, []null{simulated, halfSimulated, meanDegree}) {
			return p.series(known, inPaper)
		}
		return p.series(known, p.nulls)
	}
	variances := p.item("variances", "", "Real and random degree variance",
		"For each known community, by rising size: the variance of its members' degrees, and that of a random graph like it under each null model. "+
			"The older rule asks only whether the real variance is above 1."+p.knownBy(known))
	diagonal := p.item("real-against-random", "", "Real against random degree variance",
		"Each point is a known community. Those above the diagonal have ρ > 1."+p.knownBy(known))
	rho := p.item("rho-by-community", "", "ρ of each known community",
		"Communities are in order of rising size. ρ grows with size in random networks too, so it cannot rank them."+p.knownBy(known))
	p.add(variances, byCommunity{variances, under(halfSimulated, simulated), false})
	p.add(diagonal, againstRandom{diagonal, under(simulated, meanDegree)})
	p.add(rho, byCommunity{rho, under(simulated), true})
}

// byCommunity draws a panel for each set, with ρ or else the variances of each community.
type byCommunity struct {
	Item   report.Item
	Series []series
	Rho    bool
}

type valueRow struct {
	Network   string  `csv:"network"`
	Community string  `csv:"community"`
	Size      int     `csv:"size"`
	Series    string  `csv:"series"`
	Value     float64 `csv:"value"`
	// Label has the size too, so that no numbered community is read as one.
	Label string `csv:"label"`
}

func (b byCommunity) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, b.Series)
	if err != nil {
		return err
	}
	var rows []valueRow
	loaded := map[string]bool{}
	mostCommunities := 0
	for _, o := range outcomes {
		communities := bySize(o.rows, 0)
		add := func(series string, value func(classify.Row) float64) {
			for _, r := range communities {
				rows = append(rows, valueRow{o.Title, r.Community, r.Size, series, value(r), fmt.Sprintf("%s (%s)", r.Community, whole(r.Size))})
			}
		}
		if b.Rho {
			add(o.Null, func(r classify.Row) float64 { return r.Rho })
		} else {
			if !loaded[o.Title] {
				add("real", func(r classify.Row) float64 { return r.VarReal })
			}
			add(o.Null, func(r classify.Row) float64 { return r.VarRand })
		}
		loaded[o.Title] = true
		mostCommunities = max(mostCommunities, len(communities))
	}
	y := plots.Axis{Label: "Degree variance", Scale: plots.Log}
	line := plots.HLine{Y: 1, Label: "variance = 1"}
	if b.Rho {
		y.Label = "ρ"
		line.Label = "ρ = 1"
	}
	// All panels have one kind of axis: names if they fit in every panel, and else sizes.
	x := plots.Axis{Label: "Community (members)", Scale: plots.Category}
	column := "label"
	if mostCommunities > maxNamed {
		x = plots.Axis{Label: "Community size", Scale: plots.Log}
		column = "size"
	}
	nulls := lists.Keys(b.Series, nullOf)
	style := plots.Style{Hollow: !b.Rho || len(nulls) > 1} // hollow markers show one another
	layers := []plots.Layer{line, plots.Points{X: column, Y: "value", By: "series", Where: plots.Where("series", nulls...), Dodge: true, Style: style}}
	if !b.Rho {
		measured := plots.Points{X: column, Y: "value", Where: plots.Where("series", "real"), Label: varReal, Style: plots.Style{Colour: "black"}}
		layers = append(layers, measured)
	}
	figure := &plots.Figure{Table: table.From(rows)}
	for _, title := range lists.Keys(b.Series, titleOf) {
		panel := plots.Panel{Title: title, Where: plots.Where("network", title), X: x, Y: y, Layers: layers}
		if loaded[title] {
			panel.Empty = "no community has three members and an edge"
		}
		figure.Panels = append(figure.Panels, panel)
	}
	return plotstage.SaveFigure(job, report.Section{Title: knownSection, Network: onlyNetwork(b.Series, networkOf)}, b.Item, figure)
}

// againstRandom draws a panel for each null model.
type againstRandom struct {
	Item   report.Item
	Series []series
}

type varianceRow struct {
	Null      string  `csv:"null_model"`
	Network   string  `csv:"network"`
	Community string  `csv:"community"`
	VarRand   float64 `csv:"var_rand"`
	VarReal   float64 `csv:"var_real"`
}

func (a againstRandom) Run(_ context.Context, job *task.Job) error {
	rows, err := rowsOf(job, a.Series, func(s series, r classify.Row) varianceRow {
		return varianceRow{s.Null, s.Title, r.Community, r.VarRand, r.VarReal}
	})
	if err != nil {
		return err
	}
	return plotstage.SaveFigure(job, report.Section{Title: knownSection, Network: onlyNetwork(a.Series, networkOf)}, a.Item, &plots.Figure{
		Table: table.From(rows), ShareX: plots.AcrossAll, ShareY: plots.AcrossAll,
		Panels: []plots.Panel{{
			Facet: plots.Facet{Column: "null_model"},
			X:     plots.Axis{Label: varRand, Scale: plots.Log}, Y: plots.Axis{Label: varReal, Scale: plots.Log},
			Layers: []plots.Layer{plots.Diagonal{Label: "ρ = 1"}, plots.Points{X: "var_rand", Y: "var_real", By: "network"}},
		}},
	})
}
