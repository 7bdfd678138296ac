package code

import (
	_ "embed"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// imports has a line for each other module in the program whose packages import
// further modules: its path, and then theirs. The embedded source cannot tell that.
//
//go:generate go test -run TestTheListOfImportsIsCurrent -update
//go:embed imports.txt
var imports string

// moduleParts returns the version and checksum, from go.sum, of each module that
// provides one of some packages, or is imported by one that does.
func moduleParts(files fs.FS, packages []string) ([]cachekey.Part, error) {
	text, err := fs.ReadFile(files, "go.sum")
	if err != nil {
		return nil, err
	}
	sums := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		module, sum, _ := strings.Cut(strings.TrimSpace(line), " ")
		if !strings.Contains(sum, "/go.mod ") {
			sums[module] = append(sums[module], sum)
		}
	}
	reached := map[string]bool{}
	for _, name := range packages {
		for sums[name] == nil && strings.Contains(name, "/") {
			name = path.Dir(name)
		}
		if sums[name] != nil {
			reached[name] = true
		}
	}
	for line := range strings.Lines(imports) {
		if modules := strings.Fields(line); reached[modules[0]] {
			for _, module := range modules[1:] {
				reached[module] = true
			}
		}
	}
	var parts []cachekey.Part
	for _, module := range slices.Sorted(maps.Keys(reached)) {
		parts = append(parts, cachekey.Part{Kind: cachekey.Code, Name: module, Value: strings.Join(sums[module], ", ")})
	}
	return parts, nil
}
