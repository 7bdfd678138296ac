package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// asNeeded is the value of --rewire that leaves the number of copies to the test.
const asNeeded = "auto"

// classifier is the flags that say which communities to take (a file's, an
// attribute's or a method's), and how to compare them with chance.
type classifier struct {
	file      communityFile
	attribute string
	finder

	model, degree, rewire string
	// options has the other flags, and after check these three too.
	options classify.Options
	// asGiven says that --rewire 0 has switched off the test of support.
	asGiven bool
}

func (c *classifier) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	c.file.addFlags(cmd)
	flags.StringVar(&c.attribute, "attribute", "", "take the values of a node `attribute` as communities")
	c.finder.addFlags(cmd, "")
	cmd.MarkFlagsMutuallyExclusive("communities", "attribute", "method")

	flags.StringVar(&c.rewire, "rewire", asNeeded, "the `number` of rewired copies that test a method's communities; 0 takes them as given")
	flags.StringVar(&c.degree, "degree", "", "the `degree` that chooses the leaders: in (default), out, all, or strength for the weights")
	flags.StringVar(&c.model, "null", nullmodel.Exact.String(), "the null `model`: exact, simulation, mean-degree or fixed-edges")
	flags.IntVar(&c.options.Samples, "samples", nullmodel.DefaultSamples, "the graphs that a simulation draws")
	flags.BoolVar(&c.options.DropIsolated, "drop-isolated", false, "leave out members with no edge inside their community")
	choices(cmd, "null", config.NullModel("").Choices())
	choices(cmd, "degree", nullmodel.DegreeNames())
}

// hasSource reports whether a flag says which communities to take.
func (c *classifier) hasSource() bool {
	return c.file.path != "" || c.attribute != "" || c.method != ""
}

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
	return errors.Join(c.finder.check(cmd, args), badModel, badDegree, badSamples, c.checkRewire())
}

func (c *classifier) checkRewire() error {
	if c.rewire == asNeeded {
		return nil
	}
	copies, err := strconv.Atoi(c.rewire)
	if err != nil || copies < 0 || copies > nullmodel.MaxCopies {
		return fmt.Errorf("--rewire takes %s or a number of copies from 0 to %d, not %q", asNeeded, nullmodel.MaxCopies, c.rewire)
	}
	c.options.Copies = copies
	c.asGiven = copies == 0
	return nil
}

// classify returns one network's classified communities, and says how to read them.
func (c *classifier) classify(ctx context.Context, n *loaded, m machine) (*classify.Result, error) {
	from := c.fromMethod
	if c.method == "" {
		from = c.fromGiven
	}
	result, err := from(ctx, n, m)
	if err != nil {
		return nil, err
	}
	c.noteDegree(n.Graph)
	noteVerdicts(result)
	return result, nil
}

func (c *classifier) fromGiven(ctx context.Context, n *loaded, m machine) (*classify.Result, error) {
	given, err := c.givenCommunities(ctx, n, m)
	if err != nil {
		return nil, err
	}
	if c.options.Copies > 0 {
		note("--rewire tests only the communities of a --method. These are taken as given.")
	}
	o := c.options
	o.Request = detect.Request{Seed: c.seed, Jobs: m.jobs}
	return classify.Given(ctx, n.Network, given, o)
}

func (c *classifier) givenCommunities(ctx context.Context, n *loaded, m machine) (graph.Communities, error) {
	if c.attribute == "" {
		return c.file.read(ctx, n, m.jobs)
	}
	attribute, err := n.Attribute(c.attribute)
	return attribute.Communities(), err
}

func (c *classifier) fromMethod(ctx context.Context, n *loaded, m machine) (*classify.Result, error) {
	method, request, err := c.request(m)
	if err != nil {
		return nil, err
	}
	found, err := c.detect(ctx, n.Graph, m)
	if err != nil {
		return nil, err
	}
	return c.fromFound(ctx, c.weighed(n), method, request, found)
}

// weighed returns the network as the method is to see it.
func (c *classifier) weighed(n *loaded) graph.Network {
	network := n.Network
	if c.unweighted {
		network.Graph = network.Unweighted()
	}
	return network
}

func (c *classifier) fromFound(ctx context.Context, network graph.Network, method *detect.Method, request detect.Request, found detect.Result) (*classify.Result, error) {
	o := c.options
	o.Request = request
	if c.asGiven {
		return classify.Given(ctx, network, found.Cover.Numbered(), o)
	}
	return classify.Found(ctx, network, method, found, o)
}

// noteDegree says which degree was used, where that is not the one a user would expect.
func (c *classifier) noteDegree(g *graph.Graph) {
	switch {
	case g.Directed() && c.degree == "":
		note("The network is directed, so ρ and the leaders use in-degree. --degree out or all chooses another.")
	case !g.Directed() && c.degree != "" && c.options.Degree < nullmodel.AllDegree:
		note("The network is undirected, so --degree %s counts all neighbours. --directed reads its edges as arcs.", c.degree)
	}
}

// noteVerdicts explains the verdicts that withhold an answer.
func noteVerdicts(r *classify.Result) {
	if slices.ContainsFunc(r.Rows, func(row classify.Row) bool { return row.Verdict == classify.Complete }) {
		note("Nearly every pair of nodes is linked, so degrees say nothing. --min-weight keeps only the strong edges.")
		return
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
	why := "Noise with the same degrees gives as good ones."
	if r.Pool.Short {
		why = fmt.Sprintf("Of those, %s only undecided, since so large a network gets just %s. --rewire 20 decides them.",
			english.Plural(r.Pool.Undecided, "is", "are"), english.Plural(r.Pool.Copies, "rewired copy", "rewired copies"))
	}
	note("Unsupported: %d of %s of three or more nodes. %s", failed, english.Plural(tested, "community", "communities"), why)
	hidesHub := func(row classify.Row) bool { return row.VerdictBeforeSupport == classify.HubLed }
	if failed == tested && slices.ContainsFunc(r.Rows, hidesHub) {
		note("Some have a hub all the same, as the column verdict_before_support shows. --rewire 0 names those hubs.")
	}
}
