package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// classifier is the flags that say which communities to take (a file's, an
// attribute's or a method's), and how to compare them with chance.
type classifier struct {
	known, partition communityFile
	attribute        string
	finder

	model, degree string
	// options has the other flags, and after check these two too.
	options classify.Options
}

func (c *classifier) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	c.known.addFlags(cmd, "communities", "take known communities, such as departments, from a `file`")
	c.partition.addFlags(cmd, "partition", "take communities that another tool found from a `file`, and test their support")
	flags.StringVar(&c.attribute, "attribute", "", "take the values of a node `attribute` as known communities")
	c.finder.addFlags(cmd, "")
	cmd.MarkFlagsMutuallyExclusive("communities", "partition", "attribute", "method")

	flags.Var(&c.options.Copies, "rewire", "the rewired copies that test support (default auto); 0 takes the communities as given")
	flags.StringVar(&c.degree, "degree", "", "the `degree` that chooses the leaders: in (default), out, all, or strength for the weights")
	flags.StringVar(&c.model, "null", nullmodel.Exact.String(), "the null `model`: exact, simulation, mean-degree or fixed-edges")
	flags.IntVar(&c.options.Samples, "samples", nullmodel.DefaultSamples, "the graphs that a simulation draws")
	flags.BoolVar(&c.options.DropIsolated, "drop-isolated", false, "leave out members with no edge inside their community")
	flags.Lookup("rewire").DefValue = ""
	choices(cmd, "null", config.NullModel("").Choices())
	choices(cmd, "degree", nullmodel.DegreeNames())
}

// hasSource reports whether a flag says which communities to take.
func (c *classifier) hasSource() bool {
	return c.areKnown() || c.partition.path != "" || c.method != ""
}

// areKnown reports whether the communities come from outside the network, and so are taken as given.
func (c *classifier) areKnown() bool { return c.known.path != "" || c.attribute != "" }

// check completes the options, and so finds a mistake before any file is read.
func (c *classifier) check(cmd *cobra.Command, args []string) error {
	var badModel, badDegree, badSamples error
	c.options.Null, badModel = nullmodel.Parse(c.model)
	if c.degree != "" {
		c.options.Degree, badDegree = nullmodel.ParseDegree(c.degree)
	}
	if n := c.options.Samples; c.options.Null == nullmodel.Simulation && (n < 1 || n > nullmodel.MaxSamples) {
		badSamples = fmt.Errorf("a simulation needs from 1 to %d samples, not %d", nullmodel.MaxSamples, n)
	}
	return errors.Join(c.finder.check(cmd, args), badModel, badDegree, badSamples)
}

// classify returns one network's classified communities, and says how to read them.
func (c *classifier) classify(ctx context.Context, n *loaded, m machine) (*classify.Result, error) {
	communities, err := c.communities(ctx, n, m)
	if err != nil {
		return nil, err
	}
	result, err := c.test(ctx, n, communities, m)
	if err != nil {
		return nil, err
	}
	c.noteSettings(n.Graph)
	noteVerdicts(n.Graph, result)
	return result, nil
}

// communities reads or finds those that the flags ask for.
func (c *classifier) communities(ctx context.Context, n *loaded, m machine) (graph.Communities, error) {
	switch {
	case c.known.path != "":
		return c.known.read(ctx, n, m.jobs)
	case c.partition.path != "":
		return c.partition.read(ctx, n, m.jobs)
	case c.attribute != "":
		attribute, err := n.Attribute(c.attribute)
		return attribute.Communities(), err
	default:
		return c.find(ctx, n.Graph, m)
	}
}

func (c *classifier) test(ctx context.Context, n *loaded, communities graph.Communities, m machine) (*classify.Result, error) {
	network, o := n.Network, c.options
	o.Request = detect.Request{Seed: c.seed, Jobs: m.jobs}
	if c.unweighted && o.Degree != nullmodel.Strength {
		network.Graph = network.Unweighted()
	}
	if c.areKnown() {
		return classify.Given(ctx, network, communities, o)
	}
	return classify.Partition(ctx, network, communities, o)
}

// noteSettings speaks where a flag, or the lack of one, does not do what a user would expect.
func (c *classifier) noteSettings(g *graph.Graph) {
	if c.areKnown() && c.options.Copies > 0 {
		note("Known communities are taken as given, so --rewire does nothing. --partition FILE tests those that another tool found.")
	}
	switch degree := c.options.Degree; {
	case g.Directed() && c.degree == "":
		note("The network is directed, so ρ and the leaders use in-degree. --degree out or all chooses another.")
	case !g.Directed() && c.degree != "" && degree < nullmodel.AllDegree:
		note("The network is undirected, so --degree %s counts all neighbours. --directed reads its edges as arcs.", c.degree)
	case g.Weight == nil && degree == nullmodel.Strength:
		note("The network has no weights, so a member's strength is its degree.")
	}
}

// noteVerdicts explains the verdicts that withhold an answer.
func noteVerdicts(g *graph.Graph, r *classify.Result) {
	if g.Weight != nil && slices.ContainsFunc(r.Rows, func(row classify.Row) bool { return row.Verdict == classify.Complete }) {
		note("Nearly every pair of nodes is linked, so degrees say nothing. --degree strength finds leaders by the weights, " +
			"and --min-weight keeps only the strong edges.")
	}
	tested, failed := 0, 0
	for _, c := range r.Communities {
		if c.Support.Tested {
			tested++
		}
		if c.Support.Failed() {
			failed++
		}
	}
	if failed == 0 {
		return
	}
	note("Unsupported: %d of %s of three or more nodes. Noise with the same degrees gives as good ones.",
		failed, english.Plural(tested, "community", "communities"))
	if failed == tested && slices.ContainsFunc(r.Rows, func(row classify.Row) bool { return row.LeaderQ <= classify.Level }) {
		note("Some have a hub all the same, as the column leader_q shows. --rewire 0 names those hubs.")
	}
}
