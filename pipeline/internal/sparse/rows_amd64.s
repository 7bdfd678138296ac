//go:build !purego

#include "textflag.h"

// A panel's row is 64 bytes in either precision: two YMM registers. One AVX-512
// register would be no faster, since the kernels wait for memory.
//
// Each precision defines ADD, MUL, FMADD, FMSUB and SPREAD(from, x, y), which
// puts a float64 from memory into every lane of register y, whose low half is x.
// WEIGHT(k) puts the weight of entry AX+k into every lane of Y8.

// FETCH starts to load the row of now that entry AX+k of ahead names.
#define FETCH(k) \
	MOVL       (4*k)(R15)(AX*4), R14 \
	SHLQ       $6, R14               \
	PREFETCHT0 (DI)(R14*1)

// ADD_ROW adds to (low, high) the row of now that entry AX+k of adj names.
#define ADD_ROW(k, low, high) \
	FETCH(k)                   \
	MOVL (4*k)(SI)(AX*4), DX   \
	SHLQ $6, DX                \
	ADD  (DI)(DX*1), low, low  \
	ADD  32(DI)(DX*1), high, high

// ADD_WEIGHTED_ROW does the same, times that entry's weight.
#define ADD_WEIGHTED_ROW(k, low, high) \
	FETCH(k)                        \
	MOVL  (4*k)(SI)(AX*4), DX       \
	SHLQ  $6, DX                    \
	WEIGHT(k)                       \
	FMADD (DI)(DX*1), Y8, low       \
	FMADD 32(DI)(DX*1), Y8, high

#define ADVANCE_ROWS                                                \
	MOVQ s+0(FP), AX                                                \
	SPREAD(0(AX), X11, Y11)  /* Self */                             \
	SPREAD(8(AX), X12, Y12)  /* Scale */                            \
	SPREAD(16(AX), X13, Y13) /* Push */                             \
	MOVQ start+8(FP), R9                                            \
	MOVQ adj+16(FP), SI                                             \
	MOVQ ahead+24(FP), R15                                          \
	MOVQ weight+32(FP), R8                                          \
	MOVQ diagonal+40(FP), R10                                       \
	MOVQ now+56(FP), DI                                             \
	MOVQ next+64(FP), R11                                           \
	MOVQ source+72(FP), R12                                         \
	MOVQ lo+80(FP), R13  /* the row */                              \
	MOVL (R9)(R13*4), AX /* the entry */                            \
row:                                                                \
	CMPQ   R13, hi+88(FP)                                           \
	JGE    done                                                     \
	MOVL   4(R9)(R13*4), BX /* the row's end */                     \
	LEAQ   -3(BX), CX       /* four entries remain while AX < CX */ \
	VXORPD Y0, Y0, Y0                                               \
	VXORPD Y1, Y1, Y1                                               \
	VXORPD Y2, Y2, Y2                                               \
	VXORPD Y3, Y3, Y3                                               \
	TESTQ  R8, R8                                                   \
	JNZ    weighted                                                 \
	CMPQ   AX, CX                                                   \
	JGE    plainRest                                                \
	PCALIGN $32                                                     \
plainFour:                                                          \
	ADD_ROW(0, Y0, Y1)                                              \
	ADD_ROW(1, Y2, Y3)                                              \
	ADD_ROW(2, Y0, Y1)                                              \
	ADD_ROW(3, Y2, Y3)                                              \
	ADDQ $4, AX                                                     \
	CMPQ AX, CX                                                     \
	JLT  plainFour                                                  \
plainRest:                                                          \
	CMPQ AX, BX                                                     \
	JGE  combine                                                    \
	ADD_ROW(0, Y0, Y1)                                              \
	INCQ AX                                                         \
	JMP  plainRest                                                  \
weightedFour:                                                       \
	ADD_WEIGHTED_ROW(0, Y0, Y1)                                     \
	ADD_WEIGHTED_ROW(1, Y2, Y3)                                     \
	ADD_WEIGHTED_ROW(2, Y0, Y1)                                     \
	ADD_WEIGHTED_ROW(3, Y2, Y3)                                     \
	ADDQ $4, AX                                                     \
weighted:                                                           \
	CMPQ AX, CX                                                     \
	JLT  weightedFour                                               \
weightedRest:                                                       \
	CMPQ AX, BX                                                     \
	JGE  combine                                                    \
	ADD_WEIGHTED_ROW(0, Y0, Y1)                                     \
	INCQ AX                                                         \
	JMP  weightedRest                                               \
combine:                                                            \
	ADD     Y2, Y0, Y0 /* W·now */                                  \
	ADD     Y3, Y1, Y1                                              \
	VMOVAPD Y12, Y9                                                 \
	MOVQ    speed+48(FP), DX                                        \
	TESTQ   DX, DX                                                  \
	JZ      step                                                    \
	SPREAD((DX)(R13*8), X9, Y9)                                     \
	MUL     Y12, Y9, Y9                                             \
step:                                                               \
	SPREAD((R10)(R13*8), X8, Y8)                                    \
	MOVQ    R13, DX                                                 \
	SHLQ    $6, DX                                                  \
	INCQ    R13                                                     \
	VMOVUPD (DI)(DX*1), Y2                                          \
	VMOVUPD 32(DI)(DX*1), Y3                                        \
	FMSUB   Y8, Y2, Y0 /* diagonal·now − W·now */                   \
	FMSUB   Y8, Y3, Y1                                              \
	VMOVUPD (R11)(DX*1), Y4                                         \
	VMOVUPD 32(R11)(DX*1), Y5                                       \
	FMSUB   Y11, Y2, Y4 /* Self·now − next */                       \
	FMSUB   Y11, Y3, Y5                                             \
	FMADD   (R12)(DX*1), Y13, Y4                                    \
	FMADD   32(R12)(DX*1), Y13, Y5                                  \
	FMADD   Y9, Y0, Y4                                              \
	FMADD   Y9, Y1, Y5                                              \
	VMOVUPD Y4, (R11)(DX*1)                                         \
	VMOVUPD Y5, 32(R11)(DX*1)                                       \
	JMP     row                                                     \
done:                                                               \
	VZEROUPPER

#define ADD VADDPD
#define MUL VMULPD
#define FMADD VFMADD231PD
#define FMSUB VFMSUB231PD
#define SPREAD(from, x, y) VBROADCASTSD from, y
#define WEIGHT(k) VBROADCASTSD (8*k)(R8)(AX*8), Y8

// func advanceDoubleAVX2(s *Step, start *uint32, adj, ahead *int32, weight, diagonal, speed, now, next, source *float64, lo, hi int)
TEXT ·advanceDoubleAVX2(SB), NOSPLIT, $0-96
	ADVANCE_ROWS
	RET

#undef ADD
#undef MUL
#undef FMADD
#undef FMSUB
#undef SPREAD
#undef WEIGHT

#define ADD VADDPS
#define MUL VMULPS
#define FMADD VFMADD231PS
#define FMSUB VFMSUB231PS
#define SPREAD(from, x, y) VCVTSD2SS from, X11, x; VBROADCASTSS x, y
#define WEIGHT(k) VBROADCASTSS (4*k)(R8)(AX*4), Y8

// Far from where a vector lives its entries become subnormal, which is slow. So in
// single precision they count as 0.
//
// func advanceSingleAVX2(s *Step, start *uint32, adj, ahead *int32, weight *float32, diagonal, speed *float64, now, next, source *float32, lo, hi int)
TEXT ·advanceSingleAVX2(SB), NOSPLIT, $8-96
	VSTMXCSR 0(SP)
	MOVL     0(SP), AX
	ORL      $0x8040, AX
	MOVL     AX, 4(SP)
	VLDMXCSR 4(SP)
	ADVANCE_ROWS
	VLDMXCSR 0(SP)
	RET
