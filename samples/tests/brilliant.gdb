# Its two bugs: it enters a dead end that it has seen, and it misses a clockwise bend.
# Run it in this folder: ghostdbg --batch -x brilliant.gdb
game maze "./fork.txt" lambdaman "still" ghost "../brilliant.g"

# The corridor to the left is a dead end, and Lambda-Man is beyond it.
place ghost 1 1,5
place ghost 0 9,3 up
set var %last_x = 9
set var %last_y = 3
set var %clock = 40
place lambdaman 1,3
move
assert %primary == left && %dead_end == 1 && $dir == left

# This corridor bends clockwise, and then meets a junction.
place ghost 0 7,1 right
place lambdaman 9,5
set var %last_x = 7
set var %last_y = 1
set var %clock = 40
until aimed
set var %phi = -1
move
assert %primary == right && %dead_end == 1
