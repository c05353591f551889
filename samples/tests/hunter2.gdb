# It shuns dead ends and mates, picks an open exit, flees in fright, and finds him from afar.
# Run it in this folder: ghostdbg --batch -x hunter2.gdb

# It keeps out of an empty dead end, and enters one that he is in.
game maze "./fork.txt" lambdaman "still" ghost "../hunter2.g"
place ghost 1 9,5
place ghost 0 9,3 up
place lambdaman 1,3
move
assert $dir == up
place ghost 0 9,3 up
place lambdaman 4,3
move
assert $dir == left

# In a corridor it plans. Of his exits 7,3 and 11,3, it picks the one that ghost 1 is not near.
game maze "bundled:grid" lambdaman "still" ghost "../hunter2.g"
place lambdaman 9,3
place ghost 0 9,7 right
place ghost 1 6,3 right
place ghost 2 1,13
place ghost 3 17,13
move
assert planning && exit_x == 11 && exit_y == 3
place ghost 0 9,7 right
place ghost 1 12,3 left
move
assert planning && exit_x == 7 && exit_y == 3

# It takes the straight way to him, unless a mate has taken it already.
game maze "bundled:grid" lambdaman "still" ghost "../hunter2.g"
place lambdaman 14,7
place ghost 0 7,7 right
place ghost 1 1,1
place ghost 2 1,13
place ghost 3 1,12
move
assert $dir == right
game maze "bundled:grid" lambdaman "still" ghost "../hunter2.g"
place lambdaman 14,7
place ghost 0 7,7 right
place ghost 1 9,7 right
place ghost 2 1,13
place ghost 3 1,12
move
assert $dir != right

# In fright it runs from him, but turns on him when fright is nearly over.
game maze "./fork.txt" lambdaman "greedy" ghost "../hunter2.g"
catch fright
continue
delete
move
place ghost 0 9,3 right
place lambdaman 9,1
move
assert $vitality == FRIGHT && $dir == down
place ghost 0 9,3 right
place lambdaman 9,1
set var heading = right
set var fright_runs = BRAVE
move
assert $vitality == FRIGHT && $dir == up

# From a junction at either end of the widest maze, it sets out towards the other end.
game maze "random:256x9:0:1" lambdaman "still" ghost "../hunter2.g"
place ghost 0 7,1 up
place lambdaman 253,1
move
assert $dir == right
game maze "random:256x9:0:1" lambdaman "still" ghost "../hunter2.g"
place ghost 0 249,1 up
place lambdaman 1,1
move
assert $dir == left

# It keeps on, through every distance, until it has caught him.
place lambdaman 1,1
catch death
continue
assert $lives == 2 && $tick < 60000
