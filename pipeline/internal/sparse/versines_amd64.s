//go:build !purego

#include "textflag.h"

// SINE replaces the angles in t with √2·sin(t/2), up to its sign.
#define SINE(t, u, s) \
	VMULPD      Y6, t, t  \
	VROUNDPD    $8, t, u  \
	VSUBPD      u, t, t   \
	VMULPD      t, t, u   \
	VMOVAPD     Y14, s    \
	VFMADD213PD Y13, u, s \
	VFMADD213PD Y12, u, s \
	VFMADD213PD Y11, u, s \
	VFMADD213PD Y10, u, s \
	VFMADD213PD Y9, u, s  \
	VFMADD213PD Y8, u, s  \
	VFMADD213PD Y7, u, s  \
	VMULPD      s, t, t

// FOUR_LANES adds to Y0 the versines of the lanes at an offset in the rows AX and BX.
// LOAD puts four of them into a register, in double precision.
#define FOUR_LANES(LOAD, offset)      \
	LOAD         offset(DI)(AX*1), Y1 \
	LOAD         offset(DI)(BX*1), Y2 \
	VFNMADD231PD Y2, Y5, Y1           \
	SINE(Y1, Y2, Y3)                  \
	VFMADD231PD  Y1, Y1, Y0

#define ADD_VERSINES                   \
	MOVQ         total_base+0(FP), R8  \
	MOVQ         pairs_base+24(FP), SI \
	MOVQ         pairs_len+32(FP), CX  \
	MOVQ         ahead+48(FP), R9      \
	MOVQ         x+56(FP), DI          \
	MOVQ         series+64(FP), AX     \
	VBROADCASTSD turns+72(FP), Y6      \
	VBROADCASTSD 0(AX), Y7             \
	VBROADCASTSD 8(AX), Y8             \
	VBROADCASTSD 16(AX), Y9            \
	VBROADCASTSD 24(AX), Y10           \
	VBROADCASTSD 32(AX), Y11           \
	VBROADCASTSD 40(AX), Y12           \
	VBROADCASTSD 48(AX), Y13           \
	VBROADCASTSD 56(AX), Y14           \
	TESTQ        CX, CX                \
	JZ           done                  \
pair:                                  \
	MOVL         0(R9), AX             \
	MOVL         4(R9), BX             \
	SHLQ         $6, AX                \
	SHLQ         $6, BX                \
	PREFETCHT0   (DI)(AX*1)            \
	PREFETCHT0   (DI)(BX*1)            \
	MOVL         0(SI), AX /* I */     \
	MOVL         4(SI), BX /* J */     \
	VBROADCASTSD 8(SI), Y5 /* Ratio */ \
	SHLQ         $6, AX                \
	SHLQ         $6, BX                \
	VXORPD       Y0, Y0, Y0            \
	ALL_LANES                          \
	VEXTRACTF128 $1, Y0, X1            \
	VADDPD       X1, X0, X0            \
	VADDPD       (R8), X0, X0          \
	VMOVUPD      X0, (R8)              \
	ADDQ         $16, SI               \
	ADDQ         $16, R9               \
	ADDQ         $16, R8               \
	DECQ         CX                    \
	JNZ          pair                  \
done:                                  \
	VZEROUPPER                         \
	RET

#define ALL_LANES FOUR_LANES(VMOVUPD, 0); FOUR_LANES(VMOVUPD, 32)

// func addDoubleVersinesAVX2(total [][2]float64, pairs []Pair, ahead *Pair, x *float64, series *[8]float64, turns float64)
TEXT ·addDoubleVersinesAVX2(SB), NOSPLIT, $0-80
	ADD_VERSINES

#undef ALL_LANES
#define ALL_LANES FOUR_LANES(VCVTPS2PD, 0); FOUR_LANES(VCVTPS2PD, 16); FOUR_LANES(VCVTPS2PD, 32); FOUR_LANES(VCVTPS2PD, 48)

// func addSingleVersinesAVX2(total [][2]float64, pairs []Pair, ahead *Pair, x *float32, series *[8]float64, turns float64)
TEXT ·addSingleVersinesAVX2(SB), NOSPLIT, $0-80
	ADD_VERSINES
