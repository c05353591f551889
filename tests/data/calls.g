; One call in each idiom. Every subroutine adds to a.
%ret :: [0]
%scratch :: [1]
%chain :: [2]
main:
    mov a, 0
    mov %ret, by_pc
    jmp labelled
by_pc:
    mov g, pc
    jeq callee_adds, 0, 0
; The caller adds.
    mov %ret, pc
    add %ret, 3
    jmp labelled
; On a stack.
    mov h, 200
    mov [h], by_chain
    inc h
    jmp outer
by_chain:
    mov %chain, table
    jmp chained
table:
    mov f, pc
    add f, 4
    mov pc, f
    hlt
    and a, 3
    int 0
    hlt

labelled:
    inc a
    mov pc, %ret
callee_adds:
    inc a
    add g, 2
    mov pc, g
outer:
    mov [h], pc
    inc h
    jmp inner
    dec h
    mov pc, [h]
inner:
    inc a
    dec h
    mov %scratch, [h]
    add %scratch, 3
    mov pc, %scratch
chained:
    inc a
    jeq table, %chain, table
    hlt
