package cli

import (
	"context"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/fileid"
	"github.com/coterie/coterie/pipeline/stages/download"
)

// known loads every config that is known here: the default ones, and those
// behind a folder of results.
func (a *app) known() *config.Loader {
	loader := new(config.Loader)
	a.addDefault(loader)
	for _, file := range a.publisher(nil).Configs() {
		a.addNamed(loader, file) // one that was deleted needs nothing
	}
	return loader
}

// withKnown adds the known configs to the given ones. It serves to protect the
// files that they name, so it keeps those with mistakes too.
func (a *app) withKnown(configs []*config.Config) []*config.Config {
	return slices.Concat(configs, a.known().Attempted())
}

// loadConfig returns the config at a path, or nil if it exists but has mistakes.
func (a *app) loadConfig(path string) (c *config.Config, exists bool) {
	var loader config.Loader
	exists = a.addNamed(&loader, path)
	if configs, _ := loader.Configs(); len(configs) == 1 {
		c = configs[0]
	}
	return c, exists
}

// survey looks up the tasks of some configs in the cache.
func (a *app) survey(ctx context.Context, configs []*config.Config) *engine.Outcomes {
	return a.runner().Run(ctx, a.newProject(configs, true).Plan(task.Plot))
}

// inputFile is a user's own file, and a config that reads it.
type inputFile struct {
	id     fileid.ID
	config string
}

func inputFiles(configs []*config.Config) (files []inputFile) {
	for _, c := range configs {
		for _, l := range slices.Concat(c.Sources()...) {
			if l.Path != "" {
				files = append(files, inputFile{fileid.Of(l.Path), c.Path})
			}
		}
	}
	return files
}

// readerOf returns the config that reads the file at path, under any spelling or
// through any link, or "" if none does.
func readerOf(path string, inputs []inputFile) string {
	id := fileid.Of(path)
	for _, input := range inputs {
		if id.Is(input.id) {
			return input.config
		}
	}
	return ""
}

// publishedFiles returns the copies of each file that is sought in data/raw/.
func publishedFiles(configs []*config.Config) (files [][]download.Copy) {
	for _, c := range configs {
		for _, source := range c.Sources() {
			var copies []download.Copy
			for _, l := range source {
				if l.Path == "" && !l.Bundled {
					copies = append(copies, download.Copy{URL: l.URL, File: l.Name, SHA256: l.SHA256})
				}
			}
			files = append(files, copies)
		}
	}
	return files
}
