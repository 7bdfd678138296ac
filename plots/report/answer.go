package report

// Question is one of the few that a reader brings to a report.
type Question string

// The questions, in the order in which a page answers them. Only a series has the first two.
// Any other question, such as a paper's, comes before them all.
const (
	DoLeadersLast        Question = "Do leaders last?"
	HowCommunitiesChange Question = "How do the communities change?"
	HowNetworksCompare   Question = "How do the networks compare?"
	AreCommunitiesDense  Question = "Are there communities denser than the degrees explain?"
	WhoLeads             Question = "Which communities have leaders, and who are they?"
	HowSureAreLeaders    Question = "How sure are the leaders?"
	WhatLeadersShare     Question = "What do the leaders have in common?"
	WhatIsTheCore        Question = "What is the core?"
	WhoIsInTheCore       Question = "Who is in the cores and whiskers?"
)

var questions = []Question{
	DoLeadersLast, HowCommunitiesChange, HowNetworksCompare, AreCommunitiesDense, WhoLeads, HowSureAreLeaders,
	WhatLeadersShare, WhatIsTheCore, WhoIsInTheCore,
}

// Untested ends a sentence on hub-led communities that were taken as given.
const Untested = "took no test of support, and in a network with hubs even a random group can be hub-led."

// Answer is a headline finding. Answers to one question about one network are
// shown together, under that question.
type Answer struct {
	Question Question `json:"question"`
	// Gist is the answer in a few words, such as "Yes.", if it has so short a form.
	Gist string `json:"gist,omitempty"`
	// Text is one or two plain sentences.
	Text string `json:"text"`
	// Network is the label of the network that the answer is about. If it is
	// empty, the answer is about whatever its section is.
	Network string `json:"network,omitempty"`
	// Figure is the Item.Name of the figure or table that shows the answer.
	Figure string `json:"figure,omitempty"`
	// If that is the table of communities, Grouping and Filter select the rows that the answer
	// counts, as in "Leiden" and "size>=10 verdict=hub-led".
	Grouping string `json:"grouping,omitempty"`
	Filter   string `json:"filter,omitempty"`
}

// Folded reports whether the page is a study of several networks, whose own results are each a click away.
func (o *outline) Folded() bool { return o.Parts != nil && o.Paper == "" }
