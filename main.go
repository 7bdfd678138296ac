// Coterie is a batch experiment pipeline for the inner structure of network communities.
package main

import (
	"embed"
	"os"

	"github.com/coterie/coterie/experiments/cli"
)

// source is the program's own text. Cache keys hold checksums of it, and it
// supplies the papers' configs outside a checkout.
//
//go:embed go.sum data/*.go data/*.yaml experiments internal pipeline plots
//go:embed configs/example.yaml configs/flows-*.yaml configs/leaders-*.yaml configs/studies/flows-*.yaml configs/studies/leaders-*.yaml
var source embed.FS

func main() { os.Exit(cli.Main(source)) }
