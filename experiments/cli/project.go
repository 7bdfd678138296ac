package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/coterie/coterie/data"
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/experiments/internal/project"
	"github.com/coterie/coterie/experiments/internal/results"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cache"
	"github.com/coterie/coterie/internal/engine/code"
	"github.com/coterie/coterie/pipeline/stages/download"
)

const (
	configsDir = "configs"
	resultsDir = "results"
)

func (a *app) path(parts ...string) string {
	return filepath.Join(append([]string{a.workdir}, parts...)...)
}

func (a *app) cache() cache.Cache { return cache.Cache{Root: a.path("data", "cache")} }

// publisher spares the inputs of the given configs, and of all that are known here.
func (a *app) publisher(configs []*config.Config) results.Publisher {
	inputs := sync.OnceValue(func() []inputFile { return inputFiles(a.withKnown(configs)) })
	return results.Publisher{
		Dir: a.path(resultsDir), Version: version(), Load: a.loadConfig,
		Reader: func(path string) string { return readerOf(path, inputs()) },
		Note:   func(text string) { note("%s", text) },
	}
}

// newProject plans the configs. It reads no data.
func (a *app) newProject(configs []*config.Config, offline bool) *project.Project {
	return project.NewProject(configs, &download.Store{
		Bundle: data.Bundle(), Raw: a.path("data", "raw"), Mirror: os.Getenv("COTERIE_MIRROR"),
		Checksums: a.path("data", "cache", ".checksums.json"),
		Offline:   offline || !slices.Contains([]string{"", "0", "false", "no"}, strings.ToLower(os.Getenv("COTERIE_OFFLINE"))),
		Known:     sync.OnceValue(func() [][]download.Copy { return publishedFiles(a.withKnown(configs)) }),
	}, version())
}

// runner returns a runner that only looks: it may run nothing.
func (a *app) runner() *engine.Runner {
	return &engine.Runner{Cache: a.cache(), Code: code.NewTree(a.source), Cores: a.jobs, Memory: a.memory}
}

// workingRunner returns a runner for the given configs, which replaces no cached
// file that they or the known ones read.
func (a *app) workingRunner(configs []*config.Config) *engine.Runner {
	runner := a.runner()
	runner.Cache.Precious = func(dir string) bool { return holdsInput(dir, inputFiles(a.withKnown(configs))) }
	return runner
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
	planned := a.newProject(configs, offline)
	var errs []error
	for _, c := range configs {
		errs = append(errs, c.CheckFigureNames()) // which are known only once it is planned
	}
	return planned, errors.Join(errs...)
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
