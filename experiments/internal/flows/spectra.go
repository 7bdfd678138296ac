package flows

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/spectrum"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// spectra plans the chart of both operators' eigenvalues.
func (p *planner) spectra() {
	if tables := p.spectrum(); tables != nil {
		s := p.show("spectra", "Spectra", fmt.Sprintf(
			"Up to %s of the Laplacian (conservative) and the replicator (non-conservative), the smallest ones, in descending order. "+
				"Above %s only the extreme ones are computed, and the curve between them is an estimate from the spectral density.",
			exhibit.Count(p.Flows.Eigenvalues, "eigenvalue"), exhibit.Count(spectrum.DenseLimit, "node")))
		p.add(s, spectrumChart{s, tables})
	}
}

type spectrumChart struct {
	shown
	// Tables has one for each dynamics.Model.
	Tables []task.Input
}

type eigenvalueRow struct {
	Model string  `csv:"model"`
	Rank  int     `csv:"rank"`
	Value float64 `csv:"eigenvalue"`
	Kind  string  `csv:"kind"`
}

func (s spectrumChart) Run(_ context.Context, job *task.Job) error {
	spectra, err := task.ReadTables[spectrum.Eigenvalue](job, s.Tables)
	if err != nil {
		return err
	}
	var rows []eigenvalueRow
	for model, values := range spectra {
		for _, v := range values {
			rows = append(rows, eigenvalueRow{dynamics.Model(model).String(), v.Rank, v.Value, map[bool]string{true: "computed", false: "estimated"}[v.Exact]})
		}
	}
	panel := func(title string, scale plots.Scale) plots.Panel {
		return plots.Panel{
			Title: title, X: plots.Axis{Label: "Rank, from the smallest", Scale: scale, Reverse: true}, Y: plots.Axis{Label: "Eigenvalue λ", Scale: scale},
			Layers: []plots.Layer{plots.Lines{X: "rank", Y: "eigenvalue", By: "model", DashBy: "kind"}},
		}
	}
	section := s.section()
	if len(spectra[0]) > 1 {
		section = s.section(fmt.Sprintf("The least positive eigenvalue of %s is %s for the Laplacian, and %s for the replicator.",
			s.Network, exhibit.Number(spectra[0][1].Value), exhibit.Number(spectra[1][1].Value)))
	}
	return plotstage.SaveFigure(job, section, s.Item, &plots.Figure{
		Table: table.From(rows), Letters: true, Panels: []plots.Panel{panel("Linear axes", plots.Linear), panel("Logarithmic axes", plots.Log)},
	})
}
