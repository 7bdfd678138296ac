package consensus

import (
	"cmp"
	"slices"
)

// wideClusters are random clusters that are kept as lists of members, since their
// pairs would be too many for the rows. Each such cluster H adds
//
//	|A ∩ H|·|B ∩ H|
//
// to W(A, B), which is summed afresh whenever A looks for its nearest.
type wideClusters struct {
	members [][]int32
	shares  [][]share // by head: the wide clusters that its own cluster meets
}

// share is |A ∩ H| for one wide cluster H.
type share struct{ wide, count int32 }

func newWideClusters(n int, members [][]int32) wideClusters {
	w := wideClusters{members, make([][]share, n)}
	for h, nodes := range members {
		for _, u := range nodes {
			w.shares[u] = append(w.shares[u], share{int32(h), 1})
		}
	}
	return w
}

// join gives a the shares of b.
func (w wideClusters) join(a, b int32) {
	if len(w.shares[b]) == 0 {
		return
	}
	all := append(w.shares[a], w.shares[b]...)
	slices.SortFunc(all, func(x, y share) int { return cmp.Compare(x.wide, y.wide) })
	joined := all[:1]
	for _, s := range all[1:] {
		if last := &joined[len(joined)-1]; last.wide == s.wide {
			last.count += s.count
		} else {
			joined = append(joined, s)
		}
	}
	w.shares[a], w.shares[b] = joined, nil
}

// withWide returns a's row, which points at heads, with the wide clusters added.
func (t *tree) withWide(a int32, row []Link) []Link {
	if len(t.wide.shares[a]) == 0 {
		return row
	}
	t.addLinks(row)
	for _, s := range t.wide.shares[a] {
		for _, v := range t.wide.members[s.wide] {
			x := t.head[v]
			sum := &t.sums[x]
			if sum.Node == 0 {
				sum.Node = 1
				t.touched = append(t.touched, x)
			}
			sum.Together += uint64(s.count)
		}
	}
	return t.takeSums(a)
}
