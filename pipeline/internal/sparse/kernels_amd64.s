//go:build !purego

#include "textflag.h"

// A panel's row is 64 bytes: two YMM registers.

// ADD_ROW adds to (low, high) the row of now that entry AX+k of adj names.
#define ADD_ROW(k, low, high) \
	MOVL   (4*k)(SI)(AX*4), DX    \
	SHLQ   $6, DX                 \
	VADDPD (DI)(DX*1), low, low   \
	VADDPD 32(DI)(DX*1), high, high

// ADD_WEIGHTED_ROW does the same, times that entry's weight.
#define ADD_WEIGHTED_ROW(k, low, high) \
	MOVL         (4*k)(SI)(AX*4), DX   \
	SHLQ         $6, DX                \
	VBROADCASTSD (8*k)(R8)(AX*8), Y8   \
	VFMADD231PD  (DI)(DX*1), Y8, low   \
	VFMADD231PD  32(DI)(DX*1), Y8, high

// func advanceRowsAVX2(s *Step, start *uint32, adj *int32, weight, diagonal *float64, now, next, sum *Lanes, lo, hi int)
TEXT ·advanceRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ         s+0(FP), AX
	VBROADCASTSD 0(AX), Y11  // Self
	VBROADCASTSD 8(AX), Y12  // Scale
	VBROADCASTSD 16(AX), Y13 // OfNow
	VBROADCASTSD 24(AX), Y14 // OfNext
	MOVQ         start+8(FP), R9
	MOVQ         adj+16(FP), SI
	MOVQ         weight+24(FP), R8
	MOVQ         diagonal+32(FP), R10
	MOVQ         now+40(FP), DI
	MOVQ         next+48(FP), R11
	MOVQ         sum+56(FP), R12
	MOVQ         lo+64(FP), R13 // the row
	MOVL         (R9)(R13*4), AX // the entry

row:
	CMPQ   R13, hi+72(FP)
	JGE    done
	MOVL   4(R9)(R13*4), BX // the row's end
	LEAQ   -3(BX), CX       // four entries remain while AX < CX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	TESTQ  R8, R8
	JNZ    weighted
	CMPQ   AX, CX
	JGE    plainRest

	PCALIGN $32

plainFour:
	ADD_ROW(0, Y0, Y1)
	ADD_ROW(1, Y2, Y3)
	ADD_ROW(2, Y0, Y1)
	ADD_ROW(3, Y2, Y3)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT  plainFour

plainRest:
	CMPQ AX, BX
	JGE  combine
	ADD_ROW(0, Y0, Y1)
	INCQ AX
	JMP  plainRest

weightedFour:
	ADD_WEIGHTED_ROW(0, Y0, Y1)
	ADD_WEIGHTED_ROW(1, Y2, Y3)
	ADD_WEIGHTED_ROW(2, Y0, Y1)
	ADD_WEIGHTED_ROW(3, Y2, Y3)
	ADDQ $4, AX

weighted:
	CMPQ AX, CX
	JLT  weightedFour

weightedRest:
	CMPQ AX, BX
	JGE  combine
	ADD_WEIGHTED_ROW(0, Y0, Y1)
	INCQ AX
	JMP  weightedRest

combine:
	VADDPD       Y2, Y0, Y0 // W·now
	VADDPD       Y3, Y1, Y1
	VBROADCASTSD (R10)(R13*8), Y8
	MOVQ         R13, DX
	SHLQ         $6, DX
	INCQ         R13
	VMOVUPD      (DI)(DX*1), Y2
	VMOVUPD      32(DI)(DX*1), Y3
	VFMSUB231PD  Y8, Y2, Y0 // 𝓛·now
	VFMSUB231PD  Y8, Y3, Y1
	VMOVUPD      (R11)(DX*1), Y4
	VMOVUPD      32(R11)(DX*1), Y5
	VFMSUB231PD  Y11, Y2, Y4 // Self·now − next
	VFMSUB231PD  Y11, Y3, Y5
	VFMADD231PD  Y12, Y0, Y4
	VFMADD231PD  Y12, Y1, Y5
	VMOVUPD      Y4, (R11)(DX*1)
	VMOVUPD      Y5, 32(R11)(DX*1)
	TESTQ        R12, R12
	JZ           row
	VMULPD       Y13, Y2, Y2
	VMULPD       Y13, Y3, Y3
	VFMADD231PD  Y14, Y4, Y2
	VFMADD231PD  Y14, Y5, Y3
	VADDPD       (R12)(DX*1), Y2, Y2
	VADDPD       32(R12)(DX*1), Y3, Y3
	VMOVUPD      Y2, (R12)(DX*1)
	VMOVUPD      Y3, 32(R12)(DX*1)
	JMP          row

done:
	VZEROUPPER
	RET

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

// func addVersinesAVX2(total []float64, pairs []Pair, x *Lanes, series *[8]float64, turns float64)
TEXT ·addVersinesAVX2(SB), NOSPLIT, $0-72
	MOVQ         total_base+0(FP), R8
	MOVQ         pairs_base+24(FP), SI
	MOVQ         pairs_len+32(FP), CX
	MOVQ         x+48(FP), DI
	MOVQ         series+56(FP), AX
	VBROADCASTSD turns+64(FP), Y6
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
	VFMADD231PD  Y1, Y1, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPD       X1, X0, X0
	VUNPCKHPD    X0, X0, X1
	VADDSD       X1, X0, X0
	VADDSD       (R8), X0, X0
	VMOVSD       X0, (R8)
	ADDQ         $16, SI
	ADDQ         $8, R8
	DECQ         CX
	JNZ          pair

done:
	VZEROUPPER
	RET
