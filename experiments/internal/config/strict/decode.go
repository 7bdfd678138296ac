// Package strict decodes YAML into tagged structs, and finds every mistake in
// one pass, each with its line and the key or value probably meant. The same
// tags yield a JSON Schema, so the two cannot disagree.
//
// A field is tagged with `yaml:"key"` and `doc:"what it does"`, and may add:
//
//	min:"1" max:"9"   bounds on a number, or on each number of a list
//	choices:"a b"     the values that a string may have
//	short:"true"      a lone value in place of the mapping goes to the first such field
//
// Embedded structs add their keys in place. So does a struct tagged `inline:"all"`, but
// for the keys that the outer one has; `inline:"x"` adds only those tagged `also:"x y"`.
//
// Keys and choices are read in any
// letter case, with - for _. A lone value stands for a list of one, and 1..5 in
// a list of whole numbers for that range. A key with no value keeps its default,
// and a pointer is nil unless its key is given.
package strict

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// maxValues bounds the values that one file may expand to through aliases and ranges.
const maxValues = 1_000_000

// Choice is a string type with a fixed set of values.
type Choice interface{ Choices() []string }

// Prepared is a struct that sets its defaults before its keys are read.
type Prepared interface{ Prepare(at Place) }

// Checked is a struct that checks how its fields fit together, once they are read.
type Checked interface{ Check(at Place) }

// Open is a struct that takes keys beyond its fields.
type Open interface {
	// Extra reads one such key, after all the fields.
	Extra(key string, value Place)
	// Extend adds those keys to the struct's schema.
	Extend(s *Schema)
}

type decoder struct {
	file     string
	problems Problems
	values   int
}

// Place is one value in a file, or the mapping from which a key is absent.
type Place struct {
	d    *decoder
	node *yaml.Node
	// key is what messages call the value.
	key string
	// bounds are those of the field.
	bounds reflect.StructTag
	// short is the key that a lone value stands for.
	short string
	// Clean tells Check that the struct's keys had no mistakes. If they had, a
	// field that seems absent may only be misspelt.
	Clean bool
}

// File returns the name of the file being read.
func (p Place) File() string { return p.d.file }

// Text returns the value as written, if it is a lone value.
func (p Place) Text() string { return p.node.Value }

// Failf records a mistake at this place.
func (p Place) Failf(format string, args ...any) {
	p.d.problems = append(p.d.problems, Problem{p.d.file, p.node.Line, fmt.Sprintf(format, args...)})
}

// Lookup returns the value of a key, or else p itself and false.
func (p Place) Lookup(key string) (Place, bool) {
	if p.node.Kind == yaml.ScalarNode {
		return p, key == p.short
	}
	for _, e := range p.entries() {
		if Fold(e.key.Value) == key && !isNull(e.value) {
			return p.child(key, e.value), true
		}
	}
	return p, false
}

// At returns the value of a key, or p itself if the key is absent.
func (p Place) At(key string) Place {
	at, _ := p.Lookup(key)
	return at
}

// Item returns the i-th value of a list, or p itself if there is none.
func (p Place) Item(i int) Place {
	if p.node.Kind != yaml.SequenceNode || i >= len(p.node.Content) {
		return p
	}
	return p.child(p.key, p.node.Content[i])
}

func (p Place) child(key string, node *yaml.Node) Place {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return Place{d: p.d, node: node, key: key}
}

// Read decodes the value at a place into target, and reports whether it was free of mistakes.
func Read[T any](p Place, target *T) bool {
	before := len(p.d.problems)
	p.decode(reflect.ValueOf(target).Elem())
	return len(p.d.problems) == before
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// spend counts one more value, and reports whether the file may have it.
func (p Place) spend() bool {
	p.d.values++
	if p.d.values == maxValues {
		p.Failf("the file expands to more than %d values", maxValues)
	}
	return p.d.values < maxValues
}

func (p Place) decode(v reflect.Value) {
	switch {
	case !p.spend() || isNull(p.node):
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		p.decode(v.Elem())
	case v.Kind() == reflect.Struct:
		p.decodeStruct(v)
	case v.Kind() == reflect.Slice:
		p.decodeList(v)
	case p.node.Kind != yaml.ScalarNode:
		p.Failf("%s takes one value, not a list or mapping", p.key)
	default:
		p.decodeScalar(v)
	}
}

func (p Place) decodeList(list reflect.Value) {
	items := p.node.Content
	if p.node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{p.node}
	}
	element := list.Type().Elem()
	list.Set(reflect.MakeSlice(list.Type(), 0, len(items)))
	for _, item := range items {
		at := p.child(p.key, item)
		for node := range expand(at.node, element) {
			at.node, at.bounds = node, p.bounds
			if !at.spend() {
				return
			}
			if !isNull(node) {
				list.Set(reflect.Append(list, reflect.Zero(element)))
				at.decode(list.Index(list.Len() - 1))
			}
		}
	}
}

func (p Place) decodeStruct(v reflect.Value) {
	fields := fieldsOf(v.Type())
	entries := p.entries()
	if short, ok := shortField(v.Type()); ok && p.node.Kind == yaml.ScalarNode {
		p.short = short.key
		entries = []entry{{&yaml.Node{Value: short.key}, p.node}}
	} else if p.node.Kind != yaml.MappingNode {
		p.Failf("%s takes keys and values, such as %s: ...", p.key, fields[0].key)
		return
	}
	if s, ok := reflect.TypeAssert[Prepared](v.Addr()); ok {
		s.Prepare(p)
	}
	before := len(p.d.problems)
	var extras []entry
	given := map[string]int{}
	for _, e := range entries {
		key := Fold(e.key.Value)
		if line, twice := given[key]; twice {
			p.child(key, e.key).Failf("%s is given twice; the first is on line %d", key, line)
			continue
		}
		given[key] = e.key.Line
		if i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); i >= 0 {
			at := p.child(key, e.value)
			at.bounds = fields[i].Tag
			at.decode(v.FieldByIndex(fields[i].Index))
		} else {
			extras = append(extras, e)
		}
	}
	for _, e := range extras {
		if s, ok := reflect.TypeAssert[Open](v.Addr()); ok {
			s.Extra(Fold(e.key.Value), p.child(e.key.Value, e.value))
		} else {
			p.child(p.key, e.key).Failf("%s has no key %q%s", p.key, e.key.Value, suggestKey(e.key.Value, v.Type()))
		}
	}
	if s, ok := reflect.TypeAssert[Checked](v.Addr()); ok {
		p.Clean = len(p.d.problems) == before
		s.Check(p)
	}
}

type entry struct{ key, value *yaml.Node }

// entries returns a mapping's keys and values, with those that << merges in.
func (p Place) entries() []entry {
	var own, merged []entry
	for i := 0; p.node.Kind == yaml.MappingNode && i < len(p.node.Content) && p.spend(); i += 2 {
		key, value := p.node.Content[i], p.child("", p.node.Content[i+1])
		if key.ShortTag() != "!!merge" {
			own = append(own, entry{key, value.node})
			continue
		}
		merged = append(merged, value.entries()...)
		for j := 0; value.node.Kind == yaml.SequenceNode && j < len(value.node.Content); j++ {
			merged = append(merged, value.Item(j).entries()...)
		}
	}
	for _, m := range merged {
		if !slices.ContainsFunc(own, func(e entry) bool { return Fold(e.key.Value) == Fold(m.key.Value) }) {
			own = append(own, m)
		}
	}
	return own
}

type field struct {
	reflect.StructField
	key string
}

func fieldsOf(t reflect.Type) (fields []field) {
	var inlined []field
	for _, f := range reflect.VisibleFields(t) {
		if key := f.Tag.Get("yaml"); key != "" {
			fields = append(fields, field{f, key})
		}
		if kind := f.Tag.Get("inline"); kind != "" {
			for _, inner := range Inlined(f.Type, kind) {
				inner.Index = slices.Concat(f.Index, inner.Index)
				inlined = append(inlined, field{inner, inner.Tag.Get("yaml")})
			}
		}
	}
	for _, inner := range inlined {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.key == inner.key }) {
			fields = append(fields, inner)
		}
	}
	return fields
}

// Inlined returns the fields of a struct that become keys under the tag `inline:"kind"`.
func Inlined(t reflect.Type, kind string) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		taken := kind == "all" || slices.Contains(strings.Fields(f.Tag.Get("also")), kind)
		return f.Tag.Get("yaml") == "" || !taken
	})
}

// shortField returns the field that takes a lone value in place of a struct.
func shortField(t reflect.Type) (field, bool) {
	if t.Kind() == reflect.Struct {
		for _, f := range fieldsOf(t) {
			if f.Tag.Get("short") != "" {
				return f, true
			}
		}
	}
	return field{}, false
}

var separators = strings.NewReplacer("-", "_", " ", "_")

// Fold returns the form in which keys and choices are compared.
func Fold(s string) string { return separators.Replace(strings.ToLower(strings.TrimSpace(s))) }
