package cli

import (
	"cmp"
	"context"
	"math"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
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
	for _, s := range config.Settings(&in.Options, "all") {
		addSetting(cmd, "", s)
	}
	flags.Lookup("format").Usage = "the file's format: " + strings.Join(parse.Formats(), ", ")
	choices(cmd, "format", parse.Formats())
	in.tableFlags.addFlags(cmd, "attributes", "attributes")
}

// addSetting adds the flag for a config key, and returns its name. Its help is the first sentence of the key's.
func addSetting(cmd *cobra.Command, prefix string, s config.Setting) string {
	name := prefix + strings.ReplaceAll(s.Key, "_", "-")
	sentence, _, _ := strings.Cut(s.Doc+" ", ". ")
	flag := cmd.Flags().VarPF(s, name, "", strings.ToLower(sentence[:1])+sentence[1:])
	if s.IsSwitch() {
		flag.NoOptDefVal = "true"
	}
	if len(s.Choices) > 0 {
		choices(cmd, name, s.Choices)
	}
	return name
}

// addWindowFlags is for the commands that can take a file as a series.
func (in *input) addWindowFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&in.windows, "windows", nil, "divide --time-column into this many equal `spans`, or at these boundaries, with commas between")
}

func (in *input) options(jobs int) parse.Options {
	return onMachine(in.Options, jobs)
}

// onMachine adds the cores and the memory that reading may use.
func onMachine(o parse.Options, jobs int) parse.Options {
	o.Jobs = jobs
	if limit := debug.SetMemoryLimit(-1); limit < math.MaxInt64 { // as --memory set it
		o.Memory = limit
	}
	return o
}

func (in *input) tableOptions(jobs int) parse.Options {
	o := onMachine(in.tableFlags.Options, jobs)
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
		noteAll(match.Notes(), in.tableFlags.prefix)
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
		noteAll(n.Report.Notes(), "")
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
		noteAll(whole.Report.Notes(), "")
	}
	return windows, err
}

// noteAll prints notes, with the settings that they name as the flags with a prefix.
func noteAll(notes []string, prefix string) {
	for _, text := range notes {
		note("%s", asFlags(text, prefix))
	}
}
