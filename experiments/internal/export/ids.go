package export

import (
	"cmp"
	"encoding/xml"
	"io"
	"strconv"
	"strings"
)

// tokens returns an NMTOKEN for each name. A name that is not one has its other
// characters replaced by _, and a number added if that token is taken.
func tokens(names []string) []string {
	allowed := tokenCharacters{}
	ids := make([]string, len(names))
	var altered []int
	for u, name := range names {
		ids[u] = cmp.Or(strings.Map(allowed.replace, name), "_")
		if ids[u] != name {
			altered = append(altered, u)
		}
	}
	if altered == nil {
		return ids
	}
	taken := make(map[string]bool, len(names))
	for _, name := range names {
		taken[name] = true
	}
	repeats := map[string]int{}
	for _, u := range altered {
		stem := ids[u]
		for taken[ids[u]] {
			repeats[stem]++
			ids[u] = stem + "_" + strconv.Itoa(repeats[stem]+1)
		}
		taken[ids[u]] = true
	}
	return ids
}

// tokenCharacters remembers whether each character may be in an NMTOKEN.
type tokenCharacters map[rune]bool

// replace returns c if it may, and otherwise _.
func (t tokenCharacters) replace(c rune) rune {
	allowed, known := t[c]
	if !known {
		// encoding/xml offers its table of name characters only through this check.
		allowed = xml.NewEncoder(io.Discard).EncodeToken(xml.ProcInst{Target: "_" + string(c)}) == nil
		t[c] = allowed
	}
	if !allowed {
		return '_'
	}
	return c
}
