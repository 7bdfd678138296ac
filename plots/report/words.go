package report

import "github.com/dustin/go-humanize/english"

// The page's words for the two types of community. The Leaders paper and the CSV
// tables say "leader" and "self-organizing"; on a page, a leader is always a node.
const (
	HighRho = "high-ρ"
	LowRho  = "low-ρ"
)

// TypeWord returns the page's word for a cell of a CSV table's column "type".
func TypeWord[Type ~string](cell Type) string {
	switch cell {
	case "leader":
		return HighRho
	case "self-organizing":
		return LowRho
	}
	return string(cell)
}

// Names lists the first few of so many nodes for a sentence. Each name is quoted,
// so that “1” is no count and “Smith, John” is one person:
//
//	“1”, “Smith, John” and 361 others
func Names(first []string, total int) string {
	var parts []string
	for _, name := range first {
		parts = append(parts, "“"+name+"”")
	}
	if rest := total - len(first); rest > 0 {
		parts = append(parts, count(rest, "other", "others"))
	}
	return english.WordSeries(parts, "and")
}
