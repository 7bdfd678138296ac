package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/export"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// exporter is the flags of the export command.
type exporter struct {
	input
	classifier
	flowFlags
	noFlows bool
}

func (a *app) exportCommand() *cobra.Command {
	var e exporter
	cmd := &cobra.Command{
		Use:   "export FILE",
		Short: "Print GraphML with each node's community, type and core depth",
		Long: "Print the network as GraphML, for Gephi or Cytoscape. Each node gets its community, that community's ρ,\n" +
			"type, support and verdict, whether it is a leader, and its depth in both models' cores. A directed network\n" +
			"keeps its arcs. The default method is leiden.",
		Example: "  coterie export edges.csv --method infomap > network.graphml",
		Args:    oneFile,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if !e.hasSource() {
				e.method = "leiden"
			}
			return errors.Join(e.classifier.check(cmd, args), e.flowFlags.check(cmd))
		},
		RunE: func(cmd *cobra.Command, args []string) error { return e.run(cmd.Context(), args[0], a.machine) },
	}
	e.classifier.addFlags(cmd)
	e.flowFlags.addFlags(cmd)
	cmd.Flags().BoolVar(&e.noFlows, "no-flows", false, "leave out the core depths")
	e.input.addFlags(cmd)
	return cmd
}

func (e *exporter) run(ctx context.Context, file string, m machine) error {
	n, err := e.read(ctx, file, m.jobs)
	if err != nil {
		return err
	}
	result, err := e.classify(ctx, n, m)
	if err != nil {
		return err
	}
	added := export.CommunityAttributes(n.N(), result)
	if !e.noFlows {
		e.Seed = e.seed
		_, kept, results, err := e.simulate(ctx, e.weighed(n.Graph), m)
		if err != nil {
			return fmt.Errorf("%w; --no-flows leaves out the core depths", err)
		}
		added = append(added, depthAttributes(n.N(), kept, results)...)
	}
	// Ours come first, so they keep their names if the file's own attributes clash.
	n.Attributes = append(added, n.Attributes...)
	return export.GraphML(os.Stdout, n.Network)
}

// depthAttributes gives each node of the largest component its depth in each model's core.
func depthAttributes(n int, kept []int32, results dynamics.Results) (attributes []graph.Attribute) {
	for _, r := range results {
		a := graph.Attribute{Name: "core_depth_" + r.Model.String(), Values: make([]string, n)}
		for u, depth := range r.Forest.Depths() {
			a.Values[kept[u]] = table.FormatFloat(depth)
		}
		attributes = append(attributes, a)
	}
	return attributes
}
