package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/parallel"
)

// draftLife is how long an unfinished entry is assumed to belong to a task that
// is still at work, here or on a cluster.
const draftLife = 7 * 24 * time.Hour

func (a *app) gcCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "gc [CONFIG|DIR ...]",
		Short: "Remove cached outputs that no config needs",
		Long: "Remove cached outputs that no config needs. It spares what is needed by those in configs/, by\n" +
			"those behind a folder of results, and by any that you name. It touches only data/cache/.",
		ValidArgsFunction: a.completeConfigs,
		RunE: func(cmd *cobra.Command, names []string) error {
			// Listing first spares what another run adds meanwhile.
			listed, err := a.cache().List()
			if err != nil {
				return err
			}
			outcomes, err := a.survey(cmd.Context(), names)
			if err != nil {
				return fmt.Errorf("nothing was removed, since a config cannot be read:\n%w", err)
			}
			return a.collect(unneeded(listed, outcomes), dryRun)
		},
	}
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "list what would be removed, and remove nothing")
	return cmd
}

// unneeded returns the entries that a dry run rules out. Where a task's key is
// unknown, because an input is missing or has yet to be made, all its entries stay.
func unneeded(listed []cache.Listed, outcomes *engine.Outcomes) (spare []cache.Listed) {
	used, unknown := map[string]bool{}, map[cachekey.ID]bool{}
	for i, o := range outcomes.All {
		if o.Entry != nil {
			used[o.Entry.Dir] = true
		} else if o.Waiting || o.State != engine.Pending {
			unknown[outcomes.Plan.Tasks[i].ID()] = true
		}
	}
	for _, l := range listed {
		if !used[l.Dir] && !unknown[l.ID] {
			spare = append(spare, l)
		}
	}
	return spare
}

func (a *app) collect(entries []cache.Listed, dryRun bool) error {
	drafts, err := a.cache().Abandoned(time.Now().Add(-draftLife))
	verb, freed := "removed", int64(0)
	if dryRun {
		verb = "would remove"
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		fmt.Println(verb, entries[i].Dir)
		freed += entries[i].Size()
		if !dryRun {
			err = a.cache().Remove(entries[i])
		}
	}
	for i := 0; i < len(drafts) && err == nil; i++ {
		fmt.Println(verb, drafts[i])
		if !dryRun {
			err = os.RemoveAll(drafts[i])
		}
	}
	if err == nil {
		note("%s %s, %s", verb, english.Plural(len(entries)+len(drafts), "entry", "entries"), humanize.Bytes(uint64(freed)))
	}
	return err
}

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
