package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// communityColumns are the columns of a community's row that its members get.
var communityColumns = []string{"community", "rho", "type", "verdict", "support", "support_p", "support_q", "leader_p", "leader_q", "prominence", "centralization"}

// CommunityAttributes describes each of n nodes by its community, and says whether
// it leads any. One in several takes that in which its degree is highest, and lists
// them all under "communities".
func CommunityAttributes(n int, result *classify.Result) []graph.Attribute {
	rows := table.From(result.Rows)
	homes := homeCommunities(n, result)
	var attributes []graph.Attribute
	for _, name := range communityColumns {
		a := graph.Attribute{Name: name, Values: make([]string, n)}
		column := rows.Index(name)
		for u, home := range homes {
			if home >= 0 {
				a.Values[u] = rows.Rows[home][column]
			}
		}
		// Communities that are taken as given have no test of support.
		if !strings.HasPrefix(name, "support_") || slices.ContainsFunc(a.Values, func(value string) bool { return value != "" }) {
			attributes = append(attributes, a)
		}
	}
	attributes = append(attributes, leaderAttribute(n, result))
	if all, overlapping := allCommunities(n, result); overlapping {
		attributes = append(attributes, all)
	}
	return attributes
}

// homeCommunities returns the first community in which each node has its highest degree, or -1.
func homeCommunities(n int, result *classify.Result) []int {
	homes := slices.Repeat([]int{-1}, n)
	highest := make([]int32, n)
	for i, c := range result.Communities {
		for j, u := range c.Members {
			if homes[u] < 0 || c.Degrees[j] > highest[u] {
				homes[u], highest[u] = i, c.Degrees[j]
			}
		}
	}
	return homes
}

func leaderAttribute(n int, result *classify.Result) graph.Attribute {
	leader := graph.Attribute{Name: "leader", Values: slices.Repeat([]string{strconv.FormatBool(false)}, n)}
	for _, c := range result.Communities {
		for _, u := range classify.Leaders(c) {
			leader.Values[u] = strconv.FormatBool(true)
		}
	}
	return leader
}

func allCommunities(n int, result *classify.Result) (all graph.Attribute, overlapping bool) {
	all = graph.Attribute{Name: "communities", Values: make([]string, n)}
	for i, c := range result.Communities {
		for _, u := range c.Members {
			if all.Values[u] != "" {
				overlapping = true
				all.Values[u] += ";"
			}
			all.Values[u] += result.Rows[i].Community
		}
	}
	return all, overlapping
}
