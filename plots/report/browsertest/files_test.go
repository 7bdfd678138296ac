package browsertest_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"
)

func TestAFolderSharedAloneHasNoDeadLink(t *testing.T) {
	folder := results(t, "lab")
	// Like most static hosts, this one lists no folders.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		name, inside := strings.CutPrefix(request.URL.Path, "/shared/")
		file, err := os.OpenInRoot(folder, name)
		if !inside || err != nil {
			http.NotFound(w, request)
			return
		}
		defer file.Close()
		if info, err := file.Stat(); err != nil || info.IsDir() {
			http.NotFound(w, request)
			return
		}
		http.ServeContent(w, request, name, time.Time{}, file)
	}))
	defer server.Close()
	inEachBrowser(t, func(r reader) {
		r.visit(server.URL + "/shared/index.html" + teams)
		r.seesCell(communities, "community", "council")
		addresses := evaluate[[]string](r, "[...new Set("+every("a[href], img")+".map(e => (e.href ?? e.src).split(/[?#]/)[0]))]")
		for _, address := range addresses {
			if !strings.HasPrefix(address, server.URL+"/") { // such as a paper's DOI
				continue
			}
			response, err := server.Client().Head(address)
			must(r.T, err)
			must(r.T, response.Body.Close())
			if response.StatusCode != http.StatusOK {
				r.Errorf("%s is %s", address, response.Status)
			}
		}
		await(r, every("a[href^='#'], a[href^='?']")+".map(a => a.hash).filter(hash => !document.getElementById(hash.slice(1)))", []string{})
	})
}

// The Go fonts have a gopher at a private code point, which no usual font has.
func TestAFigureIsDrawnAgainOnceItsFontIsThere(t *testing.T) {
	const name = "\uf800"
	if runtime.GOOS != "linux" {
		t.Skip("fonts are installed for the test in the way of Linux")
	}
	must(t, runCoterie())
	dir := t.TempDir()
	var star invented
	star.star(star.group("team", 30, name), 1)
	must(t, writeCSV(filepath.Join(dir, "star.csv"), []string{"source", "target"}, star.edges))
	config := "experiment: leaders\nnetworks: [{name: star, source: star.csv}]\nleaders: {rewire: 0}\n"
	must(t, os.WriteFile(filepath.Join(dir, "star.yaml"), []byte(config), 0o666))
	run := func() (said, svg, png, page string) {
		command := exec.CommandContext(t.Context(), filepath.Join(workDir, "coterie.exe"), "run", "star.yaml")
		command.Dir = dir
		command.Env = append(os.Environ(), "COTERIE_OFFLINE=1", "XDG_DATA_HOME="+dir, "XDG_CACHE_HOME="+dir)
		out, err := command.CombinedOutput()
		must(t, err)
		read := func(file string) string {
			content, err := os.ReadFile(filepath.Join(dir, "results", "star", file))
			must(t, err)
			return string(content)
		}
		return string(out), read("network-map-star.svg"), read("network-map-star.png"), read("index.html")
	}

	const warning = "No installed font can draw “" + name + "”"
	said, svg, boxes, page := run()
	if !strings.Contains(said, warning) || !strings.Contains(page, warning) || !strings.Contains(svg, ">"+name+"<") {
		t.Errorf("without the font, the warning or the SVG's text is missing:\n%s", said)
	}
	if said, _, _, _ := run(); !strings.Contains(said, warning) || strings.Contains(said, " ran") {
		t.Errorf("a second run should warn again, and draw nothing:\n%s", said)
	}
	must(t, os.Mkdir(filepath.Join(dir, "fonts"), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "fonts", "go.ttf"), goregular.TTF, 0o666))
	if said, _, drawn, page := run(); strings.Contains(said+page, warning) || drawn == boxes {
		t.Errorf("with the font, the figure was not drawn again:\n%s", said)
	}
}
