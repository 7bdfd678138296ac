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

// func addVersinesAVX2(total [][2]float64, pairs []Pair, ahead *Pair, x *Lanes, series *[8]float64, turns float64)
TEXT ·addVersinesAVX2(SB), NOSPLIT, $0-80
	MOVQ         total_base+0(FP), R8
	MOVQ         pairs_base+24(FP), SI
	MOVQ         pairs_len+32(FP), CX
	MOVQ         ahead+48(FP), R9
	MOVQ         x+56(FP), DI
	MOVQ         series+64(FP), AX
	VBROADCASTSD turns+72(FP), Y6
	VBROADCASTSD 0(AX), Y7
	VBROADCASTSD 8(AX), Y8
	VBROADCASTSD 16(AX), Y9
	VBROADCASTSD 24(AX), Y10
	VBROADCASTSD 32(AX), Y11
	VBROADCASTSD 40(AX), Y12
	VBROADCASTSD 48(AX), Y13
	VBROADCASTSD 56(AX), Y14
	TESTQ        CX, CX
	JZ           done

pair:
	MOVL         0(R9), AX
	MOVL         4(R9), BX
	SHLQ         $6, AX
	SHLQ         $6, BX
	PREFETCHT0   (DI)(AX*1)
	PREFETCHT0   (DI)(BX*1)
	MOVL         0(SI), AX // I
	MOVL         4(SI), BX // J
	VBROADCASTSD 8(SI), Y2 // Ratio
	SHLQ         $6, AX
	SHLQ         $6, BX
	VMOVUPD      (DI)(AX*1), Y0
	VMOVUPD      32(DI)(AX*1), Y1
	VFNMADD231PD (DI)(BX*1), Y2, Y0
	VFNMADD231PD 32(DI)(BX*1), Y2, Y1
	SINE(Y0, Y2, Y3)
	SINE(Y1, Y4, Y5)
	VMULPD       Y0, Y0, Y0
	VMULPD       Y1, Y1, Y1
	VHADDPD      Y1, Y0, Y0 // the halves of the row, twice over
	VEXTRACTF128 $1, Y0, X1
	VADDPD       X1, X0, X0
	VADDPD       (R8), X0, X0
	VMOVUPD      X0, (R8)
	ADDQ         $16, SI
	ADDQ         $16, R9
	ADDQ         $16, R8
	DECQ         CX
	JNZ          pair

done:
	VZEROUPPER
	RET
