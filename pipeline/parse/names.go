package parse

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// A key stands for a node's name until the nodes are numbered. A name that is
// a plain integer up to maxNodes is its own key, and so is never hashed or
// stored. Any other name has a negative key from a nameTable.
type key = int32

// nameTable gives keys to names.
type nameTable struct {
	// short has the names of up to seven bytes, packed with their length into a
	// number, which saves a cache miss for each row of a large file.
	short map[uint64]key
	long  map[string]key
	texts []string // the name of key k is texts[^k]
}

func packed(name []byte) (uint64, bool) {
	word := [8]byte{7: byte(len(name))}
	copy(word[:7], name)
	return binary.LittleEndian.Uint64(word[:]), len(name) < len(word)
}

// find returns the key of a name. A plain integer always has one.
func (t *nameTable) find(name []byte) (k key, found bool) {
	if k, plain := plainInteger(name); plain {
		return k, true
	}
	if word, isShort := packed(name); isShort {
		k, found = t.short[word]
	} else {
		k, found = t.long[string(name)]
	}
	return k, found
}

// key returns the key of a name, which it adds if need be.
func (t *nameTable) key(name []byte) key {
	if k, found := t.find(name); found {
		return k
	}
	if t.short == nil {
		t.short, t.long = map[uint64]key{}, map[string]key{}
	}
	k, text := ^key(len(t.texts)), string(name)
	t.texts = append(t.texts, text)
	if word, isShort := packed(name); isShort {
		t.short[word] = k
	} else {
		t.long[text] = k
	}
	return k
}

func (t *nameTable) name(k key) string {
	if k < 0 {
		return t.texts[^k]
	}
	return strconv.Itoa(int(k))
}

// absorb takes in another table's names, and rewrites the links that use its keys.
func (t *nameTable) absorb(other *nameTable, batches []graph.Arcs) {
	if len(t.texts) == 0 {
		*t = *other
		return
	}
	keys := make([]key, len(other.texts))
	for i, name := range other.texts {
		keys[i] = t.key([]byte(name))
	}
	for _, b := range batches {
		for i, k := range b.Ends {
			if k < 0 {
				b.Ends[i] = keys[^k]
			}
		}
	}
}

// plainInteger reads a name that strconv.Itoa would write the same way.
func plainInteger(name []byte) (key, bool) {
	if len(name) > 9 || len(name) > 1 && name[0] == '0' {
		return 0, false
	}
	n, ok := natural(name)
	return key(n), ok && n <= maxNodes
}

// bitset is a set of small numbers that grows as needed.
type bitset []uint64

func (s *bitset) add(i int32) {
	if word := int(i >> 6); word >= len(*s) {
		s.grow(word + 1)
	}
	(*s)[i>>6] |= 1 << (i & 63)
}

func (s *bitset) grow(words int) { *s = append(*s, make(bitset, max(0, words-len(*s)))...) }

func (s bitset) has(i int32) bool { return int(i>>6) < len(s) && s[i>>6]>>(i&63)&1 != 0 }

func (s *bitset) addAll(other bitset) {
	s.grow(len(other))
	for i, word := range other {
		(*s)[i] |= word
	}
}

// numbering puts the nodes in the order of graph.CompareNames.
type numbering struct {
	names    []string
	integers bitset
	before   []int32 // how many integers lie before each word of the set
	// ofRank and ofText give the numbers of the integers, in rising order, and
	// of the other names. ofRank is nil where the rank is the number.
	ofRank, ofText []int32
}

func newNumbering(integers bitset, texts []string) *numbering {
	n := &numbering{integers: integers, before: make([]int32, len(integers)), ofText: make([]int32, len(texts))}
	count := 0
	for i, word := range integers {
		n.before[i] = int32(count)
		count += bits.OnesCount64(word)
	}
	plain := integerNames(integers, count)
	if len(texts) == 0 {
		n.names = plain
		return n
	}
	n.names, n.ofRank = make([]string, 0, count+len(texts)), make([]int32, 0, count)
	takeInteger := func() {
		n.ofRank = append(n.ofRank, int32(len(n.names)))
		n.names, plain = append(n.names, plain[0]), plain[1:]
	}
	for _, i := range nameOrder(texts) {
		for len(plain) > 0 && graph.CompareNames(plain[0], texts[i]) < 0 {
			takeInteger()
		}
		n.ofText[i], n.names = int32(len(n.names)), append(n.names, texts[i])
	}
	for len(plain) > 0 {
		takeInteger()
	}
	return n
}

// integerNames writes out the members of a set, all in one allocation.
func integerNames(set bitset, count int) []string {
	var all strings.Builder
	all.Grow(count * len(strconv.Itoa(64*len(set))))
	names := make([]string, 0, count)
	var digits [20]byte
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			from := all.Len()
			all.Write(strconv.AppendInt(digits[:0], int64(64*i+bits.TrailingZeros64(word)), 10))
			names = append(names, all.String()[from:])
		}
	}
	return names
}

// of returns the number of the node with a key.
func (n *numbering) of(k key) int32 {
	if k < 0 {
		return n.ofText[^k]
	}
	rank := n.before[k>>6] + int32(bits.OnesCount64(n.integers[k>>6]&(1<<(k&63)-1)))
	if n.ofRank != nil {
		return n.ofRank[rank]
	}
	return rank
}

// rename gives node u the name names[u] and renumbers the nodes to suit. If two
// names are the same it changes nothing and returns false.
func (n *numbering) rename(names []string) bool {
	sorted, moved := make([]string, len(names)), make([]int32, len(names))
	for to, u := range nameOrder(names) {
		sorted[to], moved[u] = names[u], int32(to)
		if to > 0 && sorted[to] == sorted[to-1] {
			return false
		}
	}
	n.names = sorted
	if n.ofRank == nil {
		n.ofRank = moved
		return true
	}
	for _, numbers := range [][]int32{n.ofRank, n.ofText} {
		for i, u := range numbers {
			numbers[i] = moved[u]
		}
	}
	return true
}

// nameOrder returns the positions of names in the order of graph.CompareNames.
// Most comparisons are settled by a number made from the start of each name.
func nameOrder(names []string) []int32 {
	type item struct {
		lead uint64
		at   int32
	}
	const text = 1 << 63
	items := make([]item, len(names))
	for i, name := range names {
		items[i].at = int32(i)
		if name != "" && strings.Trim(name, "0123456789") == "" {
			value, _ := strconv.ParseUint(name, 10, 63) // the largest value, if out of range
			items[i].lead = value
		} else {
			var start [8]byte
			copy(start[:], name)
			items[i].lead = text | binary.BigEndian.Uint64(start[:])>>1
		}
	}
	slices.SortFunc(items, func(a, b item) int {
		if a.lead != b.lead {
			return cmp.Compare(a.lead, b.lead)
		}
		return graph.CompareNames(names[a.at], names[b.at])
	})
	order := make([]int32, len(items))
	for i, it := range items {
		order[i] = it.at
	}
	return order
}
