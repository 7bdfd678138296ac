package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/data"
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/experiments/internal/project"
	"github.com/coterie/coterie/experiments/internal/results"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/download"
)

const configsDir = "configs"

func (a *app) path(parts ...string) string {
	return filepath.Join(append([]string{a.workdir}, parts...)...)
}

func (a *app) cache() cache.Cache { return cache.Cache{Root: a.path("data", "cache")} }

func (a *app) publisher() results.Publisher {
	return results.Publisher{Dir: a.path("results"), Version: version()}
}

func (a *app) store(offline bool) *download.Store {
	return &download.Store{
		Bundle: data.Bundle(), Raw: a.path("data", "raw"), Mirror: os.Getenv("COTERIE_MIRROR"),
		Checksums: a.path("data", "cache", ".checksums.json"),
		Offline:   offline || !slices.Contains([]string{"", "0", "false", "no"}, strings.ToLower(os.Getenv("COTERIE_OFFLINE"))),
	}
}

// runner returns a runner that only looks: it may run nothing.
func (a *app) runner() *engine.Runner {
	return &engine.Runner{Cache: a.cache(), Code: code.NewTree(a.source), Cores: a.jobs, Memory: a.memory}
}

// configFolders returns the user's configs/ and the built-in one.
func (a *app) configFolders() []fs.FS {
	builtIn, _ := fs.Sub(a.source, configsDir) // fails only for a malformed name
	return []fs.FS{os.DirFS(a.path(configsDir)), builtIn}
}

// addDefault loads the user's configs/, or the built-in one where that is empty.
func (a *app) addDefault(loader *config.Loader) {
	folders := a.configFolders()
	if len(config.In(folders[0])) == 0 {
		folders = folders[1:]
	}
	loader.AddFolder(folders[0], a.path(configsDir))
}

// addNamed loads a config or a folder of them, by its path or by its name under
// configs/, and reports whether there is one.
func (a *app) addNamed(loader *config.Loader, name string) bool {
	given, err := os.Stat(name)
	short := strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(name, a.path(configsDir)+string(filepath.Separator))), configsDir+"/")
	// The path of a folder of data must not hide the config that is named after it.
	if err == nil && (!given.IsDir() || len(config.In(os.DirFS(name))) > 0) {
		loader.Add(name)
		return true
	}
	for _, folder := range a.configFolders() {
		for _, file := range []string{short + ".yaml", short + ".yml", path.Clean(short)} {
			info, err := fs.Stat(folder, file)
			if err != nil {
				continue
			}
			if inner, _ := fs.Sub(folder, file); info.IsDir() { // the name was just found valid
				loader.AddFolder(inner, a.path(configsDir, file))
			} else {
				loader.AddFile(folder, a.path(configsDir), file)
			}
			return true
		}
	}
	return false
}

// configNames lists what addNamed finds by name at the top of configs/.
func (a *app) configNames() (names []string) {
	for _, folder := range a.configFolders() {
		for _, file := range config.In(folder) {
			names = append(names, strings.TrimSuffix(file, path.Ext(file)))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (a *app) completeConfigs(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return a.configNames(), cobra.ShellCompDirectiveDefault
}

// add loads the configs that a command line names.
func (a *app) add(loader *config.Loader, names []string) error {
	for _, name := range names {
		if !a.addNamed(loader, name) {
			return fmt.Errorf("there is no config at %s%s", name, strict.Suggest(config.Stem(name), a.configNames()))
		}
	}
	return nil
}

// project plans the named configs, or else the default ones.
func (a *app) project(names []string, offline bool) (*project.Project, error) {
	var loader config.Loader
	if len(names) == 0 {
		a.addDefault(&loader)
	}
	if err := a.add(&loader, names); err != nil {
		return nil, err
	}
	configs, err := loader.Configs()
	if err != nil {
		return nil, err
	}
	if err := config.CheckApart(configs); err != nil {
		return nil, err
	}
	return project.NewProject(configs, a.store(offline)), nil
}

// survey looks up in the cache the tasks of every config that is known here: the
// default ones, those named, and those behind a folder of results.
func (a *app) survey(ctx context.Context, names []string) (*engine.Outcomes, error) {
	var loader config.Loader
	a.addDefault(&loader)
	if err := a.add(&loader, names); err != nil {
		return nil, err
	}
	for _, file := range a.publisher().Configs() {
		a.addNamed(&loader, file) // one that was deleted needs nothing
	}
	configs, err := loader.Configs()
	if err != nil {
		return nil, err
	}
	return a.runner().Run(ctx, project.NewProject(configs, a.store(true)).Plan(task.Plot)), ctx.Err()
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a config, for editors",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			schema, err := config.Schema()
			if err == nil {
				_, err = os.Stdout.Write(schema)
			}
			return err
		},
	}
}
