package config

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
)

// Variant is a method with one value for each parameter that the config sets.
type Variant struct {
	Method   methods.Listed
	Settings []detect.Setting
	// Name is for files, as in "leiden-resolution-2", and Label for figures, as
	// in "Leiden, resolution 2".
	Name, Label string
	// Family is the label without any setting, which all the variants of a sweep share.
	Family string
	// wanted is the label that the config asks for, if any.
	wanted string
}

// Variants returns every combination of each method's values, without repeats.
func (c *Config) Variants() []Variant {
	var all []Variant
	for _, m := range c.Methods {
		method, _ := methods.Find(string(m.Name)) // checked on loading
		variants := []Variant{{Method: method, Name: method.Name, Label: method.Label, Family: cmp.Or(m.Label, method.Label), wanted: m.Label}}
		for _, s := range m.sweeps {
			variants = s.apply(variants)
		}
		all = append(all, variants...)
	}
	all = lists.Firsts(all, func(v Variant) string { return v.Name })
	relabel(all)
	return all
}

// relabel gives the variants the labels that the config asks for, bar any that
// would stand for two of them. One that takes its method's plain label takes the
// plain name too.
func relabel(variants []Variant) {
	uses := map[string]int{}
	for _, v := range variants {
		uses[v.Label]++
		if v.wanted != v.Label {
			uses[v.wanted]++
		}
	}
	for i := range variants {
		v := &variants[i]
		if v.wanted == "" || uses[v.wanted] > 1 {
			continue
		}
		v.Label = v.wanted
		if v.Label == v.Method.Label {
			v.Name = v.Method.Name
		}
	}
}

func (s sweep) apply(variants []Variant) (swept []Variant) {
	for _, before := range variants {
		for _, value := range s.values {
			v := before
			name, label := s.describe(value)
			v.Settings = append(slices.Clone(v.Settings), detect.Setting{Key: s.param.Key, Value: value})
			v.Name += "-" + name
			v.Label += ", " + label
			if v.wanted != "" && len(s.values) > 1 {
				v.wanted += ", " + label
			}
			swept = append(swept, v)
		}
	}
	return swept
}

// describe returns what a value adds to a variant's name and to its label.
func (s sweep) describe(value float64) (name, label string) {
	key, text := s.param.Key, s.spell(value)
	if text == "true" {
		return key + "-" + text, strings.ReplaceAll(key, "_", " ")
	}
	return key + "-" + text, key + " " + text
}

func (s sweep) spell(value float64) string {
	if s.param.Kind == detect.Switch {
		return strconv.FormatBool(value == 1)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}
