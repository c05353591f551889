; Smart is Idiot with a clock: now and then it scatters to a corner of its own.
; The design is team Gagallium's, from the ICFP Programming Contest 2014.

%current_dir :: [0]
%current_x :: [1]
%current_y :: [2]
%primary :: [3]             ; the direction that points most nearly at the target
%secondary :: [4]           ; the next best
%x :: [5]
%y :: [6]
%target_x :: [7]
%target_y :: [8]
%alpha :: [9]
%phi :: [10]
%me :: [11]
%vitality :: [12]
%clock :: [13]              ; runs since I was last sent home, modulo 128
%last_x :: [14]
%last_y :: [15]
%neighbour_return :: [16]

WALL = 0
FRIGHT = 1

; Who am I, and where?
main:
    int 3
    mov %me, a
    int 6
    mov %vitality, a
    mov a, %me
    int 5
    mov %x, a
    mov %y, b

; One step changes x + y by 1. Any more, and I have been sent home.
    sub a, %last_x
    sub b, %last_y
    add a, b
    inc a                               ; a step gives 0 or 2
    mov %last_x, %x
    mov %last_y, %y
    jlt same_life, a, 3
    mov %clock, 0
same_life:

; Scatter for 32 runs out of every 128, and in fright.
    mov a, %clock
    inc %clock
    and %clock, 127
    jlt scatter, a, 32
    jeq scatter, %vitality, FRIGHT
    int 1
    mov %target_x, a
    mov %target_y, b
    jmp aim

; A ghost cannot ask for the maze's size, so its corner is at 0 or 255.
scatter:
    mov %target_x, %me
    and %target_x, 1
    mul %target_x, 255
    mov %target_y, %me
    div %target_y, 2
    and %target_y, 1
    mul %target_y, 255

; Aim in eighths of a turn, clockwise from up. %alpha is the middle of the
; target's quadrant, and %phi leans it towards the longer distance.
aim:
    mov %alpha, 1
    mov %phi, 1
    jlt west, %target_x, %x
    mov c, %target_x
    sub c, %x                           ; c = |dx|
    jmp vertical
west:
    mov c, %x
    sub c, %target_x
    add %alpha, 6
    mul %phi, -1
vertical:
    jgt south, %target_y, %y
    mov d, %y
    sub d, %target_y                    ; d = |dy|
    mul %phi, -1
    jmp compare
south:
    mov d, %target_y
    sub d, %y
    xor %alpha, 2
compare:
    jgt wide, c, d
    jmp aimed
wide:
    mul %phi, -1
aimed:
    mov %primary, %alpha
    add %primary, %phi
    div %primary, 2
    and %primary, 3
    mov %secondary, %alpha
    sub %secondary, %phi
    div %secondary, 2
    and %secondary, 3

; Is there a wall that way?
    mov %current_x, %x
    mov %current_y, %y
    mov %current_dir, %primary
    mov %neighbour_return, looked
    jmp neighbour
looked:
    int 7
    jeq take_secondary, a, WALL
    mov a, %primary
    int 0
    hlt
take_secondary:
    mov a, %secondary
    int 0
    hlt

; neighbour: sets a, b to the square next to %current_x, %current_y along
; %current_dir. There is no stack, so the caller leaves its address in a cell.
neighbour:
    mov a, %current_x
    mov b, %current_y
    jeq above, %current_dir, 0
    jeq to_the_right, %current_dir, 1
    jeq below, %current_dir, 2
    dec a
    mov pc, %neighbour_return
above:
    dec b
    mov pc, %neighbour_return
to_the_right:
    inc a
    mov pc, %neighbour_return
below:
    inc b
    mov pc, %neighbour_return
