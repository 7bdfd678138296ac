package leaders

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/plots"
)

// Headline is the census that stands for a network beside others.
type Headline struct{ Census []censusInput }

// HeadlineOf returns the census of a network's first method that is not hidden, or
// else of its first known communities. It costs no further work.
func HeadlineOf(c *config.Config, n *network.Network, methods plots.Selection) Headline {
	p := newPlanner(c, []*network.Network{n}, nil)
	allowed := p.only(func(g grouping) bool { return g.known || !methods.Hides(g.Label) })
	if allowed == nil {
		return Headline{}
	}
	first := max(slices.IndexFunc(allowed, isDetected), 0)
	return Headline{p.censuses(allowed[first:first+1], p.nulls[0], p.Leaders.MinSize)}
}

// Tally is a Headline that has been read.
type Tally struct {
	shares.Summary
	// Method is as in a table's column, and Counted says which communities count, as in
	// "communities of at least 10 members from Leiden".
	Method, Counted string
	HasCopies       bool
	// Meaningless is set if the shares say nothing, since the communities are no better
	// supported than noise or the network is complete.
	Meaningless bool
}

// Load returns nil if the census is missing.
func (h Headline) Load(job *task.Job) (*Tally, error) {
	all, err := loadCensuses(job, h.Census)
	if err != nil || all == nil {
		return nil, err
	}
	c := all[0]
	tally := &Tally{Summary: c.Summary, Method: c.method(), Counted: "known communities", HasCopies: c.hasCopies(), Meaningless: c.complete || c.LikeNoise()}
	if !c.Known {
		tally.Counted = "communities " + c.sizeCut() + " from " + methodOf(c)
	}
	return tally, nil
}
