//go:build !purego

#include "textflag.h"

// func prefetchSpan(first unsafe.Pointer, bytes int)
TEXT ·prefetchSpan(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), AX
	MOVQ bytes+8(FP), BX
	// Four lines, or as few as the span has, without a branch.
	MOVQ $192, CX
	CMPQ BX, CX
	CMOVQGT CX, BX
	PREFETCHT0 (AX)
	PREFETCHT0 (AX)(BX*1)
	IMUL3Q $85, BX, BX
	SHRQ $8, BX
	PREFETCHT0 (AX)(BX*1)
	PREFETCHT0 (AX)(BX*2)
	RET

// func prefetchEach(array unsafe.Pointer, size int, to []int32)
TEXT ·prefetchEach(SB), NOSPLIT, $0-40
	MOVQ array+0(FP), AX
	MOVQ size+8(FP), DI
	MOVQ to_base+16(FP), BX
	MOVQ to_len+24(FP), CX
	JMP next
loop:
	MOVL (BX), DX
	IMULQ DI, DX
	PREFETCHT0 (AX)(DX*1)
	ADDQ $4, BX
next:
	SUBQ $1, CX
	JGE loop
	RET

// func prefetchCells(cells unsafe.Pointer, size int, label *int32, to []int32)
TEXT ·prefetchCells(SB), NOSPLIT, $0-48
	MOVQ cells+0(FP), SI
	MOVQ size+8(FP), DI
	MOVQ label+16(FP), AX
	MOVQ to_base+24(FP), BX
	MOVQ to_len+32(FP), CX
	JMP next
loop:
	MOVL (BX), DX
	MOVL (AX)(DX*4), DX
	IMULQ DI, DX
	PREFETCHT0 (SI)(DX*1)
	ADDQ $4, BX
next:
	SUBQ $1, CX
	JGE loop
	RET

// func prefetchRange(first unsafe.Pointer, bytes int)
TEXT ·prefetchRange(SB), NOSPLIT, $0-16
	MOVQ first+0(FP), AX
	MOVQ bytes+8(FP), BX
loop:
	PREFETCHT0 (AX)
	ADDQ $64, AX
	SUBQ $64, BX
	JGT loop
	RET
