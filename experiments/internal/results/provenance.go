package results

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

const provenanceName = "provenance.json"

// Provenance records how the files of one folder were made. It stays true after
// the config is edited or the cache is gone.
type Provenance struct {
	// Config is relative to the folder above the results.
	Config string `json:"config"`
	// ConfigSHA256 is of its text without comments and secrets.
	ConfigSHA256 string `json:"config_sha256,omitempty"`
	Version      string `json:"version"`
	Seeds        []int  `json:"seeds"`
	// Old is set if the folder holds the results of an earlier run.
	Old *Old `json:"old,omitempty"`
	// Lacks lists the missing files and failed tasks that left the results incomplete.
	Lacks []Lack `json:"lacks,omitempty"`
	Files []File `json:"files"`
	// Steps come after those that they read from.
	Steps []Step `json:"steps"`

	outcomes *engine.Outcomes
	step     map[int]int // from a place in the plan to one in Steps
}

// Lack is a task that failed, or else an input file that was skipped.
type Lack struct {
	cachekey.ID
	Failed bool `json:"failed"`
}

// Old says why the results of an earlier run were kept.
type Old struct {
	// Of is the folder of the present results, beside this one.
	Of string `json:"of"`
	// Written is when the old results were published.
	Written time.Time `json:"written"`
	// Why is a sentence on what the run after them lacked.
	Why string `json:"why"`
}

// File is a published file, and the position of the step that wrote it.
type File struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
	Step   int    `json:"step"`
}

// Step is a task that ran, or an input file.
type Step struct {
	cachekey.ID
	// Entry is the name of the task's folder in the cache.
	Entry      string         `json:"entry,omitempty"`
	Parameters []string       `json:"parameters,omitempty"`
	Reads      []int          `json:"reads,omitempty"`
	Input      *cachekey.File `json:"input,omitempty"`
}

func (p Publisher) newRecord(c *config.Config, set *exhibit.Set, outcomes *engine.Outcomes) *Provenance {
	record := &Provenance{
		Config: p.relative(c.Path), ConfigSHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(c.Text))),
		Version: p.Version, Seeds: c.Seeds, outcomes: outcomes, step: map[int]int{},
	}
	for _, at := range outcomes.Plan.Ancestry(set.Goals()...) {
		record.addStep(at)
	}
	return record
}

// addStep records the task at a place in the plan.
func (p *Provenance) addStep(at int) {
	t := p.outcomes.Plan.Tasks[at]
	o := p.outcomes.All[at]
	if o.State == engine.Failed || o.State == engine.Skipped && t.Source != nil {
		p.Lacks = append(p.Lacks, Lack{t.ID(), o.State == engine.Failed})
	}
	if o.Entry == nil {
		return
	}
	s := Step{ID: t.ID()}
	if t.Source != nil {
		s.Input = &o.Entry.Outputs[0]
	} else {
		s.Entry = filepath.Base(o.Entry.Dir)
	}
	for _, parameter := range t.Parameters() {
		// A source's parameters are paths and URLs, and a plot's are its wording.
		if t.Source == nil && t.Stage != task.Plot && parameter.Name != "work" && parameter.Value != `""` {
			s.Parameters = append(s.Parameters, parameter.Name+"="+parameter.Value)
		}
	}
	for _, need := range p.outcomes.Plan.Needs[at] {
		if i, ok := p.step[need]; ok {
			s.Reads = append(s.Reads, i)
		}
	}
	p.step[at] = len(p.Steps)
	p.Steps = append(p.Steps, s)
}

func (p *Provenance) add(name string, from task.Input) {
	at, _ := p.outcomes.Plan.Position(from.Task.Recipe())
	_, file, _ := p.outcomes.File(from)
	p.Files = append(p.Files, File{name, file.SHA256, p.step[at]})
}

func (p *Provenance) write(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", " ")
	return out.Encode(p)
}

func readProvenance(dir string) (*Provenance, error) {
	p, err := task.ReadJSON[Provenance](filepath.Join(dir, provenanceName))
	if err == nil && p.Config == "" {
		err = errors.New("not a record of a run")
	}
	return &p, err
}

// Trace returns the record of one published file: the config, and only the
// steps that led to it. A figure may be named without its ending.
func Trace(file string) (*Provenance, error) {
	whole, err := filepath.Abs(file)
	for dir := filepath.Dir(whole); err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		p, unread := readProvenance(dir)
		if unread != nil {
			continue
		}
		for _, f := range p.Files {
			if path := filepath.Join(dir, f.Name); path == whole || path == whole+".pdf" {
				return p.leadingTo(f, path)
			}
		}
	}
	return nil, fmt.Errorf("%s is not a figure or table that a run wrote", file)
}

func (p *Provenance) leadingTo(f File, path string) (*Provenance, error) {
	if now, err := checksum.Describe(path); err != nil || now.SHA256 != f.SHA256 {
		return nil, errors.Join(err, fmt.Errorf("%s has changed since a run of %s wrote it", path, p.Config))
	}
	needed := map[int]bool{f.Step: true}
	for i, s := range slices.Backward(p.Steps) {
		for _, read := range s.Reads {
			needed[read] = needed[read] || needed[i]
		}
	}
	trace := &Provenance{Config: p.Config, Version: p.Version, Seeds: p.Seeds, Old: p.Old}
	moved := map[int]int{}
	for i, s := range p.Steps {
		if needed[i] {
			for j, read := range s.Reads {
				s.Reads[j] = moved[read]
			}
			moved[i] = len(trace.Steps)
			trace.Steps = append(trace.Steps, s)
		}
	}
	trace.Files = []File{{f.Name, f.SHA256, moved[f.Step]}}
	return trace, nil
}
