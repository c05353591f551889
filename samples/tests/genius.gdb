# It keeps out of dead ends and occupied corridors.
# Run it in this folder: ghostdbg --batch -x genius.gdb
game maze "./fork.txt" lambdaman "still" ghost "../genius.g"

# The corridor to the left is a dead end, and Lambda-Man is beyond it.
place ghost 1 1,5
place ghost 0 9,3 up
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
place lambdaman 1,3
move
assert %primary == left && %bad_way == 1 && $dir == up

# Now he is in it.
place ghost 0 9,3 up
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
place lambdaman 4,3
move
assert $dir == left

# Ghost 1 leaves a corridor to ghost 0, but has asked for it first.
ghost 1
move
place ghost 0 6,3 left
place ghost 1 9,3 up
place lambdaman 3,3
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
until follow
assert $request == left
move
assert %bad_way == 1 && $dir == up

# Ghost 0 does not return the favour.
ghost 0
move
place ghost 1 6,3 left
place ghost 0 9,3 up
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
place lambdaman 3,3
move
assert %bad_way == 0 && $dir == left
