package report

// term is a word that a page defines wherever it is used.
type term struct {
	ID, Name string
	// Forms are its spellings in a text, in lower case unless they are one letter.
	Forms      []string
	Definition string
}

// terms are in the order of the page's glossary.
var terms = []term{
	{"leader", "leader, hub", []string{"leader", "leaders", "hub", "hubs"},
		"A member who stands clear of the rest. Its degree inside the community is too high for a random graph, and also too high for the " +
			"spread of the other members’ degrees, at the 5% level. Only a hub-led community has leaders. " +
			"Outside a paper’s own claims, a leader is always a node, and never a type of community."},
	{"known", "known community", []string{"known community", "known communities"},
		"A group that came with the data, such as a dorm or a party. It is taken as given, and not tested for support."},
	{"grouping", "grouping", []string{"grouping", "groupings"},
		"A way of dividing a network into communities: by a method at one setting, by an attribute, or by another tool’s partition."},
	{"degree", "degree", []string{"inner degree"},
		"How many ties a node has in the whole network. Its inner degree, or degree inside, counts only those within its community. " +
			"With direction, in-degree counts the ties that point to it, and out-degree those that leave it."},
	{"rho", "ρ", []string{"ρ"},
		"The variance of the members’ degrees inside a community, over that of a random graph with as many nodes and edges. " +
			"Above 1, the ties gather on fewer members than by chance. It grows with size, so use prominence to rank communities."},
	{"type", "high-ρ, low-ρ", []string{HighRho, LowRho, "leader community", "leader communities", "self-organizing"},
		"The two types of community: ρ above 1, and ρ below 1. The Leaders paper and the CSV tables call them “leader” and " +
			"“self-organizing”. The type involves no test, and a high-ρ community need not have a leader."},
	{"null", "null model", []string{"null model", "null models", "var_rand"},
		"The random graph whose degree variance, VAR_rand, is the denominator of ρ. " +
			"“exact” is the expected variance when each pair is joined with equal chance; “mean-degree” approximates it by ⟨k⟩."},
	{"older-rule", "VAR_real, the older rule", []string{"var_real", "older rule", "both rules"},
		"VAR_real is the variance of the members’ degrees inside a community. " +
			"The rule that ρ replaced takes a community for the paper’s “leader” type if VAR_real is above 1."},
	{"mean-degree", "⟨k⟩", []string{"⟨k⟩"}, "The mean degree: how many ties a node has, on average."},
	{"edges", "edge, arc", []string{"arc", "arcs"},
		"An edge joins a pair of nodes. In a directed network an arc runs from one node to another, so an edge is one arc or two."},
	{"strength", "strength", []string{"strength"},
		"The summed weight of a node’s edges. Its inner strength counts only those within its community. With degree: strength, it chooses the leaders."},
	{"expected", "fitted spread", []string{"fitted spread"},
		"The degrees, or strengths, that a community’s members would usually have, judged from all but the highest few."},
	{"prominence", "prominence", []string{"prominence"},
		"The highest degree in a community, over the highest that its fitted spread usually gives. It is near 1 where nobody stands clear, " +
			"at any size, so it can rank communities."},
	{"support", "support", []string{"support", "supported"},
		"A community is supported if it is denser than its members’ degrees explain: denser than those found in rewired copies of the network. " +
			"That does not make it a social group, since any patch of a lattice passes too. A score above 1 is beyond chance however the members were chosen."},
	{"rewired", "rewired copy", []string{"rewired", "rewiring"},
		"A random network in which every node keeps its degree. What is as true of such a copy follows from the degrees alone."},
	{"verdict", "verdict", []string{"verdict", "verdicts"},
		"What the tests say of a community: hub-led (it has a leader), uneven (the degrees vary, but nobody stands clear), uniform (more even than chance), " +
			"chance (like a random graph), too-small (to tell), or unsupported (it may be noise)."},
	{"hub-led", "hub-led", []string{"hub-led"}, "At least one member is a leader: it stands clear of the other members’ degrees."},
	{"uneven", "uneven", []string{"uneven"}, "The members’ degrees vary more than in a random graph, as they do in most real groups, but nobody stands clear."},
	{"uniform", "uniform", []string{"uniform"}, "The members’ degrees are significantly more even than by chance, or all members are tied to all."},
	{"chance", "chance", nil, "The members’ degrees are like those of a random graph with as many nodes and edges."},
	{"too-small", "too-small", []string{"too-small"}, "No community with so few members and edges could differ significantly from chance."},
	{"unsupported", "unsupported", []string{"unsupported"},
		"The community was not shown to be denser than those found in rewired copies. It may be noise, so it gets no leaders."},
	{"complete", "complete", nil, "Every pair in the network is tied, so degrees say nothing. Set degree: strength to go by the weights, or min_weight to keep the strong ties."},
	{"test", "test of", nil,
		"The test that a community’s verdict rests on, and to which its p and q belong: of its leader, of the degrees’ unevenness, " +
			"of their evenness, or of support. A clique, in which all are tied to all, is uniform without a test."},
	{"p", "p", []string{"p", "p-value", "p-values"},
		"The chance that a random graph gives a result at least this extreme. " +
			"“≤” marks a value too small to compute, for which only a bound is known."},
	{"edge-probability", "p, the edge probability", []string{"probability p"},
		"The chance that a given pair of nodes is joined in a random graph. It is no p-value."},
	{"q", "q", []string{"q", "q-value", "q-values"},
		"The p-value, corrected for the number of communities tested (Benjamini–Hochberg). At most 0.05 counts as significant."},
	{"interval", "interval", []string{"interval", "intervals"},
		"The values that the data are compatible with, at 95% confidence. The less data there is, the wider it is."},
	{"window", "window", []string{"window", "windows"}, "One span of time of a series, analysed as a network of its own."},
	{"nmi", "NMI", []string{"nmi"}, "Normalized mutual information: how alike two divisions of a network are, from 0 (unrelated) to 1 (the same)."},
	{"seed", "seed", []string{"seed", "seeds"},
		"The number that fixes a run’s random choices. The first seed’s result is shown, and the others tell how much it varies."},
	{"seeds-led", "seeds led", nil, "At how many of the seeds the node leads one of the method’s communities."},
	{"conservative", "conservative model", []string{"conservative model", "conservative core", "conservative cores", "conservative flow", "two models", "both models"},
		"One of two models of how opinions flow. In the conservative one, what a node passes on is shared among its neighbours, as money is. " +
			"In the non-conservative one, each neighbour gets a whole copy, as with news."},
	{"non-conservative", "non-conservative model", []string{"non-conservative"},
		"The model of flow in which each of a node’s neighbours gets a whole copy of its opinion, as with news. " +
			"In the conservative model they share it, as with money."},
	{"core", "core", []string{"core", "cores"}, "The largest group of nodes whose opinions have come to agree, under one model and at one scale."},
	{"whisker", "whisker", []string{"whisker", "whiskers"}, "A group of three or more nodes that agree among themselves, but not with the core."},
	{"scale", "scale", []string{"scale", "scales", "μ"},
		"How closely opinions must match to count as agreeing, set by a threshold μ. Scale 1 is the finest, with the smallest core."},
	{"time", "T", []string{"T"}, "How long the opinions flowed. By default it is 8 over the mean strength, a node’s total edge weight."},
	{"depth", "depth", []string{"depth", "depths"},
		"How early a node joins the core as the scale coarsens: the share of nodes that join after it. Near 1 is the very centre."},
	{"stability", "stability", []string{"stability", "stable", "unstable"},
		"How alike the cores from two halves of the random starts are, from 0 to 1. A scale under 0.8 is unstable: another seed may give another core."},
	{"start", "start", []string{"starts", "random starts"}, "One random set of opinions, from which a flow is run. Cores rest on many starts."},
	{"spread", "spread", []string{"beyond the spread", "within the spread", "than the spread"},
		"How far from its baseline chance could carry a value: four standard deviations."},
	{"shuffled", "shuffled labels", []string{"shuffled"}, "An attribute’s values, dealt out at random among the nodes: the baseline for cohesiveness."},
	{"jaccard", "Jaccard", []string{"jaccard"}, "The members that two sets share, over those that are in either: 0 for none, and 1 for the same set."},
	{"cohesiveness", "cohesiveness", []string{"cohesiveness"}, "How alike a whisker’s members are: the share that have its commonest value of an attribute."},
}
