//go:build !purego

#include "textflag.h"

// FIRST_ROW points DI and SI at the start of x and v, and counts the rows in CX.
#define FIRST_ROW \
	MOVQ x_base+0(FP), DI  \
	MOVQ v_base+24(FP), SI \
	MOVQ v_len+32(FP), CX

// ENTRY puts the row's entry of v into every lane of Y2.
#define ENTRY \
	VCVTSD2SS    (SI), X7, X2 \
	VBROADCASTSS X2, Y2

#define NEXT_ROW(loop) \
	ADDQ $64, DI \
	ADDQ $8, SI  \
	DECQ CX      \
	JNZ  loop

// func projectSingleAVX2(x []float32, v []float64) (squares float64)
TEXT ·projectSingleAVX2(SB), NOSPLIT, $0-56
	VXORPS Y0, Y0, Y0 // the parts along v
	VXORPS Y1, Y1, Y1
	VXORPS Y5, Y5, Y5 // the squares
	VXORPS Y6, Y6, Y6
	VXORPS X7, X7, X7
	FIRST_ROW

along:
	ENTRY
	VFMADD231PS (DI), Y2, Y0
	VFMADD231PS 32(DI), Y2, Y1
	NEXT_ROW(along)
	FIRST_ROW

subtract:
	ENTRY
	VMOVUPS      (DI), Y3
	VMOVUPS      32(DI), Y4
	VFNMADD231PS Y0, Y2, Y3
	VFNMADD231PS Y1, Y2, Y4
	VMOVUPS      Y3, (DI)
	VMOVUPS      Y4, 32(DI)
	VFMADD231PS  Y3, Y3, Y5
	VFMADD231PS  Y4, Y4, Y6
	NEXT_ROW(subtract)

	VADDPS       Y6, Y5, Y5
	VEXTRACTF128 $1, Y5, X6
	VADDPS       X6, X5, X5
	VHADDPS      X5, X5, X5
	VHADDPS      X5, X5, X5
	VCVTSS2SD    X5, X5, X5
	VMOVSD       X5, squares+48(FP)
	VZEROUPPER
	RET
