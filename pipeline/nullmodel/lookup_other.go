//go:build !amd64 || purego

package nullmodel

func lookUp(g *geometric, steps *[block]int, random *lanes) uint32 {
	return lookUpPortable(g, steps, random)
}
