package starter

import (
	"bytes"
	_ "embed"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"gopkg.in/yaml.v3"

	"github.com/coterie/coterie/experiments/internal/config"
)

// SchemaFile is the name under which a config expects the schema beside it.
const SchemaFile = "schema.json"

//go:embed config.yaml.tmpl
var layout string

type setting struct{ Key, Value string }

// Config returns the text of a config that is to lie in the folder dir.
func (d *Draft) Config(name, dir string) ([]byte, error) {
	page := struct {
		*Draft
		Schema, Name, Source string
		Settings             []setting
		Tables, Communities  []string
	}{Draft: d, Schema: SchemaFile, Name: name, Source: relative(dir, d.File), Settings: d.settings(), Communities: slices.Clone(d.Groups)}
	for _, file := range d.Tables {
		page.Tables = append(page.Tables, relative(dir, file))
	}
	for _, file := range d.CommunityFiles {
		// Each set of communities needs a name of its own.
		if !slices.ContainsFunc(page.Communities, func(other string) bool { return config.Stem(other) == config.Stem(file) }) {
			page.Communities = append(page.Communities, relative(dir, file))
		}
	}
	functions := template.FuncMap{"value": value, "list": list, "join": strings.Join}
	var text bytes.Buffer
	err := template.Must(template.New("").Funcs(functions).Parse(layout)).Execute(&text, page)
	return text.Bytes(), err
}

// settings returns the keys that repeat how the file was read.
func (d *Draft) settings() (given []setting) {
	o := d.Options
	for _, s := range []setting{
		{"format", o.Format}, {"member", o.Member}, {"password", o.Password}, {"encoding", o.Encoding},
		{"separator", o.Separator}, {"header", o.Header}, {"decimal", o.Decimal}, {"variable", o.Variable},
		{"from", o.Source}, {"to", o.Target}, {"weight", o.Weight}, {"merge", o.Merge},
	} {
		if s.Value != "" {
			given = append(given, setting{s.Key, value(s.Value)})
		}
	}
	if o.Mutual {
		given = append(given, setting{"mutual", "true"})
	}
	if o.Directed != nil {
		given = append(given, setting{"directed", strconv.FormatBool(*o.Directed)})
	}
	if o.MinWeight != nil {
		given = append(given, setting{"min_weight", strconv.FormatFloat(*o.MinWeight, 'g', -1, 64)})
	}
	if o.Giant {
		given = append(given, setting{"giant", "true"})
	}
	return given
}

// relative returns a path as seen from dir if the two are near, so that the
// project can be moved whole, and otherwise the absolute path.
func relative(dir, file string) string {
	dir, _ = filepath.Abs(dir) // fails only if the current folder is gone, and the file was just read
	file, _ = filepath.Abs(file)
	if near, err := filepath.Rel(dir, file); err == nil && strings.Count(near, ".."+string(filepath.Separator)) <= 2 {
		file = near
	}
	return filepath.ToSlash(file)
}

// value returns text as YAML that reads back as that text, in a list or out of one.
func value(text string) string {
	var back []string
	if yaml.Unmarshal([]byte("["+text+"]"), &back) == nil && slices.Equal(back, []string{text}) {
		return text
	}
	return strconv.Quote(text)
}

func list(texts []string) string {
	values := make([]string, len(texts))
	for i, text := range texts {
		values[i] = value(text)
	}
	return "[" + strings.Join(values, ", ") + "]"
}
