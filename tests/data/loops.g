; Calls that return somewhere other than the next instruction. Every subroutine adds to c.
main:
    mov b, 0
top:
    inc b
    jeq by_number, b, 3
    mov h, top
    jmp simple
by_number:
    mov h, 8
    jmp simple
    hlt
; From pc, over an instruction.
    mov h, pc
    add h, 4
    jmp simple
    hlt
; On a stack, through a nested call.
    mov g, 200
    mov [g], either
    inc g
    jmp stacked
    hlt
; One of two return points.
either:
    mov [1], even
    mov [2], odd
    jmp choose
    hlt
odd:
    inc d
even:
; This stores a label for the next run, and is no call.
    mov [3], main
    jmp arguments
    mov pc, [3]
arguments:
; Nor is a callback a return point, or a number that a later test has as its target too.
    mov g, simple
    mov h, tested
    jmp each
tested:
    mov e, 0
    jmp counted
    hlt
counted:
    inc e
    mov f, 0
    jmp done
    hlt
done:
    jgt asked, c, 1
    jeq main, f, 0
asked:
    mov a, c
    int 0
    hlt

simple:
    inc c
    mov pc, h
stacked:
    mov h, popped
    jmp simple
    hlt
popped:
    dec g
    mov f, [g]
    mov pc, f
choose:
    inc c
    jeq chose_odd, c, 1
    mov pc, [1]
chose_odd:
    mov pc, [2]
each:
    mov pc, g
