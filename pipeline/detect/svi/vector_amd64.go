//go:build !purego

package svi

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		vec = kernels{dotAVX2, addScaledAVX2, blendAVX2, aboveAVX2, uniformAVX2, expSumAVX2, expDigammaAVX2}
	}
}

func dotAVX2(x, y []float32) float32
func addScaledAVX2(sum, x []float32, a float32)
func blendAVX2(sum, w, x []float32, a float32)
func aboveAVX2(places []int32, x []float32, least float32) int
func uniformAVX2(x []float32, key uint32)
func expSumAVX2(out, x, y []float32)
func expDigammaAVX2(x []float32)
