package sparse

import "context"

// CoarseEpsilon is the spacing of float32 numbers at 1.
const CoarseEpsilon = 0x1p-23

// CoarseLanes holds a row of two panels in single precision.
type CoarseLanes = [2][Width]float32

// CoarsePanel is two panels in the room of one. A product waits for memory, so it
// advances both in the time of one.
type CoarsePanel []CoarseLanes

// Put rounds x into one side, 0 or 1, of c.
func (c CoarsePanel) Put(side int, x Panel) {
	for i := range x {
		to, from := &c[i][side], &x[i]
		to[0], to[1], to[2], to[3] = float32(from[0]), float32(from[1]), float32(from[2]), float32(from[3])
		to[4], to[5], to[6], to[7] = float32(from[4]), float32(from[5]), float32(from[6]), float32(from[7])
	}
}

// AddTo adds one side of c to x.
func (c CoarsePanel) AddTo(side int, x Panel) {
	for i := range x {
		to := &x[i]
		for l, value := range &c[i][side] {
			to[l] += float64(value)
		}
	}
}

// AdvanceCoarse is Advance in single precision.
func (o Operator) AdvanceCoarse(ctx context.Context, jobs int, s Step, now, next, sum CoarsePanel) error {
	o.mustMatch(len(now), len(next), len(sum))
	return o.eachRows(ctx, jobs, func(lo, hi int) { advanceCoarseRows(o, s, now, next, sum, lo, hi) })
}

func advanceCoarseRowsGo(o Operator, s Step, now, next, sum CoarsePanel, lo, hi int) {
	for i := lo; i < hi; i++ {
		for side := range 2 {
			flow := o.rowTimesCoarse(int32(i), now, side)
			for l, x := range &now[i][side] {
				y := &next[i][side][l]
				*y = float32(s.Self)*x - *y + float32(s.Scale)*(float32(o.Diagonal[i])*x-flow[l])
				if len(sum) > 0 {
					sum[i][side][l] += float32(s.OfNow)*x + float32(s.OfNext)**y
				}
			}
		}
	}
}

// rowTimesCoarse returns (Wx)ᵢ for one side of x.
func (m *Matrix) rowTimesCoarse(i int32, x CoarsePanel, side int) (flow [Width]float32) {
	var a, b, c, d, e, f, g, h float32
	for at := m.Start[i]; at < m.Start[i+1]; at++ {
		w := float32(m.WeightAt(at))
		row := &x[m.Adj[at]][side]
		a, b, c, d = a+w*row[0], b+w*row[1], c+w*row[2], d+w*row[3]
		e, f, g, h = e+w*row[4], f+w*row[5], g+w*row[6], h+w*row[7]
	}
	return [Width]float32{a, b, c, d, e, f, g, h}
}
