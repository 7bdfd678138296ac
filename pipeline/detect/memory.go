package detect

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/coterie/coterie/pipeline/graph"
)

// TooLargeError refuses a job that would not fit in memory.
type TooLargeError struct {
	Method          string
	Needed, Allowed int64
	// Fitting names those of the method's Fallbacks that would fit.
	Fitting []string
}

func (e *TooLargeError) Error() string {
	advice := "allow it more memory"
	if len(e.Fitting) > 0 {
		advice += ", or use a method that fits: " + strings.Join(e.Fitting, ", ")
	}
	return fmt.Sprintf("%s would need about %s of memory on this network, and %s is available; %s",
		e.Method, humanize.Bytes(uint64(e.Needed)), humanize.Bytes(uint64(e.Allowed)), advice)
}

// jobsThatFit returns the request's number of jobs, halved as often as it takes to
// keep the method within the memory limit. It refuses if even one job needs more.
func (m *Method) jobsThatFit(g *graph.Graph, r Request) (int, error) {
	if r.MemoryLimit <= 0 {
		return r.Jobs, nil
	}
	for {
		needed := m.need(g, r)
		if needed <= r.MemoryLimit {
			return r.Jobs, nil
		}
		if r.Jobs == 1 {
			return 0, m.refusal(g, needed, r.MemoryLimit)
		}
		r.Jobs /= 2
	}
}

func (m *Method) refusal(g *graph.Graph, needed, allowed int64) error {
	refusal := &TooLargeError{Method: m.Name, Needed: needed, Allowed: allowed}
	for _, other := range m.Fallbacks {
		if other.Name != m.Name && other.need(g, Request{Jobs: 1}) <= allowed {
			refusal.Fitting = append(refusal.Fitting, other.Name)
		}
	}
	return refusal
}

// need estimates the memory that the method takes on the graph as it will see it.
func (m *Method) need(g *graph.Graph, r Request) int64 { return m.Memory(m.view(g), r) }
