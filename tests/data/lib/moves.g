; Steps through the maze.
table dx = 0, 1, 0, -1
table dy = -1, 0, 1, 0

macro shift cell, steps
    mov g, &steps
    add g, e
    add cell, [g]
endm

macro advance x, y
    shift x, dx
    shift y, dy
endm
