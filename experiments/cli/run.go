package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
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

// stages returns those named by --until and --force.
func (o runOptions) stages() (until task.Stage, forced []task.Stage, err error) {
	for _, name := range o.force {
		stage, err := task.ParseStage(name)
		if err != nil {
			return 0, nil, err
		}
		forced = append(forced, stage)
	}
	until, err = task.ParseStage(o.until)
	return until, forced, err
}

func (a *app) run(ctx context.Context, names []string, o runOptions) error {
	start := time.Now()
	until, forced, err := o.stages()
	if err != nil {
		return err
	}
	project, err := a.project(names, o.offline)
	if err != nil {
		return err
	}
	if until == task.Plot {
		if err := a.checkOwners(project.Configs); err != nil {
			return err
		}
	}
	execute, err := a.executor(o.executor, project)
	if err != nil {
		return err
	}
	plan := project.Plan(until)
	runner := a.workingRunner(project.Configs)
	runner.Strict = o.strict
	runner.Force = func(t *task.Task) bool { return slices.Contains(forced, t.Stage) }
	if o.dryRun {
		return errors.Join(printStatus(runner.Run(ctx, plan), false), ctx.Err())
	}

	release, err := a.cache().Use(ctx, plan.IDs(), func() { note("Waiting for coterie gc to finish.") })
	if err != nil {
		return err
	}
	defer release()
	progress := newProgress(plan, o.verbose)
	runner.May = func(*task.Task) bool { return true }
	runner.Observer = progress
	outcomes, err := execute(ctx, runner, plan, progress.note)
	progress.close()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	printReadingNotes(outcomes)
	if until == task.Plot {
		err = a.publish(project, outcomes)
	}
	if o.verbose {
		printSkippedInFull(os.Stderr, skippedFiles(project, outcomes))
	} else {
		printSkippedTable(os.Stderr, skippedFiles(project, outcomes))
	}
	note("%s in %s", tally(outcomes), duration(time.Since(start)))
	if err == nil && until == task.Plot {
		note("Report: %s", a.path(resultsDir, "index.html"))
	}
	return errors.Join(failures(outcomes), err)
}

// publish writes each config's folder of results, and then their index.
func (a *app) publish(project *project.Project, outcomes *engine.Outcomes) error {
	publisher := a.publisher(project.Configs)
	var errs []error
	for i, c := range project.Configs {
		if err := publisher.Publish(c, project.Sets[i], outcomes); err != nil {
			errs = append(errs, fmt.Errorf("%s was not updated: %w", a.path(resultsDir, c.Name), err))
		}
	}
	if err := publisher.Index(); err != nil {
		errs = append(errs, fmt.Errorf("writing the index of results: %w", err))
	}
	return errors.Join(errs...)
}

// checkOwners fails, before any work, if a config would replace another's results.
func (a *app) checkOwners(configs []*config.Config) error {
	var errs []error
	for _, c := range configs {
		errs = append(errs, a.publisher(configs).CheckOwner(c))
	}
	return errors.Join(errs...)
}
