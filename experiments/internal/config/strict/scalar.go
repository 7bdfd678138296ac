package strict

import (
	"flag"
	"iter"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

func (p Place) decodeScalar(v reflect.Value) {
	text := p.node.Value
	choices := append(strings.Fields(p.bounds.Get("choices")), choicesOf(v.Type())...)
	switch {
	case v.Kind() == reflect.Bool:
		on := slices.Contains([]string{"true", "yes", "on"}, Fold(text))
		if !on && !slices.Contains([]string{"false", "no", "off"}, Fold(text)) {
			p.Failf("%s must be true or false, not %q", p.key, text)
		}
		v.SetBool(on)
	case v.Kind() != reflect.String:
		p.decodeNumber(v)
	case len(choices) == 0:
		v.SetString(text)
	default:
		if i := slices.IndexFunc(choices, func(c string) bool { return Fold(c) == Fold(text) }); i >= 0 {
			v.SetString(choices[i])
		} else {
			p.Failf("%s cannot be %q%s", p.key, text, Suggest(text, choices))
		}
	}
}

func (p Place) decodeNumber(v reflect.Value) {
	text := p.node.Value
	x, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 64)
	low, high := boundsOf(p.bounds)
	switch {
	case err != nil && strings.Contains(text, ","):
		p.Failf("%s must be a number, not %q; write a fraction with a point, as 0.5, and a list in brackets, as [1, 2]", p.key, text)
	case err != nil || math.IsNaN(x) || math.IsInf(x, 0):
		p.Failf("%s must be a number, not %q", p.key, text)
	case v.CanInt() && x != math.Trunc(x):
		p.Failf("%s must be a whole number, not %s", p.key, text)
	case x < low:
		p.Failf("%s must be at least %s, not %s", p.key, strconv.FormatFloat(low, 'g', 16, 64), text)
	case x > high || v.CanInt() && x >= 1<<53:
		p.Failf("%s must be at most %s, not %s", p.key, strconv.FormatFloat(min(high, 1<<53-1), 'g', 16, 64), text)
	case v.CanInt():
		p.setWhole(v, int64(x))
	default:
		v.SetFloat(x)
	}
}

// setWhole sets a whole number. A type that reads itself from a flag does so here too.
func (p Place) setWhole(v reflect.Value, x int64) {
	own, ok := reflect.TypeAssert[flag.Value](v.Addr())
	if !ok {
		v.SetInt(x)
	} else if err := own.Set(strconv.FormatInt(x, 10)); err != nil {
		p.Failf("%s: %v", p.key, err)
	}
}

func boundsOf(tag reflect.StructTag) (low, high float64) {
	bound := func(name string, otherwise float64) float64 {
		if x, err := strconv.ParseFloat(tag.Get(name), 64); err == nil {
			return x
		}
		return otherwise
	}
	return bound("min", math.Inf(-1)), bound("max", math.Inf(1))
}

// choicesOf returns the values that a lone value of type t may have, if they are fixed.
func choicesOf(t reflect.Type) []string {
	if short, ok := shortField(t); ok {
		t = short.Type
	}
	if c, ok := reflect.TypeAssert[Choice](reflect.Zero(t)); ok {
		return c.Choices()
	}
	return nil
}

// expand yields the values that one item of a list stands for: the numbers of a
// range, choices separated by commas, or else the item itself.
func expand(item *yaml.Node, element reflect.Type) iter.Seq[*yaml.Node] {
	part := func(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: item.Line} }
	return func(yield func(*yaml.Node) bool) {
		from, to, _ := strings.Cut(item.Value, "..")
		first, badFirst := strconv.Atoi(strings.TrimSpace(from))
		last, badLast := strconv.Atoi(strings.TrimSpace(to))
		switch {
		case element.Kind() == reflect.Int && badFirst == nil && badLast == nil && first <= last:
			for i := first; yield(part(strconv.Itoa(i))) && i < last; {
				i++
			}
		case choicesOf(element) != nil && strings.Contains(item.Value, ","):
			for text := range strings.SplitSeq(item.Value, ",") {
				if !yield(part(strings.TrimSpace(text))) {
					return
				}
			}
		default:
			yield(item)
		}
	}
}
