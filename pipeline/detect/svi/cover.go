package svi

import (
	"cmp"
	"context"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// owners returns the community of each edge i–j with i < j, at its place in
// Adj: the one with the largest φ, if that exceeds the threshold. Edges with
// just one settled end count only if all is set. Other places hold a negative number.
func (m *model) owners(ctx context.Context, threshold float32, all bool) ([]int32, error) {
	owner := make([]int32, len(m.g.Adj))
	return owner, m.eachBlock(ctx, func(w *worker, b *block) {
		for i := b.lo; i < b.hi; i++ {
			z0 := m.ownWeights(w.own, i)
			for at := m.g.Start[i]; at < m.g.Start[i+1]; at++ {
				j := m.g.Adj[at]
				switch pin := m.pin(i, j); {
				case j > i && pin == unsettled:
					owner[at] = m.likeliest(w, z0, &m.rows[j], threshold)
				case j > i && all:
					owner[at] = pin
				default:
					owner[at] = -1
				}
			}
		}
	})
}

// likeliest returns the community with the largest φ above the threshold, or -1,
// on the edge between row r and the node whose ownWeights are w.own and z0.
func (m *model) likeliest(w *worker, z0 float32, r *row, threshold float32) int32 {
	clear(w.sum)
	r.addTo(w.sum, r.lift, 1)
	vec.blend(w.sum, w.own, m.base, 1)
	count := vec.above(w.places, w.sum, threshold*(z0+r.dot(r.lift, w.own)))
	if count == 0 {
		return -1
	}
	return slices.MaxFunc(w.places[:count], func(a, b int32) int { return cmp.Compare(w.sum[a], w.sum[b]) })
}

// communitiesOf puts both ends of each edge of train into the edge's owner. The
// model can reuse a community in several components of the whole graph g,
// which has no meaning, so each component gets a community of its own.
func communitiesOf(g, train *graph.Graph, owner []int32, k int) graph.Cover {
	var cover graph.Cover
	place := slices.Repeat([]int{-1}, k) // of each community in cover
	for _, component := range g.Components() {
		first := len(cover)
		for _, i := range component {
			for at := train.Start[i]; at < train.Start[i+1]; at++ {
				c := owner[at]
				if c < 0 {
					continue
				}
				if place[c] < first {
					place[c] = len(cover)
					cover = append(cover, nil)
				}
				cover[place[c]] = append(cover[place[c]], i, train.Adj[at])
			}
		}
	}
	for c, members := range cover {
		slices.Sort(members)
		cover[c] = slices.Compact(members)
	}
	return slices.CompactFunc(cover.Canonical(), slices.Equal)
}
