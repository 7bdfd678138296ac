package starter

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Words in a file's name that say what it holds, and not which network it is of.
var (
	communityWords = strings.Fields("cmty clu clusters cluster communities community comms truth partition part groups membership memberships modules")
	attributeWords = strings.Fields("nodes node nodelist vertices attributes attrs attr labels meta metadata")
	networkWords   = strings.Fields("tree edges edge edgelist links ungraph graph network friends adjacency matrix out el ncol gml graphml gexf net mtx mat dl sif json")
	plainWords     = strings.Fields("csv tsv txt dat xlsx gz bz2 xz zst zip tar all top5000 ground list table")
)

var wordsOfName = regexp.MustCompile(`\p{Lu}?[\p{Ll}\d]+|[\pL\d]+`)

// nameWords returns the words of a file's name, and those that are left without the words for its role.
func nameWords(name string) (words, subject []string) {
	roles := slices.Concat(communityWords, attributeWords, networkWords, plainWords)
	for _, word := range wordsOfName.FindAllString(name, -1) {
		word = strings.ToLower(word)
		words = append(words, word)
		if !slices.Contains(roles, word) {
			subject = append(subject, word)
		}
	}
	return words, subject
}

// findSideFiles returns the likely tables of attributes and files of communities in
// the folder of a network's file. It goes by names alone: with lab-edges.csv go
// lab-nodes.csv, lab-department-labels.txt, lab.clu and labels.csv, but not
// lab-2019-nodes.csv. Those that carry the network's name come first. Only reading
// a file shows that it fits.
func findSideFiles(path string) (attributes, communities []string) {
	dir, own := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // a folder that cannot be listed offers nothing
	_, network := nameWords(own)
	// isOtherNetwork reports whether a file with no role has this subject, as lab-old-edges.csv has.
	isOtherNetwork := func(subject []string) bool {
		return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
			words, other := nameWords(e.Name())
			return slices.Equal(other, subject) && !hasAny(words, communityWords) && !hasAny(words, attributeWords)
		})
	}
	for _, named := range []bool{true, false} {
		for _, e := range entries {
			words, subject := nameWords(e.Name())
			if e.IsDir() || e.Name() == own || strings.ContainsAny(e.Name()[:1], ".~") || named != (len(subject) > 0) {
				continue
			}
			extends := len(network) > 0 && len(subject) == len(network)+1 && slices.Equal(subject[:len(network)], network) &&
				!strings.ContainsAny(subject[len(network)], "0123456789") && !isOtherNetwork(subject)
			switch {
			case named && !extends && !slices.Equal(subject, network):
			case hasAny(words, communityWords), filepath.Ext(e.Name()) == ".tree":
				communities = append(communities, dir+e.Name())
			case hasAny(words, attributeWords):
				attributes = append(attributes, dir+e.Name())
			}
		}
	}
	return attributes, communities
}

func hasAny(words, role []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(role, word) })
}
