package sparse

// Float is a precision in which panels are held.
type Float interface{ float32 | float64 }

// Width is the number of vectors in a Panel.
const Width = 8

// Panel is Width vectors side by side, a row for each node after another. A row fills
// one cache line, so a product uses every byte that it fetches. In single precision
// a panel has twice as many vectors, and its product takes no longer.
type Panel = []float64

// Lanes holds one entry of each vector in a Panel.
type Lanes = [Width]float64

// Row returns row i of x.
func Row(x Panel, i int) *Lanes { return (*Lanes)(x[Width*i:]) }

// WidthOf returns the number of vectors in a panel of the given precision.
func WidthOf[T Float]() int {
	if EpsilonOf[T]() > Epsilon {
		return 2 * Width
	}
	return Width
}

// Epsilon is the spacing of float64 numbers at 1.
const Epsilon = 0x1p-52

// EpsilonOf returns the spacing of the numbers of a precision at 1.
func EpsilonOf[T Float]() float64 {
	if T(1+Epsilon) == 1 {
		return 0x1p-23
	}
	return Epsilon
}

// AddLanes adds factor times y to x. It names each lane, because the compiler
// does not unroll loops.
func AddLanes[T Float](x *[Width]T, factor T, y *[Width]T) {
	x[0], x[1], x[2], x[3] = x[0]+factor*y[0], x[1]+factor*y[1], x[2]+factor*y[2], x[3]+factor*y[3]
	x[4], x[5], x[6], x[7] = x[4]+factor*y[4], x[5]+factor*y[5], x[6]+factor*y[6], x[7]+factor*y[7]
}

// ScaleLanes multiplies x by factor.
func ScaleLanes[T Float](x *[Width]T, factor T) {
	x[0], x[1], x[2], x[3] = x[0]*factor, x[1]*factor, x[2]*factor, x[3]*factor
	x[4], x[5], x[6], x[7] = x[4]*factor, x[5]*factor, x[6]*factor, x[7]*factor
}

// ScaleRows multiplies each row of the panel x by its factor.
func ScaleRows[T Float](x []T, factors []float64) {
	width := WidthOf[T]()
	for i, factor := range factors {
		for at := i * width; at < (i+1)*width; at += Width {
			ScaleLanes((*[Width]T)(x[at:]), T(factor))
		}
	}
}

// Project takes the part along v, a vector of length 1, out of each lane of the
// panel x. It returns the sum of squares that is left.
func Project[T Float](x []T, v []float64) (squares float64) {
	x = x[:len(v)*WidthOf[T]()]
	if x, ok := any(x).([]float32); ok {
		return projectSingle(x, v)
	}
	return project(x, v)
}

// projectSingle is the kernel in use.
var projectSingle = project[float32]

func project[T Float](x []T, v []float64) (squares float64) {
	width := WidthOf[T]()
	for first := 0; first < width; first += Width {
		var a, b, c, d, e, f, g, h T
		for i, entry := range v {
			w, r := T(entry), (*[Width]T)(x[i*width+first:])
			a, b, c, d = a+w*r[0], b+w*r[1], c+w*r[2], d+w*r[3]
			e, f, g, h = e+w*r[4], f+w*r[5], g+w*r[6], h+w*r[7]
		}
		along := [Width]T{a, b, c, d, e, f, g, h}
		for i, entry := range v {
			r := (*[Width]T)(x[i*width+first:])
			AddLanes(r, T(-entry), &along)
			squares += float64((r[0]*r[0] + r[1]*r[1]) + (r[2]*r[2] + r[3]*r[3]) + (r[4]*r[4] + r[5]*r[5]) + (r[6]*r[6] + r[7]*r[7]))
		}
	}
	return squares
}
