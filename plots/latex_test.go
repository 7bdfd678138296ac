package plots_test

import (
	"fmt"
	"math"
	"os"
	"testing"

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

func ExampleWriteLaTeX() {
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
	if err := plots.WriteLaTeX(os.Stdout, t, "Leaders by ⟨k⟩", "Community", "N", "ρ", "p"); err != nil {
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
