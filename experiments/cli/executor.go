package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/project"
	"github.com/coterie/coterie/experiments/internal/site"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/slurm"
	"github.com/coterie/coterie/internal/engine/task"
)

// slurmFile holds a site's settings, in the working folder.
const slurmFile = "slurm.yaml"

// An executor brings a plan up to date, here or elsewhere.
type executor func(context.Context, *engine.Runner, *engine.Plan) (*engine.Outcomes, error)

// brief is what a cluster's worker needs to plan as the submitter did, even if
// the configs are edited while it waits.
type brief struct {
	Folder, Workdir string
	Configs         []briefConfig
}

type briefConfig struct {
	Path string
	Text []byte
}

func (a *app) executor(name string, project *project.Project) (executor, error) {
	if name == "local" {
		return func(ctx context.Context, r *engine.Runner, plan *engine.Plan) (*engine.Outcomes, error) {
			return r.Run(ctx, plan), nil
		}, nil
	}
	if name != "slurm" {
		return nil, fmt.Errorf("--executor must be local or slurm, not %q", name)
	}
	settings, err1 := site.ReadSlurm(a.path(slurmFile))
	program, err2 := os.Executable()
	folder, err3 := os.Getwd()
	b := brief{Folder: folder, Workdir: a.workdir}
	for _, c := range project.Configs {
		b.Configs = append(b.Configs, briefConfig{c.Path, c.Raw})
	}
	text, err4 := json.Marshal(b)
	cluster := &slurm.Executor{
		Dir: a.path("data", "slurm"), Settings: settings, Program: program, Args: []string{"worker"}, Brief: text,
		Note: func(text string) { note("%s", text) },
	}
	return cluster.Run, errors.Join(err1, err2, err3, err4)
}

func (a *app) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "worker SUBMISSION ARRAY",
		Short:  "Run one batch of tasks, as a Slurm job",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return slurm.Work(cmd.Context(), args[0], args[1], a.replan)
		},
	}
}

// replan returns the plan of a brief. It downloads nothing: the submitter has.
func (a *app) replan(text []byte) (*engine.Runner, *engine.Plan, error) {
	var b brief
	if err := json.Unmarshal(text, &b); err != nil {
		return nil, nil, err
	}
	if err := os.Chdir(b.Folder); err != nil {
		return nil, nil, err
	}
	a.workdir = b.Workdir
	var configs []*config.Config
	for _, given := range b.Configs {
		c, err := config.Parse(given.Path, given.Text)
		if err != nil {
			return nil, nil, err
		}
		configs = append(configs, c)
	}
	plan, runner := project.NewProject(configs, a.store(true)).Plan(task.Plot), a.runner()
	return runner, plan, nil
}
