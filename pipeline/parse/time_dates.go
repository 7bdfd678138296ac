package parse

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Times are in seconds since 1970, and dates are in UTC unless they name an offset.
const day = 24 * 60 * 60

var (
	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2.1.2006", "20060102", "2006-01", "2006/01", "200601", "2006",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "Jan 2006", "January 2006",
	}
	// The first number of these is the day in one country and the month in another.
	orderedLayouts = map[string][]string{dayFirst: {"2/1/2006", "2-1-2006"}, monthFirst: {"1/2/2006", "1-2-2006"}}
	clockLayouts   = []string{"15:04:05", "15:04:05Z07:00", "15:04", "15:04:05Z0700", "15:04:05Z07", "15:04Z07:00", "3:04PM", "3:04:05PM"}
	// wholeLayouts are those of ISO 8601's basic form, Twitter and C's asctime, less the weekday.
	wholeLayouts = []string{"20060102T150405Z0700", "20060102T150405", "20060102T1504", "20060102150405", "200601021504", "Jan 2 15:04:05 -0700 2006", "Jan 2 15:04:05 2006"}

	// needless matches a weekday, mail's remark on its offset, and a zone that changes nothing.
	needless = regexp.MustCompile(`^(Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? | \([^)]*\)$| ?\b(UTC|GMT)\b`)
	// mailZones are the named zones of RFC 5322, section 4.3.
	mailZones     = strings.NewReplacer(" EST", " -0500", " EDT", " -0400", " CST", " -0600", " CDT", " -0500", " MST", " -0700", " MDT", " -0600", " PST", " -0800", " PDT", " -0700")
	duration      = regexp.MustCompile(`^\d+:\d\d:\d\d$`)
	shortYearDate = regexp.MustCompile(`^(\d\d?)[/.-](\d\d?|[A-Za-z]{3})[/.-](\d\d)( .*|$)`)
)

func secondsOf(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// seconds reads text by the first layout that fits, or returns NaN.
func seconds(text string, layouts ...string) float64 {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return secondsOf(t)
		}
	}
	return math.NaN()
}

// readDate reads a date, a time of day, or both, or returns NaN. The order is that of 01/02/2024, or "" to read no such date.
func readDate(text, order string) float64 {
	if strings.Contains(text, ", ") && text[0] > '9' { // only in mail is CST sure to be America's
		text = mailZones.Replace(text)
	}
	if strings.ContainsAny(text, "(GU") || len(text) > 0 && text[0] > '9' {
		text = needless.ReplaceAllString(text, "")
	}
	date, clock := text, 0.0
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		start := strings.LastIndexAny(text[:colon], " T") + 1
		clock = seconds(strings.ToUpper(strings.ReplaceAll(text[start:], " ", "")), clockLayouts...) - seconds("00:00", "15:04")
		if date = strings.TrimRight(text[:start], " T,"); date == "" {
			return clock
		}
	}
	at := seconds(date, orderedLayouts[order]...)
	if math.IsNaN(at) {
		at = seconds(date, dateLayouts...)
	}
	if math.IsNaN(at + clock) {
		return seconds(text, wholeLayouts...)
	}
	return at + clock
}

// isDate reports whether a cell that is no number is a date, a time of day or a duration.
func isDate(cell string) bool {
	readable := func(order string) bool { return !math.IsNaN(readDate(cell, order)) }
	if len(cell) < len("00:00") || !hasDigit(cell) {
		return false
	}
	return slices.ContainsFunc([]string{"", dayFirst, monthFirst}, readable) || shortYearDate.MatchString(cell) || duration.MatchString(cell)
}

// isCompactDates reports whether a column's least and greatest numbers are dates such as 202312 or 20231231.
func (c *column) isCompactDates() bool {
	isCompact := func(x float64) bool {
		text := strconv.FormatFloat(x, 'f', -1, 64)
		return "1900" <= text && text < "2100" && len(text) > 4 && !math.IsNaN(readDate(text, ""))
	}
	return c.kind == integers && isCompact(c.low) && isCompact(c.high)
}

// unixUnit returns how many of x's units make a second, if x is a Unix time from 1995 to 2039, and otherwise 0.
func unixUnit(x float64) float64 {
	for _, unit := range []float64{1, 1e3, 1e6, 1e9} {
		if 8e8*unit <= x && x <= 2.2e9*unit {
			return unit
		}
	}
	return 0
}

// writeDate writes a date, with the time of day unless that is midnight.
func writeDate(at float64) string {
	return strings.TrimSuffix(time.Unix(int64(math.Round(at)), 0).UTC().Format(time.DateTime), " 00:00:00")
}

// writeClock writes a time of day, or a duration.
func writeClock(at float64) string {
	s := int64(math.Round(at))
	return fmt.Sprintf("%02d:%02d:%02d", s/3600, s/60%60, s%60)
}
