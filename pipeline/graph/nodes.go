package graph

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Network is a graph together with what its file says of the nodes.
type Network struct {
	*Graph
	Nodes
}

// Nodes describes the nodes of a graph. Readers number nodes in the order of
// CompareNames, so no result depends on the order of a file's lines.
type Nodes struct {
	// Names are distinct.
	Names      []string
	Attributes []Attribute
}

// Attribute gives each node a value as text. The empty text means unknown.
type Attribute struct {
	Name   string
	Values []string
}

// CompareNames orders strings of digits by value, ahead of all other text,
// which is in byte order. Only equal strings compare as equal.
func CompareNames(a, b string) int {
	switch aDigits, bDigits := allDigits(a), allDigits(b); {
	case aDigits && bDigits:
		x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y), cmp.Compare(a, b))
	case aDigits:
		return -1
	case bDigits:
		return 1
	}
	return cmp.Compare(a, b)
}

func allDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

// Subset returns the description of the given nodes, in that order.
func (d Nodes) Subset(nodes []int32) Nodes {
	pick := func(all []string) []string {
		some := make([]string, len(nodes))
		for i, u := range nodes {
			some[i] = all[u]
		}
		return some
	}
	sub := Nodes{Names: pick(d.Names)}
	for _, a := range d.Attributes {
		sub.Attributes = append(sub.Attributes, Attribute{a.Name, pick(a.Values)})
	}
	return sub
}

// Attribute returns the attribute of the given name, in any letter case if there
// is no exact match. Its error lists those there are.
func (d Nodes) Attribute(name string) (Attribute, error) {
	var names []string
	var alike []Attribute
	for _, a := range d.Attributes {
		names = append(names, strconv.Quote(a.Name))
		if a.Name == name {
			return a, nil
		} else if strings.EqualFold(a.Name, name) {
			alike = append(alike, a)
		}
	}
	if len(alike) == 1 {
		return alike[0], nil
	}
	return Attribute{}, fmt.Errorf("the nodes have no attribute %q (they have %s)", name, cmp.Or(strings.Join(names, ", "), "none"))
}

// DisplayNames returns what figures call the nodes: the values of an attribute
// called label or name, in any letter case, and otherwise Names. An attribute
// whose values mostly repeat holds classes, and is passed over. The few nodes that
// share a label have their names added to it.
func (d Nodes) DisplayNames() []string {
	for _, heading := range []string{"label", "name"} {
		a, err := d.Attribute(heading)
		if err != nil {
			continue
		}
		uses := map[string]int{}
		for _, label := range a.Values {
			uses[label]++
		}
		labelled := len(a.Values) - uses[""]
		delete(uses, "")
		if 4*len(uses) <= 3*labelled {
			continue
		}
		names := slices.Clone(d.Names)
		for u, label := range a.Values {
			if uses[label] == 1 {
				names[u] = label
			} else if label != "" {
				names[u] = label + " (" + d.Names[u] + ")"
			}
		}
		return names
	}
	return d.Names
}

// Set adds an attribute, and reports whether it replaced one of the same name.
func (d *Nodes) Set(a Attribute) (replaced bool) {
	at := slices.IndexFunc(d.Attributes, func(other Attribute) bool { return other.Name == a.Name })
	if at >= 0 {
		d.Attributes[at] = a
	} else {
		d.Attributes = append(d.Attributes, a)
	}
	return at >= 0
}

// Communities groups the nodes by their value, in the order of CompareNames.
// A value that is a list puts its node in several; see Lists.
// Nodes of unknown value are in no community; see also WithoutUnassigned.
func (a Attribute) Communities() Communities {
	members := map[string][]int32{}
	itemsOf := Lists(a.Values)
	for u, value := range a.Values {
		for _, item := range itemsOf(value) {
			members[item] = append(members[item], int32(u))
		}
	}
	c := Communities{Names: slices.SortedFunc(maps.Keys(members), CompareNames)}
	for _, name := range c.Names {
		c.Cover = append(c.Cover, slices.Compact(members[name]))
	}
	return c.WithoutUnassigned()
}
