package parse

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/coterie/coterie/pipeline/graph"
)

// asSeen removes from a name the differences that nobody can see: no-break spaces,
// and the way that accents are encoded.
func asSeen(name []byte) []byte {
	if !slices.ContainsFunc(name, func(c byte) bool { return c >= utf8.RuneSelf }) || !utf8.Valid(name) {
		return name
	}
	return norm.NFC.Bytes(bytes.ReplaceAll(name, []byte("\u00a0"), []byte(" ")))
}

// fold returns a name without what a reader would overlook: letter case, the kind
// and number of spaces, a final full stop, and the way that accents are encoded.
func fold(name string) string {
	if strings.ContainsFunc(name, func(c rune) bool { return c <= ' ' || c > '~' }) {
		name = strings.Join(strings.Fields(norm.NFKC.String(name)), " ")
	}
	return strings.TrimSuffix(strings.ToLower(name), ".")
}

// lookalikes returns a note if some names differ only in what fold removes. They
// stay apart, since C and c may well be two things.
func lookalikes(what string, names []string) []string {
	respelled := map[string]string{}
	for _, name := range names {
		if folded := fold(name); folded != name && respelled[folded] == "" {
			respelled[folded] = name
		}
	}
	for i := 0; i < len(names) && len(respelled) > 0; i++ {
		if other := respelled[fold(names[i])]; other != "" && other != names[i] {
			return []string{fmt.Sprintf("The %s %+q and %+q differ only in letter case, spacing or spelling. They were kept apart; if they are one, write them alike.", what, other, names[i])}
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

// respell gives each unmatched mention the one node, if there is just one, whose
// name it spells another way. It returns how many it matched.
func (s *side) respell(nodes []int32, names []string) (matched int) {
	nodeOf := make(map[string]int32, len(names)) // one more than the node, or -1 for several
	for u, name := range names {
		name = fold(name)
		if nodeOf[name] == 0 {
			nodeOf[name] = int32(u) + 1
		} else {
			nodeOf[name] = -1
		}
	}
	for i, k := range s.mentions {
		if nodes[i] < 0 && k < 0 {
			nodes[i] = max(nodeOf[fold(s.name(k))], 0) - 1
			if nodes[i] >= 0 {
				matched++
			}
		}
	}
	return matched
}
