package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/detect/methods"
)

// Figures holds an author's choices for all figures, and for some by name.
type Figures struct {
	Show []string `yaml:"show" doc:"The figures to draw: all, main for the few that answer the page's questions, or their names, as in [main, whiskers]. By default all."`
	FigureSettings
	// showLine is where Show stands in the config.
	showLine int
	named    []namedFigure
	// planned holds every name by which a planned figure can be addressed.
	planned map[string]bool
}

// The words that stand for several figures under show.
const (
	AllFigures  = "all"
	MainFigures = "main"
)

type namedFigure struct {
	name string
	line int
	FigureSettings
}

// FigureSettings says how a figure is drawn. What is not set has its zero value.
type FigureSettings struct {
	Width    string         `yaml:"width" doc:"The figure's width, such as 89mm or 183mm, in mm, cm, in or pt. By default one that suits it, at most 183mm."`
	Height   string         `yaml:"height" doc:"Its height, with the legend. By default one that suits it, at most 170mm. What does not fit is split into parts."`
	FontSize string         `yaml:"font_size" doc:"The size of tick labels and the legend, in points. Other type grows with it. By default 7."`
	Formats  []FigureFormat `yaml:"formats" doc:"The files to write beside the CSV. By default pdf, svg and png."`
	Networks []string       `yaml:"networks" doc:"The networks to show. By default all."`
	Methods  []string       `yaml:"methods" doc:"The methods and partitions to show. By default all."`
}

// FigureFormat is a kind of file.
type FigureFormat string

// Choices lists the kinds.
func (FigureFormat) Choices() []string { return []string{"pdf", "svg", "png"} }

// pointsIn gives the size of each unit of length.
var pointsIn = map[string]float64{"mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "pt": 1}

// points reads a length, which has the given unit if it states none. It returns 0 for what is no length.
func points(text, unit string) float64 {
	text = strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil {
		return 0
	}
	return x * pointsIn[cmp.Or(text[len(number):], unit)]
}

// Points returns the width, height and font size in points, each 0 if it is not set.
func (s FigureSettings) Points() (width, height, fontSize float64) {
	return points(s.Width, "mm"), points(s.Height, "mm"), points(s.FontSize, "pt")
}

// Check tests the lengths, and refuses empty lists.
func (s *FigureSettings) Check(at strict.Place) {
	width, height, fontSize := s.Points()
	checkSide := func(key, text string, length float64) {
		if millimetres := length / pointsIn["mm"]; text != "" && (millimetres < 29.99 || millimetres > 1200.01) {
			at.At(key).Failf("%s must be a length from 30mm to 1200mm, such as 89mm, 8.9cm or 3.5in, not %q", key, text)
		}
	}
	checkSide("width", s.Width, width)
	checkSide("height", s.Height, height)
	if s.FontSize != "" && (fontSize < 4 || fontSize > 36) {
		at.At("font_size").Failf("font_size must be from 4 to 36 points, such as 7 or 7pt, not %q", s.FontSize)
	}
	for key, count := range map[string]int{"formats": len(s.Formats), "networks": len(s.Networks), "methods": len(s.Methods)} {
		if list, given := at.Lookup(key); given && count == 0 {
			list.Failf("%s is empty; list at least one, or leave it out for all", key)
		}
	}
}

var figureKeys = []string{"show", "width", "height", "font_size", "formats", "networks", "methods"}

// Extra reads the settings of one figure.
func (f *Figures) Extra(key string, at strict.Place) {
	if !at.IsMapping() {
		at.Failf("figures has no key %q%s", key, strict.Suggest(key, figureKeys))
		return
	}
	figure := namedFigure{name: key, line: at.Line()}
	strict.Read(at, &figure.FigureSettings)
	f.named = append(f.named, figure)
}

// Extend lets the schema take figures' names as keys.
func (*Figures) Extend(s *strict.Schema) { s.Additional = nil }

// For returns the settings of a planned figure that answers to the given names,
// from the most general to the most particular. The last to set a key wins.
func (f *Figures) For(names ...string) FigureSettings {
	settings := f.FigureSettings
	if f.planned == nil {
		f.planned = map[string]bool{}
	}
	for _, name := range names {
		f.planned[name] = true
		for _, figure := range f.named {
			if figure.name == strict.Fold(name) {
				settings.override(figure.FigureSettings)
			}
		}
	}
	return settings
}

// Shows reports whether a figure that answers to the given names is to be drawn.
// One that has settings of its own always is.
func (f *Figures) Shows(names ...string) bool {
	return f.Show == nil || containsFolded(f.Show, AllFigures) || f.Names(names...)
}

// Names reports whether the config asks for a figure by one of the given names.
func (f *Figures) Names(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return containsFolded(f.Show, name) || slices.ContainsFunc(f.named, func(n namedFigure) bool { return n.name == strict.Fold(name) })
	})
}

func (s *FigureSettings) override(with FigureSettings) {
	s.Width = cmp.Or(with.Width, s.Width)
	s.Height = cmp.Or(with.Height, s.Height)
	s.FontSize = cmp.Or(with.FontSize, s.FontSize)
	if with.Formats != nil {
		s.Formats = with.Formats
	}
	if with.Networks != nil {
		s.Networks = with.Networks
	}
	if with.Methods != nil {
		s.Methods = with.Methods
	}
}

// retiredFigures are no longer drawn, but a stored config may still have settings for them.
var retiredFigures = []string{"known-shares"}

// CheckFigureNames reports the names under figures that no figure has. The
// config's figures must have been planned.
func (c *Config) CheckFigureNames() error {
	planned := slices.Sorted(maps.Keys(c.Figures.planned))
	planned = append(planned, AllFigures, MainFigures)
	mentioned := slices.Clone(c.Figures.named)
	for _, name := range c.Figures.Show {
		mentioned = append(mentioned, namedFigure{name: name, line: c.Figures.showLine})
	}
	var problems strict.Problems
	for _, figure := range mentioned {
		if !containsFolded(planned, figure.name) && !containsFolded(retiredFigures, figure.name) {
			name := strings.ReplaceAll(figure.name, "_", "-")
			message := fmt.Sprintf("this config has no figure %q%s", name, strict.Suggest(name, planned))
			problems = append(problems, strict.Problem{File: c.Path, Line: figure.line, Message: message})
		}
	}
	if problems != nil {
		return problems
	}
	return nil
}

// Subject is a network or method that figures can show.
type Subject struct {
	// Label is what figures call it, and Names are what a config may.
	Label string
	Names []string
}

// In reports whether a list of names from figures takes in the subject. No list takes in all.
func (s Subject) In(list []string) bool {
	return list == nil || slices.ContainsFunc(s.Names, func(name string) bool { return containsFolded(list, name) })
}

func containsFolded(list []string, name string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strict.Fold(item) == strict.Fold(name) })
}

// NetworkSubjects returns the networks and their windows, in order.
func (c *Config) NetworkSubjects() (subjects []Subject) {
	for _, n := range c.Networks {
		subjects = append(subjects, n.Subjects()...)
	}
	return subjects
}

// MethodSubjects returns the methods' variants, and then the given partitions.
func (c *Config) MethodSubjects() (subjects []Subject) {
	for _, v := range c.Variants() {
		names := []string{v.Name, v.Method.Name, v.Label}
		for _, written := range c.Methods { // perhaps under an alias
			if method, _ := methods.Find(string(written.Name)); method.Name == v.Method.Name {
				names = append(names, string(written.Name))
			}
		}
		subjects = append(subjects, Subject{v.Label, names})
	}
	for _, n := range c.Networks {
		for _, partition := range n.Partitions {
			subjects = append(subjects, Subject{partition.Name, []string{partition.Name}}, Subject{partition.Name + " (given)", []string{partition.Name}})
		}
	}
	return subjects
}

// checkFigures tests the networks and methods that figures are to show.
func (c *Config) checkFigures(at strict.Place) {
	checkList := func(at strict.Place, what string, list []string, subjects func() []Subject) {
		for i, name := range list {
			known := lists.Keys(subjects(), func(s Subject) string { return s.Names[0] })
			if !slices.ContainsFunc(subjects(), func(s Subject) bool { return s.In([]string{name}) }) {
				at.Item(i).Failf("this config has no %s %q for figures to show%s", what, name, strict.Suggest(name, known))
			}
		}
	}
	check := func(at strict.Place, s FigureSettings) {
		checkList(at.At("networks"), "network", s.Networks, c.NetworkSubjects)
		checkList(at.At("methods"), "method", s.Methods, c.MethodSubjects)
	}
	if show, given := at.Lookup("show"); given {
		c.Figures.showLine = show.Line()
	}
	check(at, c.Figures.FigureSettings)
	for _, figure := range c.Figures.named {
		check(at.At(figure.name), figure.FigureSettings)
	}
}
