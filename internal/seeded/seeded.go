// Package seeded derives independent random streams from one seed, so that
// parallel work draws the same numbers whichever worker does it.
package seeded

import "math/rand/v2"

// Mix returns a well-scrambled function of a seed and an index. It is the
// SplitMix64 generator (Steele, Lea & Flood 2014, doi:10.1145/2660193.2660195)
// at position i of the sequence that starts from seed.
func Mix(seed, i uint64) uint64 {
	z := seed + (i+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Stream returns the generator for one piece of work, which path identifies:
// Stream(seed, trial, node), for example.
func Stream(seed uint64, path ...int) *rand.Rand {
	for _, step := range path {
		seed = Mix(seed, uint64(step))
	}
	return rand.New(rand.NewPCG(Mix(seed, 0), Mix(seed, 1)))
}
