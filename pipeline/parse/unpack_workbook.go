package parse

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
)

// workbook is an Excel file (ECMA-376, part 1, section 18). Its sheets are chosen as the members of an
// archive are, and one is then read as CSV. Only the cells that are filled take memory.
type workbook struct {
	in      *input
	files   []*zip.File
	shared  []string // the texts to which cells refer
	formats []string // the number format of each style
	epoch   float64  // the number of the day 1970-01-01
}

// sheetCell is a filled cell. Rows and columns count from 0.
type sheetCell struct {
	row, column int
	text        string
}

var errHasCells = errors.New("the sheet has cells")

func (in *input) fromWorkbook(files []*zip.File) (io.Reader, error) {
	b := &workbook{in: in, files: files, epoch: 25569}
	in.Separator, in.Decimal, in.Encoding, in.workbook = "comma", "point", "", true
	partOf, codeOf := map[string]string{}, map[string]string{}
	var names, parts []string
	err := cmp.Or(
		b.walk("xl/_rels/workbook.xml.rels", func(x *xmlWalker) error {
			partOf[x.attribute("id")] = path.Join("xl", strings.TrimPrefix(x.attribute("target"), "/xl/"))
			return nil
		}),
		b.walk("xl/sharedStrings.xml", func(x *xmlWalker) error {
			if !x.at("si") {
				return nil
			}
			text, err := x.content("t")
			b.shared = append(b.shared, text)
			return cmp.Or(err, in.hold(32+len(text)))
		}),
		b.walk("xl/styles.xml", func(x *xmlWalker) error {
			if x.at("numFmt") {
				codeOf[x.attribute("numFmtId")] = cmp.Or(codeOf[x.attribute("numFmtId")], x.attribute("formatCode"))
			} else if x.at("cellXfs") {
				return x.children(func() error {
					b.formats = append(b.formats, timeFormat(x.attribute("numFmtId"), codeOf))
					return nil
				})
			}
			return nil
		}),
		b.walk("xl/workbook.xml", func(x *xmlWalker) error {
			if x.has("date1904", "1") || x.has("date1904", "true") {
				b.epoch = 24107
			}
			hidden := x.has("state", "hidden") || x.has("state", "veryHidden")
			if x.at("sheet") && (!hidden || in.Member != "") && b.hasCells(partOf[x.attribute("id")]) {
				names, parts = append(names, x.attribute("name")), append(parts, partOf[x.attribute("id")])
			}
			return nil
		}))
	if err != nil || names == nil {
		return nil, cmp.Or(err, errors.New("the workbook is empty, or all its filled sheets are hidden; `member` reads a hidden one"))
	}
	return in.openMember(names, func(i int) (io.Reader, error) { return b.sheet(parts[i]) })
}

// walk visits every element of a part that visit does not read itself. It reads the
// part to its end, so that the checksum is tested. A part may be absent.
func (b *workbook) walk(part string, visit func(*xmlWalker) error) error {
	i := slices.IndexFunc(b.files, func(f *zip.File) bool { return strings.EqualFold(f.Name, part) })
	if i < 0 {
		return nil
	}
	r, err := b.in.openZipped(b.files[i])
	x := &xmlWalker{Decoder: xml.NewDecoder(&unpacking{in: b.in, r: r})}
	for err == nil {
		var started bool
		if started, err = x.step(); started && err == nil {
			err = visit(x)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// hasCells also passes a sheet that is damaged, so that reading it says so.
func (b *workbook) hasCells(part string) bool {
	return b.walk(part, func(x *xmlWalker) error {
		if x.at("v") || x.at("is") {
			return errHasCells
		}
		return nil
	}) != nil
}

var (
	// formatText matches what a number format shows as it is, and its colours and locales.
	formatText  = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^hms][^\]]*\]|\[magenta\]|general`)
	builtInDate = regexp.MustCompile(`^(1[4-7]|22|2[7-9]|3[0-6]|5[0-8])$`)
	builtInTime = regexp.MustCompile(`^(1[89]|2[01]|4[5-7])$`)
)

// timeFormat says whether a number format shows a "date", a "clock" or duration, or neither.
func timeFormat(id string, codeOf map[string]string) string {
	switch code := formatText.ReplaceAllString(strings.ToLower(codeOf[id]), ""); {
	case builtInDate.MatchString(id) || strings.ContainsAny(code, "dy") || strings.Contains(code, "mmm"):
		return "date"
	case builtInTime.MatchString(id) || strings.ContainsAny(code, "hms"):
		return "clock"
	}
	return ""
}

// sheet returns a sheet as CSV. A cell that is merged down one column counts in each row. A wider one is a title, and counts once.
func (b *workbook) sheet(part string) (io.Reader, error) {
	var cells, merged []sheetCell
	at := sheetCell{row: -1}
	err := b.walk(part, func(x *xmlWalker) (err error) {
		switch {
		case x.at("row"):
			number, _ := natural(x.attribute("r"))
			at = sheetCell{row: max(at.row+1, min(number, mostSheetRows)-1), column: -1}
		case x.at("c"):
			at.column = max(at.column+1, cellAt(x.attribute("r")).column)
			if at.text, err = b.cell(x); at.text != "" {
				cells = append(cells, at)
			}
			return cmp.Or(err, b.in.hold(96))
		case x.at("mergeCell"):
			first, last, _ := strings.Cut(x.attribute("ref"), ":")
			i, found := slices.BinarySearchFunc(cells, cellAt(first), compareCells)
			found = found && cellAt(first).column == cellAt(last).column
			for row := cellAt(first).row + 1; found && row <= cellAt(last).row && err == nil; row++ {
				merged, err = append(merged, sheetCell{row, cells[i].column, cells[i].text}), b.in.hold(96)
			}
		}
		return err
	})
	cells = append(cells, merged...)
	slices.SortStableFunc(cells, compareCells)
	text := &sheetText{cells: cells, margin: math.MaxInt}
	for _, c := range cells {
		text.margin = min(text.margin, c.column)
		if c.row <= cells[0].row+mostTitles {
			text.last = max(text.last, c.column)
		}
	}
	return text, err
}

const mostSheetRows = 1 << 20

func compareCells(a, b sheetCell) int { return cmp.Or(a.row-b.row, a.column-b.column) }

// cellAt returns the place of a cell such as B7.
func cellAt(name string) sheetCell {
	letters := strings.TrimRight(name, "0123456789")
	row, _ := natural(name[len(letters):])
	column := 0
	for _, c := range atMost([]byte(letters), 3) {
		column = 26*column + int(c&0x1f)
	}
	return sheetCell{row: min(row, mostSheetRows) - 1, column: column - 1}
}

// cell returns the value of the cell just started. A number keeps all its digits, unless it shows as a date or a time.
func (b *workbook) cell(x *xmlWalker) (text string, err error) {
	name, kind, formula := x.attribute("r"), x.attribute("t"), false
	style, _ := natural(x.attribute("s"))
	err = x.children(func() (err error) {
		if formula = formula || x.at("f"); x.at("v") || x.at("is") {
			text, err = x.content("t")
			err = cmp.Or(err, b.in.hold(len(text)))
		}
		return err
	})
	index, isIndex := natural(text)
	days, isNumber := number([]byte(text))
	switch {
	case err != nil:
	case formula && text == "" && kind != "str":
		err = fmt.Errorf("the formula in cell %s was never calculated; open the workbook in a spreadsheet, and save it again", name)
	case kind == "s" && isIndex && index >= len(b.shared):
		err = fmt.Errorf("the workbook is damaged: cell %s refers to a text that is not there", name)
	case kind == "s" && isIndex:
		text = b.shared[index]
	case kind == "b":
		text = map[string]string{"0": "FALSE", "1": "TRUE"}[text]
	case !isNumber || kind != "" && kind != "n" || style >= len(b.formats):
	case b.formats[style] == "date":
		text = writeDate((days - b.epoch) * day)
	case b.formats[style] == "clock":
		text = writeClock(days * day)
	}
	return text, err
}

// sheetText writes cells as CSV while it is read. A line has the number of its row.
type sheetText struct {
	cells        []sheetCell
	margin, last int // the first column that is filled, and the last in the top rows
	row, column  int // of the last cell written
	bytes.Buffer
}

func (s *sheetText) Read(p []byte) (int, error) {
	for s.Len() < len(p) && len(s.cells) > 0 {
		c := s.cells[0]
		s.cells = s.cells[1:]
		s.WriteString(strings.Repeat("\n", c.row-s.row) + strings.Repeat(",", max(0, c.column-max(s.column, s.margin))))
		s.WriteString(`"` + strings.ReplaceAll(c.text, `"`, `""`) + `"`)
		s.row, s.column = c.row, c.column
		if len(s.cells) == 0 || s.cells[0].row > c.row {
			s.WriteString(strings.Repeat(",", max(0, s.last-c.column)))
			s.column = 0
		}
	}
	return s.Buffer.Read(p)
}
