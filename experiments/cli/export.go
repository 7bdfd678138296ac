package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/export"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/table"
)

// exporter is the flags of the export command.
type exporter struct {
	input
	classifier
	opinions
	noFlows bool
}

func (a *app) exportCommand() *cobra.Command {
	var e exporter
	cmd := &cobra.Command{
		Use:   "export FILE",
		Short: "Print GraphML with each node's community, type and core depth",
		Long: "Print the network as GraphML, for Gephi or Cytoscape. Each node gets its community, that community's ρ,\n" +
			"type and verdict, whether it is a leader, and its depth in both models' cores. The default method is leiden.",
		Example: "  coterie export edges.csv --method infomap > network.graphml",
		Args:    oneFile,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if !e.hasSource() {
				e.method = "leiden"
			}
			return errors.Join(e.classifier.check(cmd, args), e.opinions.check(cmd))
		},
		RunE: func(cmd *cobra.Command, args []string) error { return e.run(cmd.Context(), args[0], a.machine) },
	}
	e.classifier.addFlags(cmd)
	e.opinions.addFlags(cmd)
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
	added := communityAttributes(n.N(), result.Communities, result.Rows)
	if !e.noFlows {
		g := n.Graph
		e.Seed = e.seed
		if e.unweighted {
			g = g.Unweighted()
		}
		_, kept, results, err := e.simulate(ctx, g, m)
		if err != nil {
			return fmt.Errorf("%w; --no-flows leaves out the core depths", err)
		}
		added = append(added, depthAttributes(n.N(), kept, results)...)
	}
	// Ours come first, so they keep their names if the file's own attributes clash.
	n.Attributes = append(added, n.Attributes...)
	out := bufio.NewWriter(os.Stdout)
	return cmp.Or(export.GraphML(out, n.Network), out.Flush())
}

// communityAttributes describes each node by its community. One in several takes
// that in which it has most neighbours, and lists them all under "communities".
func communityAttributes(n int, measured []nullmodel.Community, rows []classify.Row) []graph.Attribute {
	column := func(name string) graph.Attribute { return graph.Attribute{Name: name, Values: make([]string, n)} }
	community, rho, kind, verdict, leader, all := column("community"), column("rho"), column("type"), column("verdict"), column("leader"), column("communities")
	degree, overlapping := make([]int32, n), false
	for i, c := range measured {
		r := rows[i]
		for j, u := range c.Members {
			first := all.Values[u] == ""
			if first || c.Degrees[j] > degree[u] {
				degree[u], community.Values[u], rho.Values[u] = c.Degrees[j], r.Community, table.FormatFloat(r.Rho)
				kind.Values[u], verdict.Values[u] = string(r.Type), string(r.Verdict)
			}
			if !first {
				overlapping, all.Values[u] = true, all.Values[u]+";"
			}
			all.Values[u] += r.Community
			leader.Values[u] = cmp.Or(leader.Values[u], strconv.FormatBool(false))
		}
		for _, u := range classify.Leaders(c) {
			leader.Values[u] = strconv.FormatBool(true)
		}
	}
	attributes := []graph.Attribute{community, rho, kind, verdict, leader}
	if overlapping {
		attributes = append(attributes, all)
	}
	return attributes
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
