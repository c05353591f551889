# It keeps out of an empty dead end, and never asks for a U-turn.
# Run it in this folder: ghostdbg --batch -x brilliant-fixed.gdb
game maze "./fork.txt" lambdaman "still" ghost "../brilliant-fixed.g"

# The corridor to the left is a dead end, and Lambda-Man is beyond it.
place ghost 1 1,5
place ghost 0 9,3 up
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
place lambdaman 1,3
move
assert %primary == left && %dead_end == 1 && $dir == up

# Now he is in it.
place ghost 0 9,3 up
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
place lambdaman 4,3
move
assert $dir == left

# This corridor bends clockwise, and then meets a junction.
place ghost 0 7,1 right
place lambdaman 9,5
set var %last_x = 7
set var %last_y = 1
set var %clock = 40
until aimed
set var %phi = -1
move
assert %primary == right && %dead_end == 0

# He is behind it.
place ghost 0 5,1 right
place lambdaman 1,1
set var %last_x = 5
set var %last_y = 1
move
assert %primary == left && a == %secondary
