package opinions

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
)

// AdmittedFile holds the size of a largest component that can have a core.
const AdmittedFile = "admitted.bin"

// Admit finds whether a network is large enough to simulate.
type Admit struct{ stored.Giant }

// Run writes AdmittedFile, or nothing if the network is too small.
func (a Admit) Run(_ context.Context, job *task.Job) error {
	c, err := a.Load(job)
	if err != nil || c.N() < linkage.MinSize {
		return err
	}
	return task.Save(job, AdmittedFile, &struct{ Nodes int }{c.N()})
}
