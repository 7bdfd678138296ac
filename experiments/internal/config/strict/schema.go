package strict

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
)

// Schema is the part of JSON Schema (draft 7) that describes tagged structs.
type Schema struct {
	Dialect     string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Items       *Schema            `json:"items,omitempty"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Additional  *bool              `json:"additionalProperties,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
}

// SchemaOf returns the schema of the files that decode into T, as JSON.
func SchemaOf[T any]() ([]byte, error) {
	s := schemaOf(reflect.TypeFor[T](), "")
	s.Dialect = "http://json-schema.org/draft-07/schema#"
	text, err := json.MarshalIndent(s, "", " ")
	return append(text, '\n'), err
}

// OneOrMore returns the schema of a list of items, or of one alone.
func OneOrMore(item *Schema) *Schema {
	return &Schema{AnyOf: []*Schema{item, {Type: []string{"array"}, Items: item}}}
}

func schemaOf(t reflect.Type, tag reflect.StructTag) *Schema {
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), tag)
	case reflect.Bool:
		return &Schema{Type: []string{"boolean"}}
	case reflect.String:
		return &Schema{Type: []string{"string", "number", "boolean"}, Enum: append(strings.Fields(tag.Get("choices")), choicesOf(t)...)}
	case reflect.Slice:
		item := schemaOf(t.Elem(), tag)
		if t.Elem().Kind() == reflect.Int {
			item.Type, item.Pattern = append(item.Type, "string"), `^\d+\.\.\d+$`
		}
		return OneOrMore(item)
	case reflect.Struct:
		return structSchema(t)
	}
	s := &Schema{Type: []string{"number"}}
	if t.Kind() == reflect.Int {
		s.Type[0] = "integer"
	}
	low, high := boundsOf(tag)
	if !math.IsInf(low, 0) {
		s.Minimum = &low
	}
	if !math.IsInf(high, 0) {
		s.Maximum = &high
	}
	return s
}

func structSchema(t reflect.Type) *Schema {
	s := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, Additional: new(false)}
	for _, f := range fieldsOf(t) {
		s.Properties[f.key] = schemaOf(f.Type, f.Tag)
		s.Properties[f.key].Description = f.Tag.Get("doc")
	}
	if open, ok := reflect.TypeAssert[Open](reflect.New(t)); ok {
		open.Extend(s)
	}
	if short, ok := shortField(t); ok {
		return &Schema{AnyOf: []*Schema{{Type: []string{"string"}, Enum: choicesOf(short.Type)}, s}}
	}
	return s
}
