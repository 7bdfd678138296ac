package shares

import "github.com/coterie/coterie/pipeline/classify"

// Summary is what one method finds in one network.
type Summary struct {
	// Seeds has a census for each seed.
	Seeds []Census
	// AnySize is the first seed's census without a least size.
	AnySize Census
}

// Summarise takes the communities table of each seed, of which there must be
// one. It counts the communities of at least minSize members.
func Summarise(seeds [][]classify.Row, minSize int) Summary {
	s := Summary{AnySize: Take(seeds[0], 0)}
	for _, rows := range seeds {
		s.Seeds = append(s.Seeds, Take(rows, minSize))
	}
	return s
}
