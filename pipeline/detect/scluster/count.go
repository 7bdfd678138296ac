package scluster

import (
	"context"
	"math/bits"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/graph"
)

// countPairs draws the partitions, in rounds of the given length, and returns
// each node's row of counts, and the clusters of the rare seeds, which the rows
// leave out. The counts are sums of integers, so they depend
// neither on the rounds nor on which worker drew which partition.
func countPairs(ctx context.Context, g *graph.Graph, r detect.Request, round int, rare []bool) (rows [][]consensus.Link, wide [][]int32, err error) {
	quads := consensus.NewQuads(g)
	samplers, counters := make([]*sampler, r.Jobs), make([]*counter, r.Jobs)
	for w := range r.Jobs {
		samplers[w] = newSampler(g, quads)
		counters[w] = &counter{g: g, rare: rare, samplers: samplers, together: make([]uint32, g.N()), met: make([]int32, 0, g.N()+1)}
	}
	eachNode := func(body func(worker int, u int32)) error {
		return parallel.Chunks(ctx, r.Jobs, g.N(), 32, func(worker, lo, hi int) {
			for u := lo; u < hi; u++ {
				body(worker, int32(u))
			}
		})
	}
	rows = make([][]consensus.Link, g.N())
	for done, total := 0, int(iterations.In(r)); done < total; done += round {
		err := parallel.For(ctx, r.Jobs, min(round, total-done), func(worker, i int) {
			samplers[worker].draw(seeded.Mix(r.Seed, uint64(done+i)))
		})
		if err == nil {
			err = eachNode(func(_ int, u int32) {
				for _, s := range samplers {
					s.closePage(u)
				}
			})
		}
		if err == nil {
			err = eachNode(func(worker int, u int32) { rows[u] = counters[worker].update(u, rows[u]) })
		}
		if err != nil {
			return nil, nil, err
		}
		for _, s := range samplers {
			for u, isRare := range rare {
				if isRare {
					wide = s.appendClusters(wide, int32(u))
				}
			}
			clear(s.pages)
		}
	}
	return rows, wide, nil
}

// counter reads the samplers' pages, for one node u at a time.
type counter struct {
	g        *graph.Graph
	samplers []*sampler
	rare     []bool   // by node: the seeds to pass over
	together []uint32 // by node: the clusters that it shared with u
	met      []int32  // the nodes for which that is not 0
	around   []uint32 // the same count, for the neighbours of one seed
}

// update returns u's row with the clusters on the pages added to it.
func (c *counter) update(u int32, row []consensus.Link) []consensus.Link {
	for _, link := range row {
		c.add([]int32{link.Node}, []uint32{uint32(link.Together)})
	}
	neighbors := c.g.Neighbors(u)
	c.addClusters(u, -1)
	for _, seed := range neighbors {
		place, _ := slices.BinarySearch(c.g.Neighbors(seed), u)
		c.addClusters(seed, place)
	}

	c.together[u] = 0
	row = slices.Grow(row[:0], len(c.met)+c.unmet(neighbors))
	for _, v := range neighbors {
		row = append(row, consensus.Link{Node: v, Edges: 1, Together: uint64(c.together[v])})
		c.together[v] = 0
	}
	for _, v := range c.met {
		if c.together[v] > 0 {
			row = append(row, consensus.Link{Node: v, Together: uint64(c.together[v])})
			c.together[v] = 0
		}
	}
	c.met = c.met[:0]
	return row
}

// unmet counts the nodes that shared no cluster with u.
func (c *counter) unmet(nodes []int32) (count int) {
	for _, v := range nodes {
		if c.together[v] == 0 {
			count++
		}
	}
	return count
}

// addClusters counts the members of those of a seed's clusters that hold u,
// which is its neighbour at the given place or, at place −1, the seed itself.
func (c *counter) addClusters(seed int32, place int) {
	if c.rare[seed] {
		return
	}
	members := c.g.Neighbors(seed)
	around := slices.Grow(c.around[:0], len(members))[:len(members)]
	clear(around)
	for _, s := range c.samplers {
		for pages := s.pages[seed]; len(pages) > 0; pages = pages[len(around):] {
			holdsU := ^uint64(0)
			if place >= 0 {
				holdsU = pages[place]
			}
			if holdsU != 0 {
				addShared(around, pages, holdsU)
			}
		}
	}
	c.around = around
	if place < 0 {
		c.add(members, around)
	} else if around[place] > 0 {
		c.add(members, around)
		c.add([]int32{seed}, around[place:])
	}
}

// addShared adds to each count the bits that its word shares with the mask.
func addShared(counts []uint32, words []uint64, mask uint64) {
	for i, word := range words[:len(counts)] {
		counts[i] += uint32(bits.OnesCount64(word & mask))
	}
}

// add credits each of the nodes with its count.
func (c *counter) add(nodes []int32, counts []uint32) {
	together, met, length := c.together, c.met[:cap(c.met)], uint64(len(c.met))
	for i, v := range nodes {
		before := uint64(together[v])
		together[v] += counts[i]
		met[length] = v
		length += ((before - 1) & -uint64(counts[i])) >> 63 // 1 if it rose from 0
	}
	c.met = met[:length]
}
