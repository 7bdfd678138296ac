package results

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/cite"
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/plots/report"
)

// isPublished reports whether an output of the plot stage is copied to the results.
func isPublished(name string) bool { return !strings.HasSuffix(name, report.SectionSuffix) }

// pageFiles returns the report on one config. The page comes last.
func pageFiles(r run, note func(string)) ([]wanted, error) {
	page := &report.Page{Title: r.config.Title, Description: r.config.Description, Paper: paperOf(r.config)}
	for _, n := range r.config.NetworkSubjects() {
		page.Networks = append(page.Networks, n.Label)
	}
	for _, folder := range r.kept {
		page.Older = append(page.Older, folder.name)
	}
	page.Skipped, page.Failed = losses(r.set, r.outcomes)
	page.Provenance = r.record.forReport(r.config, r.set)
	page.Provenance.Rerun = r.program + " run " + shellWord(r.record.Config)
	for _, t := range r.set.Tasks {
		entry := r.outcomes.Of(t).Entry
		if entry == nil {
			continue
		}
		for _, file := range entry.Outputs {
			if !strings.HasSuffix(file.Name, report.SectionSuffix) {
				continue
			}
			section, err := report.LoadSection(entry.Path(file.Name))
			if err != nil {
				return nil, err
			}
			page.Sections = append(page.Sections, section)
			page.Provenance.Methods += section.Methods
			page.Provenance.Citations = append(page.Provenance.Citations, section.Citations...)
		}
	}
	if warning := page.FontWarning(); warning != "" {
		note(r.config.Name + ": " + warning)
	}
	summary, summaryErr := rendered(report.SummaryFile, page.WriteSummary)
	references, referencesErr := rendered(report.BibTeXFile, page.WriteBibTeX)
	text, textErr := rendered(report.PageFile, page.WriteHTML)
	return []wanted{summary, references, text}, errors.Join(summaryErr, referencesErr, textErr)
}

// program returns the program's name as it is typed in the folder that holds the results.
// In a clone it lies there, where make builds it, and is not on the PATH.
func (p Publisher) program() string {
	if info, err := os.Stat(filepath.Join(p.Dir, "..", "coterie")); err == nil && !info.IsDir() {
		return "./coterie"
	}
	return "coterie"
}

// paperOf returns the title of the paper that a config reproduces, or "".
func paperOf(c *config.Config) string {
	switch c.Reproduces {
	case "":
		return ""
	case config.FlowsFacebook, config.FlowsDigg:
		return cite.FlowsTitle
	default:
		return cite.LeadersTitle
	}
}

// indexFiles returns the page that lists the given folders of dir.
func indexFiles(dir string, folders []published) ([]wanted, error) {
	var pages []report.Summary
	for _, f := range folders {
		s, err := task.ReadJSON[report.Summary](filepath.Join(dir, f.name, report.SummaryFile))
		if err != nil || f.record.Old != nil {
			continue
		}
		s.Folder = f.name
		for _, other := range folders {
			if other.record.Old != nil && other.record.Old.Of == f.name {
				s.Older = append(s.Older, other.name)
			}
		}
		pages = append(pages, s)
	}
	index, err := rendered(report.PageFile, func(w io.Writer) error { return report.WriteIndex(w, pages) })
	return []wanted{index}, err
}

var bodyTag = regexp.MustCompile(`<body[^>]*>`)

// markedOld returns a page of an earlier run, under a notice that says so.
func markedOld(page []byte, old Old) []byte {
	notice := fmt.Sprintf(`<p role="alert" style="margin:0;padding:1em;background:#fde68a;color:#000;text-align:center">`+
		`<strong>These results are old</strong>, from %s. %s <a style="color:inherit" href="../%s/%s">See the present results.</a></p>`,
		old.Written.Format("2 January 2006"), html.EscapeString(old.Why), url.PathEscape(old.Of), report.PageFile)
	tag := bodyTag.Find(page)
	return bytes.Replace(page, tag, slices.Concat(tag, []byte(notice)), 1)
}

// forReport returns the part that a reader needs. It credits only data that was read.
func (p *Provenance) forReport(c *config.Config, set *exhibit.Set) report.Provenance {
	r := report.Provenance{Version: p.Version, ConfigName: filepath.Base(c.Path), Config: c.Text}
	for _, seed := range p.Seeds {
		r.Seeds = append(r.Seeds, uint64(seed))
	}
	for _, s := range p.Steps {
		if s.Input != nil {
			r.Inputs = append(r.Inputs, report.Input{Network: s.Network, File: s.Input.Name, SHA256: s.Input.SHA256, Bytes: s.Input.Size})
		}
	}
	credited := slices.Concat([]report.Citation{cite.Coterie(p.Version)}, set.Citations)
	for _, n := range c.Networks {
		read := slices.ContainsFunc(n.Subjects(), func(network config.Subject) bool {
			return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Network == network.Names[0] && s.Stage == task.Parse.String() })
		})
		if read && n.Citation != "" {
			credited = append(credited, report.Citation{For: n.Label, Text: n.Citation})
		}
	}
	for _, citation := range credited {
		r.Citations = lists.AppendNew(r.Citations, cite.Complete(citation))
	}
	return r
}
