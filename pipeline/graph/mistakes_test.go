package graph_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"

	"github.com/coterie/coterie/pipeline/graph"
)

func ExampleFromGonum() {
	theirs := simple.NewWeightedDirectedGraph(0, 0)
	theirs.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(30), T: simple.Node(10), W: 2.5})
	theirs.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(10), T: simple.Node(20), W: 1})
	theirs.AddNode(simple.Node(-4))
	g, ids, err := graph.FromGonum(theirs)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ids, slices.Collect(g.Arcs()))
	// Output: [-4 10 20 30] [{1 2 1} {3 1 2.5}]
}

func TestAnUndirectedGonumGraphStaysSo(t *testing.T) {
	theirs := simple.NewWeightedUndirectedGraph(0, 0)
	theirs.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(7), T: simple.Node(5), W: 3})
	if g, _, err := graph.FromGonum(theirs); err != nil || g.Directed() || g.M() != 1 || g.TotalWeight() != 3 {
		t.Errorf("got %+v and %v", g, err)
	}
	theirs.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(7), T: simple.Node(9), W: -1})
	if _, _, err := graph.FromGonum(theirs); err == nil || !strings.Contains(err.Error(), "7 to 9") {
		t.Errorf("got %v for a negative weight", err)
	}
}

func TestBuildRefusesMistakes(t *testing.T) {
	for _, c := range []struct {
		arcs  graph.Arcs
		rules graph.Rules
		want  string
	}{
		{graph.Arcs{Ends: []int32{0, 3}}, graph.Rules{}, "outside"},
		{graph.Arcs{Ends: []int32{-1, 2}}, graph.Rules{}, "outside"},
		{graph.Arcs{Ends: []int32{0, 1, 2}}, graph.Rules{}, "3 ends"},
		{graph.Arcs{Ends: []int32{0, 1}, Weight: []float64{1, 2}}, graph.Rules{}, "2 weights"},
		{graph.Arcs{Ends: []int32{0, 1}, Weight: []float64{-1}}, graph.Rules{}, "positive"},
		{graph.Arcs{Ends: []int32{0, 1}, Weight: []float64{math.NaN()}}, graph.Rules{MinWeight: 1}, "positive"},
		{graph.Arcs{Ends: []int32{0, 1}}, graph.Rules{Merge: "add"}, "add"},
		{graph.Arcs{Ends: []int32{0, 1}}, graph.Rules{MinWeight: -1}, "least"},
	} {
		if _, _, err := graph.Build(t.Context(), 1, 3, []graph.Arcs{c.arcs}, c.rules); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestCoversTakeWhatTheyCanAndCheckTheRest(t *testing.T) {
	if got := fmt.Sprint(graph.FromLabels([]int32{900, -1, 0, 900})); got != "[[0 3] [2]]" {
		t.Errorf("large labels gave %s", got)
	}
	for _, cover := range []graph.Cover{{{0, 3}}, {{-1}}, {{1, 0}}, {{1, 1}}} {
		if cover.Check(3) == nil {
			t.Errorf("%v passed", cover)
		}
	}
	if err := (graph.Cover{{2, 1, 2}, {}}).Canonical().Check(3); err != nil {
		t.Error(err)
	}
}

func TestInducedTakesNodesInAnyOrder(t *testing.T) {
	g, _ := graph.FromArcs(3, []graph.Edge{{U: 0, V: 1, W: 2}, {U: 2, V: 1, W: 3}})
	sub := g.Induced([]int32{2, 1, 0})
	if got := fmt.Sprint(slices.Collect(sub.Arcs()), sub.Neighbors(1)); got != "[{0 1 3} {2 1 2}] [0 2]" {
		t.Errorf("got %s", got)
	}
}

func TestDisplayNames(t *testing.T) {
	names := strings.Fields("1 2 3 4 5 6 7")
	for labels, want := range map[string]string{
		"Ada,Bo,Cy,Di,Bo,Ed,": "Ada,Bo (2),Cy,Di,Bo (5),Ed,7",
		"a,a,a,b,b,b,b":       "1,2,3,4,5,6,7",
	} {
		nodes := graph.Nodes{Names: names, Attributes: []graph.Attribute{{Name: "Label", Values: strings.Split(labels, ",")}}}
		if got := strings.Join(nodes.DisplayNames(), ","); got != want {
			t.Errorf("%s: got %s", labels, got)
		}
	}
}
