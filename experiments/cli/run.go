package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/project"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

// runOptions are the flags of the run command.
type runOptions struct {
	until, executor         string
	force                   []string
	dryRun, offline, strict bool
	verbose                 bool
}

func (a *app) runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use:   "run [CONFIG|DIR ...]",
		Short: "Bring the results of configs up to date",
		Long: "Run the tasks that are not cached, and write each config's figures and report under results/.\n" +
			"A config is given by its path, or by its name under configs/. The default is all of configs/,\n" +
			"or the papers' built-in configs where there is none.",
		ValidArgsFunction: a.completeConfigs,
		RunE:              func(cmd *cobra.Command, names []string) error { return a.run(cmd.Context(), names, o) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.until, "until", task.Plot.String(), "stop after this `stage`")
	flags.StringSliceVar(&o.force, "force", nil, "run this `stage` even where it is cached")
	flags.BoolVarP(&o.dryRun, "dry-run", "n", false, "say what would run and why, and change nothing")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "print each task as it ends, and all that was tried for missing data")
	flags.BoolVar(&o.offline, "offline", false, "download nothing, as with COTERIE_OFFLINE=1")
	flags.BoolVar(&o.strict, "strict", false, "fail, rather than skip, where a paper's data set is missing")
	flags.StringVar(&o.executor, "executor", "local", "where tasks run: local, or slurm with the settings in "+slurmFile)
	choices(cmd, "executor", []string{"local", "slurm"})
	choices(cmd, "until", task.StageNames)
	choices(cmd, "force", task.StageNames)
	return cmd
}

func (a *app) run(ctx context.Context, names []string, o runOptions) error {
	start := time.Now()
	until, err := task.ParseStage(o.until)
	forced := make([]task.Stage, len(o.force))
	for i := 0; i < len(forced) && err == nil; i++ {
		forced[i], err = task.ParseStage(o.force[i])
	}
	if err != nil {
		return err
	}
	project, err := a.project(names, o.offline)
	if err != nil {
		return err
	}
	execute, err := a.executor(o.executor, project)
	if err != nil {
		return err
	}
	plan, runner := project.Plan(until), a.runner()
	runner.Strict = o.strict
	runner.Force = func(t *task.Task) bool { return slices.Contains(forced, t.Stage) }
	if o.dryRun {
		return errors.Join(printStatus(runner.Run(ctx, plan), false), ctx.Err())
	}

	progress := newProgress(plan)
	runner.May, runner.Observer = func(*task.Task) bool { return true }, progress
	outcomes, err := execute(ctx, runner, plan)
	progress.close()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	printReadingNotes(outcomes)
	if until == task.Plot {
		err = a.publish(project, outcomes)
	}
	printSkipped(project, outcomes)
	note("%s in %s", tally(outcomes), duration(time.Since(start)))
	if err == nil && until == task.Plot {
		note("Report: %s", a.path("results", "index.html"))
	}
	return errors.Join(failures(outcomes), err)
}

// publish writes each config's folder of results, and then their index.
func (a *app) publish(project *project.Project, outcomes *engine.Outcomes) error {
	var errs []error
	done := func(kept []string, err error) {
		for _, path := range kept {
			note("A file of yours was in the way of a result, and is now %s", path)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("writing the results: %w", err))
		}
	}
	for i, c := range project.Configs {
		done(a.publisher().Publish(c, project.Sets[i], outcomes))
	}
	done(a.publisher().Index())
	return errors.Join(errs...)
}
