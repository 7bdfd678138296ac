package nullmodel

import (
	"fmt"
	"slices"
	"strings"
)

// named returns the constant whose name is given. The names run beside the constants.
func named[T ~int](what, name string, names []string) (T, error) {
	at := slices.Index(names, name)
	if at < 0 {
		return 0, fmt.Errorf("unknown %s %q: choose from %s", what, name, strings.Join(names, ", "))
	}
	return T(at), nil
}

// nameOf returns a constant's name, or else its number.
func nameOf[T ~int](value T, names []string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprint(int(value))
	}
	return names[value]
}
