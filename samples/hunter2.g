; Hunter2 shuts Lambda-Man in, where Hunter only runs at him.
;
; A ghost has a choice only at a junction, so it spends its other runs on a plan: it
; follows his corridor to each end, and picks an exit that is near itself and far
; from its mates. At the next junction it follows each of its own ways likewise, and
; takes the best for reaching that exit. In fright it takes the best for leaving him.
; All three are one search, `compare`, with different weights.

; What a way costs. LONG and SHORT are for each square of the longer and the shorter
; side of the gap from its end to the aim: closing the longer first keeps both routes
; open. CROWD is for each square by which the nearest mate is within ROOM of that end.
CHASE_LONG = 7
CHASE_SHORT = 2
CHASE_CROWD = 4
CHASE_STEP = 4              ; for each square walked
CHASE_START = 9             ; for a first step away: he moves, so the rest is less sure
CHASE_MEET = 22             ; a gain, if he is on the way
PLAN_LONG = 2
PLAN_SHORT = 3
PLAN_CROWD = 8
PLAN_STEP = 1
FLEE_LONG = 5               ; a gain
FLEE_SHORT = 4              ; a gain
FLEE_CROWD = 3              ; each ghost that he eats is worth double the last
FLEE_MEET = 60
ROOM = 10
FOLLOWING = 36              ; a mate has gone this way, and a second ghost adds nothing
DEAD_END = 20
WRONG_END = 8               ; no way on from the end leads towards the aim
PAR = 60                    ; costs start here, so that no gain takes one below 0

FEAR = 9                    ; he seldom catches a ghost that is further than this
BRAVE = 10                  ; after this many runs, fright is nearly over

; Fuel bounds a run. It takes at most 179 instructions, plus 116 for each way and 49 for
; each square. The tank lets 3 ways walk 10 squares, for 1017; fewer ways take less.
TANK = 16                   ; in squares
WAY_FUEL = 2                ; pricing a way takes about as long as two squares
RATION = 3                  ; kept for each way, however long the others are

MATES = 3                   ; ghosts work in squads of four, however many there are
NONE = 255
ONE_WAY = 16                ; a set of ways holds this for each, plus 1 << its direction
ALL_WAYS = 15

me = e                      ; my index, until the squad is known
way = f                     ; the walk faces this way,
ways = g                    ; may go on by these,
var x, y                    ; and stands here
var way_of[ONE_WAY + (1 << LEFT) + 1] at 0  ; the direction in a set of one way
var him_x, him_y, aim_x, aim_y, exit_x, exit_y
var squad[3 * MATES]        ; the x, y and way back of each mate
var heading                 ; the way that I last took
var fright_runs
var planning                ; kept for the next run, to say that the exit is fresh
var fleeing                 ; ALL_WAYS or 0
var long_weight, short_weight, crowd_weight, step_weight, start_weight, meet_weight
var cost, fuel, distance, toward

macro jump_if_at target, at_x, at_y
    jlt elsewhere, x, at_x
    jgt elsewhere, x, at_x
    jeq target, y, at_y
elsewhere:
endm

macro weigh long, short, crowd, step=0, start=0, meet=0
    mov long_weight, long
    mov short_weight, short
    mov crowd_weight, crowd
    mov step_weight, step
    mov start_weight, start
    mov meet_weight, meet
endm

main:
    table strides = -1, 0, 1, 0, -1     ; a direction's y, and in the next cell its x
    mov way_of[ONE_WAY + (1 << RIGHT)], RIGHT
    mov way_of[ONE_WAY + (1 << DOWN)], DOWN
    mov way_of[ONE_WAY + (1 << LEFT)], LEFT
    int lambdaman
    mov him_x, a
    mov him_y, b
    mov aim_x, a
    mov aim_y, b
    int index
    mov me, a
    int position
    mov x, a
    mov y, b

; My mates' indices differ from mine only in the last two bits.
    mov h, &squad
    mov d, MATES
next_mate:
    mov a, me
    xor a, d
    mov c, a
    mov b, NONE                         ; stays, if there is no such ghost
    int position
    mov [h], a
    inc h
    mov [h], b
    inc h
    mov a, c
    int state
    xor b, 2
    mov [h], b
    inc h
    dec d
    jgt next_mate, d, 0

; A power pill turns me round, so a U-turn restarts the count of runs in fright.
    int index
    int state
    mov way, b
    if way != heading
        mov fright_runs, 0
    endif
    inc fright_runs
    if a != FRIGHT
        mov fright_runs, BRAVE + 1
    endif

    mov fleeing, 0
    call look
    jgt junction, ways, 2 * ONE_WAY

; No choice here, so plan: try his ways, with myself as the aim.
    mov heading, [ways]
    weigh PLAN_LONG, PLAN_SHORT, PLAN_CROWD, PLAN_STEP
    mov aim_x, x
    mov aim_y, y
    mov x, him_x
    mov y, him_y
    mov way, NONE                       ; he may turn back
    call look
    mov planning, 1
    jlt compare, ways, 4 * ONE_WAY
    mov planning, 0                     ; there is no fuel for four ways
    hlt

junction:
    if fright_runs <= BRAVE
        call measure
        if measure.long <= FEAR
            mov fleeing, ALL_WAYS
            weigh -FLEE_LONG, -FLEE_SHORT, FLEE_CROWD, meet=FLEE_MEET
            jmp aimed
        endif
    endif
    weigh CHASE_LONG, CHASE_SHORT, CHASE_CROWD, CHASE_STEP, CHASE_START, -CHASE_MEET
    jeq aimed, planning, 0              ; an older plan is worse than none
    jump_if_at aimed, exit_x, exit_y    ; I hold the exit, so I go in
    mov aim_x, exit_x
    mov aim_y, exit_y
aimed:
    mov planning, 0

; Tries each of the ways from x, y, and keeps the cheapest. Its end is the exit of a plan.
compare:
    var from_x, from_y, from_distance, from_toward, untried, first_way, best_cost
    mov from_x, x
    mov from_y, y
    call measure
    mov from_distance, distance
    mov from_toward, toward
    mov untried, ways
    and untried, ALL_WAYS
    div ways, ONE_WAY
    mul ways, WAY_FUEL + RATION
    assert ways <= TANK
    mov fuel, TANK
    sub fuel, ways
    mov best_cost, 255
next_way:
    if untried == 0
        hlt
    endif
    mov a, untried
    mul a, -1
    and a, untried                      ; its lowest bit
    sub untried, a
    mov cost, PAR
    mov b, a
    and b, from_toward
    if b == 0
        add cost, start_weight
    endif
    add a, ONE_WAY
    mov first_way, [a]

    mov x, from_x
    mov y, from_y
    mov way, first_way
    add fuel, RATION
    call walk
    call price
    jgt next_way, cost, best_cost
    mov best_cost, cost
    mov exit_x, x
    mov exit_y, y
    if planning == 0
        mov heading, first_way
        mov a, first_way
        int request
    endif
    jmp next_way

; Follows a corridor to a junction, a dead end, a mate or him, or until the fuel is gone.
proc walk
onward:
    mov a, way
    add a, &strides
    add y, [a]
    inc a
    add x, [a]
    add cost, step_weight
    dec fuel
    call look
    rept MATES, i
        if way != squad[3 * i + 2]      ; one that comes towards me has left the way free
            jump_if_at taken, squad[3 * i], squad[3 * i + 1]
        endif
    endr
    jump_if_at met, him_x, him_y
    jeq blind, ways, 0
    jgt stop, ways, 2 * ONE_WAY
    mov way, [ways]
    jgt onward, fuel, 0
stop:
    ret
met:
    add cost, meet_weight
    ret
taken:
    add cost, FOLLOWING
    ret
blind:
    add cost, DEAD_END
    ret
endp

; Adds to the cost for where the walk has ended. It charges only the change in distance,
; which the fuel keeps small, so a cost fits in a byte however far away the aim is.
proc price
    call measure
    sub distance, from_distance
    assert distance < 128 ? cost + distance < 256 : cost + distance >= 256
    add cost, distance
    if toward > 0
        and toward, ways
        if toward == 0
            add cost, WRONG_END
        endif
    endif

    macro gap result, here              ; between the coordinates [h] and here
        mov result, [h]
        sub result, here
        if [h] <= here
            mul result, -1
        endif
    endm
    nearest = e
    mov nearest, ROOM
    mov h, &squad
next_mate:
    gap a, x
    inc h
    gap b, y
    jeq counted, [h], NONE
    add a, b
    if a >= b                           ; or else the sum has passed 255
        if a <= nearest
            mov nearest, a
        endif
    endif
counted:
    add h, 2
    jlt next_mate, h, &squad + 3 * MATES
    mov a, ROOM
    sub a, nearest
    assert cost + a * crowd_weight < 256
    mul a, crowd_weight
    add cost, a
    ret
endp

; Sets `ways` to the open sides of x, y, other than the one behind.
proc look
    macro side direction, dx=0
        if way != (direction ^ 2)
            mov a, x
            if dx != 0
                add a, dx
            endif
            int square
            if a != WALL
                add ways, ONE_WAY + (1 << direction)
            endif
        endif
    endm
    mov ways, 0
    mov b, y
    side LEFT, -1
    side RIGHT, 1
    dec b
    side UP
    add b, 2
    side DOWN
    ret
endp

; Sets `distance` to the weighted gap from x, y to the aim, modulo 256, and `toward` to
; the directions that close it or, in flight, to the others.
proc measure
    var long, short
    macro axis result, here, there, back, forth
        if here > there
            mov result, here
            sub result, there
            add toward, 1 << back
        else
            mov result, there
            sub result, here
            if result != 0
                add toward, 1 << forth
            endif
        endif
    endm
    mov toward, 0
    axis long, x, aim_x, LEFT, RIGHT
    axis short, y, aim_y, UP, DOWN
    xor toward, fleeing
    if long <= short
        mov a, long
        mov long, short
        mov short, a
    endif
    mov distance, long
    mul distance, long_weight
    mul short, short_weight
    add distance, short
    ret
endp
