package oslom

// check returns the significant part of a set, which may be empty.
func (s *search) check(set []int32) module { return s.vote(set, false, passesFor(set)) }

// extend is check, but neighbours of the set may join it.
func (s *search) extend(set []int32) module { return s.vote(set, true, passesFor(set)) }

func passesFor(set []int32) int {
	switch n := len(set); {
	case n > 1e5:
		return 3
	case n > 1e4:
		return 5
	case n > 1e3:
		return 10
	}
	return 25
}

// clearLead returns by how much the failures of a vote must outnumber its successes
// to end it. Passes over one set nearly always agree, and the more so the larger it is.
func clearLead(set []int32) int {
	if len(set) > 40 {
		return 2
	}
	return 3
}

// vote makes passes over a set until 55% of the given number have succeeded, or
// successes lead clearly, and returns the largest set that any gave. If that is out
// of reach, or failures lead, it returns the empty module.
func (s *search) vote(set []int32, open bool, passes int) module {
	if len(set) == 0 || len(set) == s.g.N() || s.cancelled() {
		return module{}
	}
	p := &s.peeler
	p.load(s.g, set, open, s.mark)
	p.restart()
	if accepted, q := s.testBorder(); q > 0 {
		return s.yield(accepted, q) // as every pass would
	}
	var best module
	needed, lead := (55*passes+99)/100, clearLead(set)
	for won, lost := 0, 0; lost <= passes-needed && lost < won+lead && !s.cancelled(); {
		accepted, q := s.pass()
		if q == 0 {
			lost++
			continue
		}
		if p.now.size+q > len(best.nodes) {
			best = s.yield(accepted, q)
		}
		won++
		// Success takes a longer lead, since accepting noise is the worse mistake.
		if s.hasty || won >= min(needed, lead+2+2*lost) {
			return best
		}
	}
	return module{}
}

// pass sheds members of the loaded set until the border test accepts q > 0
// nodes, or until none is left. From a large set it sheds them in batches.
func (s *search) pass() (accepted []class, q int) {
	p := &s.peeler
	p.restart()
	for q == 0 && p.now.size > 1 {
		p.shed(p.batchSize(), &s.scores, &s.random)
		accepted, q = s.testBorder()
	}
	if q > 0 && len(p.worst.heap) > 1 {
		return s.backtrack()
	}
	return accepted, q
}

// backtrack finds, by bisection, how little of the last batch had to be shed for
// the border test to succeed, and returns that test's outcome.
func (s *search) backtrack() (accepted []class, q int) {
	p := &s.peeler
	fails, succeeds := 0, len(p.batch)
	for succeeds-fails > 1 {
		middle := (fails + succeeds) / 2
		p.keepShed(middle)
		if _, q := s.testBorder(); q > 0 {
			succeeds = middle
		} else {
			fails = middle
		}
	}
	p.keepShed(succeeds)
	return s.testBorder()
}

func (s *search) testBorder() (accepted []class, q int) {
	p := &s.peeler
	N, most := s.g.N()-p.now.size, min(len(p.nodes)-p.now.size, p.now.out)
	if most == 0 {
		return nil, 0
	}
	return s.border.accepted(N, p.bestNeighbors(&s.scores, s.border.ceiling(N, most)))
}

func (s *search) yield(accepted []class, q int) module {
	pValue := s.border.pValue(s.g.N()-s.peeler.now.size, q, accepted[len(accepted)-1].r)
	return module{s.peeler.joinedBy(accepted, q), pValue}
}

// clean turns a raw group into a significant set, or into the empty module.
func (s *search) clean(group []int32) module {
	found := s.check(s.extend(group).nodes)
	if len(group) >= largeGroup {
		return found
	}
	for range 10 {
		found = s.extend(found.nodes)
		if len(found.nodes) <= len(group) {
			break
		}
	}
	return found
}

// largeGroup is the size from which a group is cleaned only once, and never rescued.
const largeGroup = 1000
