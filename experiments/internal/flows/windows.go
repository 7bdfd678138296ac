package flows

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/stages/detect/opinions"
	"github.com/coterie/coterie/plots/report"
)

// admission returns the condition on which flows run on a window. A quiet window is
// no mistake of the user's, so it is skipped where a whole network would be refused.
func admission(window *network.Network, giant stored.Giant) task.Input {
	admitted := window.Task(task.Detect, "flows-admitted", opinions.Admit{Giant: giant}).File(opinions.AdmittedFile)
	admitted.SkipReason = fmt.Sprintf("the window has no %d connected nodes", linkage.MinSize)
	return admitted
}

// explainSkipping plans the sentence that stands in for a skipped window's figures.
func (p *planner) explainSkipping() {
	if p.network.Series == nil {
		return
	}
	c := chart{Item: report.Item{Name: "flows-skipped-" + p.network.Name}, Network: p.network.Label}
	p.add(c, skipNotice{c, p.giant.Names, p.giant.Admitted.Task.File(opinions.AdmittedFile).IfPresent()})
}

type skipNotice struct {
	chart
	// Names is only waited for, since a window whose file is missing is not a small one.
	Names, Admitted task.Input
}

func (n skipNotice) Run(_ context.Context, job *task.Job) error {
	if job.Has(n.Admitted) {
		return nil
	}
	section := n.section(fmt.Sprintf("This window has no %d connected nodes, and so no cores or whiskers.", linkage.MinSize))
	return section.Save(job.Dir, n.Item.Name)
}
