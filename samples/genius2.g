; Genius 2 is Genius without the clock: it chases whenever it is not frightened.
; The design is team Gagallium's, from the ICFP Programming Contest 2014.

%good_dir_num :: [0]        ; how many ways lead on from the square that follow is on
%good_dir_val :: [1]        ; one of them
%bad_way :: [2]             ; follow's answer
%current_dir :: [3]
%current_x :: [4]
%current_y :: [5]
%entry_dir :: [6]           ; the way that follow entered its square
%primary :: [7]             ; the direction that points most nearly at the target
%secondary :: [8]           ; the next best
%x :: [9]
%y :: [10]
%heading :: [11]
%target_x :: [12]
%target_y :: [13]
%alpha :: [14]
%phi :: [15]
%me :: [16]
%vitality :: [17]
%other :: [18]              ; the ghost that follow is asking about
%neighbour_return :: [19]
%follow_return :: [20]

WALL = 0
FRIGHT = 1

; Who am I, and where?
main:
    int 3
    mov %me, a
    int 6
    mov %vitality, a
    mov %heading, b
    mov a, %me
    int 5
    mov %x, a
    mov %y, b

; Scatter only in fright.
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

; The game never allows a U-turn.
    mov a, %heading
    xor a, 2
    jeq take_secondary, a, %primary

; Is there a wall that way?
    mov %current_x, %x
    mov %current_y, %y
    mov %current_dir, %primary
    mov %neighbour_return, looked
    jmp neighbour
looked:
    int 7
    jeq take_secondary, a, WALL

; Ask first, so that running out of instructions in follow does no harm.
    mov a, %primary
    int 0

; Where does the corridor lead?
    mov %follow_return, followed
    jmp follow
followed:
    jeq take_secondary, %bad_way, 1
    hlt
take_secondary:
    mov a, %secondary
    int 0
    hlt

; follow: walks the corridor from %current_x, %current_y along %current_dir.
; Sets %bad_way to 1 if it meets a lower-numbered ghost or a dead end before
; it meets Lambda-Man or a junction, and otherwise to 0.
follow:
    mov %neighbour_return, stepped
    jmp neighbour
stepped:
    mov %current_x, a
    mov %current_y, b
    int 1
    xor a, %current_x
    xor b, %current_y
    or a, b
    jeq worth_it, a, 0                  ; Lambda-Man is here

; Only the ghosts before me are sure to exist, and they are the faster ones.
    mov %other, %me
next_ghost:
    jeq nobody_here, %other, 0
    dec %other
    mov a, %other
    int 5
    xor a, %current_x
    xor b, %current_y
    or a, b
    jgt next_ghost, a, 0
    jmp not_worth_it
nobody_here:
    mov %entry_dir, %current_dir
    mov %good_dir_num, 0

; Straight on.
    mov %neighbour_return, lwalling0
    jmp neighbour
lwalling0:
    int 7
    jeq lwalling1, a, WALL
    inc %good_dir_num
    mov %good_dir_val, %current_dir

; Clockwise.
lwalling1:
    inc %current_dir
    and %current_dir, 3
    mov %neighbour_return, lwalling2
    jmp neighbour
lwalling2:
    int 7
    jeq lwalling3, a, WALL
    inc %good_dir_num
    mov %good_dir_val, %current_dir

; Anticlockwise.
lwalling3:
    mov %current_dir, %entry_dir
    dec %current_dir
    and %current_dir, 3
    mov %neighbour_return, lwalling4
    jmp neighbour
lwalling4:
    int 7
    jeq lwalling5, a, WALL
    inc %good_dir_num
    mov %good_dir_val, %current_dir

lwalling5:
    jeq not_worth_it, %good_dir_num, 0  ; a dead end
    jgt worth_it, %good_dir_num, 1      ; a junction
    mov %current_dir, %good_dir_val
    jmp follow
not_worth_it:
    mov %bad_way, 1
    mov pc, %follow_return
worth_it:
    mov %bad_way, 0
    mov pc, %follow_return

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
