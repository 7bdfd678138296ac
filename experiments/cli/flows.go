package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// opinions is the flags that set a simulation, other than its seed.
type opinions struct{ dynamics.Options }

func (o *opinions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&o.Iterations, "iterations", 0, "the time, in steps of 1/λ_max(D − W)")
	flags.Float64Var(&o.Time, "time", 0, "the time T (default: one that suits each model and the network)")
	flags.IntVar(&o.Runs, "runs", dynamics.DefaultRuns, "the number of random starts")
	flags.StringVar((*string)(&o.Direction), "direction", string(dynamics.Either), "which direction of an edge must pass: either or both")
	choices(cmd, "direction", config.Direction("").Choices())
}

// check refuses a zero too, which to dynamics would mean the default.
func (o *opinions) check(cmd *cobra.Command) error {
	for flag, zero := range map[string]bool{"iterations": o.Iterations == 0, "time": o.Time == 0, "runs": o.Runs == 0} {
		if zero && cmd.Flags().Changed(flag) {
			return errors.New("--" + flag + " must be above 0")
		}
	}
	return o.Check()
}

// simulate runs both models on the largest component of g, and returns that with
// its nodes' numbers in g.
func (o *opinions) simulate(ctx context.Context, g *graph.Graph, m machine) (giant *graph.Graph, kept []int32, results dynamics.Results, err error) {
	giant, kept = g.Giant()
	if giant.N() < g.N() {
		note("Flows run on the largest component: %d of %d nodes.", giant.N(), g.N())
	}
	o.Jobs = m.jobs
	if err := task.Fits("flows", o.Memory(giant.N(), giant.M()), m.memory); err != nil {
		return nil, nil, results, err
	}
	if results, err = dynamics.SimulateBoth(ctx, giant, o.Options); err != nil {
		return nil, nil, results, err
	}
	for _, r := range results {
		note("The %s model ran to T = %.4g, where %.0f%% of the nodes have strength·T < 1.", r.Model, r.Time, 100*r.Frozen)
	}
	return giant, kept, results, nil
}

func (a *app) flowsCommand() *cobra.Command {
	var in input
	var o opinions
	var scales dynamics.Scales
	var members, unweighted bool
	cmd := &cobra.Command{
		Use:     "flows FILE",
		Short:   "Print both models' cores and whiskers at each scale",
		Example: "  coterie flows data/bundled/polblogs.gml.gz --iterations 100",
		Args:    oneFile,
		PreRunE: func(cmd *cobra.Command, _ []string) error { return errors.Join(o.check(cmd), scales.Check()) },
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := in.read(cmd.Context(), args[0], a.jobs)
			if err != nil {
				return err
			}
			if unweighted {
				n.Graph = n.Unweighted()
			}
			giant, kept, results, err := o.simulate(cmd.Context(), n.Graph, a.machine)
			if err != nil {
				return err
			}
			compared, err := dynamics.Compare(giant, results, scales)
			if err != nil {
				return err
			}
			if members {
				return table.Write(os.Stdout, compared.Members(n.Subset(kept).Names))
			}
			return table.Write(os.Stdout, slices.Values(compared.Rows))
		},
	}
	o.addFlags(cmd)
	cmd.Flags().Uint64Var(&o.Seed, "seed", 1, "the random seed")
	cmd.Flags().Float64SliceVar(&scales.Shares, "shares", nil, "the share of the nodes in the core at each scale (default 0.02,0.1,0.25,0.4,0.6,0.8,0.95)")
	cmd.Flags().BoolVar(&unweighted, "unweighted", false, "ignore edge weights")
	cmd.Flags().BoolVar(&members, "members", false, "print a row for each member of each core and whisker instead")
	in.addFlags(cmd)
	return cmd
}
