package config

import (
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/coterie/coterie/experiments/internal/config/strict"
)

const maxNameBytes = 80

// checkName fails unless name can be one folder's name on any system, so that
// it cannot lead out of the folder that it is put in.
func checkName(at strict.Place, name string) {
	unfit := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) }
	if name == "" || len(name) > maxNameBytes || strings.ContainsFunc(name, unfit) ||
		strings.Trim(name, ". ") != name || !filepath.IsLocal(name) {
		at.Failf(`the name %q cannot name a folder: give a name of 1 to %d bytes, without / \ : * ? " < > | or a dot at either end`, name, maxNameBytes)
	}
}

// checkUnique fails on two items of a list whose files would have one name.
func checkUnique[T any](list strict.Place, what string, items []T, name func(T) string) {
	seen := map[string]string{}
	for i, item := range items {
		slug := Slug(name(item))
		if first, twice := seen[slug]; twice && name(item) != "" {
			list.Item(i).Failf("two %s are called %q, or nearly so; give one another name", what, first)
		}
		seen[slug] = name(item)
	}
}

// Slug returns text as part of a file's name: its letters and digits in lower
// case, with a hyphen for each run of anything else but a dot or an underscore.
func Slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '.' && r != '_'
	})
	slug := strings.Join(words, "-")
	slug = strings.Trim(strings.ToValidUTF8(slug[:min(len(slug), maxNameBytes)], ""), ".-")
	if slug == "" {
		return "unnamed"
	}
	return slug
}

// Stem returns a name for the data in a file: the file's own, without its
// folder, its format's ending or that of an archive.
func Stem(file string) string {
	name := path.Base(filepath.ToSlash(file))
	for _, ending := range []string{".gz", ".bz2", ".xz", ".zst", ".zip", ".tar"} {
		if strings.EqualFold(path.Ext(name), ending) {
			name = name[:len(name)-len(ending)]
		}
	}
	return Slug(strings.TrimSuffix(name, path.Ext(name)))
}
