package strict

import "gopkg.in/yaml.v3"

// IsMapping reports whether the value has keys.
func (p Place) IsMapping() bool { return p.node.Kind == yaml.MappingNode }

// Line returns the line on which the value starts, for a mistake that is found after decoding.
func (p Place) Line() int { return p.node.Line }
