package code

import (
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/cpu"
)

// Arithmetic names all that decides how this program rounds. The compiler fuses
// multiplications with additions on some architectures, and at some levels of amd64.
// Package math and the assembly kernels do so where the processor can.
func Arithmetic() string {
	kind := []string{runtime.GOARCH}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, s := range build.Settings {
			if s.Key == "GOAMD64" || s.Key == "-tags" {
				kind = append(kind, s.Value)
			}
		}
	}
	if cpu.X86.HasAVX2 {
		kind = append(kind, "avx2")
	}
	if cpu.X86.HasFMA {
		kind = append(kind, "fma")
	}
	return strings.Join(kind, " ")
}
