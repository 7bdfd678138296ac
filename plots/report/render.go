package report

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report/browse"
)

//go:embed assets
var assets embed.FS

// styleSheets are in the order of the cascade.
var styleSheets = []string{"base", "exhibits", "who", "index", "phone", "print"}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":     sync.OnceValues(style),
		"importMap": sync.OnceValues(importMap),
		"file":      file,
		"base":      path.Base,
		"slug":      func(v Verdict) string { return strings.ReplaceAll(string(v), " ", "-") },
		"tally":     Tally,
		"chapters":  chapters,
		"join":      strings.Join,
		"upper":     strings.ToUpper,
		"number":    func(n int64) string { return plots.FormatNumber(float64(n)) },
		"count":     count,
		"next":      func(i int) int { return i + 1 },
		"bibtex":    bibTeX,
		"maxNodes":  func() int { return browse.MaxNodes },
		"within":    func(o *outline, p *part) scope { return scope{o, p} },
		"showing":   func(o *outline, s []Section) listing { return listing{o, s} },
	}).ParseFS(assets, "assets/*.html"))
})

// scope and listing hand a template its page along with a part of it.
type (
	scope struct {
		*outline
		Part *part
	}
	listing struct {
		*outline
		Shown []Section
	}
)

func style() (template.CSS, error) {
	var all []byte
	for _, name := range styleSheets {
		sheet, err := assets.ReadFile("assets/styles/" + name + ".css")
		if err != nil {
			return "", err
		}
		all = append(all, sheet...)
	}
	return template.CSS(all), nil
}

// importMap returns the script that names each module as report/NAME.js. The
// modules are inside it, since a page opened from a folder may import no file.
func importMap() (template.HTML, error) {
	names, err := fs.Glob(assets, "assets/scripts/*.js")
	if err != nil {
		return "", err
	}
	imports := map[string]string{}
	for _, name := range names {
		module, err := assets.ReadFile(name)
		if err != nil {
			return "", err
		}
		imports["report/"+path.Base(name)] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(module)
	}
	text, err := json.Marshal(imports)
	return template.HTML(`<script type="importmap">{"imports":` + string(text) + `}</script>`), err
}

// file returns the address of a file below the page. With "./" in front, no name
// can pass for a scheme or another host.
func file(name string) string {
	address := "."
	for step := range strings.SplitSeq(name, "/") {
		address += "/" + url.PathEscape(step)
	}
	return address
}

// count returns, for example, "1 figure" or "1,200 figures".
func count(n int, one, many string) string {
	return plots.FormatNumber(float64(n)) + " " + english.PluralWord(n, one, many)
}
