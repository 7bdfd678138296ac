package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/experiments/internal/project"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
)

// skippedFile is a missing file, which several networks may share.
type skippedFile struct {
	*task.MissingError
	networks []string
	costs    []cost
}

// cost is the exhibits of one config that needed a missing file.
type cost struct {
	config   string
	exhibits []string
}

// skippedFiles lists each missing file once.
func skippedFiles(project *project.Project, outcomes *engine.Outcomes) (files []*skippedFile) {
	plan := outcomes.Plan
	byTask := map[int]*skippedFile{}
	for at, t := range plan.Tasks {
		missing, ok := errors.AsType[*task.MissingError](outcomes.All[at].Err)
		if !ok || t.Source == nil || outcomes.All[at].State != engine.Skipped {
			continue
		}
		i := slices.IndexFunc(files, func(f *skippedFile) bool { return *f.MissingError == *missing })
		if i < 0 {
			i = len(files)
			files = append(files, &skippedFile{MissingError: missing})
		}
		files[i].networks = lists.AppendNew(files[i].networks, t.Title)
		byTask[at] = files[i]
	}
	if files == nil {
		return nil
	}
	for i, set := range project.Sets {
		for _, exhibit := range set.Tasks {
			if _, planned := plan.Position(exhibit.Recipe()); !planned || exhibit.Title == "" {
				continue
			}
			for _, at := range plan.Ancestry(exhibit) {
				if f := byTask[at]; f != nil {
					f.addCost(project.Configs[i].Name, exhibit.Title)
				}
			}
		}
	}
	return files
}

func (f *skippedFile) addCost(config, exhibit string) {
	if len(f.costs) == 0 || f.costs[len(f.costs)-1].config != config {
		f.costs = append(f.costs, cost{config: config})
	}
	last := &f.costs[len(f.costs)-1]
	last.exhibits = lists.AppendNew(last.exhibits, exhibit)
}

// printSkippedTable gives each missing file one row.
func printSkippedTable(w io.Writer, files []*skippedFile) {
	if files == nil {
		return
	}
	why := "missing"
	if !slices.ContainsFunc(files, func(f *skippedFile) bool { return !f.Offline }) {
		why = "missing, and downloads are off"
	}
	fmt.Fprintf(w, "\nSkipped for want of %s (%s):\n", english.Plural(len(files), "file", ""), why)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  DATA SET\tSAVE AS\tLEFT OUT OF")
	for _, f := range files {
		var costs []string
		for _, c := range f.costs {
			costs = append(costs, c.brief())
		}
		fmt.Fprintf(table, "  %s\t%s\t%s\n", printable(strings.Join(f.networks, ", ")), f.SaveAs, strings.Join(costs, "; "))
	}
	_ = table.Flush() // a terminal that is gone is no reason to stop
	fmt.Fprint(w, "The report and --verbose give the URLs and what was tried. COTERIE_MIRROR may name a folder to search by checksum.\n\n")
}

// brief names the config, with those of the exhibits that a paper has numbered.
func (c cost) brief() string {
	var figures, tables []string
	for _, title := range c.exhibits {
		if number, ok := strings.CutPrefix(title, "Fig. "); ok {
			figures = append(figures, number)
		} else if strings.HasPrefix(title, "Table ") {
			tables = append(tables, title)
		}
	}
	if figures != nil {
		slices.Sort(figures)
		figures[0] = "Fig. " + figures[0]
	}
	if numbered := slices.Concat(figures, tables); numbered != nil {
		return c.config + " (" + strings.Join(numbered, ", ") + ")"
	}
	return c.config
}

// printSkippedInFull gives each missing file a paragraph.
func printSkippedInFull(w io.Writer, files []*skippedFile) {
	for _, f := range files {
		fmt.Fprintf(w, "\nSkipped %s (%s): %s.\n", strings.Join(f.networks, ", "), f.File, f.Why)
		for _, c := range f.costs {
			fmt.Fprintf(w, "  In %s it costs: %s.\n", c.config, strings.Join(c.exhibits, ", "))
		}
		fmt.Fprintf(w, "  %s\n", f.Supply)
	}
	if files != nil {
		fmt.Fprintln(w)
	}
}
