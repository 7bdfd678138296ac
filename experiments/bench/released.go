package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// build is a version of Coterie: its program, and the command in the folder call.
type build struct{ coterie, call string }

// builds returns the last release and the present code.
func builds() (released, now build) {
	return build{filepath.Join(*release, "coterie"), filepath.Join(*release, "call")}, build{*program, filepath.Join(*dir, "call")}
}

// brought are graphs like those that users bring.
var brought = []string{"social", "campus", "lfr", "american", "cnr-2000"}

// cold returns the median of some commands, run in turn in an empty folder.
func (b build) cold(config string, commands ...[]string) sample {
	return middle(repeated(func(uint64) (total sample) {
		w := newWorkdir("cold", config)
		for _, args := range commands {
			s := once(b.coterie, slices.Concat(args, []string{"--workdir", string(w)})...)
			total.seconds += s.seconds
			total.peak = max(total.peak, s.peak)
		}
		check(os.RemoveAll(string(w)))
		return total
	}))
}

// called returns the median time of a library call, and its mean objective.
func (b build) called(file, method string) (c call) {
	samples := repeated(func(seed uint64) (s sample) {
		var objective float64
		_, err := fmt.Sscan(once(b.call, file, method, fmt.Sprint(seed)).stdout, &s.seconds, &objective)
		check(err)
		c.objective += objective
		return s
	})
	return call{middle(samples).seconds, c.objective / float64(len(samples))}
}

// wholeRuns times what users wait for, beside the last release.
func wholeRuns(t *sheet) {
	released, now := builds()
	row := func(work, graph, target, config string, commands ...[]string) {
		before, after := released.cold(config, commands...), now.cold(config, commands...)
		t.row(work, graph, seconds(after.seconds), size(after.peak), seconds(before.seconds), ratio(before.seconds, after.seconds), target)
	}
	t.each("run", slices.Concat([]string{"power", "internet", "enron"}, brought), func(name, file string, edges int) {
		target := ""
		if edges >= 200_000 {
			target = "3×"
		}
		row("`init` and `run`", name, target, "", []string{"init", file, "--name", "mine"}, []string{"run"})
	})
	t.each("flows", []string{"enron", "social", "campus", "lfr"}, func(name, file string, _ int) {
		g := load(file)
		time := fmt.Sprint(8 * float64(g.N()) / (2 * g.TotalWeight()))
		row("`flows` at equal time and starts", name, "3×", "", []string{"flows", file, "--time", time, "--runs", "100"})
	})
	if t.wants("figures") {
		row("`make figures`, cold", "the papers'", "1×", "", []string{"run"})
	}
	if t.wants("large") {
		config := "experiment: leaders\nnetworks: [{source: " + source(planted(50_000_000)) + "}]"
		row("Leiden, to the report", "50M edges", "0.5×", config, []string{"run"})
	}
}

// libraryCalls times single analyses beside the last release.
func libraryCalls(t *sheet) {
	released, now := builds()
	hubs := []string{"enron", "social", "social-rewired", "campus-rewired"}
	large := []string{"social", "campus", "lfr", "cnr-2000", "hyperbolic", "rmat"}
	for _, c := range []struct {
		method, target string
		graphs         []string
	}{
		{"spectra", "10×", []string{"power", "internet", "enron", "social", "campus", "lfr"}},
		{"infomap", "2×", hubs},
		{"cpm", "2×", hubs},
		{"oslom", "4×", []string{"airports", "internet"}},
		{"bgll", "2×", large},
		{"leiden", "2×", large},
	} {
		t.each(c.method, c.graphs, func(name, file string, _ int) {
			before, after := released.called(file, c.method), now.called(file, c.method)
			t.row(c.method, name, seconds(after.seconds), seconds(before.seconds), ratio(before.seconds, after.seconds), c.target,
				fmt.Sprintf("%.6g", after.objective), fmt.Sprintf("%.6g", before.objective))
		})
	}
}
