package cli

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/table"
)

// flowFlags set a simulation, but for its seed.
type flowFlags struct{ dynamics.Options }

func (o *flowFlags) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.IntVar(&o.Iterations, "iterations", 0, "the time, in steps of 1/λ_max(D − W)")
	flags.Float64Var(&o.Time, "time", 0, "the time T (default 8 / mean strength)")
	flags.IntVar(&o.Runs, "runs", 0, "the number of random starts (default: until every scale is stable, from 100 up to 1,000)")
	flags.StringVar((*string)(&o.Direction), "direction", string(dynamics.Either), "which direction of an edge must pass: either or both")
	choices(cmd, "direction", config.Direction("").Choices())
}

// check refuses a zero too, which to dynamics would mean the default.
func (o *flowFlags) check(cmd *cobra.Command) error {
	for _, flag := range []string{"iterations", "time", "runs"} {
		if cmd.Flags().Changed(flag) && cmd.Flags().Lookup(flag).Value.String() == "0" {
			return errors.New("--" + flag + " must be above 0")
		}
	}
	return o.Check()
}

// simulate runs both models on the largest component of g, and returns that with
// its nodes' numbers in g.
func (o *flowFlags) simulate(ctx context.Context, g *graph.Graph, m machine) (giant *graph.Graph, kept []int32, results dynamics.Results, err error) {
	giant, kept = g.Undirected().Giant()
	if giant.N() < g.N() {
		note("Flows run on the largest component: %d of %d nodes (%.3g%%).", giant.N(), g.N(), 100*float64(giant.N())/float64(g.N()))
	}
	o.Jobs = m.jobs
	if err := task.Fits("flows", o.Memory(giant.N(), giant.M()), m.memory); err != nil {
		return nil, nil, results, err
	}
	results, err = dynamics.SimulateBoth(ctx, giant, o.Options)
	if err != nil {
		return nil, nil, results, err
	}
	first := results[dynamics.Conservative]
	note("Both models ran to T = %.4g, the conservative one from %s and the non-conservative one from %s.",
		first.Time, english.Plural(first.Runs, "start", ""), english.Plural(results[dynamics.NonConservative].Runs, "start", ""))
	if first.Halvings > 0 {
		note("That is 1/%d of the usual time, at which round-off would hide the finest scales.", 1<<first.Halvings)
	}
	return giant, kept, results, nil
}

// noteUnstable names the scales whose cores other starts would change.
func noteUnstable(rows []dynamics.ScaleRow) {
	for _, model := range dynamics.Models {
		var scales []string
		for _, row := range rows {
			if !row.Of(model).Stable() {
				scales = append(scales, strconv.Itoa(row.Scale))
			}
		}
		if scales != nil {
			note("The %s core is not stable at %s %s: other starts would give other members.",
				model.Prose(), english.PluralWord(len(scales), "scale", ""), english.WordSeries(scales, "and"))
		}
	}
}

// writeBesideCopies prints the scales beside those of rewired copies of g.
func (o *flowFlags) writeBesideCopies(ctx context.Context, g *graph.Graph, results dynamics.Results, rows []dynamics.ScaleRow, count nullmodel.Copies) error {
	copies, err := baseline.Rewire(ctx, g, results, o.Options, count)
	if err != nil {
		return err
	}
	scales, err := baseline.Scales(rows, copies)
	if err != nil {
		return err
	}
	return table.Write(os.Stdout, slices.Values(scales))
}

func (a *app) flowsCommand() *cobra.Command {
	var in input
	var o flowFlags
	copies := nullmodel.NoCopies
	var members, unweighted bool
	cmd := &cobra.Command{
		Use:     "flows FILE",
		Short:   "Print both models' cores and whiskers at each scale",
		Example: "  coterie flows data/bundled/polblogs.gml.gz --rewire 5",
		Args:    oneFile,
		PreRunE: func(cmd *cobra.Command, _ []string) error { return o.check(cmd) },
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
			compared, err := dynamics.Compare(giant, results, o.Scales)
			if err != nil {
				return err
			}
			noteUnstable(compared.Rows)
			switch {
			case members:
				return table.Write(os.Stdout, compared.Members(n.Subset(kept).Names))
			case copies != nullmodel.NoCopies:
				return o.writeBesideCopies(cmd.Context(), giant, results, compared.Rows, copies)
			}
			note("Random networks have cores and whiskers too: --rewire 5 sets those of five rewired copies beside these.")
			return table.Write(os.Stdout, slices.Values(compared.Rows))
		},
	}
	o.addFlags(cmd)
	cmd.Flags().Uint64Var(&o.Seed, "seed", 1, "the random seed")
	cmd.Flags().Float64SliceVar(&o.Scales.Shares, "shares", nil,
		"the share of the nodes in the core at each scale (default 0.02,0.1,0.25,0.4,0.6,0.8,0.95)")
	cmd.Flags().BoolVar(&unweighted, "unweighted", false, "ignore edge weights")
	cmd.Flags().BoolVar(&members, "members", false, "print a row for each member of each core and whisker instead")
	cmd.Flags().Var(&copies, "rewire", "add the overlap and whiskers of this many rewired copies, as a baseline; auto takes as many as a run does")
	cmd.MarkFlagsMutuallyExclusive("members", "rewire")
	in.addFlags(cmd)
	return cmd
}
