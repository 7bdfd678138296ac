package detect

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Kind is the type of a parameter's values.
type Kind int

// The kinds of parameter. A Switch is 0 for false and 1 for true.
const (
	Real Kind = iota
	Integer
	Switch
)

// Param describes one parameter of a method.
type Param struct {
	// Key is its name in configs and after --set.
	Key string
	// Doc says what it does in one sentence, and what happens by default if
	// Default stands for a value that the method chooses.
	Doc  string
	Kind Kind
	// Default applies when no setting does. It may lie outside [Min, Max], as 0
	// does where it means "choose from the graph".
	Default, Min, Max float64
}

// Setting gives a parameter a value.
type Setting struct {
	Key   string
	Value float64
}

// In returns the parameter's value in a request.
func (p Param) In(r Request) float64 {
	for _, s := range slices.Backward(r.Settings) {
		if s.Key == p.Key {
			return s.Value
		}
	}
	return p.Default
}

// Param returns the method's parameter with the given key, or an error that
// lists those it has.
func (m *Method) Param(key string) (Param, error) {
	var keys []string
	for _, p := range m.Params {
		if p.Key == key {
			return p, nil
		}
		keys = append(keys, p.Key)
	}
	return Param{}, fmt.Errorf("%s has no parameter %q; it has %s", m.Name, key, strings.Join(keys, ", "))
}

// Check returns an error unless the method accepts the setting.
func (m *Method) Check(s Setting) error {
	p, err := m.Param(s.Key)
	switch {
	case err != nil:
		return err
	case p.Kind == Switch && s.Value != 0 && s.Value != 1:
		return fmt.Errorf("%s of %s must be true or false", p.Key, m.Name)
	case p.Kind == Integer && s.Value != math.Trunc(s.Value):
		return fmt.Errorf("%s of %s must be a whole number, not %g", p.Key, m.Name, s.Value)
	case p.Kind != Switch && (math.IsNaN(s.Value) || s.Value < p.Min || s.Value > p.Max):
		return fmt.Errorf("%s of %s must lie between %g and %g, not %g", p.Key, m.Name, p.Min, p.Max, s.Value)
	}
	return nil
}
