; Falls into its own subroutine, ignores what that finds, and jumps through a table.
%link :: [0]
%found :: [1]
%turns :: [2]

    mov %turns, 0
    mov %link, back
    jmp look
back:
    inc %turns
    jgt choose, %turns, 1
look:
    int 1
    mov %found, a
    mov pc, %link
choose:
    int 3
    and a, 1
    add a, ways
    mov pc, a
ways:
    jmp sideways
    hlt
sideways:
    mov a, 3
    int 0
    hlt
