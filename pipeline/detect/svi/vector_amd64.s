//go:build !purego

// The kernels of vector.go with AVX2 and FMA. In each loop AX is the position
// and CX the length.

#include "textflag.h"

// CONSTANT defines a 32-bit value.
#define CONSTANT(name, value) DATA name<>(SB)/4, value; GLOBL name<>(SB), RODATA|NOPTR, $4

CONSTANT(one, $1.0)
CONSTANT(three, $3.0)
CONSTANT(threeAndAHalf, $3.5)
CONSTANT(minusFour, $-4.0)
CONSTANT(minusSix, $-6.0)
CONSTANT(huge, $1e9)
CONSTANT(leastLog, $-40.0)
CONSTANT(leastGamma, $0.03571428571)
CONSTANT(series1, $0.04166666667)
CONSTANT(series3, $-0.006423611111)
CONSTANT(series5, $0.003552482914)
CONSTANT(log2e, $1.442695041)

// (ln 2)ⁿ/n!, the Taylor coefficients of 2ˣ.
CONSTANT(taylor1, $0.6931471806)
CONSTANT(taylor2, $0.2402265070)
CONSTANT(taylor3, $0.05550410866)
CONSTANT(taylor4, $0.009618129108)
CONSTANT(taylor5, $0.001333355815)
CONSTANT(taylor6, $0.0001540353039)

CONSTANT(lowestBit, $1)
CONSTANT(weyl, $0x9e3779b9)
CONSTANT(murmur1, $0x85ebca6b)
CONSTANT(murmur2, $0xc2b2ae35)

DATA laneNumbers<>(SB)/8, $0x0706050403020100
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $8

// HORNER sets Y2 to Y2·Y0 + coefficient. It overwrites Y3.
#define HORNER(coefficient) VBROADCASTSS coefficient<>(SB), Y3; VFMADD213PS Y3, Y0, Y2

// EXP sets Y0 to exp(Y0) = 2ⁿ·2ᶠ, with n whole and |f| ≤ ½. It overwrites Y1 to Y3.
#define EXP \
	VBROADCASTSS log2e<>(SB), Y3; \
	VMULPS       Y3, Y0, Y0; \
	VCVTPS2DQ    Y0, Y1; \
	VCVTDQ2PS    Y1, Y2; \
	VSUBPS       Y2, Y0, Y0; \
	VBROADCASTSS taylor6<>(SB), Y2; \
	HORNER(taylor5); HORNER(taylor4); HORNER(taylor3); HORNER(taylor2); HORNER(taylor1); HORNER(one); \
	VPSLLD       $23, Y1, Y1; \
	VPADDD       Y1, Y2, Y0

// FOLD combines the lanes of Y0 by op, into each of them. It overwrites Y1.
#define FOLD(op) \
	VPERM2F128 $1, Y0, Y0, Y1; op Y1, Y0, Y0; \
	VPERMILPS  $0x4e, Y0, Y1;  op Y1, Y0, Y0; \
	VPERMILPS  $0xb1, Y0, Y1;  op Y1, Y0, Y0

// BEGIN and NEXT enclose a loop over whole vectors.
#define BEGIN(loop, done) XORQ AX, AX; TESTQ CX, CX; JZ done; loop:
#define NEXT(loop, done) ADDQ $8, AX; CMPQ AX, CX; JLT loop; done:

// func dotAVX2(x, y []float32) float32
TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ   x_base+0(FP), SI
	MOVQ   x_len+8(FP), CX
	MOVQ   y_base+24(FP), DX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

pairs:
	// Two sums hide the latency of the additions.
	CMPQ        CX, $16
	JLT         rest
	VMOVUPS     (SI), Y2
	VMOVUPS     32(SI), Y3
	VFMADD231PS (DX), Y2, Y0
	VFMADD231PS 32(DX), Y3, Y1
	ADDQ        $64, SI
	ADDQ        $64, DX
	SUBQ        $16, CX
	JMP         pairs

rest:
	BEGIN(loop, done)
	VMOVUPS     (SI)(AX*4), Y2
	VFMADD231PS (DX)(AX*4), Y2, Y0
	NEXT(loop, done)
	VADDPS      Y1, Y0, Y0
	FOLD(VADDPS)
	VMOVSS      X0, ret+48(FP)
	VZEROUPPER
	RET

// func addScaledAVX2(sum, x []float32, a float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         sum_base+0(FP), DI
	MOVQ         sum_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	VBROADCASTSS a+48(FP), Y1
	BEGIN(loop, done)
	VMOVUPS      (DI)(AX*4), Y0
	VFMADD231PS  (SI)(AX*4), Y1, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	NEXT(loop, done)
	VZEROUPPER
	RET

// func blendAVX2(sum, w, x []float32, a float32)
TEXT ·blendAVX2(SB), NOSPLIT, $0-76
	MOVQ         sum_base+0(FP), DI
	MOVQ         sum_len+8(FP), CX
	MOVQ         w_base+24(FP), DX
	MOVQ         x_base+48(FP), SI
	VBROADCASTSS a+72(FP), Y1
	BEGIN(loop, done)
	VMOVUPS      (DI)(AX*4), Y0
	VFMADD231PS  (SI)(AX*4), Y1, Y0
	VMULPS       (DX)(AX*4), Y0, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	NEXT(loop, done)
	VZEROUPPER
	RET

// func aboveAVX2(places []int32, x []float32, least float32) int
TEXT ·aboveAVX2(SB), NOSPLIT, $0-64
	MOVQ         places_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	VBROADCASTSS least+48(FP), Y1
	XORQ         R8, R8
	BEGIN(loop, done)
	VCMPPS       $1, (SI)(AX*4), Y1, Y0 // least < x
	VMOVMSKPS    Y0, BX
	TESTL        BX, BX
	JZ           none

lane:
	BSFL BX, DX
	ADDL AX, DX
	MOVL DX, (DI)(R8*4)
	INCQ R8
	LEAL -1(BX), DX
	ANDL DX, BX
	JNZ  lane

none:
	NEXT(loop, done)
	MOVQ R8, ret+56(FP)
	VZEROUPPER
	RET

// func uniformAVX2(x []float32, key uint32)
TEXT ·uniformAVX2(SB), NOSPLIT, $0-28
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	MOVL         key+24(FP), BX
	VMOVD        BX, X2
	VPBROADCASTD X2, Y2
	VPBROADCASTD weyl<>(SB), Y3
	VPBROADCASTD murmur1<>(SB), Y4
	VPBROADCASTD murmur2<>(SB), Y5
	VPBROADCASTD lowestBit<>(SB), Y6
	VPMOVZXBD    laneNumbers<>(SB), Y0
	VPMULLD      Y3, Y0, Y0
	VPADDD       Y0, Y2, Y2 // the next eight terms of the sequence
	VPSLLD       $3, Y3, Y3 // eight of its steps
	BEGIN(loop, done)
	VPSRLD       $16, Y2, Y0
	VPXOR        Y2, Y0, Y0
	VPMULLD      Y4, Y0, Y0
	VPSRLD       $13, Y0, Y1
	VPXOR        Y1, Y0, Y0
	VPMULLD      Y5, Y0, Y0
	VPSRLD       $8, Y0, Y0
	VPOR         Y6, Y0, Y0
	VCVTDQ2PS    Y0, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	VPADDD       Y3, Y2, Y2
	NEXT(loop, done)
	VZEROUPPER
	RET

// func expSumAVX2(out, x, y []float32)
TEXT ·expSumAVX2(SB), NOSPLIT, $0-72
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         x_base+24(FP), SI
	MOVQ         y_base+48(FP), DX
	VPCMPEQD     Y0, Y0, Y0
	VPSLLD       $23, Y0, Y0 // −∞
	BEGIN(add, added)
	VMOVUPS      (SI)(AX*4), Y1
	VADDPS       (DX)(AX*4), Y1, Y1
	VMOVUPS      Y1, (DI)(AX*4)
	VMAXPS       Y1, Y0, Y0
	NEXT(add, added)
	FOLD(VMAXPS)
	VMOVAPS      Y0, Y4
	VBROADCASTSS leastLog<>(SB), Y5
	BEGIN(loop, done)
	VMOVUPS      (DI)(AX*4), Y0
	VSUBPS       Y4, Y0, Y0
	VMAXPS       Y5, Y0, Y0
	EXP
	VMOVUPS      Y0, (DI)(AX*4)
	NEXT(loop, done)
	VZEROUPPER
	RET

// func expDigammaAVX2(x []float32)
TEXT ·expDigammaAVX2(SB), NOSPLIT, $0-24
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS leastGamma<>(SB), Y8
	VBROADCASTSS huge<>(SB), Y9
	VBROADCASTSS one<>(SB), Y10
	VBROADCASTSS three<>(SB), Y11
	VBROADCASTSS threeAndAHalf<>(SB), Y12
	VBROADCASTSS minusFour<>(SB), Y13
	VBROADCASTSS minusSix<>(SB), Y14
	BEGIN(loop, done)
	VMAXPS       (DI)(AX*4), Y8, Y4
	VADDPS       Y12, Y4, Y5  // y
	VMINPS       Y9, Y4, Y4   // Past this, p² overflows and the steps are nothing.
	VDIVPS       Y5, Y10, Y6  // r
	VMULPS       Y6, Y6, Y0
	VBROADCASTSS series5<>(SB), Y2
	HORNER(series3)
	HORNER(series1)
	VFMADD231PS  Y6, Y2, Y5   // the series
	VADDPS       Y11, Y4, Y1
	VMULPS       Y4, Y1, Y1   // p
	VADDPS       Y10, Y1, Y2
	VFMADD213PS  Y14, Y13, Y4
	VMULPS       Y2, Y4, Y0   // −(4x+6)(p+1)
	VADDPS       Y10, Y2, Y2
	VMULPS       Y2, Y1, Y1   // p(p+2)
	VDIVPS       Y1, Y0, Y0
	EXP
	VMULPS       Y5, Y0, Y0
	VMOVUPS      Y0, (DI)(AX*4)
	NEXT(loop, done)
	VZEROUPPER
	RET
