package graph

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// bracketed matches a list as Python, JSON or R writes it. A tuple must start with a quote.
	bracketed = regexp.MustCompile(`(?s)^(?:\[(.*)\]|\{(.*)\}|c\((.*)\)|\((['"].*)\))$`)
	listItem  = regexp.MustCompile(`'([^']*)'|"([^"]*)"|([^,;|\s][^,;|]*)`)
	numbers   = regexp.MustCompile(`^\s*\d+(\s+\d+)+\s*$`)
)

// Items divides text as a list: "Bo;Cy", "Bo, Cy", "['Bo', 'Cy']" and "3 4" each have two items.
func Items(text string) []string {
	if m := bracketed.FindStringSubmatch(text); m != nil {
		text = strings.Join(m[1:], "")
	}
	if numbers.MatchString(text) {
		return strings.Fields(text)
	}
	items := []string{}
	for _, m := range listItem.FindAllStringSubmatch(text, -1) {
		if item := m[1] + m[2] + strings.TrimSpace(m[3]); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// Lists returns a function that gives the items of one of a column's values. A value is a list if
// it is in brackets, or has semicolons or bars. Commas are common within a name, as in "Paris, TX".
// So they divide values only if some value is made of others, as "art, law" is beside "art" and "law".
func Lists(values []string) func(value string) []string {
	alone := map[string]bool{}
	for _, value := range values {
		alone[value] = true
	}
	marks := ";|"
	for value := range alone {
		if strings.Contains(value, ",") && value[0] != '[' && !slices.ContainsFunc(Items(value), func(item string) bool { return !alone[item] }) {
			marks = ",;|"
		}
	}
	return func(value string) []string {
		switch {
		case value == "":
			return nil
		case strings.ContainsAny(value, marks) || strings.ContainsAny(value, "[{(") && bracketed.MatchString(value):
			return Items(value)
		}
		return []string{value}
	}
}
