package strict

import "gopkg.in/yaml.v3"

// IsMapping reports whether the value has keys.
func (p Place) IsMapping() bool { return p.node.Kind == yaml.MappingNode }

// Line returns the line on which the value starts, for a mistake that is found after decoding.
func (p Place) Line() int { return p.node.Line }

// Items returns the values of a list. Any other value is a list of one.
func (p Place) Items() (items []Place) {
	if p.node.Kind != yaml.SequenceNode {
		return []Place{p}
	}
	for i := range p.node.Content {
		if item := p.Item(i); !isNull(item.node) {
			items = append(items, item)
		}
	}
	return items
}

// SetItems makes the value a list of the given ones. It is for Prepare, which runs
// before the value is read.
func (p Place) SetItems(items []Place) {
	list := yaml.Node{Kind: yaml.SequenceNode, Line: p.node.Line}
	for _, item := range items {
		node := *item.node // it may be the one that is replaced
		list.Content = append(list.Content, &node)
	}
	*p.node = list
}

// Over returns a mapping with the keys of p, and those of defaults that p lacks.
func (p Place) Over(defaults Place) Place {
	merged := &yaml.Node{Kind: yaml.MappingNode, Line: p.node.Line}
	for _, e := range p.entries() {
		merged.Content = append(merged.Content, e.key, e.value)
	}
	merged.Content = append(merged.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!merge", Value: "<<"}, defaults.node)
	return p.child(p.key, merged)
}

// With returns a mapping in which a key has the given text. Its other keys are those of p.
func (p Place) With(key, text string) Place {
	mapping := &yaml.Node{Kind: yaml.MappingNode, Line: p.node.Line}
	for _, value := range []string{key, text} {
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value, Line: p.At(key).node.Line})
	}
	for _, e := range p.entries() {
		if Fold(e.key.Value) != key {
			mapping.Content = append(mapping.Content, e.key, e.value)
		}
	}
	return p.child(p.key, mapping)
}
