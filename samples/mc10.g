; Each ghost has its own ranking of the four directions. It takes the best legal
; one that brings it nearer to Lambda-Man, or else the best legal one.
; The design is Shamus Young's, from his game for the MC-10.

%x :: [0]
%y :: [1]
%target_x :: [2]
%target_y :: [3]
%back :: [4]                ; the way I came
%way :: [5]                 ; the direction under test
%fallback :: [6]            ; the best legal direction so far
%rank :: [7]                ; the cell of the table that is under test
%end :: [8]                 ; the cell after my row

UP = 0
RIGHT = 1
DOWN = 2
LEFT = 3
NONE = 4
WALL = 0
TABLE = 16

; The rankings, best first, for each ghost index mod 4. Young's own examples
; were up down left right, and right left up down; those do not circle a corner.
    mov [16], UP                        ; ghost 0
    mov [17], RIGHT
    mov [18], LEFT
    mov [19], DOWN

    mov [20], DOWN                      ; ghost 1
    mov [21], RIGHT
    mov [22], LEFT
    mov [23], UP

    mov [24], LEFT                      ; ghost 2
    mov [25], UP
    mov [26], DOWN
    mov [27], RIGHT

    mov [28], LEFT                      ; ghost 3
    mov [29], DOWN
    mov [30], UP
    mov [31], RIGHT

    int 3
    mov %rank, a
    and %rank, 3
    mul %rank, 4
    add %rank, TABLE
    mov %end, %rank
    add %end, 4
    int 6
    mov %back, b
    xor %back, 2
    int 3
    int 5
    mov %x, a
    mov %y, b
    int 1                               ; with no Lambda-Man, I am my own target
    mov %target_x, a
    mov %target_y, b
    mov %fallback, NONE

; Step a, b along %way, and set c if that brings me nearer.
consider:
    mov h, %rank
    mov %way, [h]
    jeq next, %way, %back
    mov a, %x
    mov b, %y
    mov c, 1
    jeq try_up, %way, UP
    jeq try_right, %way, RIGHT
    jeq try_down, %way, DOWN
    dec a
    jlt probe, %target_x, %x
    jmp no_nearer
try_up:
    dec b
    jlt probe, %target_y, %y
    jmp no_nearer
try_right:
    inc a
    jgt probe, %target_x, %x
    jmp no_nearer
try_down:
    inc b
    jgt probe, %target_y, %y
no_nearer:
    mov c, 0
probe:
    int 7
    jeq next, a, WALL
    jeq take, c, 1
    jlt next, %fallback, NONE
    mov %fallback, %way
next:
    inc %rank
    jlt consider, %rank, %end

    jeq done, %fallback, NONE           ; a dead end: the game turns me round
    mov %way, %fallback
take:
    mov a, %way
    int 0
done:
    hlt
