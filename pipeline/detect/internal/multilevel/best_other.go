//go:build !amd64 || purego

package multilevel

func best[W amount](cells []cell[W], met []int32, price float64) (winner int32, most float64) {
	return bestPortable(cells, met, price)
}
