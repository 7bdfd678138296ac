// Package cli is the coterie command. Tables go to standard output, and progress
// and notes to standard error.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/internal/engine/slurm"
)

// The exit statuses beside 0.
const (
	exitFailed      = 1
	exitInterrupted = 130
	exitTerminated  = 143
)

// app is what every command knows.
type app struct {
	// source is the program's own source tree, with the built-in configs.
	source  fs.FS
	workdir string
	machine
}

// Main runs the command line and returns the exit status.
func Main(source fs.FS) int {
	ctx := untilSignalled()
	switch err := (&app{source: source}).root().ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(context.Cause(ctx), slurm.ErrDetached):
		note("coterie: terminated")
		return exitTerminated
	case ctx.Err() != nil:
		note("coterie: interrupted")
		return exitInterrupted
	default:
		note("coterie: %v", err)
		return exitFailed
	}
}

// untilSignalled returns a context that ends on Ctrl-C or SIGTERM. Only Ctrl-C is
// surely the user's wish, so a cluster's jobs outlive the other.
func untilSignalled() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		received := <-signals
		signal.Stop(signals) // so that a second one kills at once
		if received == syscall.SIGTERM {
			cancel(slurm.ErrDetached)
		}
		cancel(nil)
	}()
	return ctx
}

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:               "coterie",
		Short:             "Find the leaders, cores and whiskers of a network's communities",
		Example:           "  coterie init edges.csv && coterie run edges\n  coterie classify edges.csv --method leiden",
		Version:           version(),
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.claim() },
	}
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().StringVar(&a.workdir, "workdir", ".", "the `folder` that holds configs/, data/ and results/")
	a.addFlags(root)
	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Run experiments:", []*cobra.Command{a.initCommand(), a.runCommand(), a.statusCommand(), schemaCommand()}},
		{"Look inside the cache:", []*cobra.Command{a.lsCommand(), a.showCommand(), a.gcCommand(), a.verifyCommand()}},
		{"Analyse one file, without config or cache:", []*cobra.Command{
			a.infoCommand(), a.detectCommand(), a.classifyCommand(), a.flowsCommand(), a.exportCommand(),
		}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, cmd := range group.commands {
			cmd.GroupID = group.title
			root.AddCommand(cmd)
		}
	}
	root.AddCommand(a.workerCommand())
	return root
}

// insteadOfWindows says what to do for the commands that take one network at a time.
var insteadOfWindows = map[string]string{
	"detect": "classify FILE --method NAME --members, with --time-column and --windows, prints each window's communities",
	"flows":  "init FILE, with --time-column and --windows, writes a config in which `experiment: flows` runs on each window",
	"export": "classify FILE --method NAME --members, with --time-column and --windows, prints a table of each window's nodes",
}

func flagError(cmd *cobra.Command, err error) error {
	if instead, ok := insteadOfWindows[cmd.Name()]; ok && err.Error() == "unknown flag: --windows" {
		return fmt.Errorf("%s takes one network, and no --windows; %s %s", cmd.Name(), cmd.Root().Name(), instead)
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// version returns what the go command recorded: a tag or a date, and the commit.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(devel)"
	}
	name := cmp.Or(info.Main.Version, "(devel)")
	for _, setting := range info.Settings {
		commit := fmt.Sprintf("%.12s", setting.Value)
		if setting.Key == "vcs.revision" && !strings.Contains(name, commit) {
			return name + ", commit " + commit
		}
	}
	return name
}

// note prints a line to standard error.
func note(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

// oneFile accepts the single argument of a command that reads a network.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("give one network file, as in: " + cmd.CommandPath() + " edges.csv")
	}
	return nil
}

// choices completes a flag with a fixed list.
func choices(cmd *cobra.Command, flag string, values []string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // fails only for an unknown flag
}
