# The opening walk, the restart, the direction table, and fright.
# Run it in this folder: ghostdbg --batch -x stupid.gdb
game maze "./field.txt" lambdaman "still" ghost "../stupid.g"
move 6
assert %clock == 6 && a == up
move 6
assert %clock == 12 && a == right
move 6
assert %clock == 18 && a == down
move 6
assert %clock == 24 && a == left
move
assert %clock == 24

# A jump starts the walk again, unless dx + dy hides it.
place ghost 0 4,4
move
assert %clock == 1
move 3
place ghost 0 %last_x - 1,%last_y + 1
move
assert %clock == 5

source table.gdb

# In fright it goes the other way.
source centre.gdb
place lambdaman 11,7
until aimed
set var %vitality = FRIGHT
move
assert $dir == left
