package cli

import (
	"context"
	"encoding/json"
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
type executor func(ctx context.Context, r *engine.Runner, plan *engine.Plan, note func(string)) (*engine.Outcomes, error)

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
		return func(ctx context.Context, r *engine.Runner, plan *engine.Plan, _ func(string)) (*engine.Outcomes, error) {
			return r.Run(ctx, plan), nil
		}, nil
	}
	if name != "slurm" {
		return nil, fmt.Errorf("--executor must be local or slurm, not %q", name)
	}
	cluster, err := a.cluster(project)
	return func(ctx context.Context, r *engine.Runner, plan *engine.Plan, note func(string)) (*engine.Outcomes, error) {
		cluster.Note = note
		return cluster.Run(ctx, r, plan)
	}, err
}

func (a *app) submissionsDir() string { return a.path("data", "slurm") }

func (a *app) cluster(project *project.Project) (*slurm.Executor, error) {
	settings, err := site.ReadSlurm(a.path(slurmFile))
	if err != nil {
		return nil, err
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	b := brief{Folder: folder, Workdir: a.workdir}
	for _, c := range project.Configs {
		b.Configs = append(b.Configs, briefConfig{c.Path, c.Raw})
	}
	text, err := json.Marshal(b)
	return &slurm.Executor{Dir: a.submissionsDir(), Settings: settings, Program: program, Args: []string{"worker"}, Brief: text}, err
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
	return a.workingRunner(configs), a.newProject(configs, true).Plan(task.Plot), nil
}
