// Command reproduction refreshes docs/reproduction.md from results/. It replaces
// the table after each "claims of CONFIG" comment, and copies each figure that the
// page shows as figures/CONFIG--NAME.png. `make reproduction` runs it.
package main

import (
	"bytes"
	"errors"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

const page = "docs/reproduction.md"

var (
	claimsTable = regexp.MustCompile(`(<!-- claims of ([\w-]+) -->\n)(?:\|.*\n)*`)
	figureLink  = regexp.MustCompile(`\((figures/([\w-]+?)--([\w-]+\.png))\)`)
)

func main() {
	log.SetFlags(0)
	if err := refresh(); err != nil {
		log.Fatal(err)
	}
}

func refresh() error {
	text, err := os.ReadFile(page)
	text = claimsTable.ReplaceAllFunc(text, func(old []byte) []byte {
		match := claimsTable.FindSubmatch(old)
		fresh := bytes.NewBuffer(bytes.Clone(match[1]))
		claims, unread := table.LoadRows[report.Claim](filepath.Join("results", string(match[2]), "claims.csv"))
		err = errors.Join(err, unread, report.WriteClaimsMarkdown(fresh, claims))
		return fresh.Bytes()
	})
	for _, link := range figureLink.FindAllStringSubmatch(string(text), -1) {
		err = errors.Join(err, atomicfile.Write(filepath.Join("docs", link[1]), atomicfile.CopyOf(filepath.Join("results", link[2], link[3]))))
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(page, atomicfile.Bytes(text))
}
