package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/results"
	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/pack"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/graph"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

// view is the flags that say how to print an output.
type view struct {
	json, csv, path bool
	head            int
}

func (a *app) showCommand() *cobra.Command {
	var v view
	cmd := &cobra.Command{
		Use:   "show (NETWORK/STAGE/TASK[/FILE] | FIGURE)",
		Short: "Print an output, or trace a figure back to its config, seeds and inputs",
		Example: "  coterie show karate/classify/known-group-exact\n  coterie show karate/parse/network/edges.csv --json\n" +
			"  coterie show results/example/networks.csv",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completeOutputs,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.show(cmd.Context(), args, v) },
	}
	cmd.Flags().BoolVar(&v.json, "json", false, "print JSON")
	cmd.Flags().BoolVar(&v.csv, "csv", false, "print a table as CSV")
	cmd.Flags().BoolVar(&v.path, "path", false, "print only the file's path")
	cmd.Flags().IntVar(&v.head, "head", 0, "print only so many `rows` of a table")
	cmd.MarkFlagsMutuallyExclusive("json", "csv", "path")
	return cmd
}

func (a *app) show(ctx context.Context, args []string, v view) error {
	parts := a.addressParts(args)
	if slices.Contains(parts, "results") && (len(parts) < 2 || !slices.Contains(task.StageNames, parts[1])) {
		trace, err := results.Trace(filepath.Join(args...))
		if err != nil {
			return err
		}
		return v.printTrace(trace)
	}
	all, err := a.outputs(ctx)
	if err != nil {
		return err
	}
	found, file := narrowed(matching(all, parts), parts[min(len(parts), 3):])
	if slices.ContainsFunc(found, func(o output) bool { return o.current }) {
		found = slices.DeleteFunc(found, func(o output) bool { return !o.current })
	}
	switch {
	case len(found) == 0:
		return fmt.Errorf("no output matches %s; coterie ls lists them all", strings.Join(args, "/"))
	case len(found) > 1:
		text := "several outputs match; name one of"
		for _, o := range found {
			text += "\n  " + o.address()
		}
		return errors.New(text)
	case found[0].Damage != nil:
		return fmt.Errorf("%s is damaged: %w", found[0].Dir, found[0].Damage)
	case !found[0].current:
		note("This output is outdated, or its config is not known here.")
	}
	return v.printOutput(found[0], file)
}

// narrowed reads the end of an address, after the task: perhaps an entry's hash, and then a file.
func narrowed(found []output, rest []string) (_ []output, file string) {
	if len(rest) == 0 {
		return found, ""
	}
	hashed := slices.DeleteFunc(slices.Clone(found), func(o output) bool { return filepath.Base(o.Dir) != rest[0] })
	if len(hashed) > 0 {
		return hashed, path.Join(rest[1:]...)
	}
	return found, path.Join(rest...)
}

// printOutput prints one of an entry's files, or its main one.
func (v view) printOutput(o output, file string) error {
	var names []string
	for _, f := range o.Outputs {
		names = append(names, f.Name)
	}
	if file == "" {
		file = mainFile(names)
	}
	for _, ending := range []string{".csv", ".json", ".bin"} {
		if twin := strings.TrimSuffix(file, path.Ext(file)) + ending; slices.Contains(names, twin) &&
			(path.Ext(file) == "" || !slices.Contains(names, file) || path.Ext(file) == ".bin" && !v.path) {
			file = twin
			break
		}
	}
	switch {
	case !slices.Contains(names, file) && file != "manifest.json":
		return fmt.Errorf("%s has no %s; it has %s", o.ID, file, strings.Join(names, ", "))
	case v.path || o.Stage == task.Download.String():
		_, err := fmt.Println(o.Path(file))
		return err
	}
	if err := o.Check(); err != nil {
		return fmt.Errorf("%s is damaged: %w; the next run computes it again", o.ID, err)
	}
	switch path.Ext(file) {
	case ".csv":
		return v.printTable(atomicfile.CopyOf(o.Path(file)))
	case ".json", ".tex":
		return atomicfile.CopyOf(o.Path(file))(os.Stdout)
	}
	if file == stored.EdgesFile {
		return v.printTable(func(w io.Writer) error {
			var n graph.Network
			n.Graph = new(graph.Graph)
			if err := errors.Join(pack.Load(o.Path(file), n.Graph), pack.Load(o.Path(stored.NamesFile), &n.Nodes)); err != nil {
				return err
			}
			return stored.WriteEdges(w, n.Graph, n.Names)
		})
	}
	return fmt.Errorf("%s is not text; it lies at %s", file, o.Path(file))
}

// mainFile picks the file to show when none is named.
func mainFile(names []string) string {
	for _, ending := range []string{stored.CommunitiesTable, "scales.csv", parsestage.SummaryFile, ".csv", ".json"} {
		if at := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, ending) }); at >= 0 {
			return names[at]
		}
	}
	return append(names, "manifest.json")[0]
}

func (v view) printTrace(p *results.Provenance) error {
	if v.json {
		return printJSON(p)
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "file\t%s, sha256 %s\nconfig\t%s\nversion\t%s\nseeds\t%s\n",
		p.Files[0].Name, p.Files[0].SHA256, p.Config, p.Version, strings.Trim(fmt.Sprint(p.Seeds), "[]"))
	if p.Old != nil {
		fmt.Fprintf(out, "old\t%s\n", p.Old.Why)
	}
	for _, s := range p.Steps {
		if s.Input != nil {
			fmt.Fprintf(out, "input\t%s: %s, sha256 %s\n", s.Network, s.Input.Name, s.Input.SHA256)
		}
	}
	for _, s := range p.Steps {
		if s.Input == nil {
			fmt.Fprintf(out, "step\t%s\n", strings.Join(append([]string{path.Join(s.String(), s.Entry)}, s.Parameters...), " "))
		}
	}
	return out.Flush()
}
