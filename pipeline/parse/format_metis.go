package parse

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

var metisEndings = []string{"graph", "metis", "chaco"}

// metisHeader is the first line of a METIS file: n m [fmt [ncon]].
type metisHeader struct {
	nodes, edges int
	leading      int // numbers before a vertex's neighbours: its size and weights
	weighted     bool
}

func parseMETISHeader(line []byte) (h metisHeader, ok bool) {
	fields := strings.Fields(string(line[:min(len(line), 200)]))
	if len(fields) < 2 || len(fields) > 4 {
		return h, false
	}
	values := [4]int{3: 1}
	for i, field := range fields {
		values[i], ok = natural(field)
		if !ok {
			return h, false
		}
	}
	code := values[2]
	h = metisHeader{values[0], values[1], code/100 + code/10%10*max(1, values[3]), code%10 == 1}
	return h, slices.Contains([]int{0, 1, 10, 11, 100, 101, 110, 111}, code)
}

// showsMETIS tells METIS from an edge list, which is also lines of integers, by
// whether the vertices in view name each other back.
func showsMETIS(in *input) bool {
	line, rest := firstLine(in.head)
	h, ok := parseMETISHeader(line)
	if !ok {
		return false
	}
	var rows [][]int
	sizes := map[int]bool{}
	sound, entries, whole := true, 0, in.whole
	for line := range bytes.Lines(rest) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && isRemark(line) {
			continue
		}
		if len(rows) == headRows {
			whole = false
			break
		}
		var neighbours []int
		fields := bytes.Fields(line)
		for i := h.leading; i < len(fields); i++ {
			if !h.weighted || (i-h.leading)%2 == 0 {
				v, _ := natural(fields[i])
				neighbours, sound = append(neighbours, v), sound && 1 <= v && v <= h.nodes
			}
		}
		if len(fields) > 0 {
			sizes[len(fields)], sound = true, sound && len(rows) < h.nodes
		}
		slices.Sort(neighbours)
		rows, entries = append(rows, neighbours), entries+len(neighbours)
	}
	mirrored := 0
	for u, neighbours := range rows {
		for _, v := range neighbours {
			if sound && v <= len(rows) {
				_, sound = slices.BinarySearch(rows[v-1], u+1)
				sound = sound && v != u+1
				mirrored++
			}
		}
	}
	pairsOnly := len(sizes) == count([]int{2, 3}, func(size int) bool { return sizes[size] })
	if slices.Contains(metisEndings, in.hint()) {
		return sound || !pairsOnly
	}
	return sound && (whole && entries == 2*h.edges && entries > 0 || mirrored >= 16 || len(sizes) > 3)
}

// readMETIS reads the graph format of METIS and the DIMACS challenges: after
// the header, line u lists the neighbours of vertex u.
func readMETIS(in *input, d *draft) error {
	var h metisHeader
	u := key(-1) // the last vertex read, once the header has been
	err := in.eachLine(func(line []byte, number int) error {
		switch {
		case isRemark(line) && (len(line) > 0 || u < 0 || int(u) == h.nodes):
			return nil
		case u < 0:
			var ok bool
			h, ok = parseMETISHeader(line)
			if !ok {
				return fmt.Errorf("expected a METIS header of vertices, edges and perhaps a format code, but found %s", quote(line))
			}
			u = 0
			return d.claim(fmt.Sprint(h.nodes), number)
		case int(u) == h.nodes:
			return fmt.Errorf("the METIS header says %d vertices, but here is one more; if this is a list of edges, set `format: edgelist`", h.nodes)
		}
		u++
		return h.vertex(d, u, line)
	})
	switch {
	case err != nil:
		return err
	case int(u) < h.nodes-1 || int(u) < h.nodes && d.rows < 2*h.edges: // an empty last line is easily lost
		return in.errorf(in.line-1, "the file ends after %d of the %d vertices in its METIS header; it is cut short", u, h.nodes)
	}
	d.matrix = true
	d.check = func(r *Result, tally graph.Tally) error {
		listed := (d.rows - tally.SelfLoops) / 2
		if h.edges < listed || h.edges > listed+tally.SelfLoops {
			return in.errorf(d.claimedLine, "the METIS header says %s, but the lines list %d neighbours, not twice that", counted(h.edges, "edge"), r.Report.Rows)
		}
		if tally.OneWay > 0 {
			return in.errorf(0, "METIS lists every edge at both its ends, but this file lists %s at one only", counted(tally.OneWay, "edge"))
		}
		return nil
	}
	return nil
}

func (h metisHeader) vertex(d *draft, u key, line []byte) error {
	var text []byte
	for i := 0; i < h.leading && len(line) > 0; i++ {
		_, line = word(line)
	}
	for len(line) > 0 {
		text, line = word(line)
		v, err := d.position(text)
		w := 1.0
		if err == nil && h.weighted {
			text, line = word(line)
			if len(text) == 0 {
				return errors.New("the last neighbour has no weight, though the header's format code promises one")
			}
			w, err = d.in.weight(text)
		}
		if err != nil {
			return err
		}
		d.link(u, v, w, false)
	}
	return nil
}
