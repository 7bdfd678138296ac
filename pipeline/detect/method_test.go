package detect_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// spy is a method that needs 2 GB, and keeps what its Run was given.
type spy struct {
	detect.Method
	g       *graph.Graph
	request detect.Request
	failure error
}

func newSpy() *spy {
	s := &spy{Method: detect.Method{
		Name: "spy",
		Params: []detect.Param{
			{Key: "resolution", Kind: detect.Real, Default: 1, Min: 0.5, Max: 8},
			{Key: "trials", Kind: detect.Integer, Default: 0, Min: 1, Max: 100},
			{Key: "refine", Kind: detect.Switch},
		},
		Memory: func(*graph.Graph, detect.Request) int64 { return 2e9 },
	}}
	s.Run = func(_ context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
		s.g, s.request = g, r
		return detect.Result{Cover: graph.Cover{{1, 0}, {}, {5, 3, 4, 2}}}, s.failure
	}
	return s
}

func TestDetectReturnsACanonicalCover(t *testing.T) {
	s := newSpy()
	got, err := s.Detect(t.Context(), graphtest.Bow(), detect.Request{Seed: 7})
	if want := (graph.Cover{{2, 3, 4, 5}, {0, 1}}); err != nil || !reflect.DeepEqual(got.Cover, want) {
		t.Errorf("got %v and error %v, want %v", got.Cover, err, want)
	}
	if s.request.Seed != 7 || s.request.Jobs != 1 {
		t.Errorf("the method got %+v, want seed 7 and one job", s.request)
	}
}

func TestDetectShowsWeightsOnlyToWeightedMethods(t *testing.T) {
	s := newSpy()
	for _, s.Weighted = range []bool{false, true} {
		if _, err := s.Detect(t.Context(), graphtest.Weighted(graphtest.Bow(), 2, 3, 1), detect.Request{}); err != nil {
			t.Fatal(err)
		}
		if seen := s.g.Weight != nil; seen != s.Weighted {
			t.Errorf("weights seen: %t, but Weighted is %t", seen, s.Weighted)
		}
	}
}

func TestDetectAnswersAGraphWithNoEdgesItself(t *testing.T) {
	s := newSpy()
	got, err := s.Detect(t.Context(), graph.MustFromEdges(2, nil), detect.Request{})
	if want := (graph.Cover{{0}, {1}}); err != nil || s.g != nil || !reflect.DeepEqual(got.Cover, want) {
		t.Errorf("got %v and error %v, want %v without a run", got.Cover, err, want)
	}
}

func TestDetectRefusesWhatCannotFit(t *testing.T) {
	s := newSpy()
	_, err := s.Detect(t.Context(), graphtest.Bow(), detect.Request{MemoryLimit: 5e8})
	var refusal *detect.TooLargeError
	if !errors.As(err, &refusal) || s.g != nil {
		t.Fatalf("got error %v, want a refusal without a run", err)
	}
	for _, want := range []string{"spy", "2.0 GB", "500 MB"} {
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%q does not mention %s", err, want)
		}
	}
	if _, err := s.Detect(t.Context(), graphtest.Bow(), detect.Request{MemoryLimit: 2e9}); err != nil {
		t.Errorf("with just enough memory: %v", err)
	}
}

func TestRefusalRecommendsOnlyOtherMethodsThatFit(t *testing.T) {
	needing := func(name string, bytes int64) *detect.Method {
		return &detect.Method{Name: name, Memory: func(*graph.Graph, detect.Request) int64 { return bytes }}
	}
	s := newSpy()
	s.Fallbacks = []*detect.Method{needing("spy", 1), needing("small", 100), needing("large", 1000)}
	for limit, want := range map[int64]string{
		99:   "allow it more memory",
		999:  "a method that fits: small",
		1000: "a method that fits: small, large",
	} {
		_, err := s.Detect(t.Context(), graphtest.Bow(), detect.Request{MemoryLimit: limit})
		if err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("with %d bytes: got %v, want it to end in %q", limit, err, want)
		}
	}
}

func TestDetectUsesFewerCoresRatherThanRefuse(t *testing.T) {
	s := newSpy()
	s.Memory = func(_ *graph.Graph, r detect.Request) int64 { return 100 * int64(r.Jobs) }
	if _, err := s.Detect(t.Context(), graphtest.Bow(), detect.Request{Jobs: 8, MemoryLimit: 250}); err != nil || s.request.Jobs != 2 {
		t.Errorf("ran on %d cores with error %v, want 2", s.request.Jobs, err)
	}
}

func TestDetectRefusesWhatIsNoGraph(t *testing.T) {
	for _, g := range []*graph.Graph{nil, {}} {
		if _, err := newSpy().Detect(t.Context(), g, detect.Request{}); err == nil {
			t.Errorf("no error for %v", g)
		}
	}
}

func TestDetectDropsTheResultOfAFailedRun(t *testing.T) {
	s := newSpy()
	s.failure = context.Canceled
	if got, err := s.Detect(t.Context(), graphtest.Bow(), detect.Request{}); !errors.Is(err, s.failure) || got.Cover != nil {
		t.Errorf("got %v and error %v, want only the method's error", got.Cover, err)
	}
}

func TestDetectChecksSettings(t *testing.T) {
	for _, c := range []struct {
		key   string
		value float64
		want  string // the error, if any
	}{
		{"resolution", 0.5, ""},
		{"resolution", 8, ""},
		{"trials", 3, ""},
		{"refine", 0, ""},
		{"refine", 1, ""},
		{"runs", 1, `spy has no parameter "runs"; it has resolution, trials, refine`},
		{"resolution", 0.25, "resolution of spy must lie between 0.5 and 8, not 0.25"},
		{"resolution", math.NaN(), "resolution of spy must lie between 0.5 and 8, not NaN"},
		{"trials", 0, "trials of spy must lie between 1 and 100, not 0"},
		{"trials", math.Inf(1), "trials of spy must lie between 1 and 100, not +Inf"},
		{"trials", 2.5, "trials of spy must be a whole number, not 2.5"},
		{"refine", 2, "refine of spy must be true or false"},
	} {
		// A graph with no edges needs no run, but its settings are checked all the same.
		request := detect.Request{Settings: []detect.Setting{{Key: c.key, Value: c.value}}}
		got := ""
		if _, err := newSpy().Detect(t.Context(), graph.MustFromEdges(2, nil), request); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s = %v: got error %q, want %q", c.key, c.value, got, c.want)
		}
	}
}

func TestParamTakesItsLastSettingOrItsDefault(t *testing.T) {
	request := detect.Request{Settings: []detect.Setting{{Key: "trials", Value: 3}, {Key: "trials", Value: 5}}}
	for key, want := range map[string]float64{"trials": 5, "resolution": 1} {
		p, err := newSpy().Param(key)
		if got := p.In(request); err != nil || got != want {
			t.Errorf("%s is %v with error %v, want %v", key, got, err, want)
		}
	}
}
