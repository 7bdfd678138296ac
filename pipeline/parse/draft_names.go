package parse

import (
	"cmp"
	"encoding/binary"
	"iter"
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
	// short holds the names of up to 15 bytes in the map itself, which saves a cache miss for each row of a large file.
	short map[shortName]key
	long  map[string]key
	texts []string // the name of key k is texts[^k]
}

// shortName is a name and, in its last byte, the name's length.
type shortName [16]byte

func shorten(name []byte) (short shortName, fits bool) {
	copy(short[:], name)
	short[len(short)-1] = byte(len(name))
	return short, len(name) < len(short)
}

// find returns the key of a name. A plain integer always has one.
func (t *nameTable) find(name []byte) (k key, found bool) {
	if k, plain := plainInteger(name); plain {
		return k, true
	}
	if short, fits := shorten(name); fits {
		k, found = t.short[short]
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
		t.short, t.long = map[shortName]key{}, map[string]key{}
	}
	k, text := ^key(len(t.texts)), string(name)
	t.texts = append(t.texts, text)
	if short, fits := shorten(name); fits {
		t.short[short] = k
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

func (s bitset) size() int { return s.shared(s) }

// shared counts the members of both sets.
func (s bitset) shared(other bitset) (n int) {
	for i, word := range atMost(s, len(other)) {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

// keys yields the keys of a set of slots.
func (s bitset) keys() iter.Seq[key] {
	return func(yield func(key) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if slot := key(64*i + bits.TrailingZeros64(word)); !yield(slot>>1 ^ -(slot & 1)) {
					return
				}
			}
		}
	}
}

// nameSet is a set of names: of nodes, communities or stories.
type nameSet struct {
	nameTable
	integers bitset // the names that are their own keys
}

// add makes sure that the set has a name, and returns its key.
func (s *nameSet) add(name []byte) key {
	k := s.key(name)
	if k >= 0 {
		s.integers.add(k)
	}
	return k
}

// numbering puts a set of names in the order of graph.CompareNames.
type numbering struct {
	names    []string
	integers bitset
	before   []int32 // how many integers lie before each word of the set
	count    int32   // of the integers
	// moved, unless nil, gives the numbers of the integers in rising order, and then of the other names.
	moved []int32
}

func (s *nameSet) numbering() *numbering {
	n := &numbering{integers: s.integers, before: make([]int32, len(s.integers))}
	for i, word := range s.integers {
		n.before[i] = n.count
		n.count += int32(bits.OnesCount64(word))
	}
	n.names = integerNames(s.integers, int(n.count))
	if len(s.texts) > 0 {
		n.rename(append(n.names, s.texts...))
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

// of returns the number of the name with a key.
func (n *numbering) of(k key) int32 {
	rank := n.count + ^k
	if k >= 0 {
		rank = n.before[k>>6] + int32(bits.OnesCount64(n.integers[k>>6]&(1<<(k&63)-1)))
	}
	if n.moved != nil {
		return n.moved[rank]
	}
	return rank
}

// rename gives node u the name names[u], renumbers the nodes to suit, and returns the
// former number of each. If two names are the same it changes nothing and returns nil.
func (n *numbering) rename(names []string) (former []int32) {
	former = nameOrder(names)
	sorted := permuted(names, former)
	if len(slices.Compact(sorted)) < len(names) {
		return nil
	}
	moved := make([]int32, len(names))
	for to, u := range former {
		moved[u] = int32(to)
	}
	if n.moved != nil {
		moved = permuted(moved, n.moved)
	}
	n.names, n.moved = sorted, moved
	return former
}

// permuted returns the items at some positions.
func permuted[T any](items []T, positions []int32) []T {
	return mapped(positions, func(at int32) T { return items[at] })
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
	return mapped(items, func(it item) int32 { return it.at })
}
