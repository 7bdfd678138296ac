// Package cachekey says what a cached result depends on. It is apart from the
// cache, so that a task can describe itself without the cache's code entering its key.
package cachekey

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strconv"
)

// Module is the import path of the source tree's root.
const Module = "github.com/coterie/coterie"

// ID says which task an entry belongs to. Each part is one folder's name.
type ID struct {
	Network string `json:"network"`
	Stage   string `json:"stage"`
	Name    string `json:"task"`
}

func (id ID) String() string { return path.Join(id.Network, id.Stage, id.Name) }

// Kind says what a Part describes.
type Kind string

// The kinds of thing that a result depends on.
const (
	Input     Kind = "input"
	Parameter Kind = "parameter"
	Code      Kind = "code"
)

// Part is one labelled thing that a result depends on. The value of an input or
// of code is its checksum.
type Part struct {
	Kind  Kind   `json:"kind"`
	Name  string `json:"name"`
	Value string `json:"value"`
}

// File describes one output. SHA256 is its identity. CRC32C, which is some
// twenty times faster to compute, is checked whenever the entry is used.
type File struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
	CRC32C uint32 `json:"crc32c"`
}

// Key is all that determines a task's outputs.
type Key struct {
	ID
	Parts []Part `json:"key"`
}

// Hash returns the SHA-256 of the key, in hexadecimal.
func (k Key) Hash() string {
	text := make([]byte, 0, 64+80*len(k.Parts)) // about what it takes
	field := func(s string) {
		text = append(strconv.AppendInt(text, int64(len(s)), 10), ':')
		text = append(text, s...)
	}
	field(k.String())
	for _, p := range k.Parts {
		field(string(p.Kind))
		field(p.Name)
		field(p.Value)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:])
}

// ChangesSince says in words how k differs from an older key.
func (k Key) ChangesSince(old Key) []string {
	before := make(map[Part]Part, len(old.Parts)) // by kind and name
	for _, p := range old.Parts {
		before[Part{Kind: p.Kind, Name: p.Name}] = p
	}
	var changes []string
	for _, p := range k.Parts {
		label := Part{Kind: p.Kind, Name: p.Name}
		was, existed := before[label]
		delete(before, label)
		switch {
		case was == p:
		case !existed:
			changes = append(changes, fmt.Sprintf("%s %s is new", p.Kind, p.Name))
		case p.Kind == Parameter:
			changes = append(changes, fmt.Sprintf("parameter %s changed from %s to %s", p.Name, was.Value, p.Value))
		default:
			changes = append(changes, fmt.Sprintf("%s %s changed", p.Kind, p.Name))
		}
	}
	gone := len(changes)
	for p := range before {
		changes = append(changes, fmt.Sprintf("%s %s is gone", p.Kind, p.Name))
	}
	slices.Sort(changes[gone:])
	return changes
}
