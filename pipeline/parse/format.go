package parse

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
)

// format is a way of writing a network down.
type format struct {
	name string
	// endings are the usual ends of its files' names. Each also names the format.
	endings []string
	// shows reports whether the start of a file plainly shows the format.
	shows func(*input) bool
	read  func(*input, *draft) error
}

// formats are tried in order. The last takes whatever is left.
var formats = []format{
	{"mat", []string{"mat"}, showsMAT, readMAT},
	{"graphml", []string{"graphml"}, showsRoot("graphml"), readGraphML},
	{"gexf", []string{"gexf"}, showsRoot("gexf"), readGEXF},
	{"json", []string{"json", "cyjs"}, showsJSON, readNodeLink},
	{"mtx", []string{"mtx", "mm"}, showsMatrixMarket, readMatrixMarket},
	{"dl", []string{"dl"}, showsDL, readDL},
	{"gml", []string{"gml"}, showsGML, readGML},
	{"pajek", []string{"net", "paj", "pajek"}, showsPajek, readPajek},
	{"sif", []string{"sif"}, showsSIF, readSIF},
	{"metis", metisEndings, showsMETIS, readMETIS},
	{"adjlist", []string{"adjlist"}, showsAdjacencyList, readAdjacencyList},
	{"matrix", nil, showsMatrix, readMatrix},
	{"edgelist", []string{"edges", "edgelist", "el", "ncol", "csv", "tsv", "txt"}, func(*input) bool { return true }, readEdgeList},
}

// Formats returns the names that Options.Format takes, sorted.
func Formats() []string {
	names := mapped(formats, func(f format) string { return f.name })
	slices.Sort(names)
	return names
}

func formatNamed(name string) (format, bool) {
	name = strings.ToLower(name)
	for _, f := range formats {
		if f.name == name || slices.Contains(f.endings, name) {
			return f, true
		}
	}
	return format{}, false
}

// recognise returns the format that was asked for, or else the one that the
// content shows.
func recognise(in *input) (format, error) {
	if err := in.refuseForeign("a network"); err != nil {
		return format{}, err
	}
	if in.format() != "" {
		f, known := formatNamed(in.Format)
		if !known {
			return f, in.errorf(0, "`format` is %s, which holds communities and not a network", in.Format)
		}
		if in.binary && f.name != "mat" {
			return f, in.errorf(0, "`format` is %s, but this is a MAT-file", in.Format)
		}
		return f, nil
	}
	f := formats[slices.IndexFunc(formats, func(f format) bool { return f.shows(in) })]
	if f.name == "edgelist" && otherXML.Match(in.opening()) {
		return f, in.errorf(0, "the file is XML, but neither GraphML nor GEXF")
	}
	return f, nil
}

var otherXML = regexp.MustCompile(`^\s*(<\?xml|<!--|<[\w:]+ [\w:]+=|<[\w:]+>\s*\n)`)

// foreign lists what people mistake for a file that can be read, by how it starts.
var foreign = []struct {
	start *regexp.Regexp
	what  string
	hint  string
}{
	{
		regexp.MustCompile(`(?is)^\s*(<\?xml.*?>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body)[\s>]`),
		"an HTML page", "a download may have saved a web page in place of the data",
	},
	{regexp.MustCompile(`^version https://git-lfs`), "a Git LFS pointer", "fetch the data with git lfs pull"},
	{regexp.MustCompile(`^\s*\[\s*(\{\s*"|\[)`), "a list in JSON", "save it as CSV, or a network as node-link JSON"},
	{regexp.MustCompile(`^(c(\s.*)?\n|\n)*p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+[ \t]*\n(c(\s.*)?\n|\n)*[aen]\s`), "in the DIMACS format", "save it as GraphML, or keep just the two nodes of each edge"},
	{regexp.MustCompile(`^(# \S+\n)+([^#\s]\S*( [-+.\de]+)?\n)+# \S+\n`), "in the LGL format", "save it as NCOL or GraphML, or set `format: edgelist` if it is a list of edges"},
	{regexp.MustCompile(`(?m)^[^#\s]+ \d+\n[^#\s]+ \{`), "a multiline adjacency list of networkx", "save it with write_edgelist"},
	{regexp.MustCompile(`(?i)^(/\*.*\*/)?\s*(strict\s+)?(di)?graph\s*("[^"\n]*"|\w*)\s*\{\s*[^'}\s]`), "a Graphviz drawing", "save it as GraphML or GML"},
	{regexp.MustCompile(`^(<.* sparse .*\n.*\n\s*Coords\s+Values\n)?\s*\((np\.int\d+\()?\d+\)?, (np\.int\d+\()?\d+\)?\)\t[^\s(]+\n`), "a sparse matrix as SciPy prints it", "printing may leave entries out, so save it with scipy.io.mmwrite"},
	{regexp.MustCompile(`^(#.*\n)*LEDA\.GRAPH`), "in the LEDA format", "save it as GraphML"},
	{regexp.MustCompile(`^Clustering with \d+ elements`), "a clustering as igraph prints it", "save each node beside its membership"},
	{regexp.MustCompile(`^nodedef>`), "in the GDF format", "save it as GraphML or GEXF"},
	{regexp.MustCompile(`^%PDF-`), "a PDF document", "choose the file that holds the data"},
}

// foreignEndings name the formats whose start may look like a list of edges.
var foreignEndings = map[string]string{
	"lgl": "LGL", "tgf": "TGF", "gw": "LEDA", "dot": "Graphviz", "gv": "Graphviz", "g6": "graph6", "s6": "sparse6", "vna": "VNA",
}

var utf16Text = regexp.MustCompile(`^\x00?([\t\n\r -~]\x00){3}`)

// refuseForeign names the fault if the file cannot be what is wanted.
func (in *input) refuseForeign(wanted string) error {
	if in.binary {
		return nil
	}
	if in.whole && len(bytes.TrimSpace(in.head)) == 0 {
		return in.errorf(0, "the file is empty")
	}
	for _, f := range foreign {
		if f.start.Match(in.opening()) && !showsJSON(in) && (in.format() == "" || !strings.Contains(f.what, "LGL")) {
			return in.errorf(0, "the file is %s, not %s that Coterie can read; %s", f.what, wanted, f.hint)
		}
	}
	if name, known := foreignEndings[in.hint()]; known && in.format() == "" {
		return in.errorf(0, "the file is in the %s format, which Coterie does not read; save it as GraphML", name)
	}
	if utf16Text.Match(in.opening()) {
		return in.errorf(0, "the file looks like UTF-16 without a byte order mark; set `encoding: utf-16le` or `encoding: utf-16be`")
	}
	if bytes.IndexByte(in.opening(), 0) >= 0 {
		return in.errorf(0, "the file is binary, in no format that Coterie reads; save the network as CSV or GraphML")
	}
	return nil
}

// ending returns the last extension of a file's name, in lower case, once those
// of compression are gone.
func ending(name string) string {
	return strings.TrimPrefix(strings.ToLower(path.Ext(unpackedName(name))), ".")
}

var packedEnding = regexp.MustCompile(`(?i)(\.(gz|bz2|xz|zst|zip|tar|tgz|tbz2?))+$`)

// unpackedName returns a file's name without folders or the endings of compression.
func unpackedName(name string) string {
	return packedEnding.ReplaceAllString(name[strings.LastIndexAny(name, `/\`)+1:], "")
}
