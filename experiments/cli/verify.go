package cli

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/internal/parallel"
)

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "verify",
		Short: "Check every cached output against its checksum",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			listed, err := a.cache().List()
			if err != nil {
				return err
			}
			err = parallel.For(cmd.Context(), a.jobs, len(listed), func(_, i int) {
				if listed[i].Damage == nil {
					listed[i].Damage = listed[i].Verify()
				}
			})
			damaged := 0
			for _, l := range listed {
				if l.Damage != nil {
					damaged++
					fmt.Printf("%s: %v\n", l.Dir, l.Damage)
				}
			}
			if err == nil && damaged > 0 {
				return fmt.Errorf("%d of %d entries are damaged; the next run that needs one computes it again", damaged, len(listed))
			}
			if err == nil {
				note("%s, all intact", english.Plural(len(listed), "entry", "entries"))
			}
			return err
		},
	}
}
