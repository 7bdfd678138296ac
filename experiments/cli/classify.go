package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/pipeline/table"
)

func (a *app) classifyCommand() *cobra.Command {
	var in input
	var c classifier
	var members bool
	cmd := &cobra.Command{
		Use:   "classify FILE (--communities FILE | --partition FILE | --attribute NAME | --method NAME)",
		Short: "Print each community's ρ, type, verdict and leaders",
		Long: "Print each community's ρ, type, verdict and leaders. Read the verdict first.\n\n" +
			"Any method finds communities in noise too. So one from --method or --partition is unsupported if it is no\n" +
			"better than those in rewired copies of the network. Those of --communities or --attribute are taken as given.\n\n" +
			"With --time-column and --windows, each window of time is classified by itself, and a first column gives its number.",
		Example: "  coterie classify data/bundled/karate.gml.gz --attribute group\n" +
			"  coterie classify messages.csv --method leiden --time-column when --windows 4",
		Args: oneFile,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if !c.hasSource() {
				return errors.New("say which communities to classify: --communities FILE, --partition FILE, --attribute NAME or --method NAME")
			}
			return c.check(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if in.windows != nil {
				return a.classifySeries(cmd.Context(), args[0], &in, &c, members)
			}
			n, err := in.read(cmd.Context(), args[0], a.jobs)
			if err != nil {
				return err
			}
			result, err := c.classify(cmd.Context(), n, a.machine)
			if err != nil {
				return err
			}
			if members {
				return table.Write(os.Stdout, result.Members())
			}
			return table.Write(os.Stdout, slices.Values(result.Rows))
		},
	}
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&members, "members", false, "print a row for each member instead")
	in.addFlags(cmd)
	in.addWindowFlags(cmd)
	return cmd
}
