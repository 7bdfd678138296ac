package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
)

// Method is a detection method, with the values to try for its parameters.
type Method struct {
	Name   MethodName `yaml:"name" short:"true" doc:"The method. Its parameters are further keys, and a list of values is swept."`
	Label  string     `yaml:"label" doc:"The method's name in figures and tables. By default that lists the parameters that are set."`
	sweeps []sweep
}

type sweep struct {
	param  detect.Param
	values []float64
}

// MethodName is the name of a detection method.
type MethodName string

// Choices lists the methods, with their aliases.
func (MethodName) Choices() []string { return methods.Names() }

// Extra reads the values of one parameter.
func (m *Method) Extra(key string, at strict.Place) {
	method, known := methods.Find(string(m.Name))
	if !known {
		if _, isMethod := methods.Find(key); isMethod {
			at.Failf("write a method with parameters as {name: %s, KEY: VALUE}", key)
		}
		return
	}
	param, err := method.Param(key)
	if err != nil {
		var keys []string
		for _, p := range method.Params {
			keys = append(keys, p.Key)
		}
		at.Failf("%s has no parameter %q%s", method.Name, key, strict.Suggest(key, keys))
		return
	}
	var values []float64
	var ok bool
	switch param.Kind {
	case detect.Switch:
		values, ok = readAs(at, switchValue)
	case detect.Integer:
		values, ok = readAs(at, func(i int) float64 { return float64(i) })
	default:
		ok = strict.Read(at, &values)
	}
	for _, value := range values {
		if err := method.Check(detect.Setting{Key: key, Value: value}); ok && err != nil {
			at.Failf("%v", err)
		}
	}
	if len(values) > 0 {
		m.sweeps = append(m.sweeps, sweep{param, lists.Distinct(values)})
	}
}

func switchValue(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

func readAs[T bool | int](at strict.Place, convert func(T) float64) (values []float64, ok bool) {
	var read []T
	ok = strict.Read(at, &read)
	for _, x := range read {
		values = append(values, convert(x))
	}
	return values, ok
}

// Check requires a name, and orders the parameters.
func (m *Method) Check(at strict.Place) {
	if m.Name == "" && at.Clean {
		at.Failf("the method's name is missing")
	}
	slices.SortFunc(m.sweeps, func(a, b sweep) int { return strings.Compare(a.param.Key, b.param.Key) })
}

// Extend adds every method's parameters to the schema.
func (*Method) Extend(s *strict.Schema) {
	for _, method := range methods.All {
		for _, p := range method.Params {
			if s.Properties[p.Key] == nil {
				types := map[detect.Kind][]string{detect.Real: {"number"}, detect.Integer: {"integer", "string"}, detect.Switch: {"boolean"}}
				s.Properties[p.Key] = strict.OneOrMore(&strict.Schema{Type: types[p.Kind]})
			}
			s.Properties[p.Key].Description = strings.TrimSpace(fmt.Sprintf("%s\n%s: %s", s.Properties[p.Key].Description, method.Name, p.Doc))
		}
	}
}

// Describe returns the method, and each parameter that is set with its values, as in "resolution 1, 2".
func (m *Method) Describe() (method *detect.Method, settings []string) {
	for _, s := range m.sweeps {
		var values []string
		for _, value := range s.values {
			values = append(values, s.spell(value))
		}
		settings = append(settings, s.param.Key+" "+strings.Join(values, ", "))
	}
	listed, _ := methods.Find(string(m.Name)) // checked on loading
	return listed.Method, settings
}

// count returns the number of variants, or some number above the limit.
func (m *Method) count() int {
	n := 1
	for _, s := range m.sweeps {
		n = min(n*len(s.values), maxRuns+1)
	}
	return n
}
