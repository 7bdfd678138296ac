//go:build !purego

#include "textflag.h"

// A row of a panel is 64 bytes: two YMM registers.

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
	SUBQ    $8, CX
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
	SUBQ    $8, CX
	JNZ     row

	ADDQ $256, AX
	XORQ $32, BX
	JNZ  pass
	VZEROUPPER
	RET

// With AVX-512 a row is one register, and a whole square is Z0 to Z7.
#define EACH_ROW(DO) DO(0, Z0); DO(1, Z1); DO(2, Z2); DO(3, Z3); DO(4, Z4); DO(5, Z5); DO(6, Z6); DO(7, Z7)
#define LOAD_ROW(k, z) VMOVUPD (64*k)(AX), z
#define STORE_ROW(k, z) VMOVUPD z, (64*k)(AX)
#define ADD_OUTER_ROW(k, z) VFMADD231PD.BCST (8*k)(SI), Z8, z
#define ADD_MIXED_ROW(k, z) VFMADD231PD.BCST (8*k)(SI), z, Z8

// func addInnerAVX512(sum *square, x, y sparse.Panel)
TEXT ·addInnerAVX512(SB), NOSPLIT, $0-56
	MOVQ sum+0(FP), AX
	MOVQ x_base+8(FP), SI
	MOVQ x_len+16(FP), CX
	MOVQ y_base+32(FP), DI
	EACH_ROW(LOAD_ROW)

row:
	VMOVUPD (DI), Z8
	EACH_ROW(ADD_OUTER_ROW)
	ADDQ    $64, SI
	ADDQ    $64, DI
	SUBQ    $8, CX
	JNZ     row
	EACH_ROW(STORE_ROW)
	VZEROUPPER
	RET

// func addMixedAVX512(x, y sparse.Panel, mix *square)
TEXT ·addMixedAVX512(SB), NOSPLIT, $0-56
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	MOVQ y_base+24(FP), SI
	MOVQ mix+48(FP), AX
	EACH_ROW(LOAD_ROW)

row:
	VMOVUPD (DI), Z8
	EACH_ROW(ADD_MIXED_ROW)
	VMOVUPD Z8, (DI)
	ADDQ    $64, SI
	ADDQ    $64, DI
	SUBQ    $8, CX
	JNZ     row
	VZEROUPPER
	RET
