package flows

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// findings plans the answer on the core, with the table of all that differs from the rewired copies.
func (p *planner) findings() {
	c := p.chart("core-findings", "Findings on the cores",
		"The stable scales at which a share lies beyond the spread of its baseline, which is the same share in rewired copies."+p.scope())
	c.Item.Percents = []string{"value", "baseline"}
	run := p.firstRun(c)
	p.add(c, findingSheet{run})
	p.set.Tables = append(p.set.Tables,
		exhibit.Table{Name: "scales-" + p.network.Name + ".csv", From: run.Scales},
		exhibit.Table{Name: "flow-baselines-" + p.network.Name + ".csv", From: run.Contrasts})
}

type findingSheet struct{ firstRun }

func (f findingSheet) Run(_ context.Context, job *task.Job) error {
	r, err := f.load(job)
	if err != nil {
		return err
	}
	section := f.section()
	section.Answers = []report.Answer{r.answer()}
	section.Answers[0].Figure = f.Item.Name
	if err := addDifferences(job, &section, f.Item, r.contrasts); err != nil {
		return err
	}
	return section.Save(job.Dir, f.Item.Name)
}

// found returns the contrasts that are findings: stable, and beyond the spread of their baseline.
func found(contrasts []baseline.Contrast) []baseline.Contrast {
	return slices.DeleteFunc(slices.Clone(contrasts), func(c baseline.Contrast) bool { return !c.Difference.Found() })
}

// addDifferences adds a table of the contrasts that are findings, if there are any.
func addDifferences(job *task.Job, section *report.Section, item report.Item, contrasts []baseline.Contrast) error {
	type row struct {
		Measure    string              `csv:"measure"`
		Model      string              `csv:"model"`
		Scale      int                 `csv:"scale"`
		Value      float64             `csv:"value"`
		Difference baseline.Difference `csv:"difference"`
		Baseline   float64             `csv:"baseline"`
	}
	var rows []row
	for _, c := range found(contrasts) {
		model := "both"
		if c.Model != "" {
			model = modelNamed(c.Model).Prose()
		}
		rows = append(rows, row{c.Measure, model, c.Scale, c.Value, c.Difference, c.Baseline})
	}
	if rows == nil {
		return nil
	}
	return section.AddTable(job.Dir, item, table.From(rows), "Measure", "Model", "Scale", "Value", "Lies", "Baseline")
}

// result is the tables of one run, from which its findings are worded.
type result struct {
	// subject names what was simulated.
	subject   string
	scales    []baseline.ScaleRow
	contrasts []baseline.Contrast
}

// subject names a network, or its largest component if that is not the whole.
func subject(network string, nodes, whole int) string {
	if nodes == whole {
		return network
	}
	return fmt.Sprintf("%s's largest component (%s of its nodes)", network, percent(float64(nodes)/float64(whole)))
}

// percent spells a share, and does not round it to nothing or to all.
func percent(share float64) string {
	switch {
	case share > 0 && share < 0.005:
		return "under 1%"
	case share >= 0.995 && share < 1:
		return "over 99%"
	}
	return exhibit.Percent(share)
}

func (r result) copies() int { return r.scales[0].Copies }

// effort says how the result was computed, for a caption.
func (r result) effort() string {
	s := r.scales[0]
	starts := exhibit.Count(s.RunsConservative, "start")
	if s.RunsNonConservative != s.RunsConservative {
		starts += " in the conservative model and " + exhibit.Whole(float64(s.RunsNonConservative)) + " in the other"
	}
	if r.copies() > 0 {
		starts += ", and " + exhibit.Count(r.copies(), "rewired copy")
	}
	return fmt.Sprintf(" T = %s, with %s.", exhibit.Number(s.TimeConservative), starts)
}

// answer says what the core is, at the finest scale at which it is more than the
// degrees give; or else why no core stands out.
func (r result) answer() report.Answer {
	a := report.Answer{Question: report.WhatIsTheCore}
	anyStable := slices.ContainsFunc(r.scales, func(s baseline.ScaleRow) bool {
		return s.Of(dynamics.Conservative).Stable() || s.Of(dynamics.NonConservative).Stable()
	})
	switch differences := found(r.contrasts); {
	case len(differences) > 0:
		a.Text = r.describe(differences[0]) // overlaps come first
	case !anyStable:
		a.Gist = "None is stable."
		a.Text = fmt.Sprintf("At every scale, other random starts give %s another core.", r.subject)
	case r.copies() == 0:
		a.Gist = "Not tested."
		a.Text = fmt.Sprintf("No rewired copy of %s was simulated to compare its cores with.", r.subject)
	default:
		a.Gist = "None stands out."
		a.Text = fmt.Sprintf("The stable cores of %s, and their whiskers, are like those of rewired copies.", r.subject)
	}
	return a
}

// describe puts a finding on the overlap or the whiskers in words.
func (r result) describe(c baseline.Contrast) string {
	core := func(model dynamics.Model) string {
		m := r.scales[c.Scale-1].Of(model)
		return fmt.Sprintf("the %s core has %s of median degree %s", model.Prose(), exhibit.Count(m.Core, "node"), exhibit.Number(m.MedianDegree))
	}
	what := core(modelNamed(c.Model)) + ". The share of the nodes in its whiskers is"
	if c.Measure == baseline.Overlap {
		what = core(dynamics.Conservative) + ", and " + core(dynamics.NonConservative) + ". Their overlap is"
	}
	return fmt.Sprintf("At scale %d of %s, %s %s, against %s in rewired copies.", c.Scale, r.subject, what, percent(c.Value), percent(c.Baseline))
}

// modelNamed returns the model that a table's cell names.
func modelNamed(name string) dynamics.Model {
	if name == dynamics.Conservative.String() {
		return dynamics.Conservative
	}
	return dynamics.NonConservative
}
