; Goes the way in which it sees furthest.
SIGHT = 6
var best, seen[4]
include "lib/moves.g"

    mov best, 0
    rept 4, way
        mov e, way
        call look
        mov seen[way], f
        if f > best
            mov best, f
            mov a, way
            int request
        endif
    endr
    hlt

proc look
    var x, y
    int index
    int position
    mov x, a
    mov y, b
    mov f, 0
    while f < SIGHT
        advance x, y
        mov a, x
        mov b, y
        int square
        jeq done, a, WALL
        inc f
    endwhile
done:
    ret
endp
