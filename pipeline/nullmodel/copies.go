package nullmodel

import (
	"fmt"
	"strconv"

	"github.com/coterie/coterie/internal/seeded"
)

// Copies says how many rewired copies to make: a positive number, Automatic or NoCopies.
type Copies int

const (
	// Automatic leaves the number to the analysis.
	Automatic Copies = 0
	// NoCopies switches off whatever needs copies. Users write it as 0.
	NoCopies Copies = -1
	// MaxCopies is the most that may be asked for.
	MaxCopies = 1000
)

// Exactly returns the given number of copies, which may be 0.
func Exactly(count int) Copies {
	if count == 0 {
		return NoCopies
	}
	return Copies(count)
}

// Or returns the number of copies, which is the given one if c is Automatic.
func (c Copies) Or(automatic int) int {
	if c == Automatic {
		return automatic
	}
	return max(int(c), 0)
}

// Check refuses a number out of range.
func (c Copies) Check() error {
	if c < NoCopies || c > MaxCopies {
		return fmt.Errorf("there can be from 0 to %d rewired copies, not %d", MaxCopies, int(c))
	}
	return nil
}

// String returns the number as users write it.
func (c Copies) String() string {
	if c == Automatic {
		return "auto"
	}
	return strconv.Itoa(c.Or(0))
}

// Set reads what String writes. With Type, it lets a config or a flag hold Copies.
func (c *Copies) Set(text string) error {
	count, err := strconv.Atoi(text)
	switch {
	case text == Automatic.String():
		*c = Automatic
	case err != nil || count < 0 || count > MaxCopies:
		return fmt.Errorf("give %s or a number of copies from 0 to %d", Automatic, MaxCopies)
	default:
		*c = Exactly(count)
	}
	return nil
}

// Type names the value of a flag.
func (*Copies) Type() string { return "number" }

// CopySeed returns the seed with which Rewire makes the i-th copy, counted from 1.
func CopySeed(seed uint64, i int) uint64 { return seeded.Mix(seed, uint64(i)) }
