// Package report writes the HTML report: a page for each config and an index of
// them. The pages need no network and hold no time stamps.
//
// A task that draws something collects it in a Section, which it saves beside
// its files. At the end of a run the sections are loaded into a Page, which is
// written into the folder that holds all those files. The templates, styles and
// scripts are in assets, and the scripts start at main.js. Package browse writes the
// data that they load, and package browsertest tries them in Chromium and Firefox.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/plots/report/browse"
)

// SectionSuffix ends the name of a saved Section.
const SectionSuffix = ".section.json"

// Section is one task's contribution to a page. All its text is plain text.
type Section struct {
	// Title heads the section's figures and tables. Sections with the
	// same title share the heading.
	Title string `json:"title,omitempty"`
	// Network is the label of the one network that the section is about. It is
	// empty for a section about several.
	Network string `json:"network,omitempty"`
	// Opening puts the section before the others of its network, or, if it has no
	// network, at the head of the page.
	Opening bool `json:"opening,omitempty"`
	// Answers go to the head of the page, or of their network's part of it.
	Answers []Answer `json:"answers,omitempty"`
	// Findings are further whole sentences, which stay beside the section's figures.
	Findings []string `json:"findings,omitempty"`
	Figures  []Figure `json:"figures,omitempty"`
	Tables   []Table  `json:"tables,omitempty"`
	Claims   []Claim  `json:"claims,omitempty"`
	// Methods is the paragraph of MethodsFile, and Citations credit data that only reading it made known.
	Methods   string     `json:"methods,omitempty"`
	Citations []Citation `json:"citations,omitempty"`
	// Communities names the CSV table of every community.
	Communities *Item `json:"community_table,omitempty"`
	// Browse describes the data by which the page says who is where in the Network.
	Browse *browse.Index `json:"browse,omitempty"`
}

// Save writes the section into dir, as name followed by SectionSuffix.
func (s *Section) Save(dir, name string) error {
	return atomicfile.Write(filepath.Join(dir, name+SectionSuffix), func(w io.Writer) error {
		out := json.NewEncoder(w)
		out.SetIndent("", " ")
		return out.Encode(s)
	})
}

// LoadSection reads a file that Save wrote.
func LoadSection(path string) (Section, error) {
	var s Section
	text, err := os.ReadFile(path)
	if err != nil {
		return s, err
	}
	if err := json.Unmarshal(text, &s); err != nil {
		return s, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}
