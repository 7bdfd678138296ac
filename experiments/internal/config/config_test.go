package config

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func parsed(t *testing.T, text string) *Config {
	t.Helper()
	c, err := Parse("lab.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	c.Text, c.Raw = "", nil
	return c
}

func TestShippedConfigsLoad(t *testing.T) {
	var l Loader
	l.Add(graphtest.InRepository(t, "configs"))
	l.Add(graphtest.InRepository(t, "configs/studies"))
	if configs, err := l.Configs(); err != nil || CheckApart(configs) != nil || len(configs) < 9 {
		t.Errorf("%d configs, and %v", len(configs), err)
	}
}

func TestConfigsAsPeopleTypeThem(t *testing.T) {
	const clean = "experiment: [leaders]\nnetworks: [{dataset: karate}]\nmethods: [{name: leiden}, {name: infomap}]\nseeds: [1, 2, 3]\nweighted: false\nleaders: {null_model: [mean-degree]}\n"
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"---\nExperiment: Leaders\nnetworks: karate\nmethods: Leiden, Infomap\nseeds: 1..3\nweighted: no\nleaders:\n  null-model: mean_degree\n",
	} {
		if got, want := parsed(t, text), parsed(t, clean); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives\n%+v, want\n%+v", text, got, want)
		}
	}
}

func TestListsAreSwept(t *testing.T) {
	var names []string
	for _, v := range parsed(t, "experiment: leaders\nnetworks: karate\nmethods: [louvain, bgll, {name: leiden, resolution: [0.5, 2], iterations: 1..2}]").Variants() {
		names = append(names, v.Name)
	}
	const want = "[bgll leiden-iterations-1-resolution-0.5 leiden-iterations-1-resolution-2 leiden-iterations-2-resolution-0.5 leiden-iterations-2-resolution-2]"
	if fmt.Sprint(names) != want {
		t.Errorf("got %v", names)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for line, want := range map[string]string{
		"seeds: 2.7":                           "whole number",
		"seeds: 1..99999999999":                "more than",
		"seeds:\u00a01":                        "no-break space",
		"\u00a0\u00a0seeds: 1":                 "no-break space",
		"seeds: [1,\u00a02]":                   "no-break space",
		"seeds: []":                            "empty",
		"name: a/b":                            "name",
		"name: ..":                             "name",
		"name: index.html":                     "taken",
		"methds: [leiden]":                     "methods",
		"min_size: 3":                          "leaders",
		"methods: [{name: rb, resolutoin: 2}]": "resolution",
		"methods: [{name: oslom, runs: 0}]":    "runs",
		"flows: {time: 1, iterations: 3}":      "not both",
		"flows: {mu: [{conservative: 0.1}]}":   "both",
		"flows: {time: '0,5'}":                 "point",
		"experiment: flows":                    "twice|again|already",
		"a: &a [*a]":                           "alias",
		"\tseeds: 1":                           "tab",
	} {
		_, err := Parse("lab.yaml", []byte("experiment: leaders\nnetworks: [karate]\n"+line))
		if err == nil || !regexp.MustCompile(`^lab.yaml:\d: .*(`+want+")").MatchString(err.Error()) || line[0] != 'a' && !strings.Contains(err.Error(), ":3:") {
			t.Errorf("%q: got %v, want %s", line, err, want)
		}
	}
}

func TestADownloadNeedsAChecksumOrCounts(t *testing.T) {
	const start = "experiment: flows\nnetworks: [{source: 'http://user:pass@127.0.0.1/a.txt?token=abc'"
	if _, err := Parse("lab.yaml", []byte(start+"}]")); err == nil || !strings.Contains(err.Error(), "sha256") {
		t.Errorf("got %v", err)
	}
	c, err := Parse("lab.yaml", []byte(start+", expect: {nodes: 3}, password: word}]"))
	if err != nil || regexp.MustCompile(`pass@|abc|: word`).MatchString(c.Text) {
		t.Errorf("got %v, and for the report %+v", err, c)
	}
}
