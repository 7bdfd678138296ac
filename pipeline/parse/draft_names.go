package parse

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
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
	// short is a hash table that holds all but the longest names in its own entries. A
	// look-up then costs one cache miss, where a map takes three and most of the time of reading.
	short []shortName
	long  map[string]key
	texts []string // the name of key k is texts[^k]
}

// longestShort makes an entry half a cache line.
const longestShort = 27

// shortName is a name, with its length in the last byte, and its key. That is 0 in a free entry.
type shortName struct {
	name [longestShort + 1]byte
	key  key
}

// entry returns the entry that has a short name, or else the free one where it belongs.
func (t *nameTable) entry(name []byte) (e *shortName, padded [longestShort + 1]byte) {
	copy(padded[:], name)
	padded[longestShort] = byte(len(name))
	for at := maphash.Bytes(hashSeed, name); ; at++ {
		if e = &t.short[at&uint64(len(t.short)-1)]; e.key == 0 || e.name == padded {
			return e, padded
		}
	}
}

var hashSeed = maphash.MakeSeed()

// find returns the key of a name. A plain integer always has one.
func (t *nameTable) find(name []byte) (k key, found bool) {
	if k, plain := plainInteger(name); plain {
		return k, true
	}
	if len(name) > longestShort || t.short == nil {
		k = t.long[string(name)]
	} else {
		e, _ := t.entry(name)
		k = e.key
	}
	return k, k < 0
}

// key returns the key of a name, which it adds if need be.
func (t *nameTable) key(name []byte) key {
	if k, plain := plainInteger(name); plain {
		return k
	}
	if 4*(len(t.texts)-len(t.long)) >= 3*len(t.short) {
		t.grow()
	}
	next := ^key(len(t.texts))
	if len(name) <= longestShort {
		e, padded := t.entry(name)
		if e.key != 0 {
			return e.key
		}
		*e = shortName{padded, next}
		t.texts = append(t.texts, string(name))
		return next
	}
	if k, found := t.long[string(name)]; found {
		return k
	}
	t.texts = append(t.texts, string(name))
	t.long[t.texts[^next]] = next
	return next
}

// grow doubles the table of short names.
func (t *nameTable) grow() {
	if t.short == nil {
		t.long = map[string]key{}
	}
	old := t.short
	t.short = make([]shortName, max(16, 2*len(old)))
	for i := range old {
		if e := &old[i]; e.key != 0 {
			free, _ := t.entry(e.name[:e.name[longestShort]])
			*free = *e
		}
	}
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

func (s bitset) has(i int32) bool { return uint(i>>6) < uint(len(s)) && s[i>>6]>>(i&63)&1 != 0 }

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

// apply replaces each key by its number. Most large files number their nodes from 0 or 1 without a gap.
func (n *numbering) apply(keys []key) {
	first, _ := natural(n.names[0])
	last, _ := natural(n.names[len(n.names)-1])
	gapless := n.moved == nil && last-first == len(n.names)-1
	for i := 0; i < len(keys) && (first > 0 || !gapless); i++ {
		if gapless {
			keys[i] -= key(first)
		} else {
			keys[i] = n.of(keys[i])
		}
	}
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
// Most comparisons are settled by a number made from the start of each name, after what they all start with.
func nameOrder(names []string) []int32 {
	const text = 1 << 63
	common := cmp.Or(names...)
	for _, name := range names {
		for !strings.HasPrefix(name, common) {
			common = common[:len(common)-1]
		}
	}
	items := make([]nameLead, len(names))
	for i, name := range names {
		items[i].at = int32(i)
		if name != "" && strings.Trim(name, "0123456789") == "" {
			value, _ := strconv.ParseUint(name, 10, 63) // the largest value, if out of range
			items[i].lead = value
		} else {
			var start [8]byte
			copy(start[:], name[len(common):])
			items[i].lead = text | binary.BigEndian.Uint64(start[:])>>1
		}
	}
	items = sortedByLead(items)
	for from, to := 0, 0; from < len(items); from = to {
		for to < len(items) && items[to].lead == items[from].lead {
			to++
		}
		slices.SortFunc(items[from:to], func(a, b nameLead) int { return graph.CompareNames(names[a.at], names[b.at]) })
	}
	return mapped(items, func(it nameLead) int32 { return it.at })
}

// nameLead is a name's position, and a number that never falls as the names rise.
type nameLead struct {
	lead uint64
	at   int32
}

// sortedByLead is a radix sort, a byte at a time from the lowest. It overwrites its argument.
func sortedByLead(items []nameLead) []nameLead {
	spare := make([]nameLead, len(items))
	for shift := 0; shift < 64; shift += 8 {
		var next [256]int
		for _, it := range items {
			next[byte(it.lead>>shift)]++
		}
		start := 0
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, it := range items {
			digit := byte(it.lead >> shift)
			spare[next[digit]] = it
			next[digit]++
		}
		items, spare = spare, items
	}
	return items
}
