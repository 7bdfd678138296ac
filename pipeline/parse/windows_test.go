package parse_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
)

// The counts are those that come with the data, found with pandas.
func TestHospitalWindows(t *testing.T) {
	path := graphtest.Dataset(t, "timed/hospital-contacts.dat.gz")
	if read := mustRead(t, path, parse.Options{}); counts(read) != "75/1139/1139" {
		t.Errorf("with no settings, got %s", counts(read))
	}
	_, windows, err := parse.ReadWindows(t.Context(), path, parse.Options{Time: "1"}, parse.Windows{"4"})
	var got []string
	for _, w := range windows {
		got = append(got, fmt.Sprintf("%d/%d", w.N(), w.M()))
	}
	if err != nil || strings.Join(got, " ") != "52/440 51/498 53/450 54/468" {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestAWindowIsTheNetworkOfItsRowsAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 0))
	const header = "when,from,to,weight\n"
	var all strings.Builder
	var apart [3]strings.Builder
	for range 60_000 { // several blocks, for several workers
		when := r.IntN(400)
		line := fmt.Sprintf("%d,n%d,n%d,%d\n", when, r.IntN(300+when), r.IntN(300), r.IntN(4))
		all.WriteString(line)
		if when <= 300 {
			apart[min(when/100, 2)].WriteString(line)
		}
	}
	o := parse.Options{Time: "when", Merge: "sum", Directed: new(true), Giant: true, Jobs: 3}
	whole, windows, err := parse.ReadWindows(t.Context(), save(t, "a.csv", header+all.String()), o, parse.Windows{"0", "100", "200", "300"})
	if err != nil {
		t.Fatal(err)
	}
	for i, w := range windows {
		want := mustRead(t, save(t, "a.csv", header+apart[i].String()), o)
		if edges(w.Result) != edges(want) || arcs(w.Result) != arcs(want) || fmt.Sprint(whole.Subset(w.Kept).Names) != fmt.Sprint(want.Names) {
			t.Errorf("window %d has %s, but its rows give %s", i+1, counts(w.Result), counts(want))
		}
	}
}

func TestDates(t *testing.T) {
	const byMonth = "2024-01-02..2024-02-01 a-b:1; 2024-02-01..2024-03-02 b-c:1"
	for _, c := range []struct{ first, last, order, want string }{
		{"2024-01-02", "2024-03-02", "", byMonth},
		{"2024-01-02T01:00:00+01:00", "2024-03-02 00:00:00.000", "", byMonth},
		{"20240102", "20240302", "", byMonth},
		{"2.1.2024", "02 Mar 2024", "", byMonth},
		{"02/01/2024", "02/03/2024", "day-first", byMonth},
		{"1/2/24 12:00 AM", "3/2/24 0:00", "month-first", byMonth},
		{"01/02/2024", "01/30/2024", "", "2024-01-02..2024-01-16 a-b:1; 2024-01-16..2024-01-30 b-c:1"},
		{"08:00", "10:00:00", "", "08:00:00..09:00:00 a-b:1; 09:00:00..10:00:00 b-c:1"},
		{"02/01/2024", "02/03/2024", "", "ambiguous"},
		{"24/01/02", "24/03/02", "", "ambiguous"},
		{"13/01/2024", "01/14/2024", "", "some the month"},
		{"2024-01-02", "2024-02-30", "", "line 3"},
		{"5", "soon", "", "line 3"},
		{"20240102T000000Z", "20240302T000000Z", "", byMonth},
		{"1704153600000", "1709337600000", "", byMonth},
		{"Tue Jan 02 00:00:00 +0000 2024", "Sat Mar 02 01:00:00 +0100 2024", "", byMonth},
		{`"Mon, 1 Jan 2024 16:00:00 PST"`, `"Sat, 02 Mar 2024 00:00:00 GMT"`, "", byMonth},
		{"05-Jan-65", "06-Jan-65", "day-first", "two digits"},
		{"5", "5", "", "nothing to divide"},
	} {
		path := save(t, "a.csv", fmt.Sprintf("when,from,to\n%s,a,b\n%s,b,c\n", c.first, c.last))
		_, windows, err := parse.ReadWindows(t.Context(), path, parse.Options{Time: "when", Dates: c.order}, parse.Windows{"2"})
		var got []string
		for _, w := range windows {
			got = append(got, w.From+".."+w.To+" "+edges(w.Result))
		}
		if err == nil && strings.Join(got, "; ") != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %q and %v", c, got, err)
		}
	}
}

// Rows of three integers take a path of their own, which quotes switch off.
func TestPlainTimedRowsAreReadAsQuotedOnesAre(t *testing.T) {
	r := rand.New(rand.NewPCG(18, 0))
	var plain, quoted strings.Builder
	for range 5000 {
		when, u, v := 1_700_000_000+r.IntN(1000), r.IntN(90), pick(r, "", "", "0")+fmt.Sprint(r.IntN(90))
		fmt.Fprintf(&plain, "%d,%d,%s\n", when, u, v)
		fmt.Fprintf(&quoted, "\"%d\",%d,%s\n", when, u, v)
	}
	var got [2]string
	for i, content := range []string{plain.String(), quoted.String()} {
		_, windows, err := parse.ReadWindows(t.Context(), save(t, "a.csv", content), parse.Options{Time: "1", Merge: "sum"}, parse.Windows{"3"})
		if err != nil {
			t.Fatal(err)
		}
		for _, w := range windows {
			got[i] += w.To + edges(w.Result)
		}
	}
	if got[0] != got[1] {
		t.Error("the windows differ")
	}
}
