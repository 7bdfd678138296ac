package task

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// description is what the fields of a task's Work or Source say about it.
type description struct {
	parameters []cachekey.Part
	inputs     []Input
	labels     []string // of the inputs
	packages   []string
	recipe     string
}

// Inputs returns the files that the task reads.
func (t *Task) Inputs() []Input { return t.describe().inputs }

// InputLabel names the i-th of Inputs in a key.
func (t *Task) InputLabel(i int) string { return t.describe().labels[i] }

// Packages returns the folders whose code, with all that it imports, the task runs.
func (t *Task) Packages() []string { return t.describe().packages }

// Parameters returns the task's settings as they enter its key.
func (t *Task) Parameters() []cachekey.Part { return t.describe().parameters }

// Recipe identifies the task by its parameters and by the recipes of its
// inputs. Unlike the cache key it is known before anything has run, and is the
// same in every process that plans the same configs.
func (t *Task) Recipe() string { return t.describe().recipe }

func (t *Task) describe() *description {
	if t.described != nil {
		return t.described
	}
	value := reflect.ValueOf(t.Work)
	if t.Source != nil {
		value = reflect.ValueOf(t.Source)
	}
	value = reflect.Indirect(value)
	d := &description{packages: append([]string{strings.TrimPrefix(value.Type().PkgPath(), cachekey.Module+"/")}, t.Uses...)}
	d.add("work", value.Type().String())
	d.walk("", value)
	recipe := cachekey.Key{ID: t.ID(), Parts: slices.Clone(d.parameters)}
	for i, in := range d.inputs {
		recipe.Parts = append(recipe.Parts, cachekey.Part{Kind: cachekey.Input, Name: d.labels[i], Value: in.Task.Recipe()})
	}
	d.recipe = recipe.Hash()
	t.described = d
	return d
}

func (d *description) add(name, value string) {
	d.parameters = append(d.parameters, cachekey.Part{Kind: cachekey.Parameter, Name: name, Value: value})
}

// walk records the parameters and inputs in v. It panics on a value that cannot
// be keyed, which is a fault in the Work's declaration and shows in any test.
func (d *description) walk(name string, v reflect.Value) {
	if text, ok := scalar(v); ok {
		d.add(name, text)
		return
	}
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[Input]():
		if in, _ := reflect.TypeAssert[Input](v); in.Task != nil {
			d.inputs = append(d.inputs, in)
			d.labels = append(d.labels, fmt.Sprintf("%s (%s)", name, strings.TrimSuffix(in.Task.ID().String()+"/"+in.File, "/")))
		}
	case kind == reflect.Struct:
		for _, f := range keyedFields(v.Type()) {
			d.walk(strings.Trim(name+"."+f.label, "."), v.Field(f.index))
		}
	case kind == reflect.Pointer:
		if !v.IsNil() {
			d.walk(name, v.Elem())
		}
	case kind == reflect.Slice || kind == reflect.Array:
		d.walkList(name, v)
	default:
		panic(fmt.Sprintf("task: field %s of type %s cannot be part of a cache key", name, v.Type()))
	}
}

func (d *description) walkList(name string, list reflect.Value) {
	if _, plain := scalar(reflect.Zero(list.Type().Elem())); !plain {
		for i := range list.Len() {
			d.walk(name+"["+strconv.Itoa(i+1)+"]", list.Index(i))
		}
		return
	}
	texts := make([]string, list.Len())
	for i := range texts {
		texts[i], _ = scalar(list.Index(i))
	}
	d.add(name, "["+strings.Join(texts, ", ")+"]")
}

func scalar(v reflect.Value) (text string, ok bool) {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, 64), true
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.Kind() == reflect.String:
		return strconv.Quote(v.String()), true
	}
	return "", false
}

type keyedField struct {
	index int
	label string // empty for an embedded struct
}

var (
	fieldsByType sync.Map // reflect.Type to []keyedField
	wordStart    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z])([A-Z])`) })
)

// keyedFields returns the fields of a struct that enter a key, labelled in
// snake case as config keys are.
func keyedFields(t reflect.Type) []keyedField {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]keyedField)
	}
	var fields []keyedField
	for i := range t.NumField() {
		switch f := t.Field(i); {
		case f.Tag.Get("key") == "-":
		case f.Anonymous && f.Type != reflect.TypeFor[Input]():
			fields = append(fields, keyedField{index: i})
		case !f.IsExported():
			panic(fmt.Sprintf("task: field %s of %s must be exported to be part of a cache key", f.Name, t))
		default:
			fields = append(fields, keyedField{i, strings.ToLower(wordStart().ReplaceAllString(f.Name, "${1}_$2"))})
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}
