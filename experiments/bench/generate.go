package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"

	"github.com/coterie/coterie/internal/seeded"
)

// planted returns an edge list with communities of 20 to 1,000 nodes, uneven
// degrees of mean 20, and a quarter of the edges placed at random. Nodes are
// numbered at random, which is the worst case for the processor's caches.
func planted(edges int) string {
	return create(filepath.Join(*dir, fmt.Sprintf("planted-%d.txt", edges)), func(w io.Writer) {
		r := seeded.Stream(1)
		name := r.Perm(edges / 10)
		var line []byte
		for first, written := 0, 0; first < len(name); {
			size := min(int(20*math.Pow(50, r.Float64())), len(name)-first)
			for seen := map[[2]int]bool{}; written < 10*(first+size); {
				u, v := first+r.IntN(size), first+int(float64(size)*r.Float64()*r.Float64())
				if r.IntN(4) == 0 {
					v = r.IntN(len(name))
				}
				if pair := [2]int{min(u, v), max(u, v)}; u != v && !seen[pair] {
					seen[pair], written = true, written+1
					line = strconv.AppendInt(append(strconv.AppendInt(line[:0], int64(name[u]), 10), ' '), int64(name[v]), 10)
					_, _ = w.Write(append(line, '\n')) // create reports any error
				}
			}
			first += size
		}
	})
}

// The sizes of the Digg 2009 data, and of the mutual graph that the paper reports.
const (
	diggFriendRows, diggVoteRows = 1_731_658, 3_018_197
	diggUsers, diggStories       = 336_000, 3553
	diggMutualUsers              = 30_000
	diggMutualEdges              = 176_000
)

// digg returns files of the size and layout of Digg's: quoted integers, no header,
// CRLF after each friend and a bare CR after each vote.
func digg() (friends, votes string) {
	r := seeded.Stream(2)
	skewed := func(n int) int { return 1 + int(float64(n)*math.Pow(r.Float64(), 3)) }
	friends = create(filepath.Join(*dir, "digg_friends.csv"), func(w io.Writer) {
		row := func(u, v int) {
			fmt.Fprintf(w, "\"%d\",\"%d\",\"%d\",\"%d\"\r\n", r.IntN(2), 1_240_000_000+r.IntN(1e7), u, v)
		}
		for range diggMutualEdges {
			u, v := skewed(diggMutualUsers), skewed(diggMutualUsers)
			row(u, v)
			row(v, u)
		}
		for range diggFriendRows - 2*diggMutualEdges {
			row(1+r.IntN(diggUsers), skewed(diggUsers))
		}
	})
	votes = create(filepath.Join(*dir, "digg_votes.csv"), func(w io.Writer) {
		for range diggVoteRows {
			fmt.Fprintf(w, "\"%d\",\"%d\",\"%d\"\r", 1_240_000_000+r.IntN(1e7), skewed(diggUsers), 1+r.IntN(diggStories))
		}
	})
	return friends, votes
}
