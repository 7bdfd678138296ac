package cli

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/graph"
)

func (a *app) detectCommand() *cobra.Command {
	var in input
	var f finder
	cmd := &cobra.Command{
		Use:     "detect FILE",
		Short:   "Print each node's communities",
		Long:    "Print node,community: one row for each membership.\n\nThe methods' parameters, for --set:\n" + parameterHelp(),
		Example: "  coterie detect edges.csv --method infomap --set trials=20 > communities.csv",
		Args:    oneFile,
		PreRunE: f.check,
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := in.read(cmd.Context(), args[0], a.jobs)
			if err != nil {
				return err
			}
			found, err := f.find(cmd.Context(), n.Graph, a.machine)
			if err != nil {
				return err
			}
			return stored.WriteMemberships(os.Stdout, found, n.Names)
		},
	}
	f.addFlags(cmd, "leiden")
	in.addFlags(cmd)
	return cmd
}

func parameterHelp() string {
	var text strings.Builder
	for _, m := range methods.All {
		for _, p := range m.Params {
			fmt.Fprintf(&text, "  %-9s %-16s %s\n", m.Name, p.Key, p.Doc)
		}
	}
	return text.String()
}

// finder is the flags that choose and set a detection method.
type finder struct {
	method     string
	settings   []string
	seed       uint64
	unweighted bool
}

func (f *finder) addFlags(cmd *cobra.Command, method string) {
	flags := cmd.Flags()
	flags.StringVarP(&f.method, "method", "m", method, "the detection method: "+strings.Join(methods.Names(), ", "))
	flags.StringArrayVar(&f.settings, "set", nil, "a parameter of the method, as `KEY=VALUE`")
	flags.Uint64Var(&f.seed, "seed", 1, "the random seed")
	flags.BoolVar(&f.unweighted, "unweighted", false, "ignore edge weights")
	choices(cmd, "method", methods.Names())
}

// check finds a mistake in the flags before any file is read.
func (f *finder) check(*cobra.Command, []string) (err error) {
	if f.method != "" || f.settings != nil {
		_, _, err = f.request(machine{})
	}
	return err
}

func (f *finder) request(m machine) (*detect.Method, detect.Request, error) {
	r := detect.Request{Seed: f.seed, Jobs: m.jobs, MemoryLimit: m.memory}
	method, known := methods.Find(f.method)
	if !known {
		return nil, r, fmt.Errorf("there is no method %q%s", f.method, strict.Suggest(f.method, methods.Names()))
	}
	for _, text := range f.settings {
		key, value, _ := strings.Cut(text, "=")
		s := detect.Setting{Key: strict.Fold(key)}
		var err error
		switch strings.ToLower(value) {
		case "true":
			s.Value = 1
		case "false":
			s.Value = 0
		default:
			s.Value, err = strconv.ParseFloat(value, 64)
		}
		if err != nil {
			return nil, r, fmt.Errorf("--set takes KEY=VALUE with a number, true or false, not %q", text)
		}
		if err := method.Check(s); err != nil {
			return nil, r, err
		}
		r.Settings = append(r.Settings, s)
	}
	return method.Method, r, nil
}

// weighed returns g without its weights if the flags ask for that.
func (f *finder) weighed(g *graph.Graph) *graph.Graph {
	if f.unweighted {
		return g.Unweighted()
	}
	return g
}

// find runs the method, says what it found, and numbers the communities.
func (f *finder) find(ctx context.Context, g *graph.Graph, m machine) (graph.Communities, error) {
	method, request, err := f.request(m)
	if err != nil {
		return graph.Communities{}, err
	}
	g = f.weighed(g)
	if g.Weight != nil && !method.Weighted {
		note("%s ignores edge weights.", method.Label)
	}
	start := time.Now()
	found, err := method.Detect(ctx, g, request)
	if err != nil {
		return graph.Communities{}, err
	}
	text := fmt.Sprintf("%s found %s in %.4f s", method.Label, english.Plural(len(found.Cover), "community", "communities"), time.Since(start).Seconds())
	for _, measure := range found.Measures {
		text += fmt.Sprintf(", %s %.7g", measure.Name, measure.Value)
	}
	note("%s", text)
	return found.Cover.Numbered(), nil
}
