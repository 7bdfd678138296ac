package cli

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/table"
)

// grouping is the flags that say which communities to take: a file's, an
// attribute's or a method's.
type grouping struct {
	file, attribute string
	finder
}

func (g *grouping) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&g.file, "communities", "", "take the communities from a `file`")
	cmd.Flags().StringVar(&g.attribute, "attribute", "", "take the values of a node `attribute` as communities")
	g.finder.addFlags(cmd, "")
	cmd.MarkFlagsMutuallyExclusive("communities", "attribute", "method")
}

func (g *grouping) given() bool { return g.file != "" || g.attribute != "" || g.method != "" }

func (g *grouping) communities(ctx context.Context, n *loaded, m machine) (graph.Communities, error) {
	switch {
	case g.attribute != "":
		attribute, err := n.Attribute(g.attribute)
		return attribute.Communities(), err
	case g.file == "":
		return g.find(ctx, n.Graph, m)
	}
	read, match, err := parse.ReadCommunities(ctx, g.file, n.whole, parse.Options{Jobs: m.jobs})
	noteAll(match.Notes())
	if n.kept != nil {
		read = read.Within(n.kept)
	}
	return read, err
}

// chance is the flags that say how communities are compared with chance.
type chance struct {
	model        string
	samples      int
	dropIsolated bool
}

func (c *chance) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.model, "null", string(nullmodel.Exact), "the null `model`: exact, simulation, mean-degree or fixed-edges")
	cmd.Flags().IntVar(&c.samples, "samples", nullmodel.DefaultSamples, "the graphs that a simulation draws")
	cmd.Flags().BoolVar(&c.dropIsolated, "drop-isolated", false, "leave out members with no edge inside their community")
	choices(cmd, "null", config.NullModel("").Choices())
}

func (c *chance) check() error {
	_, err := nullmodel.Parse(c.model)
	return err
}

// classify returns the measured communities, and their table.
func (c *chance) classify(ctx context.Context, n *loaded, given graph.Communities, seed uint64, jobs int) ([]nullmodel.Community, []classify.Row, error) {
	model, err := nullmodel.Parse(c.model)
	if err != nil {
		return nil, nil, err
	}
	measured, err := nullmodel.Measure(ctx, n.Graph, given.Cover, c.dropIsolated, jobs)
	if err != nil {
		return nil, nil, err
	}
	null, err := nullmodel.Table(ctx, nullmodel.Shapes(measured), model, c.samples, seed, jobs)
	if err != nil {
		return nil, nil, err
	}
	rows, err := classify.Table(measured, null, given.Names, n.Names)
	return measured, rows, err
}

func (a *app) classifyCommand() *cobra.Command {
	var in input
	var g grouping
	var c chance
	var members bool
	cmd := &cobra.Command{
		Use:     "classify FILE (--communities FILE | --attribute NAME | --method NAME)",
		Short:   "Print each community's ρ, type, verdict and leaders",
		Example: "  coterie classify data/bundled/karate.gml.gz --attribute group",
		Args:    oneFile,
		PreRunE: func(cmd *cobra.Command, args []string) error {
			if !g.given() {
				return errors.New("say which communities to classify: --communities FILE, --attribute NAME or --method NAME")
			}
			return errors.Join(g.check(cmd, args), c.check())
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			n, err := in.read(ctx, args[0], a.jobs)
			if err != nil {
				return err
			}
			given, err := g.communities(ctx, n, a.machine)
			if err != nil {
				return err
			}
			measured, rows, err := c.classify(ctx, n, given, g.seed, a.jobs)
			if err != nil {
				return err
			}
			if members {
				return table.Write(os.Stdout, classify.Members(measured, given.Names, n.Names))
			}
			return table.Write(os.Stdout, slices.Values(rows))
		},
	}
	g.addFlags(cmd)
	c.addFlags(cmd)
	cmd.Flags().BoolVar(&members, "members", false, "print a row for each member instead")
	in.addFlags(cmd)
	return cmd
}
