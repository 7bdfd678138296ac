package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/starter"
	"github.com/coterie/coterie/internal/atomicfile"
)

func (a *app) initCommand() *cobra.Command {
	var in input
	var name string
	cmd := &cobra.Command{
		Use:   "init FILE",
		Short: "Write configs/NAME.yaml for a network file, ready to run",
		Args:  oneFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			if name == "" {
				name = config.Stem(args[0])
			}
			return a.initialise(cmd.Context(), args[0], config.Slug(name), in)
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the config's name (default: the file's)")
	in.addFlags(cmd)
	return cmd
}

func (a *app) initialise(ctx context.Context, file, name string, in input) error {
	path := a.path(configsDir, name+".yaml")
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists; edit it, or choose another name with --name", path)
	}
	in.Jobs = a.jobs
	draft, err := starter.Inspect(ctx, file, in.Options, in.tables)
	if err != nil {
		return err
	}
	noteAll(draft.Notes)
	text, err := draft.Config(name, filepath.Dir(path))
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
