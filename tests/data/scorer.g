; Scores each open way by the distance that it leaves to Lambda-Man, and asks once, at the end.
var way, best, best_way, x, y, lambda_x, lambda_y

    int 1
    mov lambda_x, a
    mov lambda_y, b
    int 3
    int 5
    mov x, a
    mov y, b
    mov best, 255
    mov way, 0
again:
    mov a, x
    mov b, y
    jeq above, way, 0
    jeq beside, way, 1
    jeq below, way, 2
    dec a
    jmp probe
above:
    dec b
    jmp probe
beside:
    inc a
    jmp probe
below:
    inc b
probe:
    mov c, a
    mov d, b
    int 7
    jeq skip, a, 0
    sub c, lambda_x
    jlt got_x, c, 128
    mul c, 255
got_x:
    sub d, lambda_y
    jlt got_y, d, 128
    mul d, 255
got_y:
    add c, d
    jgt skip, c, best
    mov best, c
    mov best_way, way
skip:
    inc way
    jlt again, way, 4
    mov a, best_way
    int 0
    hlt
