package flows

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/spectrum"
	"github.com/coterie/coterie/pipeline/stages/detect/spectra"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// spectra plans the chart of both operators' eigenvalues.
func (p *planner) spectra() {
	if p.Flows.Eigenvalues > 0 {
		s := p.chart("spectra", "Spectra", fmt.Sprintf(
			"Up to %s of the largest component's Laplacian (conservative) and replicator (non-conservative), "+
				"the smallest ones, in descending order. "+
				"A dashed part of a curve is an estimate from the spectral density.",
			exhibit.Count(p.Flows.Eigenvalues, "eigenvalue")))
		p.add(s, spectrumChart{s, p.spectrum(p.network, p.Flows.Eigenvalues)})
	}
}

// spectrum plans the smallest eigenvalues of both operators, and returns the tables.
func (p *planner) spectrum(n *network.Network, count int) (tables []task.Input) {
	for _, operator := range spectrum.Operators {
		work := spectra.Spectrum{Giant: giantOf(n), Operator: operator, Count: count, Seed: uint64(p.Seeds[0])}
		t := n.Task(task.Detect, "spectrum-"+operator.String(), work)
		t.Estimate = task.Linear(40, 250, 0.01)
		tables = append(tables, t.File(spectra.SpectrumTable))
	}
	return tables
}

// leastPositive returns each operator's least positive eigenvalue, if both were computed.
func leastPositive(operators [][]spectrum.Eigenvalue) (values [2]float64, computed bool) {
	if len(operators) < len(values) {
		return values, false
	}
	for i, eigenvalues := range operators {
		if len(eigenvalues) < 2 || !eigenvalues[1].Exact {
			return values, false
		}
		values[i] = eigenvalues[1].Value
	}
	return values, true
}

type spectrumChart struct {
	chart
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
	operators, err := task.ReadTables[spectrum.Eigenvalue](job, s.Tables)
	if err != nil {
		return err
	}
	var rows []eigenvalueRow
	for model, values := range operators {
		for _, v := range values {
			kind := "estimated"
			if v.Exact {
				kind = "computed"
			}
			rows = append(rows, eigenvalueRow{dynamics.Model(model).String(), v.Rank, v.Value, kind})
		}
	}
	panel := func(title string, scale plots.Scale) plots.Panel {
		return plots.Panel{
			Title: title, X: plots.Axis{Label: "Rank, from the smallest", Scale: scale, Reverse: true}, Y: plots.Axis{Label: "Eigenvalue λ", Scale: scale},
			Layers: []plots.Layer{plots.Lines{X: "rank", Y: "eigenvalue", By: "model", DashBy: "kind"}},
		}
	}
	if least, computed := leastPositive(operators); computed {
		s.Item.Caption += fmt.Sprintf(" The least positive eigenvalue is %s for the Laplacian, and %s for the replicator.",
			exhibit.Number(least[0]), exhibit.Number(least[1]))
	}
	return plotstage.SaveFigure(job, s.section(), s.Item, &plots.Figure{
		Table: table.From(rows), Letters: true, Panels: []plots.Panel{panel("Linear axes", plots.Linear), panel("Logarithmic axes", plots.Log)},
	})
}
