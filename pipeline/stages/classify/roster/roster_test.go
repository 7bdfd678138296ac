package roster_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// In G(8, 7) a node has all seven edges with chance 1/C(28, 7), so the centre of a
// star of eight leads. In a community of three, nobody can.
func TestNodesTable(t *testing.T) {
	job := &task.Job{Dir: t.TempDir(), Cores: 1}
	job.Find = func(in task.Input) (string, bool) {
		path := filepath.Join(job.Dir, in.File)
		_, err := os.Stat(path)
		return path, err == nil
	}
	file := func(name string) task.Input { return task.Input{File: name} }
	var star []graph.Edge
	for leaf := range int32(7) {
		star = append(star, graph.Edge{U: 0, V: leaf + 1, W: 1})
	}
	measure := func(name string, cover graph.Cover) error {
		communities := cover.Numbered()
		return errors.Join(
			task.Save(job, "cover", &communities),
			nullstage.Test{Edges: file("edges"), Communities: file("cover"), Counting: nullstage.Counting{Degree: "all"}}.Run(t.Context(), job),
			os.Rename(filepath.Join(job.Dir, nullstage.DegreesFile), filepath.Join(job.Dir, name)))
	}
	cuts := []linkage.Cut{{Core: []int32{0, 1, 2}, Whiskers: graph.Cover{{3, 4, 5}}}, {Core: []int32{0, 1, 2, 3, 4, 5}}}
	depths := []float64{0.75, 0.75, 0.75, 0.5, 0.5, 0.5, 0.125, 0.125}
	err := errors.Join(
		task.Save(job, "edges", graph.MustFromEdges(9, star)),
		task.Save(job, "nodes", &graph.Nodes{
			Names:      []string{"=hub", "b", "c", "d", "e", "f", "g", "h", "lone"},
			Attributes: []graph.Attribute{{Name: "degree", Values: []string{"PhD", "", "", "", "", "", "", "", "MSc"}}},
		}),
		measure("whole", graph.Cover{{0, 1, 2, 3, 4, 5, 6, 7}, {6, 7}}),
		measure("small", graph.Cover{{0, 1, 2}}),
		task.Save(job, "placed", &cores.Placed{
			Kept: []int32{0, 1, 2, 3, 4, 5, 6, 7}, Depths: [2][]float64{depths, depths}, Cuts: [2][]linkage.Cut{cuts, cuts[1:]},
		}))
	if err != nil {
		t.Fatal(err)
	}

	join := roster.Join{Sources: roster.Sources{Edges: file("edges"), Nodes: file("nodes"), Placed: file("placed"), Groupings: []roster.Source{
		{Name: "m", Detected: true, Seeds: []task.Input{file("whole"), file("failed"), file("small")}},
		{Name: "lost", Detected: true, Seeds: []task.Input{file("failed"), file("whole")}},
		{Name: "known", Seeds: []task.Input{file("small")}},
	}}}
	if err := join.Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(job.Dir, roster.NodesTable))
	want := "node,attribute_degree,degree,m_community,m_leader,m_leader_share,known_community,known_leader," +
		"depth_conservative,core_scale_conservative,whiskers_conservative," +
		"depth_nonconservative,core_scale_nonconservative,whiskers_nonconservative" + `
'=hub,PhD,7,1,TRUE,0.5,1,FALSE,0.75,1,,0.75,1,
b,,1,1,FALSE,0,1,FALSE,0.75,1,,0.75,1,
c,,1,1,FALSE,0,1,FALSE,0.75,1,,0.75,1,
d,,1,1,FALSE,0,,FALSE,0.5,2,1:whisker-1,0.5,1,
e,,1,1,FALSE,0,,FALSE,0.5,2,1:whisker-1,0.5,1,
f,,1,1,FALSE,0,,FALSE,0.5,2,1:whisker-1,0.5,1,
g,,1,1;2,FALSE,0,,FALSE,0.125,,,0.125,,
h,,1,1;2,FALSE,0,,FALSE,0.125,,,0.125,,
lone,MSc,0,,FALSE,0,,FALSE,,,,,,
`
	if diff := cmp.Diff(want, string(got)); diff != "" || err != nil {
		t.Errorf("%v (-want +got)\n%s", err, diff)
	}
}
