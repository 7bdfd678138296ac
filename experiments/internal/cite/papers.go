package cite

import "github.com/coterie/coterie/pipeline/detect"

// The titles of the two papers that Coterie reproduces.
const (
	LeadersTitle = "Identification of leader and self-organizing communities in complex networks"
	FlowsTitle   = "The Impact of Network Flows on Community Formation in Models of Opinion Dynamics"
)

// papers are those two, and the sources of the built-in data sets. A mention is
// the part of a short citation that identifies the paper.
var papers = []struct {
	mention string
	detect.Paper
}{
	{LeadersTitle, detect.Paper{
		Authors: []string{"Fu, Jingcheng", "Zhang, Weixiong", "Wu, Jianliang"},
		Title:   LeadersTitle,
		Journal: "Scientific Reports", Volume: "7", Page: "704", Year: 2017,
		DOI: "10.1038/s41598-017-00718-3",
	}},
	{FlowsTitle, detect.Paper{
		Authors: []string{"Ghosh, Rumi", "Lerman, Kristina"},
		Title:   FlowsTitle,
		Journal: "Journal of Mathematical Sociology", Volume: "39", Page: "109--124", Year: 2015,
		DOI: "10.1080/0022250X.2014.905776",
	}},
	{"J. Anthropol. Res. 33:452", detect.Paper{
		Authors: []string{"Zachary, Wayne W."},
		Title:   "An information flow model for conflict and fission in small groups",
		Journal: "Journal of Anthropological Research", Volume: "33", Page: "452--473", Year: 1977,
		DOI: "10.1086/jar.33.4.3629752",
	}},
	{"PNAS 99:7821", detect.Paper{
		Authors: []string{"Girvan, M.", "Newman, M. E. J."},
		Title:   "Community structure in social and biological networks",
		Journal: "Proceedings of the National Academy of Sciences", Volume: "99", Page: "7821--7826", Year: 2002,
		DOI: "10.1073/pnas.122653799",
	}},
	{"Adamic & Glance", detect.Paper{
		Authors: []string{"Adamic, Lada A.", "Glance, Natalie"},
		Title:   "The political blogosphere and the 2004 US Election",
		Journal: "Proceedings of the WWW-2005 Workshop on the Weblogging Ecosystem", Year: 2005,
	}},
	{"Phys. Rev. E 74:036104", detect.Paper{
		Authors: []string{"Newman, M. E. J."},
		Title:   "Finding community structure in networks using the eigenvectors of matrices",
		Journal: "Physical Review E", Volume: "74", Page: "036104", Year: 2006,
		DOI: "10.1103/PhysRevE.74.036104",
	}},
	{"Nature 393:440", detect.Paper{
		Authors: []string{"Watts, Duncan J.", "Strogatz, Steven H."},
		Title:   "Collective dynamics of ‘small-world’ networks",
		Journal: "Nature", Volume: "393", Page: "440--442", Year: 1998,
		DOI: "10.1038/30918",
	}},
	{"Behav. Ecol. Sociobiol. 54:396", detect.Paper{
		Authors: []string{
			"Lusseau, David", "Schneider, Karsten", "Boisseau, Oliver J.", "Haase, Patti", "Slooten, Elisabeth", "Dawson, Steve M.",
		},
		Title:   "The bottlenose dolphin community of Doubtful Sound features a large proportion of long-lasting associations",
		Journal: "Behavioral Ecology and Sociobiology", Volume: "54", Page: "396--405", Year: 2003,
		DOI: "10.1007/s00265-003-0651-y",
	}},
	{"Social Networks 23:261", detect.Paper{
		Authors: []string{"Moody, James"},
		Title:   "Peer influence groups: identifying dense clusters in large networks",
		Journal: "Social Networks", Volume: "23", Page: "261--283", Year: 2001,
	}},
	{"V. Krebs", detect.Paper{Authors: []string{"Krebs, V."}, Title: "Books about US politics", Journal: "Unpublished; labels by M. Newman"}},
	{"Batagelj & Mrvar", detect.Paper{Authors: []string{"Batagelj, Vladimir", "Mrvar, Andrej"}, Title: "Pajek datasets", Year: 2006}},
	{"T. Opsahl", detect.Paper{
		Authors: []string{"Opsahl, Tore"},
		Title:   "Why Anchorage is not (that) important: binary ties and sample selection",
		Journal: "Blog post", Year: 2011,
	}},
	{"Nature Physics 3:276", detect.Paper{
		Authors: []string{"Colizza, Vittoria", "Pastor-Satorras, Romualdo", "Vespignani, Alessandro"},
		Title:   "Reaction-diffusion processes and metapopulation models in heterogeneous networks",
		Journal: "Nature Physics", Volume: "3", Page: "276--282", Year: 2007,
		DOI: "10.1038/nphys560",
	}},
	{"Faloutsos, ACM TKDD 1(1)", detect.Paper{
		Authors: []string{"Leskovec, Jure", "Kleinberg, Jon", "Faloutsos, Christos"},
		Title:   "Graph evolution: densification and shrinking diameters",
		Journal: "ACM Transactions on Knowledge Discovery from Data", Volume: "1", Page: "2", Year: 2007,
		DOI: "10.1145/1217299.1217301",
	}},
	{"Phys. Rev. E 70:056122", detect.Paper{
		Authors: []string{"Boguñá, Marián", "Pastor-Satorras, Romualdo", "Díaz-Guilera, Albert", "Arenas, Alex"},
		Title:   "Models of social networks based on social distance attachment",
		Journal: "Physical Review E", Volume: "70", Page: "056122", Year: 2004,
		DOI: "10.1103/PhysRevE.70.056122",
	}},
	{"Social Structure of Facebook Networks", detect.Paper{
		Authors: []string{"Traud, Amanda L.", "Mucha, Peter J.", "Porter, Mason A."},
		Title:   "Social Structure of Facebook Networks",
		Journal: "Physica A", Volume: "391", Page: "4165--4180", Year: 2012,
		DOI: "10.1016/j.physa.2011.12.021",
	}},
	{"EPJ Data Science 1:5", detect.Paper{
		Authors: []string{"Hogg, T.", "Lerman, K."},
		Title:   "Social dynamics of Digg",
		Journal: "EPJ Data Science", Volume: "1", Page: "5", Year: 2012,
		DOI: "10.1140/epjds5",
	}},
}
