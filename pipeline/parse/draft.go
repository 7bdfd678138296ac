package parse

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// links collects the links of a file, or of one worker's share of it.
type links struct {
	nameSet
	batches []graph.Arcs
	open    [2]graph.Arcs // still being filled: directed, then undirected
	rows    int
	zeros   int
}

const (
	batchEnds = 1 << 16
	longRun   = 1 << 10 // cells that are worth a batch of their own
)

// link records a link between nodes that exist.
func (l *links) link(u, v key, w float64, undirected bool) {
	l.rows++
	if w == 0 {
		l.zeros++
		return
	}
	b := &l.open[countTrue(undirected)]
	if len(b.Ends) >= batchEnds && len(b.Ends)+2 > cap(b.Ends) {
		l.flush()
		b.Ends = make([]int32, 0, batchEnds)
	}
	b.Add(u, v, w)
}

// cell records an entry of a matrix, where 0 is no link at all.
func (l *links) cell(u, v key, w float64, undirected bool) {
	if w != 0 {
		l.link(u, v, w, undirected)
	}
}

func (l *links) flush() {
	for i, b := range l.open {
		b.Undirected = i == 1
		if len(b.Ends) > 0 {
			l.batches, l.open[i] = append(l.batches, b), graph.Arcs{}
		}
	}
}

// overwrite lets the next links take the place of a long run of cells, from which they are being made.
func (l *links) overwrite(cells []key, undirected bool) {
	if len(cells) >= longRun {
		l.flush()
		l.open[countTrue(undirected)].Ends = cells[:0:len(cells)]
	}
}

// draft is a network as its file gives it. A format's reader fills it in.
type draft struct {
	links
	declarations
	in     *input
	report Report
	// claimed is the count of a header by which the nodes are 1, 2, 3 and so on.
	claimed, claimedLine int
	// matrix is set if a symmetric file gives each edge twice by its nature.
	// mirrored is set if it does so by custom, which needs no note.
	matrix, mirrored bool
	// implied has the settings that the table's shape stood in for.
	implied Options
	// directed is set if the file declares that its links are arcs.
	directed bool
	// check, if set, holds the finished graph to what the file said of it.
	check func(*Result, graph.Tally) error
}

func newDraft(in *input, format string) *draft {
	in.draft = &draft{
		in:           in,
		declarations: declarations{columnOf: map[string]int{}, awaited: map[key]int{}},
		report:       Report{Format: format, Member: in.member, Merge: string(cmp.Or(in.merge(), graph.Max))},
	}
	return in.draft
}

// assume adds a sentence to the report.
func (d *draft) assume(format string, args ...any) {
	d.report.Assumed = append(d.report.Assumed, fmt.Sprintf(format, args...))
}

// claim notes a header's count of nodes. Nothing is allocated on its word.
func (d *draft) claim(text string, line int) error {
	n, ok := natural(text)
	if !ok && !looksNumeric(text) || strings.ContainsAny(text, "-.,") {
		return d.in.errorf(line, "%s is not a number of nodes", quote(text))
	}
	if !ok || n > maxNodes {
		return d.in.errorf(line, "the header claims %s nodes; the limit is %s", text, counted(maxNodes, "node"))
	}
	d.claimed, d.claimedLine = n, line
	return d.in.hold(0)
}

// checkClaim refuses a count of nodes out of all proportion to the file, once that has been read.
func (d *draft) checkClaim() error {
	if d.claimed <= d.in.taken+maxUnlisted {
		return d.in.hold(0)
	}
	return d.in.errorf(d.claimedLine, "the header claims %s, far more than a file of %s describes; the limit is %s more than it has bytes",
		counted(d.claimed, "node"), counted(d.in.taken, "byte"), counted(maxUnlisted, "node"))
}

// position reads the number of a claimed node.
func (d *draft) position(text []byte) (key, error) {
	n, ok := natural(text)
	if !ok || n < 1 || n > d.claimed {
		return 0, fmt.Errorf("expected a node from 1 to %d, as the header says, but found %s", d.claimed, quote(text))
	}
	return key(n), nil
}

// finish numbers the nodes and builds the graph.
func (d *draft) finish() (*Result, error) {
	in := d.in
	if err := d.checkClaim(); err != nil {
		return nil, err
	}
	for k := range key(d.claimed) {
		d.integers.add(k + 1)
	}
	d.flush()
	d.short, d.long = nil, nil
	numbers := d.numbering()
	if len(numbers.names) == 0 {
		return nil, in.errorf(0, "the file holds no nodes or edges")
	}
	nodes, err := d.describe(numbers)
	if err != nil {
		return nil, err
	}
	batches := d.batches
	for i := 0; in.timeline != nil && i < len(in.timeline.windows); i++ {
		in.timeline.windows[i].flush()
		batches = append(slices.Clip(batches), in.timeline.windows[i].batches...)
	}
	err = parallel.For(in.ctx, in.Jobs, len(batches), func(_, b int) { numbers.apply(batches[b].Ends) })
	if err != nil {
		return nil, err
	}
	if d.matrix && in.MinWeight != nil && in.merge() == graph.Sum {
		return nil, in.errorf(0, "`min_weight` would apply to the sum of both halves of a matrix; set `merge` to max or mean")
	}
	first := d.firstLinks(nodes.Names)
	g, tally, err := graph.Build(in.ctx, in.Jobs, len(nodes.Names), d.batches, in.rules(d.directed))
	if err != nil {
		return nil, in.at(0, err)
	}
	if g.M() == 0 && tally.Light > 0 {
		return nil, in.errorf(0, "`min_weight` is %g, and none of the %s weighs that much", *in.MinWeight, counted(tally.Light, "edge"))
	}
	if len(d.columns) > 0 || slices.ContainsFunc(d.texts, func(name string) bool { return fold(name) != name }) {
		d.report.Assumed = slices.Concat(d.report.Assumed, lookalikes("nodes", nodes.Names), lookalikeValues(nodes.Attributes))
	}
	r := &Result{graph.Network{Graph: g, Nodes: nodes}, d.report, first, d.implied}
	d.account(r, tally)
	if math.IsInf(floats.Sum(r.Weight), 0) {
		return nil, in.errorf(0, "the weights are too large to add up; divide them all by one number")
	}
	if d.check != nil {
		if err := d.check(r, tally); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (d *draft) firstLinks(names []string) (first []Link) {
	const most = 3
	for _, b := range d.batches {
		for i := 0; 2*i < len(b.Ends) && len(first) < most; i++ {
			link := Link{names[b.Ends[2*i]], names[b.Ends[2*i+1]], 1}
			if b.Weight != nil {
				link.Weight = b.Weight[i]
			}
			first = append(first, link)
		}
	}
	return first
}

// account fills in the report's counts.
func (d *draft) account(r *Result, tally graph.Tally) {
	report := &r.Report
	report.Rows, report.ZeroWeights = d.rows, d.zeros
	if d.in.Directed == nil {
		if tally.OneWay == 0 || d.in.Mutual {
			r.Direction = nil
		} else if !d.directed && tally.OneWay < r.M() {
			report.PairsBothWays = r.M() - tally.OneWay
		}
	}
	report.count(r.Graph, tally, d.in.Mutual)
	if d.in.unweighted() && d.in.merge() != graph.Sum {
		r.Weight = nil
	}
	if !d.matrix && !d.mirrored || tally.OneWay > 0 || tally.Differing > 0 || tally.Repeats != r.M()+tally.Light {
		return
	}
	// The two halves of a symmetric matrix are one statement of each edge.
	report.Repeated, report.Reverses = 0, 0
	if d.matrix && d.in.merge() == graph.Sum {
		for i := range r.Weight {
			r.Weight[i] /= 2
		}
		if !slices.ContainsFunc(r.Weight, func(w float64) bool { return w != 1 }) {
			r.Weight = nil
		}
	}
}
