// Package site reads the settings of a cluster.
package site

import (
	"errors"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/engine/slurm"
)

// slurmFile is a site's settings as they are written.
type slurmFile struct {
	Partition string   `yaml:"partition"`
	Account   string   `yaml:"account"`
	Time      string   `yaml:"time"`
	Cores     int      `yaml:"cores" min:"1" max:"100000"`
	Memory    string   `yaml:"memory"`
	Batch     string   `yaml:"batch"`
	Latency   string   `yaml:"latency"`
	Options   []string `yaml:"sbatch"`

	settings slurm.Settings
}

// Check reads the durations and the size.
func (f *slurmFile) Check(at strict.Place) {
	f.settings = slurm.DefaultSettings()
	s := &f.settings
	s.Partition = f.Partition
	s.Account = f.Account
	s.Cores = f.Cores
	readDuration(at, "time", f.Time, &s.Time)
	readDuration(at, "batch", f.Batch, &s.Batch)
	readDuration(at, "latency", f.Latency, &s.Latency)
	if f.Memory != "" {
		size, err := slurm.ParseMemory(f.Memory)
		if err != nil || size < 1e6 || size > 1<<60 {
			at.At("memory").Failf("memory must be a size such as 8G, not %q", f.Memory)
		}
		s.Memory = size
	}
	for i, option := range f.Options {
		s.Options = append(s.Options, readOption(at.At("sbatch").Item(i), option))
	}
}

// spacedOption matches an option whose value follows a space, as on a command line.
var spacedOption = regexp.MustCompile(`^(--[\w-]+) +`)

// readOption returns an option of sbatch as --name or --name=value.
func readOption(at strict.Place, text string) string {
	option := spacedOption.ReplaceAllString(strings.TrimSpace(text), "$1=")
	switch name, _, _ := strings.Cut(option, "="); {
	case !strings.HasPrefix(name, "--") || name == "--":
		at.Failf("write an option of sbatch in its long form, such as --qos=short, not %q; quote one that holds a comma", text)
	case slices.Contains([]string{"--wrap", "--wait", "--test-only"}, name):
		at.Failf("%s cannot be used, since Coterie supplies each job's command and waits for it itself", name)
	}
	return option
}

// readDuration takes Go's form, such as 1h30m, or Slurm's [DAYS-]HOURS:MINUTES:SECONDS.
func readDuration(at strict.Place, key, text string, d *time.Duration) {
	if text == "" {
		return
	}
	var err error
	*d, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil {
		*d, err = slurm.ParseTime(text)
	}
	if err != nil || *d < 0 {
		at.At(key).Failf("%s must be a duration such as 90m, 2h or 02:00:00, not %q", key, text)
	}
}

// ReadSlurm returns the settings in a file, or the defaults if there is none.
func ReadSlurm(file string) (slurm.Settings, error) {
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return slurm.Settings{}, err
	}
	var f slurmFile
	err = strict.Decode(file, "the Slurm settings", text, &f)
	return f.settings, err
}
