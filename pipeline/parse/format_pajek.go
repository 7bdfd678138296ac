package parse

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var pajekOpening = regexp.MustCompile(`(?im)^[ \t]*\*(vertices[ \t]+\S|network\b)`)

func showsPajek(in *input) bool {
	line, _ := firstLine(in.head)
	return pajekOpening.Match(line[:min(len(line), 100)]) || bytes.IndexByte(in.opening(), '*') >= 0 && pajekOpening.Match(in.opening())
}

// pajekReader reads Pajek networks (.net) and the first network of a project
// (.paj), whose partitions and vectors become attributes.
type pajekReader struct {
	*draft
	section  string // in lower case, without its star
	started  bool   // the network's *Vertices has been seen
	linked   bool   // and so has a section of links
	finished bool   // another network has begun
	firstSet int    // the size of the first mode, in a two-mode network
	listed   int    // the vertices that have a line of their own
	// attribute is the name of the partition or vector being read.
	attribute string
	filled    int // values read in the present matrix, partition or vector
}

func readPajek(in *input, d *draft) error {
	p := &pajekReader{draft: d}
	err := in.eachLine(func(line []byte, number int) error {
		switch {
		case isRemark(line) || p.finished:
			return nil
		case line[0] == '*':
			return cmp.Or(p.endSection(), p.startSection(line[1:], number))
		}
		return p.line(line)
	})
	switch {
	case err != nil:
		return err
	case !p.started:
		return in.errorf(0, "the file has no *Vertices line, which Pajek needs")
	case !p.linked && 0 < p.listed && p.listed < d.claimed && p.attribute == "":
		return in.errorf(in.line-1, "the file ends after %d of its %d vertices, and before any edges; it is cut short", p.listed, d.claimed)
	}
	return in.at(in.line-1, p.endSection())
}

func (p *pajekReader) startSection(line []byte, number int) error {
	name, rest := word(line)
	name, _, _ = bytes.Cut(name, []byte(":"))
	section := strings.ToLower(string(name))
	if section == "vertices" && (p.section == "partition" || p.section == "vector" || p.section == "other") {
		if size, _ := word(rest); string(size) != fmt.Sprint(p.claimed) {
			p.section = "other"
		}
		return nil
	}
	p.section, p.filled = section, 0
	switch section {
	case "network", "vertices":
		p.finished = p.started
		if p.finished {
			p.assume("Read the first of the file's networks; another starts on line %d.", number)
		} else if section == "vertices" {
			size, rest := word(rest)
			first, _ := word(rest)
			p.firstSet, _ = natural(first)
			p.started = true
			return p.claim(string(size), number)
		}
	case "arcs", "edges", "arcslist", "edgeslist", "matrix":
		if !p.started {
			return fmt.Errorf("*%s comes before *Vertices", name)
		}
		p.matrix = section == "matrix" && !p.linked
		p.linked = true
		p.directed = p.directed || strings.HasPrefix(section, "arcs")
		p.report.TwoMode = 0 < p.firstSet && p.firstSet < p.claimed
	case "partition", "vector":
		p.attribute = cmp.Or(strings.Trim(string(rest), " \t\""), section)
	case "permutation", "cluster", "hierarchy", "description":
		p.section = "other"
	default:
		return fmt.Errorf("%s is not a Pajek section that Coterie knows", quote("*"+string(name)))
	}
	return nil
}

// shape returns the rows and columns of a matrix, and the vertex before its first column.
func (p *pajekReader) shape() (rows, columns, offset int) {
	if 0 < p.firstSet && p.firstSet < p.claimed {
		return p.firstSet, p.claimed - p.firstSet, p.firstSet
	}
	return p.claimed, p.claimed, 0
}

func (p *pajekReader) endSection() error {
	if rows, columns, _ := p.shape(); p.section == "matrix" && p.filled < rows*columns {
		return fmt.Errorf("the matrix ends after %d of its %d × %d entries; it is cut short", p.filled, rows, columns)
	}
	return nil
}

func (p *pajekReader) line(line []byte) error {
	switch p.section {
	case "edges", "arcs":
		return p.edge(line)
	case "edgeslist", "arcslist":
		return p.neighbours(line)
	case "matrix":
		return p.entries(line)
	case "vertices":
		return p.vertex(line)
	case "partition", "vector":
		p.filled++
		if p.filled > p.claimed {
			return nil
		}
		return p.setNumbered(key(p.filled), p.attribute, string(line))
	}
	return nil
}

func (p *pajekReader) vertex(line []byte) error {
	text, rest := word(line)
	u, err := p.position(text)
	if err != nil {
		return err
	}
	if p.known.has(slot(u)) {
		return fmt.Errorf("vertex %d is listed twice; if this file is a partition, it goes with a network and is not one", u)
	}
	p.listed++
	label, err := quotedWord(rest)
	return cmp.Or(err, p.setNumbered(u, labelAttribute, string(label)))
}

// pajekDrawing lists the drawing parameters that may stand where a weight could.
var pajekDrawing = strings.Fields("w c p s a ap l lp lr lphi lc la fos font h1 h2 a1 a2 k1 k2")

func (p *pajekReader) edge(line []byte) error {
	from, line := word(line)
	if from[len(from)-1] == ':' { // the number of a relation
		from, line = word(line)
	}
	to, line := word(line)
	if len(to) == 0 {
		return errOneEnd
	}
	u, errFrom := p.position(from)
	v, errTo := p.position(to)
	w, err := 1.0, cmp.Or(errFrom, errTo)
	text, _ := word(line)
	if err == nil && len(text) > 0 && (text[0] <= '9' || text[0] != '[' && !slices.Contains(pajekDrawing, strings.ToLower(string(text)))) {
		w, err = p.in.weight(text)
	}
	p.link(u, v, w, p.section == "edges")
	return err
}

func (p *pajekReader) neighbours(line []byte) error {
	text, line := word(line)
	u, err := p.position(text)
	for err == nil && len(line) > 0 {
		var v key
		text, line = word(line)
		v, err = p.position(text)
		p.link(u, v, 1, p.section == "edgeslist")
	}
	return err
}

func (p *pajekReader) entries(line []byte) error {
	rows, columns, offset := p.shape()
	for ; len(line) > 0; p.filled++ {
		if p.filled == rows*columns {
			return fmt.Errorf("the matrix has more than its %d × %d entries", rows, columns)
		}
		var text []byte
		text, line = word(line)
		w, err := p.in.entry(text)
		if err != nil {
			return err
		}
		p.cell(key(p.filled/columns+1), key(p.filled%columns+offset+1), w, offset > 0)
	}
	return nil
}
