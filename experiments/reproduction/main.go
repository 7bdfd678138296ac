// Command reproduction refreshes docs/reproduction.md from results/. It replaces
// what lies between each "claims of CONFIG" comment and its "end of claims", and
// copies each figure that the page shows as figures/CONFIG--NAME.png.
// `make reproduction` runs it.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

const (
	page        = "docs/reproduction.md"
	claimsStart = "<!-- claims of "
	claimsEnd   = "<!-- end of claims -->"
)

var figureLink = regexp.MustCompile(`\((figures/([\w-]+?)--([\w-]+\.png))\)`)

func main() {
	log.SetFlags(0)
	if err := refresh(); err != nil {
		log.Fatal(err)
	}
}

func refresh() error {
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	text, err := withClaims(string(old), "results")
	if err != nil {
		return fmt.Errorf("%s: %w", page, err)
	}
	for _, link := range figureLink.FindAllStringSubmatch(text, -1) {
		figure := atomicfile.CopyOf(filepath.Join("results", link[2], link[3]))
		if err := atomicfile.Write(filepath.Join("docs", link[1]), figure); err != nil {
			return err
		}
	}
	return atomicfile.Write(page, atomicfile.Bytes([]byte(text)))
}

// withClaims returns text with each config's claims as they are in a results folder.
func withClaims(text, results string) (string, error) {
	parts := strings.Split(text, claimsStart)
	var fresh strings.Builder
	fresh.WriteString(parts[0])
	for _, part := range parts[1:] {
		config, _, _ := strings.Cut(part, " -->")
		_, rest, ended := strings.Cut(part, claimsEnd)
		if !ended {
			return "", fmt.Errorf("the claims of %s lack their %s", config, claimsEnd)
		}
		summary, err := task.ReadJSON[report.Summary](filepath.Join(results, config, report.SummaryFile))
		if err != nil {
			return "", err
		}
		var claims []report.Claim
		for _, checked := range summary.Checked {
			claims = append(claims, checked.Claim)
		}
		fresh.WriteString(claimsStart + config + " -->\n")
		if err := report.WriteClaimsMarkdown(&fresh, claims); err != nil {
			return "", err
		}
		fresh.WriteString("\n" + claimsEnd + rest)
	}
	return fresh.String(), nil
}
