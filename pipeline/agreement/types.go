package agreement

// SameType takes the types of n pairs of communities, and counts the pairs whose
// two types are equal. It also returns how many would be if each side's types
// were paired at random, which is the chance term of Cohen's κ (1960):
//
//	Σ over types t of aₜ bₜ / n,
//
// where aₜ and bₜ count that type on each side.
func SameType[Type comparable](a, b []Type) (same int, byChance float64) {
	if len(a) == 0 {
		return 0, 0
	}
	inA := map[Type]int{}
	for i, t := range a {
		inA[t]++
		if t == b[i] {
			same++
		}
	}
	products := 0
	for _, t := range b {
		products += inA[t]
	}
	return same, float64(products) / float64(len(a))
}
