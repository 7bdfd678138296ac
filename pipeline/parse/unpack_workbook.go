package parse

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/xuri/excelize/v2"
)

// fromWorkbook returns a sheet of an Excel workbook as CSV. Its sheets are chosen
// as the members of an archive are.
func (in *input) fromWorkbook(file io.Reader) (io.Reader, error) {
	// With both limits equal, nothing is unpacked to disk.
	book, err := excelize.OpenReader(file, excelize.Options{UnzipSizeLimit: in.unpackLimit(), UnzipXMLSizeLimit: in.unpackLimit()})
	if err != nil {
		return nil, fmt.Errorf("the Excel workbook cannot be read: %w", err)
	}
	defer book.Close()
	var names []string
	var sheets [][]byte
	for _, name := range book.GetSheetList() {
		text, err := sheetAsCSV(book, name)
		if err != nil {
			return nil, fmt.Errorf("the sheet %s cannot be read: %w", quote(name), err)
		}
		if len(text) > 0 {
			names = append(names, name)
			sheets = append(sheets, text)
		}
	}
	in.Separator, in.Decimal, in.Encoding = "comma", "point", ""
	return in.openMember(names, func(i int) (io.Reader, error) { return bytes.NewReader(sheets[i]), nil })
}

// sheetAsCSV writes the values that the cells hold, and not the rounded ones that
// they show. A date is held as a number of days, so it is known by how it shows.
func sheetAsCSV(book *excelize.File, sheet string) ([]byte, error) {
	rows, err := book.GetRows(sheet, excelize.Options{RawCellValue: true})
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	displayed, err := book.GetRows(sheet)
	if err != nil {
		return nil, err
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	width := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	margin := width // the empty columns to the left of the table
	for _, cells := range rows {
		if first := slices.IndexFunc(cells, func(c string) bool { return c != "" }); first >= 0 {
			margin = min(margin, first)
		}
	}
	var text bytes.Buffer
	out := csv.NewWriter(&text)
	for i, cells := range rows {
		for j, cell := range cells {
			days, err := strconv.ParseFloat(cell, 64)
			if err != nil || i >= len(displayed) || j >= len(displayed[i]) || looksNumeric(displayed[i][j]) || !isDate(displayed[i][j]) {
				continue
			}
			if date, err := excelize.ExcelDateToTime(days, properties.Date1904 != nil && *properties.Date1904); err == nil {
				cells[j] = date.Format(time.DateTime)
			}
		}
		if err := out.Write(append(cells, make([]string, width-len(cells))...)[margin:]); err != nil {
			return nil, err
		}
	}
	out.Flush()
	return text.Bytes(), out.Error()
}
