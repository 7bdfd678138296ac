package parse

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// What the first rows of an edge table leave open is settled here, from the whole
// file, so that the order of its lines does not matter.

// markedEdges returns the lines that start with # or % and yet are edges. A line
// is a comment if it names no node, or is an edge that was commented out.
func (l *layout) markedEdges(d *draft, marked []row) ([]row, error) {
	textual := l.ends.a.kind == names || l.ends.b.kind == names
	narrowest := slices.Min(widths(l.body))
	marked = filter(marked, func(r row) bool {
		fits := narrowest <= r.width && r.width <= max(len(l.columns), l.body[0].width)
		fits = fits && (r.cell(l.weight) == "" || looksNumeric(r.cell(l.weight)))
		known := d.has(r.cell(l.ends.a.at)) || d.has(r.cell(l.ends.b.at))
		return fits && (known || textual && r.line > l.body[0].line)
	})
	named := slices.ContainsFunc(d.texts, func(name string) bool { return name[0] == '#' || name[0] == '%' })
	doubtful := slices.IndexFunc(marked, func(r row) bool { return !d.has(r.cell(0)[1:]) && !looksNumeric(r.cell(0)[1:]) })
	switch {
	case l.in.comments() == "yes" || doubtful < 0 && !named:
		return nil, nil
	case named || l.headed && l.separator != blanks && d.has(marked[doubtful].cell(l.ends.b.at)):
		return marked, nil
	}
	r := marked[doubtful]
	return nil, l.refuse(fmt.Sprintf("line %d starts with %s, which may be a comment or a name", r.line, quote(r.cell(0))),
		reading{"a name", "`comments: no`"}, reading{"a comment", "`comments: yes`"})
}

// checkNA refuses a node called NA that stands at just one end of the edges, as a missing value would.
func (l *layout) checkNA(d *draft) error {
	na, found := d.find([]byte("NA"))
	if !found || l.in.Missing != "" {
		return nil
	}
	var stands [2]bool
	for _, b := range d.batches {
		for i, k := range b.Ends {
			stands[i%2] = stands[i%2] || k == na
		}
	}
	if stands[0] && stands[1] {
		return nil
	}
	return l.refuse("NA stands at just one end of the edges, among other codes of two letters",
		reading{"a missing value", "`missing: NA`"}, reading{"a node", "`missing: none`"})
}

// checkFirstRow looks again at a first row that may be a header, now that the
// whole file shows whether its names occur anywhere else.
func (l *layout) checkFirstRow(r *Result) error {
	top, rest := l.body[0], l.body[1:]
	from, to := top.cell(l.ends.a.at), top.cell(l.ends.b.at)
	alone := func(name string) bool {
		u, found := slices.BinarySearchFunc(r.Names, name, graph.CompareNames)
		return found && r.Degree(int32(u)) <= 1
	}
	nodes, _ := natural(top.cell(0))
	numbered := from == "0" && isCounting(top.cells) && l.separator != blanks && len(rest) >= fewRows
	switch {
	case l.headed || l.in.header() != auto || len(rest) == 0:
		return nil
	case len(rest) >= fewRows && top.cells[len(top.cells)-1] == strconv.Itoa(r.Report.Rows-1) && nodes >= r.N()-2 && alone(top.cells[len(top.cells)-1]):
		return l.refuseFirstRow("it gives the numbers of nodes and edges")
	case from == to || !alone(from):
		return nil
	case numbered && (alone(to) || len(top.cells) > 2 && l.columns[2].kind == amounts || count(r.Names, alone) == 1):
		return l.refuseFirstRow(pandasHeader)
	case numbered:
		r.Report.Assumed = append(r.Report.Assumed, fmt.Sprintf("Read line %d as node 0's only edge; if it is pandas' header, set `header: yes`.", top.line))
		return nil
	case !alone(to) || looksNumeric(from) || slices.ContainsFunc(top.cells[2:], func(c string) bool { return looksNumeric(c) && c != "0" || isDict(c) }):
		return nil
	case looksNumeric(to) && !numericColumn(rest, l.ends.a.at): // above numbers, it may be a title such as "Survey 2024"
		return nil
	case slices.ContainsFunc(rest, func(r row) bool { return ofOneSeries(r.cell(l.ends.a.at), from) }):
		return nil
	case l.separator == blanks && !looksNumeric(to) && (len(rest) < fewRows || count(r.Components(), func(c []int32) bool { return len(c) == 2 }) > 2):
		r.Report.Assumed = append(r.Report.Assumed, fmt.Sprintf(
			"Read line %d as an edge, though %s and %s have no other; if it is a header, set `header: yes`.", top.line, quote(from), quote(to)))
		return nil
	}
	return l.refuseFirstRow(fmt.Sprintf("%s and %s are in no other edge", quote(from), quote(to)))
}

// statement is what the comments at the top of a SNAP or KONECT file say.
type statement struct {
	konect, directed, undirected, twoMode bool
	edges, line                           int // the number of edges and where it is stated, or 0
}

var (
	konectKind   = regexp.MustCompile(`^%\s*(sym|asym|bip)\s+\w+$`)
	konectCounts = regexp.MustCompile(`^%\s*(\d+)\s+\d+\s+\d+$`)
	snapKind     = regexp.MustCompile(`(?i)^#\s*(directed|undirected) graph\b`)
	snapCounts   = regexp.MustCompile(`^#\s*Nodes:\s*\d+\s+Edges:\s*(\d+)$`)
)

func statedIn(preamble []string) (s statement) {
	counts := snapCounts
	for i, line := range preamble {
		if m := konectKind.FindStringSubmatch(line); m != nil {
			s = statement{konect: true, directed: m[1] == "asym", undirected: m[1] != "asym", twoMode: m[1] == "bip"}
			counts = konectCounts
		} else if m := snapKind.FindStringSubmatch(line); m != nil {
			s.directed = strings.EqualFold(m[1], "directed")
			s.undirected = !s.directed
		} else if m := counts.FindStringSubmatch(line); m != nil {
			s.edges, _ = natural(m[1])
			s.line = cmp.Or(s.line, i+1)
		}
	}
	return s
}

// check holds a file to its stated count, which may be of rows or of distinct edges.
func (s statement) check(in *input, r *Result) error {
	switch rows := r.Report.Rows; {
	case s.line == 0:
	case rows < s.edges:
		return in.errorf(s.line, "the header says %s, but the file ends after %d; it is cut short, or this comment is out of date", counted(s.edges, "edge"), rows)
	case r.M() > s.edges:
		return in.errorf(s.line, "the header says %s, but the file holds %d; correct or remove this comment", counted(s.edges, "edge"), r.M())
	}
	return nil
}
