package parse

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/parallel"
)

// sheet is a table. Its titles and telling headings are known from the start, and
// its columns once it is loaded. Every edge list and side file goes through it.
type sheet struct {
	head
	in     *input
	isNode func(string) bool // nil unless the file goes with a network
	titles []row
	top    row      // the first row below the titles
	header []string // nil if there is none
	headed bool     // top is the header, which may otherwise be a comment
	// columns has those that may get a role. A row may have more cells.
	columns []*column
	cells
}

// mostColumns is how many columns are looked at where no heading gives their roles.
const mostColumns = 12

func newSheet(in *input, isNode func(string) bool) (*sheet, error) {
	t := &sheet{head: *in.tableHead(), in: in, isNode: isNode}
	if len(t.rows) == 0 {
		return nil, cmp.Or(in.eachRow(t.dialect, 1, func([][]byte, int) error { return nil }),
			in.errorf(0, "the file holds only comments and empty rows; if names start with #, set `comments: no`"))
	}
	titles, telling := t.countTitles()
	t.titles, t.top = t.rows[:titles], t.rows[titles]
	t.addColumns(min(widest(t.rows[titles:]), mostColumns))
	if telling || in.header() == "yes" {
		t.takeHeader()
	} else {
		t.setHeader(t.commentedHeader())
	}
	return t, nil
}

// body returns those of the first rows that lie below the top one.
func (t *sheet) body() []row { return t.rows[len(t.titles)+1:] }

func (t *sheet) addColumns(width int) {
	for at := len(t.columns); at < min(width, maxAttributes+1); at++ {
		t.columns = append(t.columns, &column{sheet: t, at: at})
	}
}

// takeHeader makes the top row the header. One that gives the table's size has no headings.
func (t *sheet) takeHeader() {
	t.headed = true
	switch cells := t.top.cells; {
	case all(cells, looksNumeric) && !isCounting(cells):
	case lacksCorner(t.top, t.body()):
		t.setHeader(append([]string{""}, cells...))
	default:
		t.setHeader(cells)
	}
}

func (t *sheet) setHeader(header []string) {
	t.header = header
	t.addColumns(len(header))
	for _, c := range t.columns {
		c.heading = row{cells: header}.cell(c.at)
	}
}

// chosen returns the column that a setting chooses, by name or by number, or nil if it is not set.
func (t *sheet) chosen(setting, choice string) (*column, error) {
	switch i := findColumn(t.header, choice); {
	case choice == "":
		return nil, nil
	case i >= max(widest(t.rows), len(t.columns), 3):
		return nil, t.in.errorf(0, "`%s` is column %s, but the table has %s; check `separator` too", setting, choice, counted(widest(t.rows), "column"))
	case i >= 0:
		t.addColumns(i + 1)
		return t.columns[i], nil
	case t.header == nil:
		return nil, t.in.errorf(0, "`%s` is %q, but no header has that name; give the column's number, counting from 1", setting, choice)
	}
	return nil, t.in.errorf(0, "`%s` is %q, but the columns are %s", setting, choice, quoteFew(t.header))
}

var indexHeading = regexp.MustCompile(`^(|index|no|level\d|(row|edge)(id)?|unnamed.*)$`)

// isIndex reports whether a column is the row numbers that pandas and R add under no name of the user's.
func (c *column) isIndex() bool {
	named := indexHeading.MatchString(strings.Join(words(c.heading), "")) || strings.HasPrefix(c.heading, "...")
	return c.kind == integers && c.at < len(c.sheet.header) && named
}

// unassigned returns the filled columns that have no role. It leaves out row numbers
// and those headed as times, if that leaves the number wanted.
func (t *sheet) unassigned(wanted int, taken ...*column) []*column {
	left := filter(t.columns, func(c *column) bool { return c.kind != nothing && !slices.Contains(taken, c) })
	for _, unfit := range []func(*column) bool{(*column).isIndex, func(c *column) bool { return c.headed(timeWords...) }} {
		if fit := slices.DeleteFunc(slices.Clone(left), unfit); len(fit) >= wanted {
			left = fit
		}
	}
	return left
}

// reading is one way to read a table, and the settings that ask for it.
type reading struct{ meaning, settings string }

// refuse returns the fault of a table that can be read in several ways, or in
// none. It shows the first rows and each reading.
func (t *sheet) refuse(cause string, readings ...reading) error {
	const mostRows, mostReadings = 4, 10
	lines := []string{cause + ". The table starts:"}
	for _, r := range atMost(t.rows[len(t.titles):], mostRows) {
		cells := strings.Join(atMost(r.cells, mostColumns), " | ")
		printable := strings.ReplaceAll(strings.Trim(fmt.Sprintf("%.100q", cells), `"`), `\"`, `"`)
		lines = append(lines, fmt.Sprintf("    line %d:  %s", r.line, printable))
	}
	for _, r := range atMost(readings, mostReadings) {
		lines = append(lines, "  For "+r.meaning+", set "+r.settings)
	}
	return t.in.errorf(0, "%s", strings.Join(lines, "\n"))
}

// checkTagged stops at a line such as "#tag user" that was taken for a comment and looks
// like a row, or that was taken for a row and looks like one that is commented out.
func (t *sheet) checkTagged() error {
	known := func(cell string) bool {
		k, found := t.find([]byte(cell))
		return found && cell != "" && (k < 0 || slices.ContainsFunc(atMost(t.columns, 2), func(c *column) bool { return c.has(k) }))
	}
	for _, line := range t.tagged {
		r := append(split(line.block, dialect{separator: t.separator, tags: true}).rows, row{cells: []string{"#"}})[0]
		commentedOut := looksNumeric(r.cell(0)[1:]) || known(r.cell(0)[1:])
		fits := t.narrowest <= r.width && r.width <= t.widest.width && (known(r.cell(1)) || strings.HasPrefix(r.cell(1), "#"))
		if t.in.comments() == auto && (line.taken && commentedOut || !line.taken && !commentedOut && fits) {
			return t.refuse(fmt.Sprintf("line %d starts with %s, which may be a comment or a name", r.line, quote(r.cell(0))),
				reading{"a name", "`comments: no`"}, reading{"a comment", "`comments: yes`"})
		}
	}
	return nil
}

// checkWidth stops at a row with more cells than the header, which a separator within a name
// would give. Where the header is one cell short, the first column must name the rows.
func (t *sheet) checkWidth() error {
	width := len(t.header)
	if width > len(t.top.cells) && !t.columns[0].unique() {
		width--
	}
	for width < min(t.top.width, len(t.columns)) && !t.columns[width].gaps {
		width++ // a full column under an empty heading
	}
	if !t.headed || t.header == nil || t.in.workbook || t.widest.width <= width {
		return nil
	}
	return t.in.errorf(t.widest.line, "the row has %d fields, but the header has %d; put quotes around a name or number that holds the `separator`", t.widest.width, width)
}

// checkHead stops if the whole table contradicts the separator or the titles that its first rows showed.
func (t *sheet) checkHead() error {
	if t.rival != 0 && !t.headed && t.narrowest < t.widest.width {
		by := func(mark byte) reading {
			return reading{"columns divided by " + separatorName(mark), "`separator: " + separatorSetting[mark] + "`"}
		}
		return t.refuse("two marks could divide the columns, and the rows differ in length", by(t.rival), by(t.separator))
	}
	for _, title := range t.titles {
		if _, found := t.find([]byte(title.cell(0))); found && !t.headed && len(title.cells) > 1 {
			return t.in.errorf(title.line, "the line has the form of a title, but %s comes again below; remove a title, or move a row further down", quote(title.cell(0)))
		}
	}
	return nil
}

var separatorSetting = map[byte]string{',': "comma", ';': "semicolon", '|': "pipe"}

// settle decides what needed the whole table: whether the top row is a header, and what each column holds.
func (t *sheet) settle() error {
	t.addColumns(min(t.widest.width, t.limit, max(mostColumns, len(t.top.cells)+1)))
	faults := make([]error, len(t.columns))
	err := parallel.For(t.in.ctx, t.in.Jobs, len(t.columns), func(_, at int) {
		if t.in.hold(0) == nil {
			t.columns[at].survey(t.runs)
		}
		faults[at] = t.in.hold(8 * len(t.columns[at].values))
	})
	if err = cmp.Or(err, cmp.Or(faults...), t.checkHead()); err != nil {
		return err
	}
	if !t.headed && t.header == nil && t.in.header() == auto {
		headed, err := t.isHeader()
		if err != nil {
			return err
		}
		if headed {
			t.takeHeader()
		}
	}
	if !t.headed {
		t.addTop()
	}
	if t.size == 0 {
		return t.in.errorf(t.top.line, "the file holds a header and nothing else; if this line is no header, set `header: no`")
	}
	for _, c := range t.columns {
		c.tidy()
	}
	return cmp.Or(t.checkWidth(), t.checkTagged())
}
