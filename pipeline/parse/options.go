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

// Options says how to read a file. The zero value works everything out from
// the file. Messages name each setting by its config key, which is the field's
// name in lower case, except that Source is `from` and Target is `to`.
type Options struct {
	// Format is one of [Formats].
	Format string
	// Member and Password choose and unlock a file in an archive. Other files ignore them.
	Member, Password string
	// Encoding names the character set of text that is not UTF-8 and has no
	// byte order mark, such as windows-1252.
	Encoding string
	// Separator is one character, or tab, space, comma, semicolon or pipe.
	Separator string
	// Header is auto, yes or no.
	Header string
	// Decimal is the decimal mark: point or comma, as a word or as itself.
	Decimal string
	// Source, Target and Weight choose a table's columns, by their name in the
	// header or by number from 1. In GML, GraphML and GEXF, Weight names an edge
	// attribute. A Weight of "none" ignores weights in any format.
	//
	// In a side file, Source is the column of nodes or voters, and Target that
	// of communities or stories.
	Source, Target, Weight string
	// Time chooses a table's column of times, which is then nothing else; see [ReadWindows].
	// Its key is `time_column`.
	Time string
	// Dates is day-first or month-first, for dates that could be either.
	Dates string
	// Missing lists, with commas, the texts that stand for no value, or is none.
	// By default they are NA, NaN, NULL and the like. An empty cell always does.
	Missing string
	// Comments says whether a line such as "#tag user" is one: auto, yes or no.
	Comments string
	// TwoMode says whether a table's two ends are kinds of node whose names are kept
	// apart. If nil, they are if the file or its header shows so.
	TwoMode *bool
	// Variable chooses the matrix in a MAT-file.
	Variable string
	// Mutual keeps only the pairs that are linked in both directions.
	Mutual bool
	// Directed says whether each link is an arc from its first node to its second.
	// If nil, it is if the file declares so and some arc has no reverse.
	Directed *bool
	// MinWeight, if not nil, drops the edges that weigh less, negative ones among them.
	MinWeight *float64
	// Giant keeps only the largest component.
	Giant bool
	// Merge is what an edge listed more than once weighs: max (the default), sum or mean.
	Merge string
	// Jobs is the most goroutines to use; 0 means one a core. No result depends on it.
	Jobs int
	// Memory, if positive, is the most bytes that the nodes which a header declares may take.
	Memory int64
	// Name stands for the path in messages and as a hint at the format.
	Name string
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
func (o Options) unweighted() bool   { return strings.EqualFold(o.Weight, none) }

// missing returns the texts that stand for no value, beside the empty one.
func (o Options) missing() []string {
	switch o.Missing {
	case "":
		return usuallyMissing
	case none:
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
