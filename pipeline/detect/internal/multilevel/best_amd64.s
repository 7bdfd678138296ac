//go:build !purego

#include "textflag.h"

// BEST is the loop of bestPortable, for amounts of the given width, which CONVERT
// reads and STORE writes. X0 holds the price, X1 the best gain and X2 its label.
#define BEST(width, CONVERT, STORE) \
	VXORPD X7, X7, X7 \
	VXORPD X1, X1, X1 \
	VXORPD X2, X2, X2 \
	JMP next \
loop: \
	MOVL (BX)(CX*4), AX \
	VMOVD (BX)(CX*4), X6 \
	ADDQ AX, AX \
	CONVERT (SI)(AX*width), X7, X3 \
	CONVERT width(SI)(AX*width), X7, X4 \
	STORE $0, (SI)(AX*width) \
	VMULSD X0, X4, X4 \
	VSUBSD X4, X3, X3 \
	VCMPSD $2, X3, X1, X5 \
	VMAXSD X1, X3, X1 \
	VBLENDVPD X5, X6, X2, X2 \
next: \
	SUBQ $1, CX \
	JGE loop

// func bestNarrow(cells unsafe.Pointer, met []int32, price float64) (winner int32, most float64)
TEXT ·bestNarrow(SB), NOSPLIT, $0-56
	MOVQ cells+0(FP), SI
	MOVQ met_base+8(FP), BX
	MOVQ met_len+16(FP), CX
	VMOVSD price+32(FP), X0
	BEST(4, VCVTSI2SDL, MOVL)
	VMOVD X2, AX
	MOVL AX, winner+40(FP)
	VMOVSD X1, most+48(FP)
	RET

// func bestWide(cells unsafe.Pointer, met []int32, price float64) (winner int32, most float64)
TEXT ·bestWide(SB), NOSPLIT, $0-56
	MOVQ cells+0(FP), SI
	MOVQ met_base+8(FP), BX
	MOVQ met_len+16(FP), CX
	VMOVSD price+32(FP), X0
	BEST(8, VCVTSI2SDQ, MOVQ)
	VMOVD X2, AX
	MOVL AX, winner+40(FP)
	VMOVSD X1, most+48(FP)
	RET
