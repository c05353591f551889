; A ghost to copy and improve. It tries each way that it may go, and takes the one
; that leads nearest to Lambda-Man or, in fright, furthest from him.

var x, y, back, vitality, lambda_x, lambda_y
var way, score, best
table dx = 0, 1, 0, -1          ; what a step adds, by direction
table dy = -1, 0, 1, 0

macro entry into, steps         ; into = steps[way]
    mov h, &steps
    add h, way
    mov into, [h]
endm

macro reward new, old, his      ; score a step that closes the gap on one axis
    if old < his
        add score, new
        sub score, old
    endif
    if old > his
        add score, old
        sub score, new
    endif
endm

    int lambdaman
    mov lambda_x, a
    mov lambda_y, b
    int index
    int position
    mov x, a
    mov y, b
    int index
    int state
    mov vitality, a
    xor b, 2                    ; the opposite of my direction
    mov back, b

    mov best, 0
    mov way, 0
    while way < 4
        call judge
        if score > best
            mov best, score
            mov a, way
            int request
        endif
        inc way
    endwhile
    hlt

proc judge                      ; score = 0 if the way is shut, and otherwise 1 to 3
    mov score, 0
    entry c, dx
    entry d, dy
    add c, x
    add d, y
    mov a, c
    mov b, d
    int square
    jeq done, a, WALL
    jeq done, way, back
    mov score, 2
    reward c, x, lambda_x
    reward d, y, lambda_y
    if vitality == FRIGHT
        mul score, -1
        add score, 4
    endif
done:
    assert score <= 3
    ret
endp
