; x is a global, a parameter and a proc's own variable.
var x, y
macro clamp x
    and x, 15
    inc x
endm
macro twice x
    clamp d
    clamp x
endm
    mov x, 7
    mov y, 200
    mov d, 40
    clamp y
    twice y
    call look
done:
    hlt
proc look
    var x
    add x, 10
    jeq done, x, 0
done:
    ret
endp
