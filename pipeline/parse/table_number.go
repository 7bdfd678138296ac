package parse

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// natural reads a string of up to 18 digits.
func natural[Text string | []byte](text Text) (int, bool) {
	n := 0
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + int(digit)
	}
	return n, len(text) > 0 && len(text) <= 18
}

// number reads a finite decimal number.
func number(text []byte) (float64, bool) {
	if n, ok := natural(text); ok {
		return float64(n), true
	}
	// Up to 15 digits and their power of ten are exact, so their quotient is rounded as it should be.
	if point := bytes.IndexByte(text, '.'); point >= 0 && len(text) <= 16 {
		whole, isWhole := natural(text[:point])
		if fraction, ok := natural(text[point+1:]); ok && isWhole {
			scale := math.Pow10(len(text) - point - 1)
			return (float64(whole)*scale + float64(fraction)) / scale, true
		}
	}
	if len(text) == 0 || text[0] > '9' || bytes.IndexByte(text, '_') >= 0 || len(text) > 2 && text[1]|0x20 == 'x' {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(text), 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
}

// numberIn reads a number under either decimal mark, or returns NaN.
func numberIn(cell string) float64 {
	if x, ok := new(decimals).number([]byte(cell), 0); ok {
		return x
	}
	return math.NaN()
}

func looksNumeric(cell string) bool { return !math.IsNaN(numberIn(cell)) }

// mayGroupThousands reports whether a number has the form of 1,000 or 1.000.
func mayGroupThousands(text []byte) bool {
	at := len(text) - 4
	return 1 <= at && at <= 3 && text[0] > '0' && (text[at] == '.' || text[at] == ',') && text[at+2] <= '9' && text[at+1] <= '9'
}

// weightFault says why text, which is the number x if ok, cannot be a weight.
func (o Options) weightFault(text []byte, x float64, ok bool) error {
	switch {
	case !ok:
		return fmt.Errorf("the weight %s is not a number; correct it, or set `weight: none` to ignore weights", quote(text))
	case x < 0 && o.MinWeight == nil:
		return fmt.Errorf("negative weight %s; `min_weight: 0` drops such edges, and `weight: none` ignores weights", text)
	}
	return nil
}

// weight reads the weight of a listed edge.
func (in *input) weight(text []byte) (float64, error) {
	if in.unweighted() {
		return 1, nil
	}
	x, ok := number(text)
	if !ok && in.decimal() == ',' {
		x, ok = (&decimals{mark: ','}).number(text, 0)
	}
	return x, in.weightFault(text, x, ok)
}

// entry reads a cell of a matrix, where 0 is no edge even if weights are ignored.
func (in *input) entry(text []byte) (float64, error) {
	if x, ok := number(text); ok && x == 0 {
		return 0, nil
	}
	return in.weight(text)
}

// decimals reads the numbers of a table, whose decimal mark may be a point or a
// comma. A number such as 1,234 is read as a fraction, and remembered until
// the rest of the file has shown whether that was right.
type decimals struct {
	mark         byte // 0 if not known beforehand
	point, comma evidence
}

// evidence is what the numbers so far say of one mark.
type evidence struct {
	decimal bool // one of them shows it to be the decimal mark
	doubt   int  // the first line on which it might group thousands
	text    string
}

// grouped matches numbers with their thousands set apart, under each decimal mark.
var grouped = map[byte]*regexp.Regexp{
	'.': regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,' \x{a0}\x{202f}’]\d{3})+(\.\d*)?$`),
	',': regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([.' \x{a0}\x{202f}’]\d{3})+(,\d*)?$`),
}

func (d *decimals) of(mark byte) *evidence {
	if mark == ',' {
		return &d.comma
	}
	return &d.point
}

func (d *decimals) number(text []byte, line int) (float64, bool) {
	if len(text) == 0 || text[0] > '9' {
		return 0, false
	}
	at := slices.IndexFunc(text, func(c byte) bool { return c == '.' || c == ',' })
	if at < 0 {
		if x, ok := number(text); ok {
			return x, true
		}
	} else if mark := text[at]; d.mark == 0 || d.mark == mark {
		plain := text
		if mark == ',' {
			plain = append(make([]byte, 0, 32), text...)
			plain[at] = '.'
		}
		if x, ok := number(plain); ok {
			if e := d.of(mark); !mayGroupThousands(text) {
				e.decimal = true
			} else if e.doubt == 0 {
				e.doubt, e.text = line, string(text)
			}
			return x, true
		}
	}
	return d.groupedNumber(text)
}

func (d *decimals) groupedNumber(text []byte) (float64, bool) {
	for _, mark := range []byte(".,") {
		if cmp.Or(d.mark, mark) != mark || !grouped[mark].Match(text) {
			continue
		}
		if bytes.ContainsAny(text, ".,") {
			d.of(mark).decimal = true
		}
		return number([]byte(strings.Map(func(c rune) rune {
			switch {
			case c == rune(mark):
				return '.'
			case c == '-' || '0' <= c && c <= '9':
				return c
			}
			return -1
		}, string(text))))
	}
	return 0, false
}

// settle returns a fault if a number could be read two ways. Without evidence,
// a file of semicolons has decimal commas and any other has decimal points.
func (d *decimals) settle(in *input, separator byte) error {
	for _, mark := range []byte(".,") {
		this, other := d.point, d.comma
		if mark == ',' {
			this, other = other, this
		}
		usual := (mark == ',') == (separator == ';')
		if d.mark == 0 && this.doubt > 0 && (other.decimal || !this.decimal && !usual) {
			return in.errorf(this.doubt, "the %q in %s may mark decimals or thousands; set `decimal` to point or comma", mark, this.text)
		}
	}
	return nil
}
