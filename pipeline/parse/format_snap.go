package parse

import (
	"cmp"
	"regexp"
	"strings"
)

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
