package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/slurm"
)

// draftLife is how long an unfinished entry is left alone, even with no run at work.
const draftLife = 7 * 24 * time.Hour

func (a *app) gcCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "gc [CONFIG|DIR ...]",
		Short: "Remove cached outputs that no config needs",
		Long: "Remove cached outputs that no config needs. It spares what is needed by those in configs/, by\n" +
			"those behind a folder of results, by any that you name, and by runs and Slurm jobs that are\n" +
			"under way on any host. It touches only data/cache/.",
		ValidArgsFunction: a.completeConfigs,
		RunE:              func(cmd *cobra.Command, names []string) error { return a.gc(cmd.Context(), names, dryRun) },
	}
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "list what would be removed, and remove nothing")
	return cmd
}

// gc asks who uses the cache in the order in which a run hands on its claim: from
// the process to its Slurm jobs, or to its folder of results.
func (a *app) gc(ctx context.Context, names []string, dryRun bool) error {
	listed, err := a.cache().List()
	if err != nil {
		return err
	}
	inUse, release, err := a.cache().Collect()
	if err == nil {
		defer release()
	} else if !dryRun {
		return fmt.Errorf("nothing was removed: %w", err)
	}
	submitted, err := slurm.Unfinished(a.submissionsDir())
	if err != nil {
		return fmt.Errorf("nothing was removed: %w", err)
	}
	inUse = append(inUse, submitted...)
	loader := a.known()
	if err := a.add(loader, names); err != nil {
		return err
	}
	configs, err := loader.Configs()
	if err != nil {
		return fmt.Errorf("nothing was removed, since a config cannot be read:\n%w", err)
	}
	outcomes := a.survey(ctx, configs)
	if ctx.Err() != nil {
		return ctx.Err()
	}

	inputs := inputFiles(configs)
	garbage := slices.DeleteFunc(unneeded(listed, outcomes), func(l cache.Listed) bool { return holdsInput(l.Dir, inputs) })
	before := len(garbage)
	garbage = slices.DeleteFunc(garbage, belongsTo(inUse))
	if spared := before - len(garbage); spared > 0 {
		note("spared %s that a run under way may need", english.Plural(spared, "entry", "entries"))
	}
	var drafts []string
	if len(inUse) == 0 {
		drafts, err = a.cache().Abandoned(time.Now().Add(-draftLife))
		if err != nil {
			return err
		}
	}
	return a.remove(garbage, drafts, dryRun)
}

// unneeded returns the entries that a dry run rules out. Where a task's key is
// unknown, because an input is missing or has yet to be made, all its entries stay.
func unneeded(listed []cache.Listed, outcomes *engine.Outcomes) []cache.Listed {
	used := map[string]bool{} // by hash, since a disk may ignore the case of the folders above
	var unknown []cachekey.ID
	for i, o := range outcomes.All {
		if o.Entry != nil {
			used[filepath.Base(o.Entry.Dir)] = true
		} else if o.Waiting || o.State != engine.Pending {
			unknown = append(unknown, outcomes.Plan.Tasks[i].ID())
		}
	}
	listed = slices.DeleteFunc(listed, func(l cache.Listed) bool { return used[filepath.Base(l.Dir)] })
	return slices.DeleteFunc(listed, belongsTo(unknown))
}

// belongsTo returns a test of whether an entry is of one of the given tasks.
func belongsTo(tasks []cachekey.ID) func(cache.Listed) bool {
	set := map[cachekey.ID]bool{}
	for _, id := range tasks {
		set[id] = true
	}
	return func(l cache.Listed) bool { return set[l.ID] }
}

// holdsInput reports whether a config reads a file below dir.
func holdsInput(dir string, inputs []inputFile) (found bool) {
	_ = filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error {
		found = found || readerOf(path, inputs) != ""
		return nil
	})
	return found
}

func (a *app) remove(entries []cache.Listed, drafts []string, dryRun bool) error {
	verb := "removed"
	if dryRun {
		verb = "would remove"
	}
	var freed int64
	for _, entry := range entries {
		if !dryRun {
			if err := a.cache().Remove(entry); err != nil {
				return err
			}
		}
		fmt.Println(verb, entry.Dir)
		freed += entry.Size()
	}
	for _, draft := range drafts {
		if !dryRun {
			if err := os.RemoveAll(draft); err != nil {
				return err
			}
		}
		fmt.Println(verb, draft)
	}
	note("%s %s, %s", verb, english.Plural(len(entries)+len(drafts), "entry", "entries"), humanize.Bytes(uint64(freed)))
	return nil
}
