package dynamics

import (
	"fmt"
	"iter"

	"github.com/coterie/coterie/pipeline/graph"
)

// MemberRow puts a node in a community.
type MemberRow struct {
	Model string `csv:"model"`
	Scale int    `csv:"scale"`
	// Community is "core", or "whisker-1", "whisker-2" and so on by falling size.
	Community string `csv:"community"`
	Node      string `csv:"node"`
}

// Members yields the members of every core and whisker, under the given names.
func (c *Comparison) Members(names []string) iter.Seq[MemberRow] {
	return func(yield func(MemberRow) bool) {
		for _, model := range Models {
			for k, cut := range c.Cuts[model] {
				for i, members := range append(graph.Cover{cut.Core}, cut.Whiskers...) {
					row := MemberRow{Model: model.String(), Scale: k + 1, Community: "core"}
					if i > 0 {
						row.Community = fmt.Sprint("whisker-", i)
					}
					for _, u := range members {
						row.Node = names[u]
						if !yield(row) {
							return
						}
					}
				}
			}
		}
	}
}
