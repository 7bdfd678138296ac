package parse

import (
	"fmt"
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
