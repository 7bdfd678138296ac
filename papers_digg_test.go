package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"html"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// The made-up Digg has groups of 20 users, and some pairs who know nobody else.
const diggGroups, diggPairs = 25, 7

// madeUpDigg returns the two files in the layout of the published ones: no header, every
// value quoted, CRLF after each friendship and a bare CR after each vote.
func madeUpDigg() (friends, votes string, mutualEdges int) {
	random := rand.New(rand.NewPCG(1, 2))
	g := graphtest.Planted(diggGroups, 20, 5, 1, 1)
	var f, v strings.Builder
	follow := func(user, friend int) {
		fmt.Fprintf(&f, "\"%d\",\"%d\",\"%d\",\"%d\"\r\n", random.IntN(2), 1240000000+f.Len(), user, friend)
	}
	befriend := func(a, b int) {
		follow(a, b)
		follow(b, a)
		mutualEdges++
	}
	for e := range g.Edges() {
		befriend(int(e.U), int(e.V))
	}
	for pair := range diggPairs {
		befriend(1000+2*pair, 1001+2*pair)
	}
	for user := range g.N() {
		follow(2000+user, user) // a fan, whom nobody follows back
		for range 10 {          // some votes repeat
			fmt.Fprintf(&v, "\"%d\",\"%d\",\"%d\"\r", 1246000000+v.Len(), user, user/20+random.IntN(12))
		}
	}
	v.WriteString("\"1246999999\",\"9999\",\"1\"\r") // a voter without friends
	return f.String(), v.String(), mutualEdges
}

// lockedZip returns an archive of one deflated file under the traditional PKWARE
// cipher, as section 6.1 of its APPNOTE.TXT describes it.
func lockedZip(t *testing.T, name, content, password string) []byte {
	t.Helper()
	sum := crc32.ChecksumIEEE([]byte(content))
	body := bytes.NewBuffer(append(make([]byte, 11), byte(sum>>24)))
	deflater, err := flate.NewWriter(body, flate.DefaultCompression)
	must(t, err)
	_, err = deflater.Write([]byte(content))
	must(t, err)
	must(t, deflater.Close())

	keys := [3]uint32{0x12345678, 0x23456789, 0x34567890}
	update := func(plain byte) {
		keys[0] = crc32.IEEETable[byte(keys[0])^plain] ^ keys[0]>>8
		keys[1] = (keys[1]+keys[0]&0xff)*134775813 + 1
		keys[2] = crc32.IEEETable[byte(keys[2])^byte(keys[1]>>24)] ^ keys[2]>>8
	}
	for _, b := range []byte(password) {
		update(b)
	}
	locked := body.Bytes()
	for i, plain := range locked {
		k := keys[2]&0xffff | 2
		locked[i] ^= byte(k * (k ^ 1) >> 8)
		update(plain)
	}

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	member, err := w.CreateRaw(&zip.FileHeader{
		Name: name, Method: zip.Deflate, Flags: 1, CRC32: sum, CompressedSize64: uint64(len(locked)), UncompressedSize64: uint64(len(content)),
	})
	must(t, err)
	_, err = member.Write(locked)
	must(t, err)
	must(t, w.Close())
	return archive.Bytes()
}

// diggFrom returns the paper's config with the catalogue's entry for Digg written into it.
// Only the entry's addresses, the archives' checksums and the row counts are changed.
func diggFrom(t *testing.T, server string, zips map[string][]byte, friendRows, voteRows int) string {
	t.Helper()
	_, entry, _ := strings.Cut(contentOf(t, "data/datasets.yaml"), "  - name: digg\n")
	entry, _, _ = strings.Cut(entry, "\n\n")
	entry = regexp.MustCompile(`https?://\S+`).ReplaceAllStringFunc(entry, func(url string) string { return server + "/" + path.Base(url) })
	for name, content := range zips {
		entry = regexp.MustCompile(name+`\s+sha256: \w+`).ReplaceAllStringFunc(entry, func(old string) string {
			return fmt.Sprintf("%s%x", old[:len(old)-2*sha256.Size], sha256.Sum256(content))
		})
	}
	entry = strings.NewReplacer("rows: 1731658", fmt.Sprint("rows: ", friendRows), "rows: 3018197", fmt.Sprint("rows: ", voteRows)).Replace(entry)
	before, after, found := strings.Cut(contentOf(t, "configs/flows-digg.yaml"), "networks: [digg]\n")
	if !found {
		t.Fatal("the config does not list Digg as expected")
	}
	return before + "networks:\n  - name: digg\n" + entry + "\n" + after
}

// serveDigg serves the two files on loopback, in zips as they are published, and returns a config that reads them.
func serveDigg(t *testing.T, friends, votes string) (config string, zips map[string][]byte) {
	t.Helper()
	zips = map[string][]byte{
		"digg_friends.zip": lockedZip(t, "digg_friends.csv", friends, "digg2009_user"),
		"digg_votes.zip":   lockedZip(t, "digg_votes1.csv", votes, "digg2009_user"),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(zips[path.Base(r.URL.Path)]) }))
	t.Cleanup(server.Close)
	return diggFrom(t, server.URL, zips, len(strings.Fields(friends)), len(strings.Fields(votes))), zips
}

// download runs a config of serveDigg, all of whose addresses are on loopback.
func download(t *testing.T, config string) (dir string) {
	t.Helper()
	dir = withConfig(t, t.TempDir(), config)
	run := command(dir, "run", "--strict")
	run.Env = append(os.Environ(), "COTERIE_OFFLINE=0")
	succeed(t, run)
	return dir
}

// The sample is real data. Its counts and its falling overlap are from an independent calculation.
func TestDiggOnItsSample(t *testing.T) {
	unpacked := func(name string) string {
		r, err := gzip.NewReader(strings.NewReader(contentOf(t, graphtest.Dataset(t, "digg2009"), name)))
		must(t, err)
		text, err := io.ReadAll(r)
		must(t, err)
		return string(text)
	}
	config, _ := serveDigg(t, unpacked("digg_friends_subset.csv.gz"), unpacked("digg_votes_subset.csv.gz"))
	dir := download(t, config)
	if read := contentOf(t, dir, "results/test/networks.csv"); !strings.Contains(read, ",13375,") || !strings.Contains(read, ",3593,") {
		t.Errorf("want 13,375 edges and a largest component of 3,593 nodes:\n%s", read)
	}
	wantVerdicts(t, dir, "test", map[string]report.Verdict{"The overlap of the two cores falls": report.Reproduced})
}

// The full data has not been run, so this rehearses its first run.
func TestDiggFromItsLockedZips(t *testing.T) {
	friends, votes, mutualEdges := madeUpDigg()
	config, zips := serveDigg(t, friends, votes)
	isFilled := func(t *testing.T, dir string) {
		t.Helper()
		hasFigures(t, dir, "test/fig-1a-spectra-digg", "test/fig-1b-core-overlap-digg", "test/fig-2a-whiskers-digg", "test/fig-2b-co-votes-digg")
		read, err := table.LoadRows[struct {
			Edges      int `csv:"edges"`
			Components int `csv:"components"`
		}](filepath.Join(dir, "results/test/networks.csv"))
		if err != nil || read[0].Edges != mutualEdges || read[0].Components <= diggPairs {
			t.Errorf("read %+v, %v; want %d edges, and each pair as a component", read, err, mutualEdges)
		}
		for _, claim := range claimsOf(t, dir, "test") {
			if claim.Verdict == report.NotRun || claim.Measured == "" {
				t.Errorf("%q is %s: %q", claim.Says, claim.Verdict, claim.Measured)
			}
		}
		if page := contentOf(t, dir, "results/test/index.html"); strings.Contains(page, `id="skipped"`) || !strings.Contains(page, "the paper has 3,712 against 449") {
			t.Error("the page lacks its answer, or says that data was skipped")
		}
	}

	t.Run("downloaded", func(t *testing.T) { isFilled(t, download(t, config)) })
	t.Run("saved as the empty page says", func(t *testing.T) {
		dir := withConfig(t, t.TempDir(), config)
		must(t, os.WriteFile(filepath.Join(dir, "coterie"), nil, 0o755)) // as make leaves it in a clone
		succeed(t, command(dir, "run"))
		page := html.UnescapeString(contentOf(t, dir, "results/test/index.html"))
		if strings.Contains(page, "mirror") || !strings.Contains(page, "./coterie run configs/") {
			t.Error("the remedy speaks of a mirror, or lacks a clone's command")
		}
		if index := contentOf(t, dir, "results/index.html"); strings.Count(index, `#skipped">Why<`) != len(claimsOf(t, dir, "test")) {
			t.Error("not every claim leads to the remedy")
		}
		for _, curl := range regexp.MustCompile(`--output (\S+) '?[^\s']+/([\w.]+)`).FindAllStringSubmatch(page, -1) {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, curl[1])), 0o777))
			must(t, os.WriteFile(filepath.Join(dir, curl[1]), zips[curl[2]], 0o666))
		}
		succeed(t, command(dir, "run", "--strict"))
		isFilled(t, dir)
	})
}
