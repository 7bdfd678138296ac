//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func lookUpAVX2(table *geometric, steps *[block]int, random *lanes) uint32
TEXT ·lookUpAVX2(SB), NOSPLIT, $0-28
	MOVQ         table+0(FP), SI
	MOVQ         steps+8(FP), DI
	MOVQ         random+16(FP), BX
	VMOVDQU      lanes_a(BX), Y0
	VMOVDQU      lanes_b(BX), Y1
	VMOVDQU      lanes_c(BX), Y2
	VMOVDQU      lanes_counter(BX), Y3
	VPBROADCASTD geometric_last(SI), Y4
	VPCMPEQD     Y5, Y5, Y5             // −1 at any width
	VPSRLQ       $32, Y5, Y6            // the low half of each lane
	VPXOR        Y7, Y7, Y7             // the union
	MOVQ         $(const_block/8), CX

eight:
	// Y8 = four 64-bit numbers from SFC64.
	VPADDQ Y0, Y1, Y8
	VPADDQ Y3, Y8, Y8
	VPSUBQ Y5, Y3, Y3
	VPSRLQ $11, Y1, Y0
	VPXOR  Y1, Y0, Y0
	VPSLLQ $3, Y2, Y1
	VPADDQ Y2, Y1, Y1
	VPSLLQ $24, Y2, Y9
	VPSRLQ $40, Y2, Y2
	VPOR   Y9, Y2, Y2
	VPADDQ Y8, Y2, Y2

	// Y8 = min(r, cells[r & last]) & last + 1, for each 32-bit half r.
	VPAND      Y4, Y8, Y9
	VMOVDQA    Y5, Y10
	VPXOR      Y11, Y11, Y11
	VPGATHERDD Y10, geometric_cells(SI)(Y9*4), Y11
	VPMINUD    Y11, Y8, Y8
	VPAND      Y4, Y8, Y8
	VPSUBD     Y5, Y8, Y8
	VPOR       Y8, Y7, Y7

	VPAND   Y6, Y8, Y9
	VPSRLQ  $32, Y8, Y8
	VMOVDQU Y9, (DI)
	VMOVDQU Y8, 32(DI)
	ADDQ    $64, DI
	DECQ    CX
	JNZ     eight

	VMOVDQU      Y0, lanes_a(BX)
	VMOVDQU      Y1, lanes_b(BX)
	VMOVDQU      Y2, lanes_c(BX)
	VMOVDQU      Y3, lanes_counter(BX)
	VEXTRACTI128 $1, Y7, X8
	VPOR         X8, X7, X7
	VPSHUFD      $0x4e, X7, X8
	VPOR         X8, X7, X7
	VPSHUFD      $0xb1, X7, X8
	VPOR         X8, X7, X7
	VMOVD        X7, AX
	VZEROUPPER
	MOVL         AX, ret+24(FP)
	RET
