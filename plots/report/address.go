package report

import "net/url"

// The scripts keep the state of the page in its address; see assets/scripts/address.js.
// A link to a table gives all of that state, so that no earlier filter hides its rows.

// Evidence returns the address of what shows an answer: a figure, or the rows that it counts.
func (s scope) Evidence(a Answer, link Link) string {
	if link.Anchor != "communities" {
		return "#" + link.Anchor
	}
	settings := url.Values{"communities.network": {s.Part.Label}, "communities.method": {a.Grouping}, "communities.filter": {a.Filter}}
	return "?" + settings.Encode() + "#communities"
}

// Who returns the address at which the search and the tables have only this network.
func (p *part) Who() string {
	settings := url.Values{"network": {p.Index.Name}, "communities.network": {p.Label}, "cores.network": {p.Label}}
	return "?" + settings.Encode() + "#who"
}
