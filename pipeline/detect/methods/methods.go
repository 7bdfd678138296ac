// Package methods lists the detection methods.
package methods

import (
	"slices"
	"strings"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/bgll"
	"github.com/coterie/coterie/pipeline/detect/copra"
	"github.com/coterie/coterie/pipeline/detect/cpm"
	"github.com/coterie/coterie/pipeline/detect/infomap"
	"github.com/coterie/coterie/pipeline/detect/leiden"
	"github.com/coterie/coterie/pipeline/detect/oslom"
	"github.com/coterie/coterie/pipeline/detect/rb"
	"github.com/coterie/coterie/pipeline/detect/scluster"
	"github.com/coterie/coterie/pipeline/detect/svi"
	"github.com/coterie/coterie/pipeline/detect/uvcluster"
)

// Listed is a method, whose package has its name, with a rough cost of each
// edge at its defaults on one core. The cost serves to plan a run before the
// graph has been read.
type Listed struct {
	*detect.Method
	BytesPerEdge int64
	TimePerEdge  time.Duration
}

// All has the methods in the order of the Leaders paper, with Leiden after BGLL.
var All = []Listed{
	list(bgll.Method, 56, 200*time.Nanosecond),
	list(leiden.Method, 56, 600*time.Nanosecond),
	list(rb.Method, 120, 8*time.Microsecond),
	list(cpm.Method, 120, 8*time.Microsecond),
	list(scluster.Method, 5000, 60*time.Microsecond),
	list(uvcluster.Method, 150, 15*time.Microsecond),
	list(oslom.Method, 500, 300*time.Microsecond),
	list(svi.Method, 2000, 300*time.Microsecond),
	list(infomap.Method, 120, 12*time.Microsecond),
	list(copra.Method, 60, 2*time.Microsecond),
}

// list returns a method whose refusals recommend the methods that need least memory.
func list(m *detect.Method, bytesPerEdge int64, timePerEdge time.Duration) Listed {
	advised := *m
	advised.Fallbacks = []*detect.Method{leiden.Method, cpm.Method, infomap.Method, copra.Method}
	return Listed{&advised, bytesPerEdge, timePerEdge}
}

// Find returns the method with the given name or alias, in any letter case.
func Find(name string) (Listed, bool) {
	name = strings.ToLower(name)
	for _, m := range All {
		if m.Name == name || slices.Contains(m.Aliases, name) {
			return m, true
		}
	}
	return Listed{}, false
}

// Names returns every name and alias.
func Names() (names []string) {
	for _, m := range All {
		names = append(append(names, m.Name), m.Aliases...)
	}
	return names
}
