; Hunter walks each corridor that it could take as far as the next junction, and
; picks the one that ends nearest to its target. The ghost nearest to Lambda-Man
; chases him. The others aim beyond him, on the far side, to close the trap.
; In fright it picks the corridor that ends furthest from him.

%best_cost :: [0]
%best_way :: [1]
%cost :: [2]                ; of the way under test; lower is better
%way :: [3]
%steps :: [4]               ; squares walked along it
%back :: [5]                ; the way I came
%x :: [6]
%y :: [7]
%lambda_x :: [8]
%lambda_y :: [9]
%target_x :: [10]
%target_y :: [11]
%me :: [12]
%fleeing :: [13]
%other :: [14]              ; the ghost that I am asking about
%nearest :: [15]            ; the distance from him of the nearest so far
%leader_x :: [16]           ; and where that ghost is
%leader_y :: [17]
%distance_return :: [18]
%fright_runs :: [19]
%penalty :: [20]
%mates_end :: [21]          ; the cell after the last of MATES
%clock :: [22]
%p0 :: [24]
%p1 :: [25]
%p2 :: [26]
%p3 :: [27]

STEP_X = 32                 ; tables of what each direction adds to x and y
STEP_Y = 36
MATES = 40                  ; x, y of each other ghost
WALL = 0
FRIGHT = 1
NOBODY = 255
TEAM = 6                    ; there is time to ask about this many ghosts
SIGHT = 7                   ; and to walk this far along each way
FEAR = 100
TABU = 6
MEMORY = 40
DEPTH = 0
NEAR = 0
FW = 0
MARGIN = 0
CLOSE = 0
SW = 1
DW = 2
LEAD = 0                    ; how far beyond him the others aim
DEAD_END = 20               ; the cost of an empty dead end
CROWDED = 10                ; the cost of a corridor that holds another ghost
ROOM = 6                    ; an end this near to another ghost costs more
WEIGHT = 2
BRAVE = 12                  ; fright is over after this many runs

main:
    mov [33], 1
    mov [35], -1
    mov [36], -1
    mov [38], 1
    int 1
    mov %lambda_x, a
    mov %lambda_y, b
    mov %target_x, a
    mov %target_y, b
    int 3
    mov %me, a
    int 6
    mov %back, b
    xor %back, 2
    mov %fleeing, 0
    inc %fright_runs
    jeq frightened, a, FRIGHT
    mov %fright_runs, 0
    jmp locate
frightened:
    jgt locate, %fright_runs, BRAVE
    mov %fleeing, 1
locate:
    int 3
    int 5
    mov %x, a
    mov %y, b

    mov c, a
    mov d, b
    mov %distance_return, measured_me
    jmp distance
measured_me:
    jlt afraid, c, FEAR
    mov %fleeing, 0
afraid:
    mov %nearest, c
    add %nearest, MARGIN
    mov %other, 0
    mov h, MATES
next_ghost:
    mov a, %other
    mov b, NOBODY                       ; int 5 leaves this if there is no such ghost
    int 5
    jeq surveyed, b, NOBODY
    jeq counted, %other, %me
    mov c, a
    mov d, b
    mov %distance_return, measured_other
    jmp distance
measured_other:
    jlt nearer, c, %nearest
    jgt counted, c, %nearest
    jgt counted, %other, %me             ; in a tie, the faster one leads
nearer:
    mov [h], a
    inc h
    mov [h], b
    inc h
counted:
    inc %other
    jlt next_ghost, %other, TEAM
surveyed:
    mov %mates_end, h
    mov a, %lambda_x
    sub a, %leader_x
    mov b, %lambda_y
    sub b, %leader_y
    mov %leader_x, %lambda_x
    mov %leader_y, %lambda_y
    jlt choose, %nearest, CLOSE
    jeq choose, %fleeing, 1
    mul a, LEAD
    mul b, LEAD
    add %target_x, a
    add %target_y, b
choose:
    inc %clock
    mov g, %x
    mul g, 23
    add g, %y
    or g, 128
    mov [g], %clock
    mov %best_cost, 255
    mov %way, 0
try_way:
    jeq next_way, %way, %back
    mov c, %x                           ; c, d is the square that the walk is on
    mov d, %y
    mov f, %way                         ; and f is the way that it faces
    mov %steps, 0
    mov %penalty, 0
walk:
    mov g, f
    add g, STEP_X
    add c, [g]
    add g, 4
    add d, [g]
    inc %steps
    jgt walking, %steps, 1
    mov a, c
    mov b, d
    int 7
    jeq next_way, a, WALL
    mov g, c
    mul g, 23
    add g, d
    or g, 128
    mov a, %clock
    sub a, [g]
    jgt walking, a, MEMORY
    jeq walking, [g], 0
    jlt walking, %nearest, NEAR
    mov %penalty, TABU
walking:
    jlt look, c, %lambda_x
    jgt look, c, %lambda_x
    jeq found_him, d, %lambda_y
look:
    jeq arrived, %steps, SIGHT

; Each open side adds 16 and its direction to e.
    mov e, 0
    mov a, c
    mov b, d
    dec b
    int 7
    jeq look_down, a, WALL
    add e, 16
look_down:
    mov a, c
    add b, 2
    int 7
    jeq look_left, a, WALL
    add e, 18
look_left:
    mov a, c
    dec a
    dec b
    int 7
    jeq look_right, a, WALL
    add e, 19
look_right:
    mov a, c
    inc a
    int 7
    jeq looked, a, WALL
    add e, 17
looked:
    jgt junction, e, 47                  ; three or four: a junction
    jlt dead_end, e, 32
    xor f, 2                            ; two: go on by the one that is not behind
    sub e, f
    and e, 3
    mov f, e
    jmp walk

junction:
    jeq arrived, %fleeing, 1
    jgt arrived, %steps, DEPTH
    xor f, 2
    mov %p0, 1
    mov a, %target_x
    sub a, c
    jlt j1, a, 128
    mul a, -1
    mov %p0, 3
j1:
    mov %p1, 2
    mov b, %target_y
    sub b, d
    jlt j2, b, 128
    mul b, -1
    mov %p1, 0
j2:
    jgt j3, a, b
    mov a, %p0
    mov %p0, %p1
    mov %p1, a
j3:
    mov %p2, %p1
    xor %p2, 2
    mov h, 23
j4:
    inc h
    jeq j4, [h], f
    mov g, [h]
    add g, STEP_X
    mov a, c
    add a, [g]
    add g, 4
    mov b, d
    add b, [g]
    int 7
    jeq j4, a, WALL
    mov f, [h]
    jmp walk
found_him:
    mov %cost, %steps
    mul %cost, FW
    jeq judge, %fleeing, 0
    mov %cost, 254
    jmp judge
dead_end:
    add %steps, DEAD_END
arrived:
    mov h, MATES
repel:
    jeq repelled, h, %mates_end
    mov a, [h]
    inc h
    mov b, [h]
    inc h
    sub a, c
    jlt r1, a, 128
    mul a, -1
r1:
    sub b, d
    jlt r2, b, 128
    mul b, -1
r2:
    add a, b
    jgt repel, a, ROOM
    mov b, ROOM
    sub b, a
    mul b, WEIGHT
    add %penalty, b
    jmp repel
repelled:
    mov %distance_return, measured_end
    jmp distance
measured_end:
    mul c, DW
    mov %cost, c
    jeq add_steps, %fleeing, 0
    mov %cost, 150
    sub %cost, c
    jmp judge
add_steps:
    mul %steps, SW
    add %cost, %steps
    add %cost, %penalty
judge:
    jgt next_way, %cost, %best_cost
    mov %best_cost, %cost
    mov %best_way, %way
    mov a, %best_way                    ; ask now, in case the budget runs out
    int 0
next_way:
    inc %way
    jlt try_way, %way, 4
    hlt

; distance: sets c to the steps from c, d to the target, if there were no walls.
distance:
    sub c, %target_x
    jlt measure_y, c, 128
    mul c, -1
measure_y:
    sub d, %target_y
    jlt add_up, d, 128
    mul d, -1
add_up:
    add c, d
    mov pc, %distance_return
