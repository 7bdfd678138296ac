//go:build !amd64 || purego

package multilevel

func (*level[W]) anticipate(_, _ []int32, _ []cell[W]) {}

func (*level[W]) anticipateRows(_ []span, _ []int32, _ []cell[W]) {}

func (*engine[W]) anticipateWaking(int32) {}
