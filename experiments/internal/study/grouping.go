package study

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/table"
)

// kind says where a grouping's communities come from.
type kind string

const (
	known     kind = "known"
	partition kind = "partition"
	method    kind = "method"
	flow      kind = "flow"
)

// grouping is one way of dividing networks, at one value of each setting.
type grouping struct {
	// Name is the same at every setting. Label is for figures, and is unique.
	Name, Label string
	Kind        kind
	// Method is empty unless the Kind is method.
	Method   string
	Settings []setting
}

type setting struct {
	Key    string
	Value  float64
	Switch bool
}

const minWeight = "min_weight"

func (g grouping) id() string { return string(g.Kind) + " " + g.Label }

// family is the same for all the groupings of a sweep.
func (g grouping) family() string { return string(g.Kind) + " " + g.Name }

// value returns a setting's value, or NaN.
func (g grouping) value(key string) float64 {
	if at := slices.IndexFunc(g.Settings, func(s setting) bool { return s.Key == key }); at >= 0 {
		return g.Settings[at].Value
	}
	return math.NaN()
}

// in adds the network's min_weight, if that is swept.
func (g grouping) in(n *network.Network) grouping {
	if len(n.MinWeights) > 1 {
		g.Settings = append(slices.Clone(g.Settings), setting{Key: minWeight, Value: *n.Options.MinWeight})
		g.Label += fmt.Sprintf(", %s %g", minWeight, *n.Options.MinWeight)
	}
	return g
}

// methodGroupings gives each variant a setting for each of its method's parameters that
// any variant sets. One whose value the method chooses for itself is left out.
func methodGroupings(variants []config.Variant) (groupings []grouping) {
	isSet := map[string]bool{}
	for _, v := range variants {
		for _, s := range v.Settings {
			isSet[s.Key] = true
		}
	}
	for _, v := range variants {
		g := grouping{Name: v.Family, Label: v.Label, Kind: method, Method: v.Method.Name}
		for _, param := range v.Method.Params {
			value := param.In(detect.Request{Settings: v.Settings})
			if isSwitch := param.Kind == detect.Switch; isSet[param.Key] && (isSwitch || param.Min <= value && value <= param.Max) {
				g.Settings = append(g.Settings, setting{param.Key, value, isSwitch})
			}
		}
		groupings = append(groupings, g)
	}
	return groupings
}

// labelApart adds the kind to a label that groupings of several kinds have.
func labelApart(groupings []grouping) {
	uses := map[string]int{}
	for _, g := range groupings {
		uses[g.Label]++
	}
	for i, g := range groupings {
		if uses[g.Label] > 1 {
			groupings[i].Label += " (" + string(g.Kind) + ")"
		}
	}
}

// leading returns the places of the first grouping of each family, up to a limit.
func leading(groupings []grouping, limit int) []int {
	places := lists.Firsts(lists.Places(len(groupings)), func(i int) string { return groupings[i].family() })
	return places[:min(len(places), limit)]
}

// describe returns the columns that tell groupings apart, and each grouping's cells.
func describe(groupings []grouping) *table.Table {
	t := &table.Table{Columns: []table.Column{{Name: "grouping"}, {Name: "kind"}}}
	column := func(s setting) table.Column {
		if s.Key == "communities" { // that column counts those that were found
			return table.Column{Name: "communities_setting", Numeric: true}
		}
		return table.Column{Name: s.Key, Numeric: !s.Switch}
	}
	for _, g := range groupings {
		for _, s := range g.Settings {
			if t.Index(column(s).Name) < 0 {
				t.Columns = append(t.Columns, column(s))
			}
		}
	}
	for _, g := range groupings {
		cells := make([]string, len(t.Columns))
		cells[0], cells[1] = g.Name, string(g.Kind)
		for _, s := range g.Settings {
			cell := table.FormatFloat(s.Value)
			if s.Switch {
				cell = table.FormatBool(s.Value == 1)
			}
			cells[t.Index(column(s).Name)] = cell
		}
		t.Rows = append(t.Rows, cells)
	}
	return t
}

// about is embedded in a row that is about one grouping.
type about struct{ place int }

func (a about) grouping() int { return a.place }

// described returns the table of some rows, after the columns that describe their groupings.
func described[Row interface{ grouping() int }](groupings []grouping, rows []Row) *table.Table {
	before, t := describe(groupings), table.From(rows)
	t.Columns = slices.Concat(before.Columns, t.Columns)
	for i, row := range rows {
		t.Rows[i] = slices.Concat(before.Rows[row.grouping()], t.Rows[i])
	}
	return t
}
