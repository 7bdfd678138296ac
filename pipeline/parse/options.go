package parse

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/coterie/coterie/pipeline/graph"
)

// Options says how to read a file. The zero value reads whatever needs no setting.
//
// The tags yield the config's keys, the flags of the commands, and what init writes.
// Messages name a setting by its key. Every setting applies to a network, and `also`
// lists the other files that take it. `value` is what a flag's help calls its argument.
type Options struct {
	Format   string `yaml:"format" also:"communities" value:"name" doc:"The file's format. By default it is found from the content."`
	Member   string `yaml:"member" also:"attributes communities votes" value:"name" doc:"The file to read from an archive, or the sheet of a workbook."`
	Password string `yaml:"password" also:"attributes communities votes" value:"text" doc:"The password of a zip archive."`
	Encoding string `yaml:"encoding" also:"attributes communities votes" value:"name" doc:"The character set of text that is not Unicode, such as windows-1252."`
	Variable string `yaml:"variable" value:"name" doc:"The variable of a MAT-file that holds the matrix."`
	Relation string `yaml:"relation" value:"name" doc:"The relation to read from a DL file of several, by label or number, or all."`

	Separator string `yaml:"separator" also:"attributes communities votes" value:"mark" doc:"What separates columns: one character, or tab, space, comma, semicolon or pipe."`
	Header    string `yaml:"header" also:"attributes communities votes" value:"yes|no" doc:"Whether the first row names the columns."`
	Comments  string `yaml:"comments" also:"attributes communities votes" value:"yes|no" doc:"Whether a line that starts like #tag is a comment."`
	Missing   string `yaml:"missing" also:"attributes communities votes" value:"texts" doc:"The texts that stand for no value, with commas between, or none. By default NA, NaN, NULL and the like."`
	Decimal   string `yaml:"decimal" value:"mark" doc:"The decimal mark in weights: point or comma."`

	Source string `yaml:"from" also:"attributes communities votes" value:"column" doc:"The column of an edge's first node, by name or number. In a file that goes with a network, the column of nodes."`
	Target string `yaml:"to" also:"communities votes" value:"column" doc:"The column of an edge's second node. In a file that goes with a network, the column of communities or stories."`
	Weight string `yaml:"weight" value:"column" doc:"The column or attribute of an edge's weight, or none."`

	Time       string `yaml:"time_column" value:"column" doc:"The column that says when each edge happened."`
	End        string `yaml:"end_column" value:"column" doc:"The column that says when each edge ended. The edge is then in every window that it touches."`
	TimeFormat string `yaml:"time_format" value:"layout" doc:"The layout of the times, as strftime writes it, such as %d.%m.%y, or number for plain numbers."`
	Dates      string `yaml:"dates" choices:"day-first month-first" value:"order" doc:"How to read a date such as 01/02/2024: day-first or month-first."`

	TwoMode   *bool    `yaml:"two_mode" doc:"Whether the two ends are kinds of node whose names are kept apart. By default, if the file or its header shows so."`
	Directed  *bool    `yaml:"directed" doc:"Whether each edge runs from its first node to its second. By default, if the file declares so and some arc has no reverse."`
	Mutual    bool     `yaml:"mutual" doc:"Keep an edge only if the file has it in both directions."`
	Merge     string   `yaml:"merge" choices:"max sum mean" value:"rule" doc:"The weight of an edge that is given more than once: max, sum or mean. By default max."`
	MinWeight *float64 `yaml:"min_weight" min:"0" value:"weight" doc:"Drop the edges that weigh less, negative ones among them."`
	Giant     bool     `yaml:"giant" doc:"Keep only the largest component."`

	// Jobs is the most goroutines to use; 0 means one a core. No result depends on it.
	Jobs int
	// Memory, if positive, is about the most bytes that reading may take.
	Memory int64
	// Name stands for the path in messages and as a hint at the format.
	Name string
	// ByLabel names nodes by their labels even if some are the same, as the files of a series need.
	ByLabel bool
}

const (
	auto       = "auto"
	none       = "none"
	dayFirst   = "day-first"
	monthFirst = "month-first"
	blanks     = ' ' // as a separator: any run of spaces and tabs
)

var (
	separatorNames = map[string]byte{
		"": 0, auto: 0, "tab": '\t', `\t`: '\t', "space": blanks, "whitespace": blanks, "comma": ',', "semicolon": ';', "pipe": '|',
	}
	decimalNames = map[string]byte{"": 0, auto: 0, ".": '.', "point": '.', "dot": '.', ",": ',', "comma": ','}
	headerNames  = map[string]string{"": auto, auto: auto, "yes": "yes", "true": "yes", "no": "no", "false": "no"}
)

// Validate reports every setting that no file could satisfy.
func (o Options) Validate() error {
	var faults []error
	check := func(ok bool, key, value, choices string) {
		if !ok {
			faults = append(faults, fmt.Errorf("`%s` is %q, but must be %s", key, value, choices))
		}
	}
	_, known := formatNamed(o.Format)
	check(known || o.format() == "" || slices.Contains(CommunityFormats(), o.format()),
		"format", o.Format, "one of "+strings.Join(Formats(), ", "))
	_, known = separatorNames[strings.ToLower(o.Separator)]
	check(known || len(o.Separator) == 1 && !strings.ContainsAny(o.Separator, "\"\r\n0123456789"),
		"separator", o.Separator, "one character, or tab, space, comma, semicolon or pipe")
	check(o.header() != "", "header", o.Header, "auto, yes or no")
	check(o.comments() != "", "comments", o.Comments, "auto, yes or no")
	check(slices.Contains([]string{"", dayFirst, monthFirst}, o.dates()), "dates", o.Dates, "day-first or month-first")
	_, known = decimalNames[strings.ToLower(o.Decimal)]
	check(known, "decimal", o.Decimal, "point or comma")
	check(slices.Contains([]graph.Merge{"", graph.Max, graph.Sum, graph.Mean}, o.merge()), "merge", o.Merge, "max, sum or mean")
	if o.MinWeight != nil {
		least := fmt.Sprint(*o.MinWeight)
		check(*o.MinWeight >= 0, "min_weight", least, "0 or more, since an edge cannot be negative")
		check(!o.unweighted() || o.merge() == graph.Sum, "min_weight", least, "left out where `weight` is none")
	}
	if o.Encoding != "" {
		_, err := htmlindex.Get(o.Encoding)
		check(err == nil, "encoding", o.Encoding, "a character set such as utf-8, windows-1252 or utf-16le")
	}
	return errors.Join(faults...)
}

// format returns the format asked for, or "" if it is to be recognised.
func (o Options) format() string {
	if strings.EqualFold(o.Format, auto) {
		return ""
	}
	return strings.ToLower(o.Format)
}

// separator returns the separator asked for, or 0.
func (o Options) separator() byte {
	if sep, named := separatorNames[strings.ToLower(o.Separator)]; named {
		return sep
	}
	return o.Separator[0]
}

func (o Options) decimal() byte      { return decimalNames[strings.ToLower(o.Decimal)] }
func (o Options) header() string     { return headerNames[strings.ToLower(o.Header)] }
func (o Options) comments() string   { return headerNames[strings.ToLower(o.Comments)] }
func (o Options) dates() string      { return strings.ToLower(o.Dates) }
func (o Options) merge() graph.Merge { return graph.Merge(strings.ToLower(o.Merge)) }
func (o Options) twoMode() bool      { return o.TwoMode != nil && *o.TwoMode }
func (o Options) unweighted() bool   { return strings.EqualFold(o.Weight, none) }

// missing returns the texts that the setting says stand for no value.
func (o Options) missing() []string {
	if o.Missing == "" || o.Missing == none {
		return nil
	}
	return strings.Split(strings.ReplaceAll(o.Missing, ", ", ","), ",")
}

// rules returns how links become edges, in a file that declares its direction or not.
func (o Options) rules(declaredDirected bool) graph.Rules {
	rules := graph.Rules{Merge: o.merge(), Mutual: o.Mutual, Directed: declaredDirected}
	if o.Directed != nil {
		rules.Directed = *o.Directed
	}
	if o.MinWeight != nil {
		rules.MinWeight = max(*o.MinWeight, math.SmallestNonzeroFloat64)
	}
	return rules
}
