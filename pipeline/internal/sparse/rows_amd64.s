//go:build !purego

#include "textflag.h"

// A panel's row is 64 bytes in either precision: one AVX-512 register, or two of AVX2, of
// which the second is Y1, Y3 or Y5. Both take the same steps, and so give the same bits.
//
// Each width defines its registers, and these, which ignore their last operands with AVX-512:
//
//	BOTH(op, a, b, c, a2, b2, c2)   op on each half of a row
//	MOVE(from, to, from2, to2)
//
// Each precision defines ADD, MUL, FMADD, FMSUB, and these:
//
//	SPREAD(from, x, v)   puts a float64 into every lane of register v, whose low part is x
//	WEIGHT(k)            puts the weight of entry AX+k into every lane of FACTOR

// FETCH starts to load the row of now that entry AX+k of ahead names.
#define FETCH(k)                     \
	MOVL       (4*k)(R15)(AX*4), R14 \
	SHLQ       $6, R14               \
	PREFETCHT0 (DI)(R14*1)

// ADD_ROW adds to (low, high) the row of now that entry AX+k of adj names.
#define ADD_ROW(k, low, high)                                 \
	MOVL (4*k)(SI)(AX*4), DX                                  \
	SHLQ $6, DX                                               \
	BOTH(ADD, (DI)(DX*1), low, low, 32(DI)(DX*1), high, high)

// ADD_WEIGHTED_ROW does the same, times that entry's weight.
#define ADD_WEIGHTED_ROW(k, low, high)                               \
	MOVL (4*k)(SI)(AX*4), DX                                         \
	SHLQ $6, DX                                                      \
	WEIGHT(k)                                                        \
	BOTH(FMADD, (DI)(DX*1), FACTOR, low, 32(DI)(DX*1), FACTOR, high)

// ADD_ROWS adds up a row's entries, four at a time while it can. If ahead is nil, it fetches none early.
#define ADD_ROWS(ADD_ONE, fetch, four, test, rest) \
	JMP   test                                     \
	PCALIGN $32                                    \
fetch:                                             \
	FETCH(0); FETCH(1); FETCH(2); FETCH(3)         \
four:                                              \
	ADD_ONE(0, SUM, Y1)                            \
	ADD_ONE(1, OTHER, Y3)                          \
	ADD_ONE(2, SUM, Y1)                            \
	ADD_ONE(3, OTHER, Y3)                          \
	ADDQ  $4, AX                                   \
test:                                              \
	CMPQ  AX, CX                                   \
	JGE   rest                                     \
	TESTQ R15, R15                                 \
	JZ    four                                     \
	JMP   fetch                                    \
rest:                                              \
	CMPQ  AX, BX                                   \
	JGE   combine                                  \
	TESTQ R15, R15                                 \
	JZ    4(PC)                                    \
	FETCH(0)                                       \
	ADD_ONE(0, SUM, Y1)                            \
	INCQ  AX                                       \
	JMP   rest

#define ADVANCE_ROWS                                                                    \
	MOVQ s+0(FP), AX                                                                    \
	SPREAD(0(AX), X11, SELF)                                                            \
	SPREAD(8(AX), X12, SCALE)                                                           \
	SPREAD(16(AX), X13, PUSH)                                                           \
	MOVQ start+8(FP), R9                                                                \
	MOVQ adj+16(FP), SI                                                                 \
	MOVQ ahead+24(FP), R15                                                              \
	MOVQ weight+32(FP), R8                                                              \
	MOVQ diagonal+40(FP), R10                                                           \
	MOVQ now+56(FP), DI                                                                 \
	MOVQ next+64(FP), R11                                                               \
	MOVQ source+72(FP), R12                                                             \
	MOVQ lo+80(FP), R13  /* the row */                                                  \
	MOVL (R9)(R13*4), AX /* the entry */                                                \
row:                                                                                    \
	CMPQ  R13, hi+88(FP)                                                                \
	JGE   done                                                                          \
	MOVL  4(R9)(R13*4), BX /* the row's end */                                          \
	LEAQ  -3(BX), CX       /* four entries remain while AX < CX */                      \
	BOTH(VXORPD, X0, X0, X0, X1, X1, X1)                                                \
	BOTH(VXORPD, X2, X2, X2, X3, X3, X3)                                                \
	TESTQ R8, R8                                                                        \
	JNZ   weightedTest                                                                  \
	ADD_ROWS(ADD_ROW, plainFetch, plainFour, plainTest, plainRest)                      \
	ADD_ROWS(ADD_WEIGHTED_ROW, weightedFetch, weightedFour, weightedTest, weightedRest) \
combine:                                                                                \
	BOTH(ADD, OTHER, SUM, SUM, Y3, Y1, Y1) /* W·now */                                  \
	VMOVAPD SCALE, SCALED                                                               \
	MOVQ    speed+48(FP), DX                                                            \
	TESTQ   DX, DX                                                                      \
	JZ      step                                                                        \
	SPREAD((DX)(R13*8), X9, SCALED)                                                     \
	MUL     SCALE, SCALED, SCALED                                                       \
step:                                                                                   \
	SPREAD((R10)(R13*8), X8, FACTOR)                                                    \
	MOVQ R13, DX                                                                        \
	SHLQ $6, DX                                                                         \
	INCQ R13                                                                            \
	MOVE((DI)(DX*1), OTHER, 32(DI)(DX*1), Y3)                                           \
	BOTH(FMSUB, FACTOR, OTHER, SUM, FACTOR, Y3, Y1) /* diagonal·now − W·now */          \
	MOVE((R11)(DX*1), NEXT, 32(R11)(DX*1), Y5)                                          \
	BOTH(FMSUB, SELF, OTHER, NEXT, SELF, Y3, Y5) /* Self·now − next */                  \
	BOTH(FMADD, (R12)(DX*1), PUSH, NEXT, 32(R12)(DX*1), PUSH, Y5)                       \
	BOTH(FMADD, SCALED, SUM, NEXT, SCALED, Y1, Y5)                                      \
	MOVE(NEXT, (R11)(DX*1), Y5, 32(R11)(DX*1))                                          \
	JMP  row                                                                            \
done:                                                                                   \
	VZEROUPPER

// Far from where a vector lives its entries become subnormal, which is slow. So in
// single precision they count as 0.
#define ADVANCE_FLUSHING \
	VSTMXCSR 0(SP)       \
	MOVL     0(SP), AX   \
	ORL      $0x8040, AX \
	MOVL     AX, 4(SP)   \
	VLDMXCSR 4(SP)       \
	ADVANCE_ROWS         \
	VLDMXCSR 0(SP)

#define SUM Y0
#define OTHER Y2
#define NEXT Y4
#define FACTOR Y8
#define SCALED Y9
#define SELF Y11
#define SCALE Y12
#define PUSH Y13
#define BOTH(op, a, b, c, a2, b2, c2) op a, b, c; op a2, b2, c2
#define MOVE(from, to, from2, to2) VMOVUPD from, to; VMOVUPD from2, to2

#define ADD VADDPD
#define MUL VMULPD
#define FMADD VFMADD231PD
#define FMSUB VFMSUB231PD
#define SPREAD(from, x, v) VBROADCASTSD from, v
#define WEIGHT(k) VBROADCASTSD (8*k)(R8)(AX*8), FACTOR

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
#define SPREAD(from, x, v) VCVTSD2SS from, X11, x; VBROADCASTSS x, v
#define WEIGHT(k) VBROADCASTSS (4*k)(R8)(AX*4), FACTOR

TEXT ·advanceSingleAVX2(SB), NOSPLIT, $8-96
	ADVANCE_FLUSHING
	RET

#undef SUM
#undef OTHER
#undef NEXT
#undef FACTOR
#undef SCALED
#undef SELF
#undef SCALE
#undef PUSH
#undef BOTH
#undef MOVE

#define SUM Z0
#define OTHER Z2
#define NEXT Z4
#define FACTOR Z8
#define SCALED Z9
#define SELF Z11
#define SCALE Z12
#define PUSH Z13
#define BOTH(op, a, b, c, a2, b2, c2) op a, b, c
#define MOVE(from, to, from2, to2) VMOVUPD from, to

TEXT ·advanceSingleAVX512(SB), NOSPLIT, $8-96
	ADVANCE_FLUSHING
	RET

#undef ADD
#undef MUL
#undef FMADD
#undef FMSUB
#undef SPREAD
#undef WEIGHT

#define ADD VADDPD
#define MUL VMULPD
#define FMADD VFMADD231PD
#define FMSUB VFMSUB231PD
#define SPREAD(from, x, v) VBROADCASTSD from, v
#define WEIGHT(k) VBROADCASTSD (8*k)(R8)(AX*8), FACTOR

TEXT ·advanceDoubleAVX512(SB), NOSPLIT, $0-96
	ADVANCE_ROWS
	RET
