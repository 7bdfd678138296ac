package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

func (a *app) infoCommand() *cobra.Command {
	var in input
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "info FILE",
		Short: "Describe a network, and say what reading it merged or dropped",
		Args:  oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := in.readQuietly(cmd.Context(), args[0], a.jobs)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(parsestage.Summarise(n.Result))
			}
			return printSummary(parsestage.Summarise(n.Result))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	in.addFlags(cmd)
	return cmd
}

func printSummary(s parsestage.Summary) error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "format\t%s\nnodes\t%d\nedges\t%d\n", s.Format, s.Nodes, s.Edges)
	if s.Directed {
		fmt.Fprintf(out, "directed\tyes, with %d arcs\n", s.Arcs)
	}
	if s.Weighted {
		fmt.Fprintf(out, "total weight\t%.10g\n", s.TotalWeight)
	}
	fmt.Fprintf(out, "degree\tmean %.2f, greatest %d\n", s.MeanDegree, s.MaxDegree)
	fmt.Fprintf(out, "components\t%d", s.Components)
	if s.Components > 1 {
		fmt.Fprintf(out, "; the largest has %d nodes and %d edges, and %d are single nodes", s.GiantNodes, s.GiantEdges, s.Isolated)
	}
	fmt.Fprintln(out)
	for _, a := range s.Attributes {
		fmt.Fprintf(out, "attribute\t%s: %d values on %d nodes\n", printable(a.Name), a.Values, a.Known)
	}
	for _, text := range s.Remarks.Notes {
		fmt.Fprintf(out, "note\t%s\n", printable(text))
	}
	return out.Flush()
}

func printJSON[T any](value T) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(value)
}
