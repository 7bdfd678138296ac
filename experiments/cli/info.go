package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/pipeline/parse"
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
			described, err := describe(cmd.Context(), &in, args[0], a.jobs)
			switch {
			case err != nil:
				return err
			case asJSON:
				return printJSON(described)
			}
			return described.print()
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	in.addFlags(cmd)
	in.addWindowFlags(cmd)
	return cmd
}

// fileInfo is what info prints.
type fileInfo struct {
	parsestage.Summary
	First   []parse.Link `json:"first_edges"`
	Windows []windowInfo `json:"windows,omitempty"`
}

type windowInfo struct {
	parse.Span
	Nodes int `json:"nodes"`
	Edges int `json:"edges"`
}

func describe(ctx context.Context, in *input, file string, jobs int) (fileInfo, error) {
	if in.windows == nil {
		n, err := in.readQuietly(ctx, file, jobs)
		if err != nil {
			return fileInfo{}, err
		}
		return fileInfo{Summary: parsestage.Summarise(n.Result), First: n.First}, nil
	}
	whole, windows, err := in.readWindowsQuietly(ctx, file, jobs)
	if err != nil {
		return fileInfo{}, err
	}
	info := fileInfo{Summary: parsestage.Summarise(whole), First: whole.First}
	for _, w := range windows {
		info.Windows = append(info.Windows, windowInfo{w.span, w.N(), w.M()})
	}
	return info, nil
}

func (s fileInfo) print() error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "format\t%s\n", s.Format)
	if s.Member != "" {
		fmt.Fprintf(out, "member\t%s\n", printable(s.Member))
	}
	if s.Columns != "" {
		fmt.Fprintf(out, "columns\t%s\n", printable(s.Columns))
	}
	heading, joint := "first edges", "–"
	if s.Directed {
		joint = "→"
	}
	for _, link := range s.First {
		fmt.Fprintf(out, "%s\t%s %s %s", heading, printable(link.From), joint, printable(link.To))
		if s.Weighted {
			fmt.Fprintf(out, ", weighing %g", link.Weight)
		}
		fmt.Fprintln(out)
		heading = ""
	}
	fmt.Fprintf(out, "nodes\t%d\nedges\t%d\n", s.Nodes, s.Edges)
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
	for i, w := range s.Windows {
		fmt.Fprintf(out, "window %d\t%s to %s: %d nodes and %d edges\n", i+1, w.From, w.To, w.Nodes, w.Edges)
	}
	for _, text := range s.Remarks.Notes {
		fmt.Fprintf(out, "note\t%s\n", printable(asFlags(text, "")))
	}
	return out.Flush()
}

func printJSON[T any](value T) error {
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(value)
}
