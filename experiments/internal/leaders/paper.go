package leaders

import "github.com/coterie/coterie/pipeline/nullmodel"

// This file holds what Fu, Zhang & Wu (2017) used and what they report. Networks
// and methods go by their names in a config.

// The paper simulates VAR_rand for small communities, and takes ⟨k⟩ for large
// ones. The exact null is ours.
var (
	simulated     = null{nullmodel.Simulation, 1000}
	halfSimulated = null{nullmodel.Simulation, 500}
	meanDegree    = null{model: nullmodel.MeanDegree}
	exact         = null{model: nullmodel.Exact}
)

// knownCommunity is one of the communities that came with a network.
type knownCommunity struct{ network, name string }

// Its results on known communities.
var (
	// labelledNetworks are those of Table 1, bar School7.
	labelledNetworks = []string{"dolphins", "football", "karate", "polblogs", "polbooks", "school6", "word"}
	// smallNetworks have eleven communities, which are leaders but for paperSelfOrganizing.
	smallNetworks        = []string{"dolphins", "karate", "polblogs", "polbooks", "word"}
	paperSelfOrganizing  = []knownCommunity{{"polbooks", "neutral"}, {"word", "noun"}}
	paperFootballLeaders = []string{"Conference USA", "Independents", "Western Athletic"}
)

const (
	// paperFootballMiss is the leader that the older rule misses, and paperSchool6Misses
	// counts those in School6.
	paperFootballMiss  = "Western Athletic"
	paperSchool6Misses = 1
	// paperFootballKept counts Football's leaders under ⟨k⟩.
	paperFootballKept = 1
	// The paper compares ⟨k⟩ with simulation on five networks. The types differ in two
	// communities of Football, and in none of the other four networks.
	paperFootballDifferences = 2
	paperAgreeingNetworks    = 4
	// paperLeaderDegree is the degree, over ⟨k⟩, of the clearer of the two leader nodes
	// that the paper points to: the centre of a star of four nodes.
	paperLeaderDegree = 2

	school7IsNoTest = " School7 does not count, since its labels were fitted to the paper."
)

// Its networks and methods for detected communities.
var (
	socialNetworks = []string{"ca-hepth", "pgp"}
	largeNetworks  = []string{"usair97", "ca-hepth", "pgp", "power"}
	// airportNetworks are the candidates for the one that the paper does not name.
	airportNetworks = []string{"usair97", "usairport500", "usairport2010"}
	paperMethods    = []string{"bgll", "rb", "cpm", "scluster", "uvcluster", "oslom", "svi", twoLevelInfomap, "copra"}
)

// The paper does not give its setting for Infomap. Multilevel is its authors' default.
const (
	twoLevelInfomap   = "infomap"
	multilevelInfomap = "multilevel infomap"
	noInfomap         = ""
)

const (
	// paperAirportMethods counts the methods by which every airport community is a leader
	// community, and paperAirportExceptions the communities, of all methods, that are not.
	paperAirportMethods    = 6
	paperAirportExceptions = 4
	// paperSocialShare is about the share in socialNetworks, by all methods but socialException.
	paperSocialShare = 0.7
	socialException  = "uvcluster"
)

// about70 is our margin for paperSocialShare.
func about70(share float64) bool { return share >= 0.6 && share <= 0.8 }

// statedShare is a share of leader communities, as the paper words it.
type statedShare struct {
	words string
	holds func(share float64) bool
}

var (
	under20    = statedShare{"under 20%", func(share float64) bool { return share < 0.2 }}
	atMostHalf = statedShare{"at most half", func(share float64) bool { return share <= 0.5 }}
	most       = statedShare{"most", func(share float64) bool { return share > 0.5 }}
)

var paperPowerShares = map[string]statedShare{
	"rb": under20, "cpm": under20, "scluster": under20, "uvcluster": under20, "svi": under20,
	"bgll": atMostHalf, "oslom": atMostHalf, "copra": atMostHalf,
	twoLevelInfomap: most, multilevelInfomap: most,
}
