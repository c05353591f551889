%runs :: [0]
    inc %runs
    mov a, [9]
    sub a, %runs
    mov b, 3
    sub b, %runs
    div c, b
    mov a, 0
    int 0
    jgt 99, %runs, 3
    int 8
    hlt
