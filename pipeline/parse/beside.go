package parse

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// SideFiles holds the paths of the files that seem to go with a network.
type SideFiles struct{ Attributes, Communities, Votes []string }

// Words in a file's name that say what it holds, and not which network it is of.
var (
	communityWords = strings.Fields("cmty clu clusters cluster communities community comms truth partition part groups membership memberships modules")
	attributeWords = strings.Fields("nodes node nodelist vertices attributes attrs attr labels meta metadata")
	voteWords      = strings.Fields("votes")
	networkWords   = strings.Fields("edges edge edgelist links ungraph graph network friends adjacency matrix out")
	plainWords     = strings.Fields("csv tsv txt dat all ground list table")
)

// Beside finds the likely side files in the folder of a network's file. It goes
// by names alone: with lab-edges.csv go lab-nodes.csv, lab.clu and labels.csv.
// Those that carry the network's name come first. Only reading a file shows
// that it fits.
func Beside(path string) SideFiles {
	dir, own := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // a folder that cannot be listed offers nothing
	name := unpackedName(own)
	if _, known := formatNamed(ending(name)); known {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	network := subject(words(name))
	var found SideFiles
	for _, named := range []bool{true, false} {
		for _, e := range entries {
			w := words(strings.Replace(unpackedName(e.Name()), ".top5000", "", 1))
			has := func(role []string) bool {
				return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(role, word) })
			}
			if e.IsDir() || e.Name() == own || clutter.MatchString(e.Name()) || named != (subject(w) != "") || named && subject(w) != network {
				continue
			}
			switch {
			case has(communityWords):
				found.Communities = append(found.Communities, dir+e.Name())
			case has(voteWords):
				found.Votes = append(found.Votes, dir+e.Name())
			case has(attributeWords):
				found.Attributes = append(found.Attributes, dir+e.Name())
			}
		}
	}
	return found
}

// subject returns what is left of a file's name without the words for its role.
func subject(name []string) string {
	roles := slices.Concat(communityWords, attributeWords, voteWords, networkWords, plainWords)
	return strings.Join(slices.DeleteFunc(slices.Clone(name), func(w string) bool { return slices.Contains(roles, w) }), " ")
}
