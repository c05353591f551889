; A sound chaser. Each test of `ghostdbg test` puts one bug into it.
var his_x, his_y, x, y, wide, high, across, along
main:
    int 1
    mov his_x, a
    mov his_y, b
    int 3
    int 5
    mov x, a
    mov y, b
    mov across, RIGHT
    mov wide, his_x
    sub wide, x
    jgt east, his_x, x
    mov across, LEFT
    mov wide, x
    sub wide, his_x
east:
    mov along, DOWN
    mov high, his_y
    sub high, y
    jgt south, his_y, y
    mov along, UP
    mov high, y
    sub high, his_y
south:
    mov c, across
    jgt chosen, wide, high
    mov c, along
chosen:
    int 3
    int 6
    jeq flee, a, 1
ask:
    mov a, c
    int 0
    hlt
flee:
    xor c, 2
    jmp ask
