package nullmodel

// point is the two parameters of a distribution: its mean, and one that sets its width.
type point [2]float64

// symmetric is a symmetric 2 × 2 matrix.
type symmetric struct{ first, mixed, second float64 }

// slope is a log-likelihood at one point, with its gradient and Fisher's information.
type slope struct {
	value       float64
	gradient    point
	information symmetric
}

// add includes some equal observations, each with the given logarithm and gradient.
func (s *slope) add(count, logChance float64, gradient point) {
	s.value += count * logChance
	s.gradient[0] += count * gradient[0]
	s.gradient[1] += count * gradient[1]
}

// maximize climbs a log-likelihood by Fisher's scoring, within the limits, and halves any
// step that does not gain. It needs about four evaluations, where a general optimiser's
// hundred would be most of the time that classifying takes.
func maximize(likelihood func(point) slope, at, least, most point) point {
	const mostEvaluations, leastGain = 200, 1e-5
	within := func(p point) point {
		return point{min(max(p[0], least[0]), most[0]), min(max(p[1], least[1]), most[1])}
	}
	at = within(at)
	here := likelihood(at)
	length := 1.0
	for range mostEvaluations {
		step := here.step(least[1]-at[1], most[1]-at[1])
		if gain := length * (step[0]*here.gradient[0] + step[1]*here.gradient[1]); !(gain > leastGain) {
			break
		}
		next := within(point{at[0] + length*step[0], at[1] + length*step[1]})
		if there := likelihood(next); there.value > here.value {
			at, here, length = next, there, 1
		} else {
			length /= 2
		}
	}
	return at
}

// step solves information · step = gradient, with the second parameter's step held
// between the limits.
func (s slope) step(least, most float64) point {
	m, g := s.information, s.gradient
	second := 0.0
	if determinant := m.first*m.second - m.mixed*m.mixed; determinant > 0 {
		second = min(max((m.first*g[1]-m.mixed*g[0])/determinant, least), most)
	}
	return point{(g[0] - m.mixed*second) / m.first, second}
}
