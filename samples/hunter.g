; Hunter walks each way that it could take as far as the next junction, and picks
; the cheapest. A way costs its length and the distance left to Lambda-Man. It
; costs more if it runs close to a rival, which is a ghost about as near to him.
; So the pack comes at him from different sides. In fright, distance is a gain.
; The weights were tuned in the arena.

%cost :: [0]                ; of the way under test
%way :: [1]
%steps :: [2]               ; squares walked along it
%best_cost :: [3]
%best_way :: [4]
%fleeing :: [5]
%x :: [6]
%y :: [7]
%lambda_x :: [8]
%lambda_y :: [9]
%back :: [10]               ; the way I came
%me :: [11]
%other :: [12]              ; the ghost that I am asking about
%rivalry :: [13]            ; a ghost nearer to him than this is a rival
%rivals_end :: [14]         ; the cell after the last of RIVALS
%fright_runs :: [15]
%horizon :: [16]            ; how far to walk
%weight :: [17]             ; what crowd charges for each square of closeness
%return :: [18]

STEP_X = 32                 ; tables of what each direction adds to x and to y
RIVALS = 40                 ; x, y of each rival
WALL = 0
FRIGHT = 1
NOBODY = 255
TEAM = 6                    ; there is time to ask about this many ghosts
MARGIN = 7
SIGHT = 9
FLEEING_SIGHT = 6
FEAR = 12                   ; he does not hunt from further than this
BRAVE = 10                  ; after this many runs, fright is nearly over
ROOM = 4                    ; a rival within this distance crowds a square
FIRST_WEIGHT = 2
END_WEIGHT = 4
DEAD_END = 10
DEAD_END_IN_FRIGHT = 12     ; on top of that
SHUT = 3                    ; for an end with no way on towards him
GAIN = 5                    ; for each square of distance, in fright

main:
    mov [33], 1
    mov [35], -1
    mov [36], -1
    mov [38], 1
    int 1
    mov %lambda_x, a
    mov %lambda_y, b
    int 3
    mov %me, a
    int 5
    mov %x, a
    mov %y, b
    mov c, a
    mov d, b
    mov %return, measured_me
    jmp distance
measured_me:
    mov %rivalry, c
    add %rivalry, MARGIN

; A power pill turns me round, so a U-turn means that fright has begun afresh.
    int 3
    int 6
    xor b, 2
    mov %back, b
    mov %fleeing, 0
    mov %horizon, SIGHT
    inc %fright_runs
    jeq afresh, b, %best_way
    jeq frightened, a, FRIGHT
afresh:
    mov %fright_runs, 1
    jeq frightened, a, FRIGHT
    mov %fright_runs, 0
    jmp survey
frightened:
    jgt survey, %fright_runs, BRAVE
    jgt survey, c, FEAR
    mov %fleeing, 1
    mov %horizon, FLEEING_SIGHT

survey:
    mov %other, 0
    mov h, RIVALS
next_ghost:
    jeq counted, %other, %me
    mov a, %other
    mov b, NOBODY                       ; int 5 leaves this if there is no such ghost
    int 5
    jeq surveyed, b, NOBODY
    mov c, a
    mov d, b
    mov %return, measured_other
    jmp distance
measured_other:
    jgt counted, c, %rivalry
    mov [h], a
    inc h
    mov [h], b
    inc h
counted:
    inc %other
    jlt next_ghost, %other, TEAM
surveyed:
    mov %rivals_end, h

    mov %best_cost, 255
    mov %way, 0
try_way:
    jeq next_way, %way, %back
    mov c, %x                           ; the walk is on the square c, d
    mov d, %y
    mov f, %way                         ; and faces f
    mov %steps, 0
    mov %cost, 0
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
    mov %weight, FIRST_WEIGHT
    mov %return, stepped_out
    jmp crowd
stepped_out:
walking:
    jlt look, c, %lambda_x
    jgt look, c, %lambda_x
    jeq found_him, d, %lambda_y
look:
    jeq arrived, %steps, %horizon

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
    jgt arrived, e, 47                  ; three or four: a junction
    jlt blind, e, 32                    ; one: a dead end
    xor f, 2                            ; two: go on by the one that is not behind
    sub e, f
    and e, 3
    mov f, e
    jmp walk

found_him:
    jeq add_steps, %fleeing, 0
    mov %cost, 254
    jmp judge
blind:
    add %cost, DEAD_END
    jeq arrived, %fleeing, 0
    add %cost, DEAD_END_IN_FRIGHT
arrived:
    mov %weight, END_WEIGHT
    mov %return, crowded
    jmp crowd
crowded:
    jeq measure, %fleeing, 1

; Can I go on from there towards him? Not by turning back: g is the way that
; I must not be facing.
    mov a, c
    mov b, d
    mov g, 3
    inc a
    jgt across, %lambda_x, c
    mov g, 1
    sub a, 2
    jeq upright, %lambda_x, c
across:
    jeq upright, g, f
    int 7
    jgt measure, a, WALL
upright:
    mov a, c
    mov g, 0
    inc b
    jgt along, %lambda_y, d
    mov g, 2
    sub b, 2
    jeq no_way_on, %lambda_y, d
along:
    jeq no_way_on, g, f
    int 7
    jgt measure, a, WALL
no_way_on:
    add %cost, SHUT

measure:
    mov %return, measured_end
    jmp distance
measured_end:
    jeq chasing, %fleeing, 0
    mul c, GAIN
    add %cost, 100
    sub %cost, c
    add %cost, %steps
    jmp add_steps

; The longer side counts twice, to keep both sides open. From over 80 squares
; away the sum can wrap, and the choice is then poor.
chasing:
    add %cost, c
    jgt longer, d, e
    mov d, e
longer:
    add %cost, d
add_steps:
    add %cost, %steps
judge:
    jgt next_way, %cost, %best_cost
    mov %best_cost, %cost
    mov %best_way, %way
    mov a, %way                         ; ask now, in case the budget runs out
    int 0
next_way:
    inc %way
    jlt try_way, %way, 4
    hlt

; distance: from the square c, d to Lambda-Man, if there were no walls.
; Sets e and d to the two sides, and c to their sum.
distance:
    sub c, %lambda_x
    jlt got_dx, c, 128
    mul c, -1
got_dx:
    sub d, %lambda_y
    jlt got_dy, d, 128
    mul d, -1
got_dy:
    mov e, c
    add c, d
    mov pc, %return

; crowd: adds to %cost for each rival within ROOM of the square c, d.
crowd:
    mov h, RIVALS
next_rival:
    jlt rival, h, %rivals_end
    mov pc, %return
rival:
    mov a, [h]
    add h, 2
    sub a, c
    jlt got_gap, a, ROOM
    mul a, -1
    jgt next_rival, a, ROOM
got_gap:
    mov g, h
    dec g
    mov b, [g]
    sub b, d
    jlt got_gaps, b, 128
    mul b, -1
got_gaps:
    add b, a
    mov a, ROOM
    jgt next_rival, b, a
    sub a, b
    mul a, %weight
    add %cost, a
    jmp next_rival
