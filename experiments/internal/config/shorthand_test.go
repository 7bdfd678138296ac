package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inFolder reads a config in a new folder, whose own name looks like a pattern.
func inFolder(t *testing.T, text string, files ...string) (*Config, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "study [2024]")
	for _, file := range files {
		path := filepath.Join(dir, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Parse(filepath.Join(dir, "lab.yaml"), []byte("experiment: leaders\n"+text))
}

func TestPatternsDefaultsAndSweepsGiveNetworks(t *testing.T) {
	files := []string{"c/b.mat", "c/A.mat", "c/._A.mat", "c/old.mat/x.txt", "2023/edges.csv", "2024/edges.csv", "odd[1].csv"}
	for text, want := range map[string]string{
		"networks: [c/*.mat]":                                           "a; b",
		"networks: c/?.mat":                                             "a; b",
		"networks: [{source: [c/*.mat], giant: true}]":                  "a giant; b giant",
		"networks: ['*/edges.csv']":                                     "2023-edges; 2024-edges",
		"networks: ['odd[1].csv']":                                      "odd-1",
		"networks: [c/*.mat]\ndefaults: {giant: true}":                  "a giant; b giant",
		"networks: [{source: c/b.mat, min_weight: 2}]":                  "b from 2",
		"networks: [word]\ndefaults: {min_weight: [1, 2.5, 1]}":         "word-min_weight-1 from 1 group; word-min_weight-2.5 from 2.5 group",
		"defaults: {source: c/b.mat}\nnetworks: [{name: x}, {name: y}]": "x; y",
		"defaults: {communities: [dorm, year], giant: true}\nnetworks: [c/b.mat, {source: c/A.mat, Communities: [], giant: false}, {source: 2023/edges.csv, communities: major}]": "b giant dorm year; a; edges giant major",
	} {
		c, err := inFolder(t, text, files...)
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var networks []string
		for _, n := range c.Networks {
			words := []string{n.Name}
			if n.Options.Giant {
				words = append(words, "giant")
			}
			if n.Options.MinWeight != nil {
				words = append(words, fmt.Sprint("from ", *n.Options.MinWeight))
			}
			for _, g := range n.Communities {
				words = append(words, g.Attribute)
			}
			networks = append(networks, strings.Join(words, " "))
		}
		if got := strings.Join(networks, "; "); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestMistakesInAStudyAreNamedOnce(t *testing.T) {
	for text, want := range map[string]string{
		"networks: [c/*.gml]": "there is no file",
		"networks: [*.mat]":   "in quotes",
		"networks: [c/*.mat]\ndefaults: {comunities: dorm}":                                      `lab.yaml:3: defaults has no key "comunities"; did you mean "communities"?`,
		"networks: [c/*.mat]\ndefaults: {label: x}":                                              "and no label",
		"networks: [c/*.mat]\ndefaults: {windows: 3}":                                            "lab.yaml:3: windows needs time_column",
		"networks: [{source: c/*.mat, label: x}]":                                                `two networks have the label "x"`,
		"networks: karate\nseeds: 1..1000\nleaders: {null_model: simulation, samples: 1..90000}": "more than 100000 runs",
		"networks: [c/*.mat]\nseeds: 1..20000\ndefaults: {min_weight: [1, 2, 3]}":                "more than 100000 runs",
	} {
		_, err := inFolder(t, text, "c/a.mat", "c/b.mat")
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s gives %v, want one mistake with %q", text, err, want)
		}
	}
}
