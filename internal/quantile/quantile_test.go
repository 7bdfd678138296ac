package quantile_test

import (
	"fmt"

	"github.com/coterie/coterie/internal/quantile"
)

// The values are those of numpy.quantile.
func Example() {
	values := []float64{10, 1, 4, 2}
	fmt.Println(quantile.Median(values), quantile.Of(0.25, values), quantile.Of(1, values), quantile.Median(nil))
	// Output: 3 1.75 10 NaN
}
