package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/starter"
	"github.com/coterie/coterie/internal/atomicfile"
)

func (a *app) initCommand() *cobra.Command {
	var in input
	var name string
	cmd := &cobra.Command{
		Use:   "init FILE...",
		Short: "Write configs/NAME.yaml for one network file or several, ready to run",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New("give a network file, as in: " + cmd.CommandPath() + " edges.csv")
			case slices.Contains(args, "-"):
				return errors.New("a config names files, so save the standard input as one first")
			case name == "" && len(args) == 1:
				name = config.Stem(args[0])
			case name == "":
				name = "networks"
			}
			return a.initialise(cmd.Context(), args, config.Slug(name), in)
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the config's name (default: the file's, or networks for several)")
	in.addFlags(cmd)
	in.addWindowFlags(cmd)
	return cmd
}

func (a *app) initialise(ctx context.Context, files []string, name string, in input) error {
	path := a.path(configsDir, name+".yaml")
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists; edit it, or choose another name with --name", path)
	}
	request := starter.Request{Options: in.options(a.jobs), Windows: in.windows, Tables: in.tables, TableOptions: in.tableOptions(a.jobs)}
	var drafts []*starter.Draft
	for _, file := range files {
		draft, err := starter.Inspect(ctx, file, request)
		if _, inTable := errors.AsType[starter.TableError](err); inTable {
			return in.tableFlags.reword(err)
		} else if err != nil {
			return withFlags(err, "")
		}
		for _, text := range draft.Notes {
			if len(files) > 1 {
				text = file + ": " + text
			}
			note("%s", text)
		}
		drafts = append(drafts, draft)
	}
	text, err := starter.Config(drafts, name, filepath.Dir(path))
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, atomicfile.Bytes(text)); err != nil {
		return err
	}
	if err := writeSchema(a.path(configsDir, starter.SchemaFile)); err != nil {
		return err
	}
	fmt.Println(path)
	command := filepath.Base(os.Args[0])
	if filepath.Dir(os.Args[0]) == "." {
		command = os.Args[0]
	}
	if a.workdir != "." {
		command += fmt.Sprintf(" --workdir %q", a.workdir)
	}
	note("Next: %s run %s", command, name)
	return nil
}

// writeSchema puts the schema where the config tells editors to look, unless a file is there.
func writeSchema(path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	schema, err := config.Schema()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, atomicfile.Bytes(schema))
}
