// Package methods lists the detection methods.
package methods

import (
	"slices"
	"strings"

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

// Listed is a method, whose package has its name, with the rough memory that
// each edge takes at its defaults on one core. That serves to plan a run
// before the graph has been read.
type Listed struct {
	*detect.Method
	BytesPerEdge int64
}

// All has the methods in the order of the Leaders paper, with Leiden after BGLL.
var All = []Listed{
	list(bgll.Method, 56),
	list(leiden.Method, 56),
	list(rb.Method, 120),
	list(cpm.Method, 120),
	list(scluster.Method, 5000),
	list(uvcluster.Method, 150),
	list(oslom.Method, 500),
	list(svi.Method, 2000),
	list(infomap.Method, 120),
	list(copra.Method, 60),
}

// list returns a method whose refusals recommend the methods that need least memory.
func list(m *detect.Method, bytesPerEdge int64) Listed {
	advised := *m
	advised.Fallbacks = []*detect.Method{leiden.Method, cpm.Method, infomap.Method, copra.Method}
	return Listed{&advised, bytesPerEdge}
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
