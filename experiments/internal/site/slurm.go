// Package site reads the settings of a cluster.
package site

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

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
	s.Partition, s.Account, s.Cores, s.Options = f.Partition, f.Account, f.Cores, f.Options
	readDuration(at, "time", f.Time, &s.Time)
	readDuration(at, "batch", f.Batch, &s.Batch)
	readDuration(at, "latency", f.Latency, &s.Latency)
	if f.Memory != "" {
		size, err := humanize.ParseBytes(f.Memory)
		s.Memory = int64(size)
		if err != nil || size < 1e6 || size > 1<<60 {
			at.At("memory").Failf("memory must be a size such as 8GB, not %q", f.Memory)
		}
	}
	for i, option := range f.Options {
		if !strings.HasPrefix(option, "--") {
			at.At("sbatch").Item(i).Failf("write an option of sbatch in its long form, such as --qos=short, not %q", option)
		}
	}
}

// readDuration takes Go's form, such as 1h30m, or Slurm's [DAYS-]HOURS:MINUTES:SECONDS.
func readDuration(at strict.Place, key, text string, d *time.Duration) {
	if text == "" {
		return
	}
	var err error
	if *d, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", ""))); err != nil {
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
