package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
)

// output is an entry of the cache, or an input file.
type output struct {
	cache.Listed
	// current says that a known config leads to it.
	current bool
}

// address returns what tells it from every other, as in karate/detect/bgll-seed-1/HASH.
func (o output) address() string {
	if o.Stage == task.Download.String() {
		return o.String()
	}
	return path.Join(o.String(), filepath.Base(o.Dir))
}

// outputs lists what the cache holds and the input files, by network and stage.
// Among those of one task, current ones come first, and then the newest.
func (a *app) outputs(ctx context.Context) ([]output, error) {
	listed, err := a.cache().List()
	if err != nil {
		return nil, err
	}
	var all []output
	current := map[string]bool{} // by hash
	configs, err := a.known().Configs()
	if err != nil {
		note("Cannot tell which outputs are current:\n%v", err)
		configs = nil
	}
	outcomes := a.survey(ctx, configs)
	for i, o := range outcomes.All {
		if o.Entry == nil {
			continue
		}
		current[filepath.Base(o.Entry.Dir)] = true
		if outcomes.Plan.Tasks[i].Source == nil {
			continue
		}
		if info, err := os.Stat(o.Entry.Path(o.Entry.Outputs[0].Name)); err == nil {
			o.Entry.Created = info.ModTime()
			all = append(all, output{cache.Listed{Entry: o.Entry}, true})
		}
	}
	for _, l := range listed {
		all = append(all, output{l, current[filepath.Base(l.Dir)]})
	}
	rank := map[bool]int{false: 1}
	slices.SortFunc(all, func(x, y output) int {
		return cmp.Or(cmp.Compare(x.Network, y.Network),
			cmp.Compare(slices.Index(task.StageNames, x.Stage), slices.Index(task.StageNames, y.Stage)),
			cmp.Compare(x.Name, y.Name), cmp.Compare(rank[x.current], rank[y.current]), y.Created.Compare(x.Created))
	})
	return slices.CompactFunc(all, func(x, y output) bool { return x.ID == y.ID && x.Dir == y.Dir }), ctx.Err()
}

// matching returns the outputs whose network, stage and task are the given
// parts, of which there may be fewer. A task may be named by the start of its
// name, up to a hyphen, and any part may be a pattern such as *.
func matching(all []output, parts []string) []output {
	match := func(loose bool) []output {
		return slices.DeleteFunc(slices.Clone(all), func(o output) bool {
			for i, have := range []string{o.Network, o.Stage, o.Name}[:min(len(parts), 3)] {
				fits, _ := path.Match(parts[i], have) // a malformed pattern can still equal a name
				if !fits && have != parts[i] && (!loose || !strings.HasPrefix(have, parts[i]+"-")) {
					return true
				}
			}
			return false
		})
	}
	if exact := match(false); len(exact) > 0 {
		return exact
	}
	return match(true)
}

// addressParts splits NETWORK/STAGE/TASK, which may also be given as several
// arguments or as a path into the cache.
func (a *app) addressParts(args []string) []string {
	address := strings.TrimPrefix(filepath.ToSlash(strings.Join(args, "/")), filepath.ToSlash(a.cache().Root)+"/")
	return strings.FieldsFunc(address, func(r rune) bool { return r == '/' })
}

func (a *app) completeOutputs(*cobra.Command, []string, string) (tasks []string, _ cobra.ShellCompDirective) {
	listed, _ := a.cache().List() // nothing to offer
	for _, l := range listed {
		tasks = append(tasks, l.String())
	}
	return slices.Compact(tasks), cobra.ShellCompDirectiveDefault
}

func (a *app) lsCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "ls [NETWORK[/STAGE[/TASK]]]",
		Short:             "List outputs by network and stage, with size and time",
		Example:           "  coterie ls karate\n  coterie ls '*/detect'",
		ValidArgsFunction: a.completeOutputs,
		RunE: func(cmd *cobra.Command, args []string) error {
			all, err := a.outputs(cmd.Context())
			if err != nil {
				return err
			}
			found := matching(all, a.addressParts(args))
			if len(found) == 0 && len(args) > 0 {
				return fmt.Errorf("no output matches %s; coterie ls lists them all", strings.Join(args, "/"))
			}
			return printOutputs(found)
		},
	}
}

// printOutputs gives the address in full only where the task's name would not do.
func printOutputs(outputs []output) error {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(out, "OUTPUT\tSIZE\tTOOK\tWRITTEN\tFILES")
	for i, o := range outputs {
		name := o.String()
		if i > 0 && outputs[i-1].ID == o.ID {
			name = o.address()
		}
		var files []string
		for _, f := range o.Outputs {
			top, _, isInside := strings.Cut(f.Name, "/")
			if isInside {
				top += "/"
			}
			files = lists.AppendNew(files, top)
		}
		if o.Damage != nil {
			files = []string{"(damaged)"}
		} else if !o.current {
			files = append(files, "(outdated)")
		}
		fmt.Fprintf(out, "%s\t%s\t%s\t%s\t%s\n", name, humanize.Bytes(uint64(o.Size())),
			duration(time.Duration(o.Seconds*float64(time.Second))), o.Created.Local().Format("2006-01-02 15:04"), strings.Join(files, " "))
	}
	return out.Flush()
}
