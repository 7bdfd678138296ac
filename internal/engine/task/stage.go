package task

import (
	"fmt"
	"slices"
	"strings"
)

// Stage is a step of the pipeline. Data flows from earlier stages to later ones.
type Stage int

// The stages, in order.
const (
	Download Stage = iota
	Parse
	Detect
	NullModel
	Classify
	Plot
)

// StageNames lists the stages as users write them, in order.
var StageNames = []string{"download", "parse", "detect", "null-model", "classify", "plot"}

func (s Stage) String() string { return StageNames[s] }

// ParseStage returns the stage with the given name.
func ParseStage(name string) (Stage, error) {
	at := slices.Index(StageNames, strings.ToLower(name))
	if at < 0 {
		return 0, fmt.Errorf("there is no stage %q; the stages are %s", name, strings.Join(StageNames, ", "))
	}
	return Stage(at), nil
}
