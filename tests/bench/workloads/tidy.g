; Sums the squares near it through a table, and neither wraps nor reads what it has not written.
var x, y, seen[8]
    int index
    int position
    mov x, a
    mov y, b
    mov c, 0
look:
    mov a, x
    add a, c
    mov b, y
    int square
    mov h, &seen
    add h, c
    mov [h], a
    inc c
    jlt look, c, 8
    mov d, 0
    mov h, &seen
weigh:
    add d, [h]
    inc h
    jlt weigh, h, &seen + 8
    and d, 3
    mov a, d
    int request
    hlt
