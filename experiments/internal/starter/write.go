package starter

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"gopkg.in/yaml.v3"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/parse"
)

// SchemaFile is the name under which a config expects the schema beside it.
const SchemaFile = "schema.json"

//go:embed config.yaml.tmpl
var layout string

type setting struct{ Key, Value string }

// entry is a network as the config lists it.
type entry struct {
	*Draft
	Name, Source string
	// Lines are its further keys as YAML, and Hints are keys in comments.
	Lines, Hints []string
}

// Config returns the text of a config for some networks, which is to lie in the
// folder dir. A lone network takes the config's name.
func Config(drafts []*Draft, name, dir string) ([]byte, error) {
	var page struct {
		Schema, NoFlows string
		// Networks has the lines of each item.
		Networks                          [][]string
		Defaults, Traits, Methods, Others []string
	}
	page.Schema = SchemaFile
	if len(drafts) > 1 {
		page.Traits = shareAttributes(drafts)
	}
	var entries []entry
	for i, own := range networkNames(drafts, name) {
		entries = append(entries, drafts[i].entry(own, dir))
		page.NoFlows = cmp.Or(page.NoFlows, drafts[i].NoFlows)
	}
	if len(drafts) > maxWithFlows {
		page.NoFlows = "would take minutes on so many networks"
	}
	if len(entries) == 1 {
		page.Networks = [][]string{slices.Concat(entries[0].inFull(), entries[0].Hints)}
	} else {
		page.Defaults = takeDefaults(entries)
		page.Networks = shortest(entries, dir)
	}
	for _, m := range methods.All {
		if slices.ContainsFunc(drafts, func(d *Draft) bool { return !slices.Contains(d.Methods, m.Name) }) {
			page.Others = append(page.Others, m.Name)
		} else {
			page.Methods = append(page.Methods, m.Name)
		}
	}
	functions := template.FuncMap{"value": value, "list": list, "join": strings.Join}
	var text bytes.Buffer
	err := template.Must(template.New("").Funcs(functions).Parse(layout)).Execute(&text, page)
	return text.Bytes(), err
}

// networkNames names each network after its file, and after its folder too where
// files share a name, as 2023/edges.csv and 2024/edges.csv do.
func networkNames(drafts []*Draft, alone string) (names []string) {
	if len(drafts) == 1 {
		return []string{alone}
	}
	for _, d := range drafts {
		name := config.Stem(d.File)
		if slices.ContainsFunc(drafts, func(other *Draft) bool {
			return config.Stem(other.File) == name && filepath.Dir(other.File) != filepath.Dir(d.File)
		}) {
			name = config.Slug(filepath.Base(filepath.Dir(d.File)) + "-" + name)
		}
		names = append(names, unused(name, names))
	}
	return names
}

// unused returns a name, with a number after it if its files would be those of one that is taken.
func unused(name string, taken []string) string {
	free := name
	for i := 2; slices.ContainsFunc(taken, func(other string) bool { return config.Slug(other) == config.Slug(free) }); i++ {
		free = name + "-" + strconv.Itoa(i)
	}
	return free
}

func (d *Draft) entry(name, dir string) entry {
	e := entry{Draft: d, Name: name, Source: relative(dir, d.File), Hints: d.hints()}
	for _, s := range settings(d.Options) {
		e.Lines = append(e.Lines, s.Key+": "+s.Value)
	}
	if len(d.Windows) == 1 {
		e.Lines = append(e.Lines, "windows: "+d.Windows[0])
	} else if d.Windows != nil {
		e.Lines = append(e.Lines, "windows: "+list(d.Windows))
	}
	var tables []string
	for _, file := range d.Tables {
		tables = append(tables, item("source", relative(dir, file), settings(d.TableOptions)))
	}
	if tables != nil {
		e.Lines = append(e.Lines, "attributes: ["+strings.Join(tables, ", ")+"]")
	}
	if communities := d.communities(dir); communities != nil {
		e.Lines = append(e.Lines, "communities: ["+strings.Join(communities, ", ")+"] # known communities: node attributes or files")
	} else {
		e.Hints = append(e.Hints, "# communities: groups.csv # known communities: a node attribute, or a file of node,community")
	}
	if d.Traits != nil {
		e.Lines = append(e.Lines, "cohesiveness: "+list(d.Traits)+" # attributes that whiskers may share")
	}
	return e
}

// inFull returns the lines of a mapping.
func (e entry) inFull() []string {
	count, kind := e.Summary.Edges, "edges"
	if e.Summary.Directed {
		count, kind = e.Summary.Arcs, "directed edges"
	}
	if e.Summary.Weighted {
		kind = "weighted " + kind
	}
	name := fmt.Sprintf("name: %s # %d nodes and %d %s", value(e.Name), e.Summary.Nodes, count, kind)
	return append([]string{name, "source: " + value(e.Source)}, e.Lines...)
}

// hints returns the keys that the network may want.
func (d *Draft) hints() (hints []string) {
	if d.Summary.PairsBothWays > 0 {
		hints = append(hints, "# directed: true # some pairs are listed both ways and some not; leaders would then go by the arcs that they receive")
	}
	if d.Summary.Complete && d.Summary.Weighted {
		hints = append(hints, "# min_weight: 0.5 # every pair is joined, so degrees say nothing until the light edges are dropped")
	}
	if d.Summary.Components > 1 && !d.Options.Giant {
		hints = append(hints, "# giant: true # keeps only the largest component, as flows always does")
	}
	return hints
}

// communities returns the items of the list of known communities.
func (d *Draft) communities(dir string) (items []string) {
	var taken []string
	add := func(key, text, name string, mayMislead bool) {
		var more []setting
		if free := unused(name, taken); free != name || mayMislead {
			name = free
			more = []setting{{"name", value(name)}}
		}
		taken = append(taken, name)
		items = append(items, item(key, text, more))
	}
	for _, attribute := range d.Groups {
		// Alone, it would be taken for a file if it looks like a path or one has its name.
		_, err := os.Stat(filepath.Join(dir, attribute))
		name := d.nameFor(attribute)
		add("attribute", attribute, name, name != attribute || err == nil || strings.ContainsAny(attribute, `/\`))
	}
	for _, file := range d.CommunityFiles {
		add("source", relative(dir, file), config.Stem(file), false)
	}
	return items
}

// nameFor returns what figures should call an attribute. One without a heading is
// named after its file: lab-department-labels.txt gives department.
func (d *Draft) nameFor(attribute string) string {
	if attribute != "column2" || len(d.Tables) != 1 {
		return attribute
	}
	_, network := nameWords(filepath.Base(d.File))
	_, subject := nameWords(filepath.Base(d.Tables[0]))
	if len(subject) != len(network)+1 {
		return attribute
	}
	return subject[len(network)]
}

// item returns an item of a list as YAML: its text alone, or under a key with more settings.
func item(key, text string, more []setting) string {
	if more == nil {
		return value(text)
	}
	pairs := []string{key + ": " + value(text)}
	for _, s := range more {
		pairs = append(pairs, s.Key+": "+s.Value)
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// settings returns the keys that repeat how a file was read.
func settings(o parse.Options) (given []setting) {
	for _, s := range config.Settings(&o, "all") {
		if text := s.String(); text != "" {
			given = append(given, setting{s.Key, value(text)})
		}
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
