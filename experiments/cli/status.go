package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "status [CONFIG|DIR ...]",
		Short:             "List each task: cached, or to run and why",
		ValidArgsFunction: a.completeConfigs,
		RunE: func(cmd *cobra.Command, names []string) error {
			project, err := a.project(names, false)
			if err != nil {
				return err
			}
			return errors.Join(printStatus(a.runner().Run(cmd.Context(), project.Plan(task.Plot)), true), cmd.Context().Err())
		},
	}
}

// printStatus prints a line for each task of a dry run, with or without those that are cached.
func printStatus(outcomes *engine.Outcomes, cached bool) error {
	out := bufio.NewWriter(os.Stdout)
	for i, o := range outcomes.All {
		t := outcomes.Plan.Tasks[i]
		why := o.Reason
		if missing, ok := errors.AsType[*task.MissingError](o.Err); ok && t.Source == nil {
			why = "needs " + missing.File
		} else if o.Err != nil {
			why = o.Err.Error()
		}
		if o.State != engine.Cached {
			fmt.Fprintf(out, "%-8s%s: %s\n", o.State, t.ID(), why)
		} else if cached {
			fmt.Fprintf(out, "%-8s%s\n", o.State, t.ID())
		}
	}
	fmt.Fprintln(out, tally(outcomes))
	return errors.Join(out.Flush(), failures(outcomes))
}
