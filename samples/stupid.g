; Stupid leaves the starting box, and then heads for Lambda-Man, walls or not.
; The design is team Gagallium's, from the ICFP Programming Contest 2014.

%primary :: [0]             ; the direction that points most nearly at the target
%x :: [1]
%y :: [2]
%target_x :: [3]
%target_y :: [4]
%alpha :: [5]
%phi :: [6]
%me :: [7]
%vitality :: [8]
%clock :: [9]               ; runs since I was last sent home, up to 24
%last_x :: [10]
%last_y :: [11]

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

; Leave the starting box: 6 steps up, 6 right, 6 down and 6 left.
    jgt chase, %clock, 23
    mov a, %clock
    div a, 6
    inc %clock
    int 0
    hlt

chase:
    int 1
    mov %target_x, a
    mov %target_y, b

; Aim in eighths of a turn, clockwise from up. %alpha is the middle of the
; target's quadrant, and %phi leans it towards the longer distance.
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

; In fright, go the other way.
    jeq flee, %vitality, FRIGHT
    jmp choose
flee:
    xor %primary, 2
choose:
    mov a, %primary
    int 0
    hlt
