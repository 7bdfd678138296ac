// Package pairs is the part of the classify stage that sets one network's
// sets of communities against each other.
package pairs

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
)

// The outputs, with rows of Agreement and of Likeness.
const (
	AgreementTable = "agreement.csv"
	LikenessTable  = "similar.csv"
)

// Pair names two sets of communities.
type Pair struct {
	A string `csv:"a"`
	B string `csv:"b"`
}

// Agreement says how alike two sets are. Known holds if A came with the network.
type Agreement struct {
	Pair
	Known bool `csv:"a_is_known"`
	agreement.Scores
}

// Likeness says how often similar communities of two sets have the same type.
type Likeness struct {
	Pair
	Null     string  `csv:"null_model"`
	Similar  int     `csv:"similar_pairs"`
	SameType int     `csv:"same_type"`
	Share    float64 `csv:"share"`
	// Chance is the Share if the types were paired at random.
	Chance float64 `csv:"share_by_chance"`
}

// Total adds up the similar pairs of several pairs of sets. Without any, its
// shares are NaN.
func Total(rows []Likeness) (total Likeness) {
	byChance := 0.0
	for _, row := range rows {
		if row.Similar > 0 {
			total.Similar += row.Similar
			total.SameType += row.SameType
			byChance += row.Chance * float64(row.Similar)
		}
	}
	total.setShares(byChance)
	return total
}

func (l *Likeness) setShares(sameByChance float64) {
	l.Share = float64(l.SameType) / float64(l.Similar)
	l.Chance = sameByChance / float64(l.Similar)
}

// Set is one set of communities, with its table under each null model.
type Set struct {
	Label       string
	Known       bool
	Communities task.Input
	Tables      []task.Input
}

// Compare scores each pair of sets of which at least one was detected. Known
// sets come first.
type Compare struct {
	Edges task.Input
	Sets  []Set
	Nulls []string
	// MinSize leaves smaller communities out of the similar pairs.
	MinSize int
}

type loaded struct {
	Set
	cover  graph.Cover
	tables [][]classify.Row
}

// Run writes both tables.
func (c Compare) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.Graph(job, c.Edges)
	if err != nil {
		return err
	}
	sets, err := c.load(job)
	if err != nil {
		return err
	}
	var scores []Agreement
	var likes []Likeness
	for i, a := range sets {
		for _, b := range sets[i+1:] {
			switch pair := (Pair{a.Label, b.Label}); {
			case ctx.Err() != nil:
				return ctx.Err()
			case b.Known:
			case a.Known:
				scores = append(scores, Agreement{pair, true, agreement.CompareKnown(g, a.cover, b.cover)})
			default:
				scores = append(scores, Agreement{pair, false, agreement.Compare(g, a.cover, b.cover)})
				similar := agreement.Similar(g.N(), a.cover, b.cover)
				for null, name := range c.Nulls {
					likes = append(likes, c.likeness(Likeness{Pair: pair, Null: name}, similar, a.tables[null], b.tables[null]))
				}
			}
		}
	}
	if err := task.WriteRows(job, AgreementTable, scores); err != nil {
		return err
	}
	return task.WriteRows(job, LikenessTable, likes)
}

// load leaves out a set whose detection failed.
func (c Compare) load(job *task.Job) (sets []loaded, err error) {
	for _, s := range c.Sets {
		if !job.Has(s.Communities) {
			continue
		}
		communities, err := stored.Communities(job, s.Communities)
		if err != nil {
			return nil, err
		}
		set := loaded{Set: s, cover: communities.Cover}
		for _, in := range s.Tables {
			rows, err := task.ReadRows[classify.Row](job, in)
			if err != nil {
				return nil, err
			}
			set.tables = append(set.tables, rows)
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func (c Compare) likeness(l Likeness, similar []agreement.Pair, a, b []classify.Row) Likeness {
	var inA, inB []classify.Type
	for _, pair := range similar {
		if min(a[pair.A].Size, b[pair.B].Size) >= c.MinSize {
			inA = append(inA, a[pair.A].Type)
			inB = append(inB, b[pair.B].Type)
		}
	}
	same, byChance := agreement.SameType(inA, inB)
	l.Similar = len(inA)
	l.SameType = same
	l.setShares(byChance)
	return l
}
