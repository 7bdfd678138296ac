//go:build !purego

package nullmodel

import "golang.org/x/sys/cpu"

func lookUp(g *geometric, steps *[block]int, random *lanes) uint32 {
	if cpu.X86.HasAVX2 {
		return lookUpAVX2(g, steps, random)
	}
	return lookUpPortable(g, steps, random)
}

// lookUpAVX2 is lookUpPortable, eight steps at a time.
//
//go:noescape
func lookUpAVX2(table *geometric, steps *[block]int, random *lanes) uint32
