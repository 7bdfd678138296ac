package parse

import (
	"math"
	"regexp"
	"strings"
	"time"
)

// moment is a time under each way to read a date such as 01/02/2024: day first,
// then month first. It is NaN under a way that the text rules out. Dates are in
// seconds since 1970, and are taken as UTC unless they name a zone.
type moment [2]float64

var (
	dateLayouts = []string{
		"2006-1-2", "2006/1/2", "2.1.2006", "20060102",
		"2 Jan 2006", "2 January 2006", "2-Jan-2006", "2-Jan-06", "Jan 2, 2006", "January 2, 2006", "2006-01", "Mon, 2 Jan 2006",
	}
	// The first number of these is the day in one country and the month in another.
	twoWayLayouts = [][2]string{{"2/1/2006", "1/2/2006"}, {"2-1-2006", "1-2-2006"}}
	// These may also start with the year, so they need a setting.
	shortYearLayouts  = [][2]string{{"2/1/06", "1/2/06"}, {"2-1-06", "1-2-06"}, {"2.1.06", "1.2.06"}}
	clockLayouts      = []string{"15:04:05", "15:04:05Z07:00", "15:04", "15:04:05Z0700", "15:04:05Z07", "15:04Z07:00", "15:04:05UTC", "15:04:05GMT"}
	twelveHourLayouts = []string{"3:04PM", "3:04:05PM"}

	shortYearDate = regexp.MustCompile(`^\d\d?[/-]\d\d?[/-]\d\d( |$)`)
)

// seconds reads text by the first layout that fits, or returns NaN.
func seconds(text string, layouts ...string) float64 {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return float64(t.Unix()) + float64(t.Nanosecond())/1e9
		}
	}
	return math.NaN()
}

var midnight = seconds("00:00", "15:04")

// readClock returns the seconds since midnight in UTC, or NaN.
func readClock(text string) float64 {
	if strings.HasSuffix(text, "M") {
		return seconds(text, twelveHourLayouts...) - midnight
	}
	return seconds(text, clockLayouts...) - midnight
}

// readDate reads a date, a time of day, or both.
func readDate(text string, shortYears bool) (m moment, ok bool) {
	clock := 0.0
	if colon := strings.IndexByte(text, ':'); colon >= 0 {
		start := strings.LastIndexAny(text[:colon], " T") + 1
		clock = readClock(strings.ToUpper(strings.ReplaceAll(text[start:], " ", "")))
		text = strings.TrimRight(text[:start], " T,")
		if text == "" {
			return moment{clock, clock}, !math.IsNaN(clock)
		}
	}
	day := math.NaN()
	if slash := strings.IndexByte(text, '/'); slash != 1 && slash != 2 { // to spare trying each layout
		day = seconds(text, dateLayouts...)
	}
	m = moment{day + clock, day + clock}
	layouts := twoWayLayouts
	if shortYears {
		layouts = append(shortYearLayouts, layouts...)
	}
	for _, layout := range layouts {
		if !m.valid() {
			m = moment{seconds(text, layout[0]) + clock, seconds(text, layout[1]) + clock}
		}
	}
	return m, m.valid()
}

func (m moment) valid() bool { return !math.IsNaN(m[0]) || !math.IsNaN(m[1]) }

// isDate reports whether a cell that is no number is a date or a time of day.
func isDate(cell string) bool {
	if len(cell) < len("00:00") || !strings.ContainsAny(cell, "0123456789") {
		return false
	}
	_, ok := readDate(cell, shortYearDate.MatchString(cell))
	return ok
}

// writeDate writes seconds since 1970 as a date, with the time of day unless that is midnight.
func writeDate(at float64) string {
	return strings.TrimSuffix(time.Unix(int64(math.Round(at)), 0).UTC().Format(time.DateTime), " 00:00:00")
}
