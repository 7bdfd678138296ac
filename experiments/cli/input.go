package cli

import (
	"cmp"
	"context"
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
}

func (in *input) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&in.tables, "attributes", nil, "a `file` with a row of attributes for each node")
	flags.BoolVar(&in.Giant, "giant", false, "keep only the largest component")
	flags.BoolFunc("directed", "each edge runs from its first node to its second (default: as the file declares)", func(text string) error {
		directed, err := strconv.ParseBool(text)
		in.Directed = &directed
		return err
	})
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
	flags.StringVar(&in.Format, "format", "", "the file's format: "+strings.Join(parse.Formats(), ", "))
	flags.StringVar(&in.Separator, "separator", "", "what separates columns")
	flags.StringVar(&in.Header, "header", "", "whether the first row names the columns: yes or no")
	flags.StringVar(&in.Decimal, "decimal", "", "the decimal mark: point or comma")
	flags.StringVar(&in.Encoding, "encoding", "", "the character set of text that is not Unicode")
	flags.StringVar(&in.Member, "member", "", "the file to read from an archive")
	flags.StringVar(&in.Password, "password", "", "the password of a zip archive")
	flags.StringVar(&in.Variable, "variable", "", "the variable of a MAT-file")
	in.tableFlags.addFlags(cmd, "attributes")
	choices(cmd, "format", parse.Formats())
	choices(cmd, "merge", []string{"max", "sum", "mean"})
}

// loaded is a network that a command has read.
type loaded struct {
	*parse.Result
	// whole is all the nodes of the file, and kept is those in the giant
	// component, or nil if all were kept.
	whole graph.Nodes
	kept  []int32
}

// readQuietly reads a network and its node tables.
func (in *input) readQuietly(ctx context.Context, file string, jobs int) (*loaded, error) {
	o := in.Options
	o.Jobs, o.Giant = jobs, false
	read, err := parse.ReadFile(ctx, file, o)
	if err != nil {
		return nil, err
	}
	for _, table := range in.tables {
		attributes, match, err := parse.ReadAttributes(ctx, table, read.Nodes, in.tableOptions(jobs))
		if err != nil {
			return nil, in.tableFlags.reword(err)
		}
		for _, attribute := range attributes {
			read.Set(attribute)
		}
		noteAll(match.Notes())
	}
	n := &loaded{Result: read, whole: read.Nodes}
	if in.Giant {
		n.kept = read.KeepGiant()
	}
	return n, nil
}

func (in *input) tableOptions(jobs int) parse.Options {
	o := in.tableFlags.Options
	o.Jobs = jobs
	o.Encoding = cmp.Or(o.Encoding, in.Encoding)
	return o
}

// read also says what was merged or dropped.
func (in *input) read(ctx context.Context, file string, jobs int) (*loaded, error) {
	n, err := in.readQuietly(ctx, file, jobs)
	if err == nil {
		noteAll(n.Report.Notes())
	}
	return n, err
}

func noteAll(notes []string) {
	for _, text := range notes {
		note("%s", text)
	}
}
