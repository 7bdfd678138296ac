package site

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

func TestSlurmSettings(t *testing.T) {
	file := t.TempDir() + "/slurm.yaml"
	if s, err := ReadSlurm(file); err != nil || s.Latency != time.Minute {
		t.Errorf("without a file: %+v, %v", s, err)
	}
	for text, want := range map[string]string{
		"partition: short\naccount: 0123\ntime: 1-12:00:00\nmemory: 8GB\ncores: 4\nsbatch: --qos=low": "{short 0123 36h0m0s 4 8589934592 2m0s 1m0s [--qos=low]} <nil>",
		"time: 90\nlatency: 5m":                   "{  1h30m0s 0 0 2m0s 5m0s []} <nil>",
		"memory: 32G\nsbatch: [--mail-type FAIL]": "34359738368 2m0s 1m0s [--mail-type=FAIL]} <nil>",
		"sbatch: [--wait]":                        "--wait cannot be used",
		"memory: 8":                               "slurm.yaml:1: memory must be a size",
		"\npartiton: short":                       "slurm.yaml:2: ",
	} {
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if s, err := ReadSlurm(file); !strings.Contains(fmt.Sprint(s, err), want) {
			t.Errorf("%q: got %v, %v", text, s, err)
		}
	}
}
