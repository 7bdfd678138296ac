package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// workdir is a folder with its own configs, cache and results.
type workdir string

// newWorkdir returns an empty folder, or one with the given config.
func newWorkdir(name, config string) workdir {
	path := filepath.Join(*dir, "run-"+name)
	check(os.RemoveAll(path))
	check(os.MkdirAll(filepath.Join(path, "configs"), 0o777))
	if config != "" {
		check(os.WriteFile(filepath.Join(path, "configs", name+".yaml"), []byte(config), 0o666))
	}
	return workdir(path)
}

func (w workdir) once(args ...string) sample {
	return once(*program, append(args, "--workdir", string(w))...)
}

func (w workdir) repeated(args ...string) sample {
	return coterie(append(args, "--workdir", string(w))...)
}

func absolute(file string) string {
	path, err := filepath.Abs(file)
	check(err)
	return path
}

// source spells a file's path for a config.
func source(file string) string { return strconv.Quote(absolute(file)) }

// commands times each command on 6,594 edges and on 2,000,000.
func commands(t *sheet) {
	if !t.wants() {
		return
	}
	small, _ := edgeList("power")
	large, _ := edgeList("lfr")
	files, folders := []string{small, large}, []workdir{newWorkdir("small", ""), newWorkdir("large", "")}
	for _, line := range []string{
		"info FILE", "detect FILE --method bgll", "classify FILE --method bgll", "flows FILE", "export FILE",
		"init FILE --name mine", "run, cold", "run, warm", "status", "ls", "show mine/classify/leiden-seed-1-exact", "verify", "gc", "run --force plot",
	} {
		var samples [2]sample
		command, state, _ := strings.Cut(line, ",")
		for i, file := range files {
			args := strings.Fields(command)
			if len(args) > 1 && args[1] == "FILE" {
				args[1] = file
			}
			if args[0] == "init" || args[0] == "run" {
				samples[i] = folders[i].once(args...)
			} else {
				samples[i] = folders[i].repeated(args...)
			}
		}
		t.row(strings.TrimSuffix("`"+command+"`,"+state, ","), seconds(samples[0].seconds), seconds(samples[1].seconds), size(samples[1].peak))
	}
}

func pipelineRuns(t *sheet) {
	row := func(name string, s sample) { t.row(name, seconds(s.seconds), size(s.peak)) }
	if t.wants("figures") {
		w := newWorkdir("figures", "")
		row("the papers' configs, cold", w.once("run"))
		row("the same, warm", w.repeated("run"))
		row("the same, redrawing every figure", w.once("run", "--force", "plot"))
	}
	if t.wants("digg") {
		friends, votes := digg()
		row("the Digg config on generated files of the full size", newWorkdir("digg", fmt.Sprintf(`
experiment: [flows, leaders]
networks:
  - {name: generated, source: %s, from: 3, to: 4, weight: none, mutual: true, votes: {source: %s, from: 2, to: 3}}
seeds: 1..5
flows: {iterations: [100, 10, 30, 300, 1000], direction: [either, both]}`, source(friends), source(votes))).once("run"))
	}
	if t.wants("sweep") {
		w := newWorkdir("sweep", "experiment: leaders\nnetworks: [karate]\nseeds: 1..2500")
		row("a sweep of 10,000 tasks, planned", w.repeated("run", "--dry-run"))
		row("the same, run", w.once("run"))
		row("the same, warm", w.repeated("run"))
	}
}

// large takes generated networks from a text file to the report, with Leiden.
func large(t *sheet) {
	for _, edges := range []int{5_000_000, 50_000_000} {
		if name := fmt.Sprint(edges/1e6, "M edges"); t.wants(name) {
			w := newWorkdir("planted", "experiment: leaders\nnetworks: [{source: "+source(planted(edges))+"}]")
			s := w.once("run")
			t.row(name, seconds(s.seconds), size(s.peak), fmt.Sprintf("%.0f", s.seconds*1e9/float64(edges)), fmt.Sprint(s.peak/int64(edges)))
			check(os.RemoveAll(string(w)))
		}
	}
}
