//go:build !amd64 || purego

package multilevel

func (*level[W]) anticipate(_, _ []int32, _ []cell[W]) {}

func (*level[W]) anticipateRows(_ []span, _ []int32, _ []cell[W]) {}

func (*level[W]) anticipateWaking(int32, []W) {}

func (*level[W]) anticipateBlock(block, int, []int32, []cell[W]) (cached bool) { return true }
