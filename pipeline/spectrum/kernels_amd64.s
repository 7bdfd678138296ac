//go:build !purego

#include "textflag.h"

// A row of a panel, and a narrow row, is 64 bytes: two YMM registers.

// LOAD_FOUR_ROWS puts half of the square at AX into Y0 to Y7.
#define LOAD_FOUR_ROWS \
	VMOVUPD 0(AX), Y0 \
	VMOVUPD 32(AX), Y1 \
	VMOVUPD 64(AX), Y2 \
	VMOVUPD 96(AX), Y3 \
	VMOVUPD 128(AX), Y4 \
	VMOVUPD 160(AX), Y5 \
	VMOVUPD 192(AX), Y6 \
	VMOVUPD 224(AX), Y7

// ADD_OUTER adds lane k of x's row, times y's row in (Y8, Y9), to (low, high).
#define ADD_OUTER(k, low, high) \
	VBROADCASTSD (8*k)(SI), Y10 \
	VFMADD231PD  Y8, Y10, low   \
	VFMADD231PD  Y9, Y10, high

// func addInnerAVX2(sum *square, x, y sparse.Panel)
TEXT ·addInnerAVX2(SB), NOSPLIT, $0-56
	MOVQ sum+0(FP), AX
	XORQ BX, BX // the offset of the four lanes of x that a pass takes

pass:
	MOVQ    x_base+8(FP), SI
	MOVQ    x_len+16(FP), CX
	MOVQ    y_base+32(FP), DI
	ADDQ    BX, SI
	LOAD_FOUR_ROWS

row:
	VMOVUPD (DI), Y8
	VMOVUPD 32(DI), Y9
	ADD_OUTER(0, Y0, Y1)
	ADD_OUTER(1, Y2, Y3)
	ADD_OUTER(2, Y4, Y5)
	ADD_OUTER(3, Y6, Y7)
	ADDQ    $64, SI
	ADDQ    $64, DI
	DECQ    CX
	JNZ     row

	VMOVUPD Y0, 0(AX)
	VMOVUPD Y1, 32(AX)
	VMOVUPD Y2, 64(AX)
	VMOVUPD Y3, 96(AX)
	VMOVUPD Y4, 128(AX)
	VMOVUPD Y5, 160(AX)
	VMOVUPD Y6, 192(AX)
	VMOVUPD Y7, 224(AX)
	ADDQ    $256, AX
	XORQ    $32, BX
	JNZ     pass
	VZEROUPPER
	RET

// ADD_MIXED adds lane k of y's row, times a row of mix in (low, high), to (Y8, Y9).
#define ADD_MIXED(k, low, high) \
	VBROADCASTSD (8*k)(SI), Y10 \
	VFMADD231PD  low, Y10, Y8   \
	VFMADD231PD  high, Y10, Y9

// func addMixedAVX2(x, y sparse.Panel, mix *square)
TEXT ·addMixedAVX2(SB), NOSPLIT, $0-56
	MOVQ mix+48(FP), AX
	XORQ BX, BX // the offset of the four lanes of y that a pass takes

pass:
	MOVQ    x_base+0(FP), DI
	MOVQ    x_len+8(FP), CX
	MOVQ    y_base+24(FP), SI
	ADDQ    BX, SI
	LOAD_FOUR_ROWS

row:
	VMOVUPD (DI), Y8
	VMOVUPD 32(DI), Y9
	ADD_MIXED(0, Y0, Y1)
	ADD_MIXED(1, Y2, Y3)
	ADD_MIXED(2, Y4, Y5)
	ADD_MIXED(3, Y6, Y7)
	VMOVUPD Y8, (DI)
	VMOVUPD Y9, 32(DI)
	ADDQ    $64, SI
	ADDQ    $64, DI
	DECQ    CX
	JNZ     row

	ADDQ $256, AX
	XORQ $32, BX
	JNZ  pass
	VZEROUPPER
	RET

// FETCH starts to load the row of now that entry AX+k of ahead names.
#define FETCH(k) \
	MOVL       (4*k)(R15)(AX*4), DX \
	SHLQ       $6, DX               \
	PREFETCHT0 (DI)(DX*1)

// ADD_NEIGHBOUR adds to (low, high) the row of now that entry AX+k of adj names.
#define ADD_NEIGHBOUR(k, low, high) \
	FETCH(k)                    \
	MOVL   (4*k)(SI)(AX*4), DX  \
	SHLQ   $6, DX               \
	VADDPS (DI)(DX*1), low, low \
	VADDPS 32(DI)(DX*1), high, high

// func relaxAVX2(start *uint32, adj, ahead *int32, weight *float32, rows *rowFactors, source, now, before *narrow, lo, hi int, push float32)
TEXT ·relaxAVX2(SB), NOSPLIT, $0-84
	MOVQ         start+0(FP), R9
	MOVQ         adj+8(FP), SI
	MOVQ         ahead+16(FP), R15
	MOVQ         weight+24(FP), R8
	MOVQ         rows+32(FP), R10
	MOVQ         source+40(FP), R12
	MOVQ         now+48(FP), DI
	MOVQ         before+56(FP), R11
	MOVQ         lo+64(FP), R13 // the row
	VBROADCASTSS push+80(FP), Y11
	MOVL         (R9)(R13*4), AX // the entry

	// Far from where a vector lives its entries become subnormal, which is slow.
	// They are rounded to a multiple of 2⁻⁶³, by adding and taking away 2⁻⁴⁰.
	MOVL         $0x2b800000, DX
	VMOVD        DX, X12
	VBROADCASTSS X12, Y12

row:
	CMPQ   R13, hi+72(FP)
	JGE    done
	MOVL   4(R9)(R13*4), BX // the row's end
	LEAQ   -3(BX), CX       // four entries remain while AX < CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	TESTQ  R8, R8
	JNZ    weighted
	CMPQ   AX, CX
	JGE    rest

	PCALIGN $32

four:
	ADD_NEIGHBOUR(0, Y0, Y1)
	ADD_NEIGHBOUR(1, Y2, Y3)
	ADD_NEIGHBOUR(2, Y0, Y1)
	ADD_NEIGHBOUR(3, Y2, Y3)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT  four

rest:
	CMPQ AX, BX
	JGE  combine
	ADD_NEIGHBOUR(0, Y0, Y1)
	INCQ AX
	JMP  rest

weighted:
	CMPQ         AX, BX
	JGE          combine
	FETCH(0)
	MOVL         (SI)(AX*4), DX
	SHLQ         $6, DX
	VBROADCASTSS (R8)(AX*4), Y8
	VFMADD231PS  (DI)(DX*1), Y8, Y0
	VFMADD231PS  32(DI)(DX*1), Y8, Y1
	INCQ         AX
	JMP          weighted

combine:
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y1, Y1
	VBROADCASTSS (R10)(R13*8), Y8  // own
	VBROADCASTSS 4(R10)(R13*8), Y9 // neighbours
	MOVQ         R13, DX
	SHLQ         $6, DX
	INCQ         R13
	VFMSUB213PS  (R11)(DX*1), Y9, Y0
	VFMSUB213PS  32(R11)(DX*1), Y9, Y1
	VFMADD231PS  (DI)(DX*1), Y8, Y0
	VFMADD231PS  32(DI)(DX*1), Y8, Y1
	VFMADD231PS  (R12)(DX*1), Y11, Y0
	VFMADD231PS  32(R12)(DX*1), Y11, Y1
	VADDPS       Y12, Y0, Y0
	VADDPS       Y12, Y1, Y1
	VSUBPS       Y12, Y0, Y0
	VSUBPS       Y12, Y1, Y1
	VMOVUPS      Y0, (R11)(DX*1)
	VMOVUPS      Y1, 32(R11)(DX*1)
	JMP          row

done:
	VZEROUPPER
	RET
