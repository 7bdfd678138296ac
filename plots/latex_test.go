package plots_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/programtest"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

func TestFormatNumber(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 1234567: "1,234,567", -1000: "−1,000", 0.125: "0.125", 2.8254: "2.83", 99.96: "100", 9.999: "10", 1234.5678: "1,235",
		0.00012345: "0.000123", 1.5e-7: "1.5×10⁻⁷", -2e20: "−2×10²⁰", math.NaN(): "–", math.Inf(-1): "−∞",
	} {
		if got := plots.FormatNumber(x); got != want {
			t.Errorf("FormatNumber(%v) = %s, want %s", x, got, want)
		}
	}
}

func ExampleLaTeXTable() {
	type community struct {
		Name string  `csv:"community"`
		Size int     `csv:"size"`
		Rho  float64 `csv:"rho"`
		P    float64 `csv:"p"`
	}
	t := table.From([]community{
		{`\input{x} & 5% $_#`, 1200, 2.8254, 1.5e-12},
		{"[1] a--b ~^<|>\n", 17, 1, math.NaN()},
	})
	readable, _ := plots.Readable(t, "Community", "N", "ρ", "p")
	if err := (plots.LaTeXTable{Table: readable, Caption: "Leaders by ⟨k⟩"}).Write(os.Stdout); err != nil {
		fmt.Println(err)
	}
	// Output:
	// % Needs \usepackage{booktabs}.
	// \begin{table}
	// \centering
	// \caption{Leaders by $\langle$k$\rangle$}
	// \begin{tabular}{lrrr}
	// \toprule
	// Community & N & $\rho$ & p \\
	// \midrule
	// \textbackslash{}input\{x\} \& 5\% \$\_\# & 1,200 & 2.83 & 1.5$\times$10$^{-12}$ \\
	// {[}1{]} a-{}-b \textasciitilde{}\textasciicircum{}\textless{}\textbar{}\textgreater{}  & 17 & 1.00 & \textendash{} \\
	// \bottomrule
	// \end{tabular}
	// \end{table}
}

// randomTable has any number of columns and rows, with long headings, prose and names of files.
func randomTable(r *rand.Rand) *table.Table {
	words := []string{
		"Communities", "of", "mean-degree", "WWW", "M = 1000,", "ρ", "⟨k⟩", "95%", "share", "“Smith, John”", "a&b_c#", "Réseau", "ill", "[1]",
		"a_very_long_file_name_exported_from_the_lab_server_2019_final_v2.csv", "https://example.org/~lab/MMMM", `\end{table}`, "\"quoted\"",
	}
	prose := func(most int) string {
		var picked []string
		for range 1 + r.IntN(most) {
			picked = append(picked, words[r.IntN(len(words))])
		}
		return strings.Join(picked, " ")
	}
	t := &table.Table{Rows: make([][]string, 1+r.IntN([]int{5, 120}[r.IntN(2)]))}
	for range 1 + r.IntN([]int{4, 18}[r.IntN(2)]) {
		column := table.Column{Name: prose(3), Numeric: r.IntN(4) > 0}
		t.Columns = append(t.Columns, column)
		length := []int{1, 3, 20}[r.IntN(3)]
		for i := range t.Rows {
			cell := prose(length)
			if column.Numeric {
				cell = plots.FormatNumber(math.Exp(float64(length) * r.NormFloat64()))
			}
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
	return t
}

func TestAnyTableFitsAnArticle(t *testing.T) {
	var body strings.Builder
	for seed := range uint64(24) {
		r := rand.New(rand.NewPCG(seed, 0))
		float := plots.LaTeXTable{Table: randomTable(r), Label: fmt.Sprint("tab:a_ρ ", seed)}
		float.Caption = strings.Join(float.Table.Rows[0], " ")
		float.Caption = string([]rune(float.Caption)[:min(400, len([]rune(float.Caption)))])
		if err := float.Write(&body); err != nil {
			t.Fatal(err)
		}
		body.WriteString("\\clearpage\n")
	}
	for _, size := range []string{"10pt", "11pt", "12pt"} {
		if faults := programtest.LaTeXFaults(t, size, body.String()); faults != nil {
			t.Errorf("at %s, %d faults: %q", size, len(faults), faults[:min(5, len(faults))])
		}
	}
	if programtest.LaTeXFaults(t, "10pt", strings.Repeat("w", 200)) == nil {
		t.Error("a line that runs off the page passes")
	}
}

func TestLatinLettersCompileWithoutPackages(t *testing.T) {
	letters := []rune("ȘșȚțǎǚṣḥṛḏ„“«»ʻƠơƯư")
	for _, block := range [][2]rune{{'À', 'ž'}, {'Ạ', 'ỹ'}} { // Latin-1 and Latin Extended-A; Vietnamese
		for r := block[0]; r <= block[1]; r++ {
			if r != 'ĸ' && r != 'ŉ' { // which are out of use
				letters = append(letters, r)
			}
		}
	}
	names := &table.Table{Columns: []table.Column{{Name: "Wałęsa"}}, Rows: [][]string{{"Nguye\u0302\u0303n"}}}
	for some := range slices.Chunk(letters, 25) {
		names.Rows = append(names.Rows, []string{string(some)})
	}
	var body strings.Builder
	if err := (plots.LaTeXTable{Table: names, Caption: "ę Đ Þ ễ ự ħ"}).Write(&body); err != nil {
		t.Fatal(err)
	}
	if faults := programtest.LaTeXFaults(t, "10pt", body.String()); faults != nil {
		t.Errorf("%d faults: %q", len(faults), faults[:min(5, len(faults))])
	}
}

func TestASplitTableLosesNoCell(t *testing.T) {
	wide := &table.Table{Rows: make([][]string, 100)}
	for c := range 30 {
		wide.Columns = append(wide.Columns, table.Column{Name: fmt.Sprint("column ", c), Numeric: true})
		for r := range wide.Rows {
			wide.Rows[r] = append(wide.Rows[r], fmt.Sprintf("%d.%02d.", r+100, c))
		}
	}
	var out strings.Builder
	if err := (plots.LaTeXTable{Table: wide, Caption: "Wide.", Label: "tab:wide"}).Write(&out); err != nil {
		t.Fatal(err)
	}
	for _, row := range wide.Rows {
		for _, cell := range row[1:] {
			if strings.Count(out.String(), cell) != 1 {
				t.Fatalf("%s is not set once", cell)
			}
		}
	}
	if strings.Count(out.String(), `\label{tab:wide}`) != 1 {
		t.Error("the label is not set once")
	}
}
