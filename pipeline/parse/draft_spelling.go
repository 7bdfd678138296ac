package parse

import (
	"fmt"
	"hash/maphash"
	"math"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/coterie/coterie/pipeline/graph"
)

// asSeen removes from a name the differences that nobody can see: no-break spaces,
// the minus sign, and the way that accents are encoded.
func asSeen(name string) string { return norm.NFC.String(plainMarks.Replace(name)) }

var plainMarks = strings.NewReplacer("\u00a0", " ", "\u2212", "-")

// fold returns a name without what a reader would overlook: letter case, the kind
// and number of spaces, a final full stop, and the way that accents are encoded.
func fold(name string) string {
	for i := range len(name) {
		if c := name[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(name)-1 || name[i-1] == ' ') {
			name = strings.Join(strings.Fields(norm.NFKC.String(name)), " ")
			break
		}
	}
	return strings.TrimSuffix(strings.ToLower(name), ".")
}

// lookalikes returns a note if some names differ only in what fold removes. They
// stay apart, since C and c may well be two things.
func lookalikes(what string, names []string) []string {
	// A map of all the names would cost as much as reading them, so it takes only those whose hash comes twice.
	var once, twice bitset
	buckets := uint64(min(16*len(names), math.MaxInt32))
	hashes := mapped(names, func(name string) int32 { return int32(maphash.String(hashSeed, fold(name)) % buckets) })
	for _, hash := range hashes {
		if once.has(hash) {
			twice.add(hash)
		}
		once.add(hash)
	}
	first := map[string]string{}
	for i, name := range names {
		if !twice.has(hashes[i]) || name == "" {
			continue
		}
		if other := first[fold(name)]; other == "" {
			first[fold(name)] = name
		} else if other != name {
			return []string{fmt.Sprintf("The %s %+q and %+q differ only in letter case, spacing or spelling. They were kept apart; if they are one, write them alike.", what, other, name)}
		}
	}
	return nil
}

// lookalikeValues is lookalikes for each attribute.
func lookalikeValues(attributes []graph.Attribute) (notes []string) {
	for _, a := range attributes {
		notes = append(notes, lookalikes(a.Name+" values", a.Values)...)
	}
	return notes
}
