package cli

import (
	"cmp"
	"context"
	"math"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// input is the flags that say how to read a network's file. They have the names
// of the config's keys, as the readers' messages do.
type input struct {
	parse.Options
	// tables are files of node attributes.
	tables     []string
	tableFlags sideFlags
	// windows is nil unless --windows was given.
	windows []string
}

func (in *input) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&in.tables, "attributes", nil, "a `file` with a row of attributes for each node")
	flags.BoolVar(&in.Giant, "giant", false, "keep only the largest component")
	optionalBool(cmd, &in.Directed, "directed", "each edge runs from its first node to its second (default: as the file declares)")
	optionalBool(cmd, &in.TwoMode, "two-mode", "the two ends are kinds of node, whose names are kept apart")
	flags.Func("min-weight", "drop the edges lighter than this `weight`, negative ones among them", func(text string) error {
		least, err := strconv.ParseFloat(text, 64)
		in.MinWeight = &least
		return err
	})
	flags.BoolVar(&in.Mutual, "mutual", false, "keep an edge only if the file has it in both directions")
	flags.StringVar(&in.Merge, "merge", "", "the weight of a repeated edge: max (default), sum or mean")
	flags.StringVar(&in.Source, "from", "", "the `column` of an edge's first node, by name or number")
	flags.StringVar(&in.Target, "to", "", "the `column` of an edge's second node")
	flags.StringVar(&in.Weight, "weight", "", "the `column` of an edge's weight, or none")
	flags.StringVar(&in.Time, "time-column", "", "the `column` that says when each edge happened")
	flags.StringVar(&in.Format, "format", "", "the file's format: "+strings.Join(parse.Formats(), ", "))
	flags.StringVar(&in.Separator, "separator", "", "what separates columns")
	flags.StringVar(&in.Header, "header", "", "whether the first row names the columns: yes or no")
	flags.StringVar(&in.Decimal, "decimal", "", "the decimal mark: point or comma")
	flags.StringVar(&in.Missing, "missing", "", "the `texts` that stand for no value, with commas between, or none (default NA, NaN and the like)")
	flags.StringVar(&in.Comments, "comments", "", "whether a line that starts like #tag is a comment: yes or no")
	flags.StringVar(&in.Encoding, "encoding", "", "the character set of text that is not Unicode")
	flags.StringVar(&in.Member, "member", "", "the file to read from an archive")
	flags.StringVar(&in.Password, "password", "", "the password of a zip archive")
	flags.StringVar(&in.Variable, "variable", "", "the variable of a MAT-file")
	in.tableFlags.addFlags(cmd, "attributes")
	choices(cmd, "format", parse.Formats())
	choices(cmd, "merge", []string{"max", "sum", "mean"})
}

// optionalBool adds a flag that leaves its target nil unless it is given.
func optionalBool(cmd *cobra.Command, target **bool, name, usage string) {
	cmd.Flags().BoolFunc(name, usage, func(text string) error {
		on, err := strconv.ParseBool(text)
		*target = &on
		return err
	})
}

// addWindowFlags is for the commands that can take a file as a series.
func (in *input) addWindowFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&in.windows, "windows", nil, "divide --time-column into this many equal `spans`, or at these boundaries, with commas between")
	cmd.Flags().StringVar(&in.Dates, "dates", "", "how to read a date such as 01/02/2024: day-first or month-first")
}

func (in *input) options(jobs int) parse.Options {
	o := in.Options
	o.Jobs = jobs
	if limit := debug.SetMemoryLimit(-1); limit < math.MaxInt64 { // as --memory set it
		o.Memory = limit
	}
	return o
}

func (in *input) tableOptions(jobs int) parse.Options {
	o := in.tableFlags.Options
	o.Jobs = jobs
	o.Encoding = cmp.Or(o.Encoding, in.Encoding)
	return o
}

// loaded is a network that a command has read.
type loaded struct {
	*parse.Result
	// whole is all the nodes of the file, and kept is those in the giant
	// component or the window, or nil if all were kept.
	whole graph.Nodes
	kept  []int32
	// span is empty unless the network is a window.
	span parse.Span
}

// addTables gives the nodes the attributes in the node tables.
func (in *input) addTables(ctx context.Context, nodes *graph.Nodes, jobs int) error {
	for _, table := range in.tables {
		attributes, match, err := parse.ReadAttributes(ctx, table, *nodes, in.tableOptions(jobs))
		if err != nil {
			return in.tableFlags.reword(err)
		}
		for _, attribute := range attributes {
			nodes.Set(attribute)
		}
		noteAll(match.Notes())
	}
	return nil
}

// readQuietly reads a network and its node tables.
func (in *input) readQuietly(ctx context.Context, file string, jobs int) (*loaded, error) {
	o := in.options(jobs)
	o.Giant = false
	read, err := parse.ReadFile(ctx, file, o)
	if err != nil {
		return nil, withFlags(err, "")
	}
	if err := in.addTables(ctx, &read.Nodes, jobs); err != nil {
		return nil, err
	}
	n := &loaded{Result: read, whole: read.Nodes}
	if in.Giant {
		n.kept = read.KeepGiant()
	}
	return n, nil
}

// read also says what was merged or dropped.
func (in *input) read(ctx context.Context, file string, jobs int) (*loaded, error) {
	n, err := in.readQuietly(ctx, file, jobs)
	if err == nil {
		noteAll(n.Report.Notes())
	}
	return n, err
}

// readWindowsQuietly reads a file of timed edges once, and returns the whole and each window.
func (in *input) readWindowsQuietly(ctx context.Context, file string, jobs int) (whole *parse.Result, windows []*loaded, err error) {
	whole, divided, err := parse.ReadWindows(ctx, file, in.options(jobs), in.windows)
	if err != nil {
		return nil, nil, withFlags(err, "")
	}
	if err := in.addTables(ctx, &whole.Nodes, jobs); err != nil {
		return nil, nil, err
	}
	for _, w := range divided {
		w.Nodes = whole.Subset(w.Kept)
		windows = append(windows, &loaded{Result: w.Result, whole: whole.Nodes, kept: w.Kept, span: w.Span})
	}
	return whole, windows, nil
}

// readWindows also says what was merged or dropped. A window may have no nodes.
func (in *input) readWindows(ctx context.Context, file string, jobs int) ([]*loaded, error) {
	whole, windows, err := in.readWindowsQuietly(ctx, file, jobs)
	if err == nil {
		noteAll(whole.Report.Notes())
	}
	return windows, err
}

func noteAll(notes []string) {
	for _, text := range notes {
		note("%s", text)
	}
}
