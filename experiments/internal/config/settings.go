package config

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/pipeline/parse"
)

// Setting is one field of a parse.Options, as its tags describe it. It serves as a flag's value.
type Setting struct {
	Key, Doc string
	Choices  []string
	argument string
	value    reflect.Value
}

// Settings returns the settings in o that apply to a kind of file: attributes,
// communities or votes. A network takes them all.
func Settings(o *parse.Options, kind string) (settings []Setting) {
	for _, f := range strict.Inlined(reflect.TypeOf(*o), kind) {
		settings = append(settings, Setting{
			Key: f.Tag.Get("yaml"), Doc: f.Tag.Get("doc"), Choices: strings.Fields(f.Tag.Get("choices")),
			argument: f.Tag.Get("value"), value: reflect.ValueOf(o).Elem().FieldByIndex(f.Index),
		})
	}
	return settings
}

// IsSwitch reports whether the setting is true or false.
func (s Setting) IsSwitch() bool { return s.argument == "" }

// Type returns what a flag's help calls the value.
func (s Setting) Type() string {
	if s.IsSwitch() {
		return "bool"
	}
	return s.argument
}

// String returns the value as text, which is empty if it is not set.
func (s Setting) String() string {
	if s.value.IsZero() {
		return ""
	}
	return fmt.Sprint(reflect.Indirect(s.value))
}

// Set reads the value from text.
func (s Setting) Set(text string) error {
	target := s.value
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch target.Kind() {
	case reflect.Bool:
		on, err := strconv.ParseBool(text)
		target.SetBool(on)
		return err
	case reflect.Float64:
		x, err := strconv.ParseFloat(text, 64)
		target.SetFloat(x)
		return err
	}
	target.SetString(text)
	return nil
}
